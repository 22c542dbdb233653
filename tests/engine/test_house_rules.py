"""The engines under `nohitandrun`, `passblock` and `lastroll`."""

import itertools
from functools import cache

import pytest

from chatbot.analysis.decisions import PlayedDecision, require_judgeable
from chatbot.analysis.levels import Engine
from chatbot.api import (
    NARDE,
    SESSION,
    TAVLA,
    ImpossiblePosition,
    Margin,
    Position,
    Roll,
    Ruleset,
    read_play,
    write_play,
)
from chatbot.engine import jobs
from chatbot.engine.search import positions_after_rolls
from tests.support.engines import THINKING
from tests.support.games import FIRST, SECOND, at

OUR_OWN = [engine for engine in Engine if engine is not Engine.BGSAGE]
LAST_ROLL = Ruleset(NARDE, SESSION, last_roll=True)
NO_RUN = Ruleset(TAVLA, 5, hit_and_run=False)
OPENER, REPLIER = 80, 81


def state(mine, theirs, turns, roll=None, rules=LAST_ROLL):
    return at(Position.of(mine, theirs), rules=rules, turns=turns, roll=roll)


def offered(engine, match):
    return {write_play(option.choice.steps) for option in jobs.analyse(engine, match).options}


@pytest.mark.parametrize("engine", [Engine.CHANCE, *THINKING])
def test_no_engine_hits_and_runs(engine):
    match = state({6: 2}, {21: 1, 6: 14}, OPENER, Roll(2, 1), NO_RUN).match
    assert offered(engine, match) == {"6/3", "6/5 6/4*"}


@pytest.mark.parametrize("engine", OUR_OWN)
def test_every_engine_may_pass_through_a_block(engine):
    rules = Ruleset(NARDE, pass_block=True)
    match = state({9: 2, 8: 2, 7: 2, 6: 2, 5: 2}, {24: 15}, OPENER, Roll(2, 2), rules).match
    passing = read_play("6/2(2)", match.turn)
    assert any(option.is_for(passing) for option in jobs.analyse(engine, match).options)


def test_the_lookahead_follows_the_option():
    position, ran = Position.of({6: 1}, {21: 1}), Position.of({25: 1}, {3: 1})
    assert ran in positions_after_rolls([position], Ruleset(TAVLA))[0]
    assert ran not in positions_after_rolls([position], NO_RUN)[0]


@pytest.mark.parametrize("engine", OUR_OWN[1:])
def test_every_engine_that_thinks_draws_or_saves_the_mars_with_a_last_roll(engine):
    draws = jobs.analyse(engine, state({5: 1, 3: 1}, {}, REPLIER, Roll(5, 3)).match)
    assert (write_play(draws.best.choice.steps), draws.best.equity) == ("5/off 3/off", 0)
    saves = jobs.analyse(engine, state({7: 1, 6: 14}, {}, REPLIER, Roll(6, 1)).match)
    assert [option.equity for option in saves.options] == [-1, -2]


def test_a_finished_game_is_judged_only_if_a_last_roll_is_due():
    assert require_judgeable(state({1: 1}, {}, REPLIER).match)
    with pytest.raises(ImpossiblePosition):
        require_judgeable(state({1: 1}, {}, OPENER).match)


def test_a_missed_draw_is_a_blunder_and_the_roll_was_lucky():
    match = state({6: 1, 1: 1}, {}, REPLIER, Roll(6, 1)).match
    judged = jobs.judge(Engine.NETWORK, PlayedDecision(match, read_play("6/5/off", match.turn)))
    # 15 of the 36 rolls bear off from 6 and 1.
    assert (judged.loss, judged.luck) == pytest.approx((1, 21 / 36))


def test_bearing_off_first_is_worth_only_the_chance_that_the_last_roll_misses():
    best = jobs.analyse(Engine.NETWORK, state({1: 1}, {6: 1, 1: 1}, OPENER, Roll(2, 1)).match).best
    assert (best.equity, best.chances.win) == pytest.approx((21 / 36, 28.5 / 36))


@pytest.mark.parametrize("engine", OUR_OWN[1:])
def test_no_engine_delays_bearing_off_for_fear_of_the_last_roll(engine):
    match = state({6: 1, 1: 1}, {7: 1, 6: 14}, OPENER, Roll(6, 1)).match
    assert jobs.analyse(engine, match).best.choice.after.is_won


@cache
def searched(position, is_opener):
    """The equity of the player to roll in a session, by trying every roll and play to the end."""

    def value(after):
        if position.flipped().is_won:
            return 0 if after.is_won else -1 if after.mine[0] else -2
        if after.is_won and not is_opener:
            return 1 if after.theirs[0] else 2
        return -searched(after.flipped(), not is_opener)

    rolls = itertools.starmap(Roll, itertools.product(range(1, 7), repeat=2))
    return sum(max(map(value, LAST_ROLL.turn(position, roll).plays)) for roll in rolls) / 36


@pytest.mark.parametrize("turns", [OPENER, REPLIER])
@pytest.mark.parametrize(
    ("mine", "theirs"), [({1: 3}, {1: 4}), ({6: 1, 2: 1}, {5: 1, 4: 1}), ({1: 6}, {2: 1, 1: 2})]
)
def test_a_bear_off_counts_draws_as_a_full_search_does(mine, theirs, turns):
    match = state(mine, theirs, turns).match
    expected = searched(match.game.position, turns == OPENER)
    assert jobs.analyse(Engine.HEURISTIC, match).best.equity == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("roll", "accepts"), [(Roll(2, 1), False), (Roll(6, 1), True)])
def test_a_single_game_is_accepted_during_a_last_roll_only_if_the_mars_is_saved(roll, accepts):
    referee = state({7: 1, 6: 14}, {}, REPLIER, roll).offer_resignation(FIRST, Margin.SINGLE)
    assert referee.match.game.opener is SECOND
    assert jobs.accepts_resignation(Engine.NETWORK, referee.match) == accepts
