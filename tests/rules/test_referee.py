import pytest

from chatbot.refusal import Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.events import Cause, GameWon, MatchEnded, Played, Victory
from chatbot.rules.game import Cube, Phase
from chatbot.rules.match import NotNow
from chatbot.rules.movement import IllegalPlay, Step
from chatbot.rules.position import BAR, Position
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import Margin
from tests.support.games import FIRST, SECOND, at, playing, scripted

USUAL = Pair(Habits(), Habits())


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.reason


def winning(theirs, **state):
    return playing(at(Position.of({1: 1}, theirs), roll=Roll(2, 1), **state), "1/off")


def test_the_higher_opening_die_plays_both_and_ties_are_thrown_again():
    game = Referee.begin(Ruleset(), scripted((4, 4), (2, 5))).match.game
    assert (game.mover, game.roll) == (SECOND, Roll(5, 2))


def test_nobody_doubles_on_the_opening_roll():
    opened = Referee.begin(Ruleset(length=5), scripted((5, 2)))
    assert refusal(opened.double, FIRST) is NotNow.ALREADY_ROLLED


def test_each_decision_belongs_to_one_seat_and_one_moment():
    assert refusal(at().roll, SECOND) is NotNow.NOT_YOUR_TURN
    assert refusal(at().play, FIRST, ()) is NotNow.ROLL_FIRST
    assert refusal(at().take, FIRST) is NotNow.NOT_DOUBLED
    assert refusal(at().double(FIRST).take, FIRST) is NotNow.NOT_YOUR_TURN
    assert refusal(at().double(FIRST).roll, SECOND) is NotNow.ANSWER_FIRST


def test_made_up_steps_are_refused():
    with pytest.raises(IllegalPlay):
        at(roll=Roll(3, 1)).play(FIRST, [Step(8, 5, 3), Step(8, 5, 3)])


@pytest.mark.parametrize(
    ("theirs", "points"),
    [
        ({6: 14}, 1),
        ({6: 15}, 2),
        ({6: 14, 18: 1}, 2),
        ({6: 14, 19: 1}, 3),
        ({6: 14, BAR: 1}, 3),
        ({BAR: 14}, 1),
    ],
)
def test_gammons_and_backgammons_multiply_the_cube(theirs, points):
    assert winning(theirs, cube=Cube(2, SECOND)).match.score == (2 * points, 0)


def test_taking_gives_the_cube_to_the_taker():
    taken = at().double(FIRST).take(SECOND)
    assert taken.match.game.cube == Cube(2, SECOND)
    assert refusal(taken.double, FIRST) is NotNow.NOT_YOUR_CUBE


def test_dropping_loses_the_stake_before_the_double():
    match = at(cube=Cube(2, FIRST)).double(FIRST).drop(SECOND).match
    assert (match.score, match.game.number, match.game.cube) == ((2, 0), 2, Cube())


def test_a_dead_cube_is_not_offered():
    assert refusal(at(rules=Ruleset(length=1)).double, FIRST) is NotNow.DEAD_CUBE
    assert refusal(at(score=(5, 0), cube=Cube(2, FIRST)).double, FIRST) is NotNow.DEAD_CUBE
    assert at(score=(4, 5), cube=Cube(2, FIRST)).double(FIRST).match.game.doubled


def test_the_crawford_game_comes_once():
    crawford = winning({6: 14}, score=(5, 2)).match.game
    assert crawford.crawford
    assert refusal(at(score=(2, 6), crawford=True).double, FIRST) is NotNow.CRAWFORD
    assert not winning({6: 14}, score=(2, 6), crawford=True).match.game.crawford
    assert not winning({6: 14}, score=(5, 6)).match.game.crawford


def test_reaching_the_length_ends_the_match():
    ended = winning({6: 15}, score=(6, 0))
    assert ended.match.ending == MatchEnded(FIRST, Cause.SCORE)
    assert refusal(ended.roll, SECOND) is NotNow.MATCH_OVER


def test_a_resigned_game_scores_the_offer_times_the_cube_and_the_match_goes_on():
    offered = at(cube=Cube(2, FIRST)).offer_resignation(FIRST, Margin.GAMMON)
    assert refusal(offered.accept_resignation, FIRST) is NotNow.NO_OFFER
    accepted = offered.accept_resignation(SECOND)
    assert GameWon(SECOND, 4, Margin.GAMMON, Victory.RESIGNED) in accepted.events
    assert (accepted.match.score, accepted.match.ending) == ((0, 4), None)


def test_there_is_one_offer_a_turn_and_the_next_decision_ends_it():
    offered = at().offer_resignation(FIRST, Margin.SINGLE)
    rolled = offered.roll(FIRST)
    assert refusal(rolled.accept_resignation, SECOND) is NotNow.NO_OFFER
    assert refusal(rolled.offer_resignation, FIRST, Margin.GAMMON) is NotNow.ALREADY_OFFERED
    assert playing(rolled, "13/10").offer_resignation(FIRST, Margin.GAMMON).match.game.resignation


def test_a_gammon_cannot_be_resigned_once_a_checker_is_off():
    referee = at(Position.of({6: 14}, {6: 15}))
    assert refusal(referee.offer_resignation, FIRST, Margin.GAMMON) is NotNow.NO_SUCH_MARGIN


def test_settling_rolls_and_passes_until_there_is_a_choice():
    closed_out = Position.of({BAR: 1, 13: 14}, {**dict.fromkeys(range(1, 7), 2), 13: 3})
    settled = at(closed_out, cube=Cube(2, SECOND), dice=[(6, 5)]).settle(USUAL)
    assert settled.events[-1] == Played(FIRST, Roll(6, 5), (), automatic=True)
    assert (settled.match.game.mover, settled.match.game.phase) == (SECOND, Phase.ROLL)
