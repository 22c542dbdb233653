"""Match files of tavla and narde with `nohitandrun`, `passblock` and `lastroll`."""

import re
from dataclasses import replace

import pytest

from chatbot.analysis.files import read_for_review
from chatbot.api import NARDE, SESSION, TAVLA, Pair, Ruleset, read_match, write_mat
from chatbot.formats.matchfiles import read_record
from chatbot.formats.matchfiles.proof import proof_headers, verify
from chatbot.formats.matchfiles.results import Doubt
from chatbot.rules.events import GameWon, Played, Rolled
from chatbot.rules.movement import Illegal
from tests.support.games import raced_match, random_match

LAST_ROLL = Ruleset(NARDE, max_cube=None, last_roll=True, pass_block=True)
DRAWN_SEED, MISSED_SEED = 4, 2


def exported(referee, seed=0):
    headers = proof_headers(str(seed).encode(), "", referee.events)
    return write_mat(referee.match.rules, Pair("Ada", "Ben"), referee.events, headers)


def at_last_roll(rules=LAST_ROLL):
    return next(each for each in raced_match(rules, DRAWN_SEED) if each.match.is_last_roll)


def without(header, text):
    shorter, count = re.subn(rf"; \[{header} .*\n", "", text)
    assert count == 1
    return shorter.encode()


@pytest.mark.parametrize(("seed", "drawn"), [(DRAWN_SEED, [1]), (MISSED_SEED, [])])
def test_a_match_with_a_last_roll_is_read_verified_and_ready_for_review(seed, drawn):
    *_, last = raced_match(LAST_ROLL, seed)
    data = exported(last, seed).encode()
    replay = read_match(data)
    assert (replay.rules, replay.drawn) == (LAST_ROLL, drawn)
    assert replay.illegal == replay.oddities == []
    won = [(event.seat, event.points) for event in last.events if isinstance(event, GameWon)]
    assert [game[:2] for game in replay.games] == [(None, 0)] * len(drawn) + won
    assert verify(read_record(data)).rolls == sum(isinstance(e, Rolled) for e in last.events)
    review = read_for_review(data, NARDE)
    assert (review.skipped, review.winner) == (0, last.match.ending.winner)
    assert len(review.decisions) == sum(isinstance(event, Played) for event in last.events)


@pytest.mark.parametrize("has_rolled", [False, True])
def test_a_game_that_waits_for_its_last_roll_is_unfinished(has_rolled):
    referee = at_last_roll()
    referee = referee.roll(referee.match.game.mover) if has_rolled else referee
    replay = read_match(exported(referee).encode())
    assert (replay.games[0].winner, replay.drawn, replay.oddities) == (None, [], [])


def test_a_player_who_has_borne_off_can_still_give_up_the_match():
    referee = at_last_roll(replace(LAST_ROLL, length=3))
    roller = referee.match.game.mover
    replay = read_match(exported(referee.leave(roller.other)).encode())
    assert (replay.games[0][:2], replay.oddities) == ((roller, 3), [])


def test_a_session_goes_on_after_a_draw():
    referees = raced_match(replace(LAST_ROLL, length=SESSION), DRAWN_SEED)
    referee = next(each for each in referees if each.match.game.number == 2)
    replay = read_match(exported(referee.leave(referee.match.game.mover)).encode())
    assert ([game.winner for game in replay.games], replay.drawn) == ([None, None], [1])


def test_a_winner_given_for_a_drawn_game_is_noted():
    *_, last = raced_match(LAST_ROLL, DRAWN_SEED)
    replay = read_match(exported(last).replace("Drawn by the last roll", "Wins 1 point").encode())
    assert replay.games[0].winner is None
    assert [note.why.reason for note in replay.oddities] == [Doubt.DRAW]


def test_without_its_header_the_first_to_bear_off_wins():
    referee = at_last_roll()
    replay = read_match(without("LastRoll", exported(referee)))
    assert replay.games[0].winner is referee.match.game.mover.other


def test_a_hit_and_run_is_illegal_only_under_its_header():
    *_, last = random_match(Ruleset(TAVLA, 5), seed=1, resigns=0)
    text = exported(last)
    assert "HitAndRun" not in text
    assert read_match(text.encode()).illegal == []
    banned = read_match(f'; [HitAndRun "Off"]\n{text}'.encode())
    assert {finding.why.reason for finding in banned.illegal} == {Illegal.HIT_AND_RUN}


def test_passing_through_a_block_is_legal_only_under_its_header():
    plays = ["21: 24/21", "11: 24/20", "65: 24/13", "21: 24/23 13/11", "21: 24/22 11/10"]
    rows = [*(f"{play:30} 21: 24/21" for play in plays), "51: 24/19 19/18"]
    text = "\n".join(
        ['; [Variation "Narde"]', '; [PassBlock "On"]', "1 point match", "Game 1", "A : 0 B : 0"]
        + [f"{number:3}) {row}" for number, row in enumerate(rows, 1)]
    )
    assert read_match(text.encode()).illegal == []
    [finding] = read_match(without("PassBlock", text)).illegal
    assert finding.why.reason is Illegal.SIX_IN_A_ROW


def test_no_hit_and_run_is_written_and_read_back():
    rules = Ruleset(TAVLA, 3, max_cube=None, hit_and_run=False)
    *_, last = random_match(rules, seed=1)
    replay = read_match(exported(last).encode())
    assert (replay.rules, replay.illegal, replay.oddities) == (rules, [], [])


def test_a_header_of_another_game_is_ignored():
    *_, last = random_match(Ruleset(), seed=1)
    headers = '; [HitAndRun "Off"]\n; [LastRoll "On"]\n; [PassBlock "On"]\n'
    assert read_match((headers + exported(last)).encode()).rules == Ruleset()
