import itertools
from dataclasses import replace

import pytest

from chatbot.analysis.decisions import PlayedDecision
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import CubeAction
from chatbot.api import (
    BACKGAMMON,
    NARDE,
    SESSION,
    TAVLA,
    Margin,
    Position,
    Roll,
    Ruleset,
    read_play,
    read_position,
    write_play,
)
from chatbot.engine import jobs
from chatbot.engine.analysing import luck
from chatbot.engine.search import ODDS, ROLLS
from chatbot.rules.game import Cube
from chatbot.rules.variants import VARIANTS
from tests.support.engines import SAGE, THINKING, needs_bgsage
from tests.support.games import FIRST, SECOND, at, random_match

MONEY = Ruleset(length=SESSION)
LONG_RACE = {6: 9, 8: 3, 9: 2}


def best(engine, referee):
    choice = jobs.analyse(engine, referee.match).best.choice
    return choice if isinstance(choice, CubeAction) else write_play(choice.steps)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("engine", [Engine.CHANCE, *THINKING])
def test_every_option_is_legal_and_its_figures_are_possible(engine, variant):
    if (engine, variant) == (Engine.BGSAGE, NARDE):
        pytest.skip("bgsage does not play narde")
    states = [referee.match for referee in random_match(Ruleset(variant, 3), seed=5)][:-1]
    for match in states[:: len(states) // 9]:
        options = jobs.analyse(engine, match).options
        if match.game.roll and match.turn.plays:
            assert sorted(each.choice.after for each in options) == sorted(match.turn.plays)
        for win, gammon, triple, lost_gammon, lost_triple in (each.chances for each in options):
            assert -1e-6 <= triple <= gammon + 1e-6 <= win + 2e-6
            assert -1e-6 <= lost_triple <= lost_gammon + 1e-6 <= 1 - win + 2e-6
            assert variant.has_triple or triple == lost_triple == 0


def test_hard_judges_the_cube_at_first_sight_and_the_deep_network_looks_ahead():
    def cube(engine):
        return jobs.analyse(engine, at(rules=MONEY).match).cube

    assert cube(Engine.LOOKAHEAD) == cube(Engine.HEURISTIC)
    assert cube(Engine.DEEP_NETWORK) != cube(Engine.NETWORK)


@pytest.mark.parametrize("engine", THINKING)
class TestAnyThinkingEngine:
    def test_makes_the_five_point(self, engine):
        assert best(engine, at(roll=Roll(3, 1))) == "8/5 6/5"

    def test_takes_the_last_checkers_off(self, engine):
        assert best(engine, at(Position.of({6: 1, 1: 1}, {1: 1}), roll=Roll(6, 1))) == "6/off 1/off"

    def test_does_not_double_at_the_start(self, engine):
        assert best(engine, at(rules=MONEY)) is CubeAction.NO_DOUBLE

    def test_doubles_a_won_race_and_drops_a_lost_one(self, engine):
        race = Position.of({5: 5, 6: 10}, LONG_RACE)
        assert best(engine, at(race, rules=MONEY)) is CubeAction.DOUBLE
        assert best(engine, at(race, rules=MONEY, doubled=True)) is CubeAction.DROP

    def test_takes_anything_when_a_drop_would_lose_the_match(self, engine):
        race = Position.of({5: 5, 6: 10}, LONG_RACE)
        assert best(engine, at(race, score=(6, 0), doubled=True)) is CubeAction.TAKE

    def test_doubles_at_once_after_the_crawford_game_but_not_in_it(self, engine):
        assert best(engine, at(score=(3, 6))) is CubeAction.DOUBLE
        assert best(engine, at(score=(3, 6), crawford=True)) is CubeAction.NO_DOUBLE

    def test_beavers_a_bad_double_only_where_that_is_allowed(self, engine):
        race, beavers = Position.of(LONG_RACE, {5: 5, 6: 10}), replace(MONEY, beavers=True)
        assert best(engine, at(race, rules=beavers, doubled=True)) is CubeAction.BEAVER
        assert best(engine, at(race, rules=MONEY, doubled=True)) is CubeAction.TAKE

    def test_plays_on_for_a_gammon_unless_the_jacoby_rule_holds(self, engine):
        winning = Position.of({1: 4, 2: 2}, {13: 15})
        assert best(engine, at(winning, rules=MONEY)) is CubeAction.NO_DOUBLE
        assert best(engine, at(winning, rules=replace(MONEY, jacoby=True))) is CubeAction.DOUBLE

    @pytest.mark.parametrize(
        ("position", "rules", "margin", "is_accepted"),
        [
            (Position.of({13: 15}, {1: 4}), MONEY, Margin.SINGLE, False),
            (Position.of({13: 15}, {1: 4}), MONEY, Margin.GAMMON, True),
            (Position.of({13: 15}, {1: 4}), Ruleset(length=1), Margin.SINGLE, True),
            (Position.of({23: 5, 13: 10}, {1: 2}), MONEY, Margin.GAMMON, False),
            (Position.of({23: 5, 13: 10}, {1: 2}), Ruleset(TAVLA, 7), Margin.GAMMON, True),
            (Position.of({6: 14}, {1: 2}), MONEY, Margin.SINGLE, True),
            (BACKGAMMON.start, MONEY, Margin.SINGLE, True),
        ],
    )
    def test_accepts_no_less_than_it_expects(self, engine, position, rules, margin, is_accepted):
        offered = at(position, rules=rules).offer_resignation(FIRST, margin)
        assert jobs.accepts_resignation(engine, offered.match) is is_accepted

    def test_judges_an_offer_made_on_its_own_turn(self, engine):
        thinking = at(Position.of({1: 4}, {13: 15}), mover=SECOND, roll=Roll(2, 1))
        for margin, is_accepted in ((Margin.SINGLE, False), (Margin.GAMMON, True)):
            offered = thinking.offer_resignation(FIRST, margin).match
            assert jobs.accepts_resignation(engine, offered) is is_accepted

    def test_finds_that_luck_averages_nothing(self, engine):
        lucks = [luck(jobs.judge_of(engine), at(roll=roll).match) for roll in ROLLS]
        assert ODDS @ lucks == pytest.approx(0, abs=1e-6)
        assert lucks[ROLLS.index(Roll(6, 6))] > 0 > lucks[ROLLS.index(Roll(4, 1))]


@pytest.mark.parametrize("engine", [SAGE])
def test_tavla_is_played_for_tavlas_scoring(engine):
    """The mars is lost already. Only in backgammon does it matter where the last checker is."""
    position = Position.of({20: 1, 9: 14}, {1: 2})
    losses = {}
    for variant in (BACKGAMMON, TAVLA):
        match = at(position, rules=Ruleset(variant, SESSION), roll=Roll(2, 1)).match
        match = replace(match, game=replace(match.game, cube=Cube(1, FIRST)))
        losses[variant] = jobs.judge(
            engine, PlayedDecision(match, read_play("9/6", match.turn))
        ).loss
    assert losses == pytest.approx({BACKGAMMON: 1, TAVLA: 0}, abs=0.001)


@pytest.mark.parametrize("engine", [SAGE])
def test_a_judgement_gives_the_loss_the_best_play_and_the_first_seats_chance(engine):
    match = at(roll=Roll(3, 1), mover=SECOND, score=(5, 0)).match
    judged = jobs.judge(engine, PlayedDecision(match, read_play("6/2", match.turn)))
    assert (judged.seat, judged.counts) == (SECOND, True)
    assert 0.15 < judged.loss == judged.mistake.loss < 0.5
    assert write_play(judged.mistake.analysis.best.choice.steps) == "8/5 6/5"
    assert 0.8 < judged.chance < 0.9


@needs_bgsage
@pytest.mark.parametrize(
    ("xgid", "context"),
    [
        ("-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:0:10", {}),
        ("aB-BBbB-C---aB-a-bAcbc-A--:1:-1:1:61:0:2:0:7:10", {"away1": 7, "away2": 5}),
        ("-B--bBCCC---d----d-dB-a---:0:0:1:65:1:0:0:3:10", {"away1": 2, "away2": 3}),
    ],
)
def test_our_calls_into_bgsage_agree_with_its_public_ones(xgid, context):
    from bgsage import BgBotAnalyzer

    from chatbot.engine.sage import board_of

    match, public = read_position(xgid), BgBotAnalyzer(eval_level="3ply")
    game, board = match.game, board_of(match.game.position)
    owner = {None: "centered", SECOND: "opponent"}[game.cube.owner]
    context |= {
        "cube_value": game.cube.value,
        "cube_owner": owner,
        "jacoby": False,
        "beaver": False,
    }
    theirs = public.checker_play(board, game.roll.high, game.roll.low, **context).moves[0]
    ours = jobs.analyse(Engine.BGSAGE, match, at_least=3).best
    assert board_of(ours.choice.after) == list(theirs.board)
    assert ours.equity == pytest.approx(theirs.equity, abs=0.001)
    if game.cube.owner is None:
        cube = jobs.analyse(Engine.BGSAGE, replace(match, game=replace(game, roll=None))).cube
        assert cube.no_double == pytest.approx(
            public.cube_action(board, **context).equity_nd, abs=0.03
        )


@pytest.mark.long
@pytest.mark.parametrize("engine", THINKING)
@pytest.mark.parametrize("crawford", [False, True])
def test_a_certain_gammon_is_worth_the_same_however_it_comes_at_any_score(engine, crawford):
    position = Position.of({5: 1, 1: 1}, {13: 5, 12: 5, 7: 5})
    for score in itertools.product(range(7), repeat=2):
        if max(score) == 6 or not crawford:
            state = {
                "score": score,
                "crawford": crawford,
                "cube": Cube(1, None if crawford else FIRST),
            }
            analysis = jobs.analyse(engine, at(position, roll=Roll(6, 1), **state).match, 2)
            assert analysis.best.choice.after.is_won, score
            losing = at(position.flipped(), mover=SECOND, roll=Roll(2, 1), **state)
            offered = losing.offer_resignation(SECOND, Margin.GAMMON)
            assert jobs.accepts_resignation(engine, offered.match), score
