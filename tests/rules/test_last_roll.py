"""`lastroll`: the player who moved second may draw the game, or lose it by less."""

import itertools
import random
from collections import Counter

import pytest

from chatbot.api import NARDE, SESSION, TAVLA, Margin, Position, Refusal, Roll, Ruleset
from chatbot.ranking.tallies import tally
from chatbot.rules.events import GameBegan, GameDrawn, GameWon, LastRollGiven, Played, Victory
from chatbot.rules.match import NotNow
from tests.support.games import FIRST, SECOND, at, playing

RULES = Ruleset(NARDE, 5, last_roll=True)


def finished(theirs, *dice, rules=RULES, turns=80):
    """The first seat has borne off its last checker. It moved first if `turns` is even."""
    position = Position.of({1: 1}, theirs)
    return playing(at(position, rules=rules, roll=Roll(2, 1), turns=turns, dice=dice), "1/off")


def after_last_roll(theirs, dice, play, **options):
    return playing(finished(theirs, dice, **options).roll(SECOND), play)


def test_the_second_player_gets_a_last_roll():
    referee = finished({5: 1, 3: 1})
    assert referee.events[-1] == LastRollGiven(SECOND)
    assert (referee.match.game.number, referee.match.game.actor) == (1, SECOND)


@pytest.mark.parametrize("length", [1, 5, SESSION])
def test_a_draw_scores_nothing_and_the_player_who_drew_opens_the_next_game(length):
    rules = Ruleset(NARDE, length, last_roll=True)
    referee = after_last_roll({5: 1, 3: 1}, (5, 3), "5/off 3/off", rules=rules)
    assert referee.events[-2:] == (GameDrawn(SECOND), GameBegan(SECOND, 2, (0, 0), False, ()))
    assert (referee.match.ending, referee.match.game.position) == (None, NARDE.start)
    counted = tally(referee.events, SECOND, NARDE)
    assert (counted.games_won, counted.games_lost, counted.rolls) == (0, 0, 1)


@pytest.mark.parametrize(
    ("theirs", "dice", "play", "margin"),
    [
        ({5: 1, 3: 1}, (2, 1), "5/2", Margin.SINGLE),
        ({7: 1, 6: 14}, (6, 1), "7/6 6/off", Margin.SINGLE),
        ({7: 1, 6: 14}, (2, 1), "7/4", Margin.GAMMON),
        ({22: 1, 8: 14}, (3, 1), "22/18", Margin.GAMMON),
        ({22: 1, 8: 14}, (2, 1), "22/19", Margin.BACKGAMMON),
    ],
)
def test_the_margin_is_judged_after_the_last_roll(theirs, dice, play, margin):
    referee = after_last_roll(theirs, dice, play)
    assert referee.events[-2] == GameWon(FIRST, margin, margin, Victory.BORNE_OFF)
    assert (referee.match.score, referee.match.game.mover) == ((margin, 0), FIRST)


@pytest.mark.parametrize(
    ("theirs", "options", "points"),
    [
        ({1: 1}, {"turns": 81}, 1),
        ({1: 5}, {}, 1),
        ({7: 4, 6: 11}, {}, 2),
        ({24: 2, 8: 13}, {}, 3),
        ({22: 1, 8: 14}, {"rules": Ruleset(NARDE, 5, triples=False, last_roll=True)}, 2),
        ({1: 1}, {"rules": Ruleset(NARDE, 5)}, 1),
        ({1: 1}, {"rules": Ruleset(TAVLA, 5, last_roll=True)}, 1),
    ],
)
def test_the_game_ends_at_once_where_no_last_roll_is_due_or_could_help(theirs, options, points):
    referee = finished(theirs, **options)
    assert [type(event) for event in referee.events] == [Played, GameWon, GameBegan]
    assert referee.match.score == (points, 0)


def test_a_last_roll_is_skipped_only_if_none_of_the_21_rolls_changes_the_result():
    def result(side):
        return 0 if side[0] == 15 else 1 if side[0] else 3 if any(side[19:]) else 2

    rng, given = random.Random(17), Counter()
    for _ in range(150):
        stragglers = rng.choices(range(1, rng.choice([7, 13, 25])), k=rng.randint(1, 5))
        theirs = Counter(stragglers + [6] * (15 - len(stragglers)) * rng.randrange(2))
        position = Position.of(theirs, {})
        rolls = itertools.combinations_with_replacement(range(1, 7), 2)
        reached = (after for dice in rolls for after in RULES.turn(position, Roll(*dice)).plays)
        could_help = any(result(after.mine) != result(position.mine) for after in reached)
        if not theirs[13]:  # The first seat's last checker is there.
            assert finished(theirs).match.is_last_roll == could_help, position
            given[could_help] += 1
    assert min(given[True], given[False]) > 20


def test_the_player_who_has_borne_off_cannot_resign_the_game():
    with pytest.raises(Refusal) as refused:
        finished({5: 1, 3: 1}).offer_resignation(FIRST, Margin.SINGLE)
    assert refused.value.reason is NotNow.CANNOT_LOSE


def test_the_other_may_resign_no_more_than_they_stand_to_lose():
    referee = finished({7: 1, 6: 14})
    assert referee.match.resignable(SECOND) == [Margin.SINGLE, Margin.GAMMON]
    accepted = referee.offer_resignation(SECOND, Margin.SINGLE).accept_resignation(FIRST)
    assert accepted.match.score == (1, 0)
