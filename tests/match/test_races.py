"""Two processes on one database, and events that arrive at the same moment."""

import asyncio
from dataclasses import replace

import pytest

from chatbot.api import Position, Roll
from tests.support.club import TestClub


@pytest.fixture
async def twin(club, url):
    async with TestClub.open(url) as twin:
        twin.event_ids = club.event_ids
        await twin.restart(connected=False)
        yield twin


def both(member, twin):
    return member, replace(member, club=twin)


async def test_an_event_that_reaches_both_counts_once(club, twin, ada, ben):
    await club.start_match(ada, ben)
    await asyncio.gather(*(each.sends("step:1:1:6/5", event_id="same") for each in both(ada, twin)))
    assert len((await club.stored()).steps) == 1


async def test_two_plays_for_one_roll_make_one(club, twin, ada, ben):
    await club.start_match(ada, ben)
    plays = zip(both(ada, twin), ("8/5 6/5", "24/21 24/23"), strict=True)
    answers = await asyncio.gather(*(each.sends(f"move:1:1:{play}") for each, play in plays))
    assert ["out of date" in answer.text for answer in answers if answer] == [True]
    assert (await club.stored()).match.game.turns == 1


async def test_an_open_challenge_seats_one_of_two_takers(club, twin, ada, ben, cem):
    await ada.says("/challenge")
    answers = await asyncio.gather(
        ben.sends("accept:1:0:"), both(cem, twin)[1].sends("accept:1:0:")
    )
    assert ["already been accepted" in answer.text for answer in answers if answer] == [True]
    assert len(club.sql("SELECT 1 FROM seats")) == 2


async def test_two_seekers_at_once_find_each_other(club, twin, ada, ben):
    await asyncio.gather(ada.says("/find"), both(ben, twin)[1].says("/find"))
    assert club.sql("SELECT offer FROM matches WHERE status = 'offered'") == [("pairing",)]


@pytest.mark.parametrize("lag", [0, 0.002, 0.01])
async def test_a_winning_play_and_the_timeout_end_the_match_once(club, twin, ada, ben, lag):
    await club.start_match(ada, ben, "30s")
    await club.arrange(Position.of({1: 1}, {1: 1}), roll=Roll(6, 5))
    await club.wait(29)
    twin.now = club.now + 2
    club.sql("UPDATE heartbeats SET at = ?", twin.now)

    async def sweep():
        await asyncio.sleep(lag)
        await twin.bot.sweeper.sweep()

    await asyncio.gather(sweep(), ada.sends("move:1:1:1/off"))
    winner = (await club.stored()).match.ending.winner
    assert club.sql("SELECT seat FROM ledger WHERE change > 0") == [(winner,)] * 2


async def test_results_that_come_together_are_each_rated_from_the_last(club, twin, ada):
    rivals = [club.member(f"Rival{number}") for number in range(6)]
    for match, rival in enumerate(rivals, start=1):
        await club.start_match(ada, rival)
        await club.arrange(match=match)
    await asyncio.gather(
        *(
            both(rival, twin)[match % 2].sends(f"concede:{match}:1:1 confirmed")
            for match, rival in enumerate(rivals, start=1)
        )
    )
    hers = """SELECT change, points_after FROM ledger WHERE rating_id =
        (SELECT min(id) FROM ratings WHERE player_id = 1) ORDER BY id"""
    changes, ratings = zip(*club.sql(hers), strict=True)
    assert len(set(changes)) == 6
    assert ratings[-1] == pytest.approx(1500 + sum(changes))


async def test_a_round_whose_matches_end_together_is_followed_by_one_round(club, twin, ada):
    entrants = [ada, *(club.member(f"Rival{number}") for number in range(3))]
    await ada.says("/tournament create knockout")
    for command in ("/tournament join", "/tournament start", "/accept"):
        for member in entrants[: 1 if "start" in command else None]:
            await member.says(command)
    firsts = dict(club.sql("SELECT match_id, player_id FROM seats WHERE seat = 0"))
    await asyncio.gather(
        *(
            both(entrants[player - 1], twin)[match % 2].sends(f"concede:{match}:1:0 confirmed")
            for match, player in firsts.items()
        )
    )
    assert len(club.sql("SELECT 1 FROM pairings WHERE round = 2")) == 1
    assert len(club.sql("SELECT 1 FROM matches WHERE status = 'offered'")) == 1


async def test_a_done_that_came_too_early_is_not_granted_when_it_comes_again(club, ada, ben):
    await club.start_match(ada, ben)
    assert "not played" in (await ada.sends("done:1:1:", event_id="early")).text
    for step in ("8/5", "6/5"):
        await ada.sends(f"step:1:1:{step}")
    await ada.sends("done:1:1:", event_id="early")
    assert (await club.stored()).decision == 1
