import itertools
import random
from functools import cache

import numpy as np
import pytest

from chatbot.analysis.levels import Engine
from chatbot.analysis.reports import analysis_report
from chatbot.api import BACKGAMMON, SESSION, Position, Roll, Ruleset
from chatbot.engine import batches, bear_off, jobs
from chatbot.engine.search import ODDS, ROLLS
from chatbot.rules.plays import legal_plays
from chatbot.rules.variants import VARIANTS
from tests.support.games import at


def side(*points):
    return {point: points.count(point) for point in points}


def sides(most):
    for count in range(1, most + 1):
        yield from itertools.starmap(
            side, itertools.combinations_with_replacement(range(1, 7), count)
        )


def by_roll(position):
    return ([play.after for play in legal_plays(position, roll, BACKGAMMON)] for roll in ROLLS)


@cache
def fewest_rolls(position, off):
    if position.mine[0] >= off:
        return 0
    return 1 + ODDS @ [min(fewest_rolls(each, off) for each in of) for of in by_roll(position)]


@cache
def exact_win(position):
    """With both sides playing to win, which is not always for the fewest rolls."""
    if position.flipped().is_won:
        return 0
    return ODDS @ [max(1 - exact_win(each.flipped()) for each in of) for of in by_roll(position)]


def mean_rolls(checkers, off):
    home = np.array([checkers.get(point, 0) for point in range(1, 7)])
    spread = bear_off.rolls_until(off=off)[bear_off.index_of(home)]
    return spread @ np.arange(len(spread))


def chances(mine, theirs):
    return bear_off.chances(batches.checkers_of([Position.of(mine, theirs)]))[0]


def test_every_home_board_is_in_the_table_and_gets_off():
    assert bear_off.rolls_until(off=15).sum(axis=1) == pytest.approx(np.ones(54_264), abs=1e-5)


def test_the_mean_rolls_agree_with_brute_force_up_to_five_checkers():
    for mine in sides(5):
        expected = fewest_rolls(Position.of(mine, {1: 1}), 15)
        assert mean_rolls(mine, 15) == pytest.approx(expected, abs=1e-5), mine


@pytest.mark.parametrize("mine", [{3: 15}, {6: 1, 3: 14}, {5: 2, 2: 13}])
def test_the_rolls_to_the_first_checker_off_agree_with_brute_force(mine):
    assert mean_rolls(mine, 1) == pytest.approx(
        fewest_rolls(Position.of(mine, {1: 1}), 1), abs=1e-5
    )


def test_the_winning_chances_are_exact_up_to_two_checkers_a_side():
    for mine, theirs in itertools.product(sides(2), repeat=2):
        exact = exact_win(Position.of(mine, theirs))
        assert chances(mine, theirs)[0] == pytest.approx(exact, abs=1e-6), (mine, theirs)


def test_every_entry_of_the_two_sided_table_follows_from_the_best_play_of_each_roll():
    rng = random.Random(1)
    for _ in range(60):
        mine, theirs = (side(*rng.choices(range(1, 7), k=rng.randint(3, 6))) for _ in range(2))
        reached = (
            batches.checkers_of([each.flipped() for each in plays])
            for plays in by_roll(Position.of(mine, theirs))
        )
        best = [1 - bear_off.chances(each)[:, batches.WIN].min() for each in reached]
        assert chances(mine, theirs)[0] == pytest.approx(ODDS @ best, abs=1e-6), (mine, theirs)


def test_a_gammon_needs_all_fifteen_to_be_left():
    misses = 1 - 17 / 36  # The rolls that take no checker off from the 6-point.
    sure_in_two = {1: 4}
    assert chances(sure_in_two, {6: 15})[1] == pytest.approx(1 / 6 + 5 / 6 * misses)
    assert chances({6: 15}, {1: 2})[3] == pytest.approx(misses)
    assert chances(sure_in_two, {6: 14})[1] == 0


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_expert_has_the_tables_chances_in_every_game(variant):
    match = at(Position.of({6: 1}, {1: 1}), rules=Ruleset(variant, SESSION)).match
    assert jobs.analyse(Engine.NETWORK, match).best.chances.win == pytest.approx(27 / 36)


def test_an_analysis_gives_the_deciders_race_after_the_best_option():
    def race(position, **game):
        analysis = jobs.analyse(Engine.HEURISTIC, at(position, **game).match)
        return analysis_report(analysis).get("bear_off")

    assert race(Position.of({6: 1}, {1: 1})) == {"pips": (6, 1), "win": 0.75}
    assert race(Position.of({6: 1}, {1: 1}), doubled=True) == {"pips": (1, 6), "win": 0.25}
    assert race(Position.of({1: 3}, {6: 1}), roll=Roll(2, 1)) == {"pips": (1, 6), "win": 0.25}
    assert race(Position.of({1: 2}, {6: 1}), roll=Roll(2, 1)) is None
    assert race(Position.of({7: 1}, {6: 1})) is None
