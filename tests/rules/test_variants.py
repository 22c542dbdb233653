import pytest

from chatbot.api import NACKGAMMON, NARDE, SESSION, TAVLA, Margin, Position, Referee, Roll, Ruleset
from chatbot.rules.events import Cause, MatchEnded
from chatbot.rules.game import Cube
from chatbot.rules.match import NotNow
from tests.rules.test_referee import refusal, winning
from tests.support.games import FIRST, SECOND, at, playing, scripted


def test_nackgammon_starts_at_194_pips():
    assert NACKGAMMON.start.pips == (194, 194)


@pytest.mark.parametrize("variant", [TAVLA, NARDE])
def test_lots_choose_the_opener_who_may_roll_a_double_and_there_is_no_cube(variant):
    begun = Referee.begin(Ruleset(variant, 5), scripted((3, 3), (1, 4), (6, 6)))
    assert refusal(begun.double, SECOND) is NotNow.NO_CUBE
    assert begun.roll(SECOND).match.game.roll == Roll(6, 6)


@pytest.mark.parametrize("variant", [TAVLA, NARDE])
def test_the_winner_opens_the_next_game(variant):
    game = winning({6: 14}, rules=Ruleset(variant, 2), dice=[(1, 6)]).match.game
    assert (game.mover, game.roll, game.crawford) == (FIRST, None, False)


@pytest.mark.parametrize(
    ("rules", "theirs", "points"),
    [
        (Ruleset(TAVLA, 5), {6: 14, 20: 1}, 2),
        (Ruleset(NARDE, 5), {6: 14, 18: 1}, 2),
        (Ruleset(NARDE, 5), {6: 14, 19: 1}, 3),
        (Ruleset(NARDE, 5, triples=False), {6: 14, 19: 1}, 2),
        (Ruleset(length=SESSION, jacoby=True), {6: 14, 19: 1}, 1),
    ],
)
def test_what_a_heavy_loss_counts(rules, theirs, points):
    assert winning(theirs, rules=rules).match.score == (points, 0)


def test_tavla_has_no_triple_to_resign():
    assert at(rules=Ruleset(TAVLA, 5)).match.resignable(FIRST) == [Margin.SINGLE, Margin.GAMMON]


def test_under_jacoby_a_turned_cube_brings_gammons_back():
    rules = Ruleset(length=SESSION, jacoby=True)
    assert winning({6: 15}, rules=rules, cube=Cube(2, SECOND)).match.score == (4, 0)


def test_a_beaver_redoubles_and_keeps_the_cube():
    rules = Ruleset(length=SESSION, beavers=True)
    assert at(rules=rules).double(FIRST).beaver(SECOND).match.game.cube == Cube(4, SECOND)
    assert refusal(at().double(FIRST).beaver, SECOND) is NotNow.NO_BEAVERS
    high = at(rules=rules, cube=Cube(32, FIRST)).double(FIRST)
    assert refusal(high.beaver, SECOND) is NotNow.CUBE_AT_LIMIT


def test_the_cube_stops_at_64_unless_the_cap_is_lifted():
    capped, free = Ruleset(length=SESSION), Ruleset(length=SESSION, max_cube=None)
    assert refusal(at(rules=capped, cube=Cube(64, FIRST)).double, FIRST) is NotNow.CUBE_AT_LIMIT
    assert (
        at(rules=free, cube=Cube(64, FIRST)).double(FIRST).take(SECOND).match.game.cube.value == 128
    )


def test_without_crawford_the_trailer_may_double_at_once():
    assert not winning(
        {6: 14}, rules=Ruleset(length=7, crawford=False), score=(5, 0)
    ).match.game.crawford


def test_under_holland_each_side_first_plays_two_rolls():
    rules = Ruleset(length=7, holland=True)
    assert refusal(at(rules=rules, score=(2, 6), turns=3).double, FIRST) is NotNow.HOLLAND
    assert at(rules=rules, score=(2, 6), turns=4).double(FIRST).match.game.doubled
    assert at(rules=rules, score=(2, 5), turns=1).double(FIRST).match.game.doubled


def test_a_session_goes_on_until_somebody_stops():
    rules = Ruleset(length=SESSION)
    going = playing(
        at(Position.of({1: 1}, {6: 14}), rules=rules, score=(98, 0), roll=Roll(2, 1)), "1/off"
    )
    assert going.match.ending is None
    assert going.leave(FIRST).match.ending == MatchEnded(FIRST, Cause.STOPPED)
    assert at(rules=rules).leave(FIRST).match.ending == MatchEnded(None, Cause.STOPPED)
