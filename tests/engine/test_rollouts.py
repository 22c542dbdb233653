import asyncio
import multiprocessing
from contextlib import aclosing
from functools import cache
from itertools import islice

import numpy as np
import pytest

from chatbot.analysis.options import CubeAction
from chatbot.analysis.rollouts import BLOCK, MAX_GAMES
from chatbot.api import NARDE, SESSION, Position, Refusal, Roll, Ruleset
from chatbot.engine import batches, bear_off, heuristic, jobs, rolling, rollouts
from chatbot.engine.search import ODDS, ROLLS, Search
from chatbot.engine.stakes import Stakes
from chatbot.rules.variants import VARIANTS
from tests.engine.test_bear_off import by_roll, exact_win
from tests.support.games import at

MONEY = Ruleset(length=SESSION)
NO_CUBE = Ruleset(length=SESSION, max_cube=1)
ENDINGS = [Position.of({6: 1, 4: 1, 2: 1}, {5: 2, 1: 1}), Position.of({5: 2, 1: 2}, {3: 3, 2: 1})]


def outcomes(match, line=CubeAction.NO_DOUBLE, games=BLOCK, seed=1):
    return np.array(jobs.roll_out(match, line, seed, 0, games))


@cache
def exact_rolling(position, mine, theirs):
    """The equity of rolling, where `mine` and `theirs` say who may double."""
    return ODDS @ [
        max(-exact_equity(each.flipped(), theirs, mine) for each in of) for of in by_roll(position)
    ]


def exact_equity(position, mine, theirs):
    if position.flipped().is_won:
        return -1
    doubled = min(1, 2 * exact_rolling(position, False, True)) if mine else -np.inf
    return max(exact_rolling(position, mine, theirs), doubled)


def is_within_errors(values, exact):
    return abs(values.mean() - exact) < 3 * values.std() / len(values) ** 0.5 + 1e-5


@pytest.mark.parametrize("position", ENDINGS)
def test_a_bear_off_rolls_out_to_its_exact_value_with_no_error(position):
    wins, *_gammons, equities = outcomes(at(position, rules=NO_CUBE).match).T
    assert wins == pytest.approx(exact_win(position), abs=1e-5)
    assert equities == pytest.approx(2 * exact_win(position) - 1, abs=1e-5)


@pytest.mark.parametrize("position", ENDINGS)
def test_a_bear_off_with_the_cube_rolls_out_to_its_exact_equities(position):
    match = at(position, rules=MONEY).match
    rolled, taken = (outcomes(match, line) for line in (CubeAction.NO_DOUBLE, CubeAction.TAKE))
    assert is_within_errors(rolled[:, 5], exact_rolling(position, True, True))
    assert is_within_errors(taken[:, 5], 2 * exact_rolling(position, False, True))
    assert is_within_errors(rolled[:, 0], exact_win(position))


def test_a_rollout_doubles_and_drops():
    # The opponent is off with 25 rolls of 36, and we would then need a double.
    match = at(Position.of({1: 5}, {2: 1, 3: 1}), rules=MONEY, roll=Roll(2, 1)).match
    found = outcomes(match, min(match.turn.plays.values()), games=4)
    assert found[:, 5].tolist() == [-1] * 4
    assert (found[:, 0] > 0.01).all()


def test_taking_out_luck_that_is_poorly_estimated_does_not_move_the_mean():
    position = Position.of({2: 3, 1: 2}, {1: 5})  # The plays are too plain to get wrong.
    starts, stakes = batches.checkers_of([position] * 2000), Stakes(NO_CUBE, (0, 0))
    search = Search(heuristic.estimate)
    chances, _ = rollouts.play_out(search, starts, stakes, rollouts.shared_dice(1, 0, 2000))
    assert abs(search.evaluate(starts, NO_CUBE.variant)[0][0, 0] - exact_win(position)) > 0.05
    assert is_within_errors(chances[:, 0], exact_win(position))


def test_a_long_bear_off_rolls_out_to_the_one_sided_tables_chances():
    position = Position.of({6: 3, 5: 3, 4: 2, 2: 2}, {6: 2, 5: 4, 3: 3, 1: 1})
    [table] = bear_off.chances(batches.checkers_of([position]))
    found = outcomes(at(position, rules=NO_CUBE).match)
    assert found[:, :5].mean(axis=0) == pytest.approx(table, abs=0.002)


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_game_rolls_out_with_far_less_variance_than_its_results(variant):
    found = outcomes(at(variant.start, rules=Ruleset(variant, 1)).match, games=6)
    assert found[:, 0].mean() == pytest.approx(0.53, abs=0.12)
    assert 0 < found[:, 0].std() < 0.2  # Plain wins and losses would give 0.5.


def test_a_play_that_wins_is_worth_its_margin():
    match = at(Position.of({1: 2}, {6: 15}), rules=MONEY, roll=Roll(2, 1)).match
    [play] = match.turn.plays.values()
    assert outcomes(match, play, games=2).tolist() == [[1, 1, 0, 0, 0, 2]] * 2


def test_the_dice_are_fair_and_follow_from_the_seed_and_block():
    def dice(seed, block):
        return np.concatenate(list(islice(rollouts.shared_dice(seed, block), 500)))

    assert np.bincount(dice(1, 0), minlength=len(ROLLS)) / 36_000 == pytest.approx(ODDS, abs=0.004)
    assert np.array_equal(dice(1, 0), dice(1, 0))
    assert len({dice(*each).tobytes() for each in ((1, 0), (1, 1), (2, 0))}) == 3


@pytest.mark.long
async def test_the_figures_are_the_same_with_any_number_of_workers():
    match = at(Position.of({8: 1, 6: 1}, {7: 1, 5: 1}), rules=MONEY).match
    lines = [CubeAction.NO_DOUBLE, CubeAction.TAKE]

    async def last(workers):
        steps = rolling.roll_out(match, lines, 150, workers=workers, stops_early=False)
        return [each async for each in steps][-1]

    one, two = await asyncio.gather(last(1), last(2))
    assert one == two
    assert [line.games for line in one.lines] == [150, 150]


@pytest.mark.long
async def test_closing_a_rollout_stops_its_workers():
    before = set(multiprocessing.active_children())
    match = at(Position.of({8: 1, 6: 1}, {7: 1, 5: 1}), rules=NO_CUBE).match
    steps = rolling.roll_out(match, [CubeAction.NO_DOUBLE], MAX_GAMES, stops_early=False)
    async with aclosing(steps):
        assert (await anext(steps)).progress == pytest.approx(BLOCK / MAX_GAMES)
        assert set(multiprocessing.active_children()) > before
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize(
    ("rules", "games", "message"),
    [(MONEY, MAX_GAMES + 1, "from 2 to 100000 games"), (Ruleset(NARDE, last_roll=True), 9, "last")],
)
async def test_what_cannot_be_rolled_out_is_refused(rules, games, message):
    match = at(rules.variant.start, rules=rules).match
    with pytest.raises(Refusal, match=message):
        await anext(rolling.roll_out(match, [CubeAction.NO_DOUBLE], games))
