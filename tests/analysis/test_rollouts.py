import random
import statistics

import pytest

from chatbot.analysis.options import CubeAction
from chatbot.analysis.reports import rollout_report
from chatbot.analysis.rollouts import BLOCK, Tally
from chatbot.api import BACKGAMMON, Roll, Ruleset
from tests.support.games import at

OPENING = at(BACKGAMMON.start, roll=Roll(4, 3)).match
ON_ROLL = at(BACKGAMMON.start, rules=Ruleset(length=7)).match
FIRST, SECOND, THIRD, *_ = OPENING.turn.plays.values()
GAMES = 10 * BLOCK


def rolled_out(match, equities, noise=0.1, *, stops_early=True):
    """Tally games that share a large swing, and have alternating `noise` of their own."""
    rng, tally = random.Random(1), Tally(match, list(equities), GAMES, 7, stops_early=stops_early)
    while tally.open_lines:
        swings = [sign * swing for swing in [rng.random() * noise * 3] for sign in (1, -1)] * 36
        tally.add(
            {
                line: [
                    (0.5, 0.1, -0.001, 0.1, 0, equities[line] + swing + noise * own(line, game))
                    for game, swing in enumerate(swings)
                ]
                for line in tally.open_lines
            }
        )
    return tally.rollout


def own(line, game):
    return (-1) ** (game // 2) if line in (FIRST, CubeAction.NO_DOUBLE) else 0


def test_a_play_that_is_clearly_behind_stops_and_close_ones_go_on():
    rollout = rolled_out(OPENING, {FIRST: 0, SECOND: 0.002, THIRD: -0.05})
    assert [(line.choice, line.games) for line in rollout.lines] == [
        (SECOND, GAMES),
        (FIRST, GAMES),
        (THIRD, 2 * BLOCK),
    ]
    assert (rollout.is_clear, rollout.progress) == (False, 1)


def test_shared_dice_settle_a_lead_that_is_smaller_than_either_error():
    rollout = rolled_out(OPENING, {SECOND: 0.005, THIRD: 0})
    assert rollout.is_clear
    assert rollout.best.games == 2 * BLOCK
    assert rollout.best.equity_error > 0.005


def test_without_early_stopping_every_play_gets_every_game():
    rollout = rolled_out(OPENING, {FIRST: 0, THIRD: -0.5}, stops_early=False)
    assert [line.games for line in rollout.lines] == [GAMES, GAMES]


@pytest.mark.parametrize(("noise", "games"), [(0.1, GAMES), (0.001, 2 * BLOCK)])
def test_one_line_stops_early_only_once_it_is_precise(noise, games):
    assert rolled_out(ON_ROLL, {CubeAction.NO_DOUBLE: 0.1}, noise).best.games == games


@pytest.mark.parametrize(
    ("rolling", "taken", "action", "equity", "is_clear"),
    [
        (0.3, 0.1, "no_double", 0.3, True),
        (0.5, 0.6, "double", 0.6, True),
        (0.8, 1.3, "double", 1, True),
        (1.2, 1.9, "no_double", 1.2, True),
        (0.5, 0.502, "double", 0.502, False),
        (0.7, 1.002, "double", 1, False),
        (1.002, 1.9, "no_double", 1.002, False),
    ],
)
def test_a_cube_decision_is_clear_only_if_the_double_and_its_answer_are(
    rolling, taken, action, equity, is_clear
):
    rollout = rolled_out(ON_ROLL, {CubeAction.NO_DOUBLE: rolling, CubeAction.TAKE: taken})
    report = rollout_report(rollout)
    assert (report["cube"]["action"], report["clear"]) == (action, is_clear)
    assert report["equity"] == pytest.approx(equity)
    assert report["games"] == (2 * BLOCK if is_clear else GAMES)


def test_the_errors_are_standard_errors_and_no_chance_is_negative():
    equities = [0.3, -0.1, 0.25, 0.9]
    tally = Tally(ON_ROLL, [CubeAction.NO_DOUBLE], 4, 7, stops_early=True)
    tally.add({CubeAction.NO_DOUBLE: [(each / 2, 0, -0.01, 0, 0, each) for each in equities]})
    report = rollout_report(tally.rollout)
    assert report["equity_se"] == pytest.approx(statistics.stdev(equities) / 2, abs=1e-5)
    assert report["chances_se"]["win"] == pytest.approx(report["equity_se"] / 2, abs=1e-5)
    assert report["chances"]["win_backgammon"] == 0
