"""A review searches deeply only where that can change what a decision lost."""

import pytest

from chatbot.analysis.levels import Engine
from chatbot.analysis.options import CubeAction
from chatbot.api import SESSION, TAVLA, Position, Roll, Ruleset, read_play
from chatbot.engine import jobs
from chatbot.engine.search import ODDS, ROLLS
from chatbot.rules.game import Cube
from tests.support.engines import needs_bgsage
from tests.support.games import FIRST, SECOND, at

pytestmark = needs_bgsage

CLOSE_RACE = Position.of({6: 5, 5: 4, 8: 3, 10: 3}, {6: 5, 5: 3, 9: 3, 13: 3, 11: 1})
MIDDLE_GAME = Position.of({24: 1, 13: 5, 8: 3, 6: 4, 5: 2}, {24: 2, 13: 4, 11: 1, 8: 3, 6: 5})


@pytest.fixture
def depths(monkeypatch):
    """The depth of each search that bgsage is asked for."""
    import bgbot_cpp

    asked = []
    plays, cube = bgbot_cpp.cubeful_probs_and_equity_nply, bgbot_cpp.cube_decision_nply_unified

    def search_play(board, owner, strategy, depth, **context):
        asked.append(depth)
        return plays(board, owner, strategy, depth, **context)

    def search_cube(board, **context):
        asked.append(context["n_plies"])
        return cube(board, **context)

    monkeypatch.setattr(bgbot_cpp, "cubeful_probs_and_equity_nply", search_play)
    monkeypatch.setattr(bgbot_cpp, "cube_decision_nply_unified", search_cube)
    jobs.judge_of(Engine.BGSAGE)._deep_cube.cache_clear()
    return asked


def reviewed(match, played):
    return jobs.analyse_played(Engine.BGSAGE, match, played)


def test_a_play_that_is_clearly_best_is_not_searched(depths):
    match = at(roll=Roll(3, 1)).match
    played = read_play("8/5 6/5", match.turn)
    assert reviewed(match, played).loss(played) == 0
    assert set(depths) == {1}


@pytest.mark.parametrize("text", ["24/20", "13/10 24/23", "6/2"])
def test_a_mistake_loses_what_the_full_search_finds(depths, text):
    match = at(roll=Roll(3, 1)).match
    played = read_play(text, match.turn)
    loss = reviewed(match, played).loss(played)
    assert depths.count(3) == 2
    full = jobs.analyse(Engine.BGSAGE, match, at_least=5, including=played)
    assert loss == pytest.approx(full.loss(played), abs=1e-6)
    assert loss > 0.1


def test_rightly_not_doubling_is_not_searched_but_a_wrong_double_is(depths):
    match = at(rules=Ruleset(length=7)).match
    assert reviewed(match, CubeAction.NO_DOUBLE).loss(CubeAction.NO_DOUBLE) == 0
    assert max(depths) == 2
    assert reviewed(match, CubeAction.DOUBLE).cube == jobs.analyse(Engine.BGSAGE, match).cube


def test_a_missed_double_and_the_answer_to_a_double_share_one_full_search(depths):
    match = at(CLOSE_RACE, rules=Ruleset(length=7)).match
    missed = reviewed(match, CubeAction.NO_DOUBLE)
    assert missed.best.choice is CubeAction.DOUBLE
    assert reviewed(match.changed(doubled=True), CubeAction.TAKE).cube == missed.cube
    assert depths.count(3) == 1


@pytest.mark.parametrize("position", [MIDDLE_GAME, CLOSE_RACE], ids=["middle", "race"])
@pytest.mark.parametrize(
    "state",
    [
        {"rules": Ruleset(length=7)},
        {"rules": Ruleset(length=7), "cube": Cube(2, FIRST), "score": (1, 3)},
        {"rules": Ruleset(length=SESSION), "cube": Cube(2, SECOND)},
        {"rules": Ruleset(TAVLA, 5)},
    ],
    ids=["centred", "owned", "theirs", "tavla"],
)
def test_the_luck_of_all_the_rolls_adds_up_to_nothing(position, state):
    judge = jobs.judge_of(Engine.BGSAGE)
    stakes = judge.stakes(at(position, **state).match)
    luck = [judge.luck(position, roll, stakes) for roll in ROLLS]
    assert luck @ ODDS == pytest.approx(0, abs=0.003)
    assert max(luck) > 0.05
