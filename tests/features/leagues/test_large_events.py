"""Events whose work takes several transactions, and the pairings that are remembered."""

from contextlib import suppress

import pytest

from chatbot.features.leagues.ladder import rungs
from chatbot.features.leagues.league import fixtures
from chatbot.features.tournaments import deciding, entering, ready_checks
from chatbot.features.tournaments.store import pairings
from chatbot.ranking.systems.field import How
from tests.features.tournaments.events import (
    begin,
    checks,
    in_telegram_group,
    members,
    moderator,
    said,
    share_a_club,
    sign_up,
    stages,
)


def count(club, rows):
    return club.sql(f"SELECT count(*) FROM {rows}")[0][0]


async def test_a_league_takes_500_players_and_announces_them_once_all_fixtures_are_stored(club):
    mod = moderator(club)
    await mod.says("/league create")
    for first in range(0, 500, 125):
        await mod.says("/league add " + " ".join(f"guest:G{first + n}" for n in range(125)))
    assert "full, at 500" in (await mod.says("/league join")).text
    await mod.says("/league start")
    assert "not begun" in (await mod.says("/league end")).text
    await club.wait(0.025)
    assert (count(club, "pairings"), said(club, "Division 1")) == (
        2 * fixtures.FIXTURES_AT_ONCE,
        [],
    )
    await club.restart()
    await club.wait(1)
    assert count(club, "pairings") == 50 * 45
    assert len(said(club, "Fixtures decided: 0 of 45")) == 50


async def test_a_leavers_walkovers_are_given_and_taken_back_in_batches(club, monkeypatch):
    p1, *_others = await begin(club, "", 6, "/league")
    monkeypatch.setattr(deciding, "WALKOVERS_AT_ONCE", 2)
    monkeypatch.setattr(fixtures, "FIXTURES_AT_ONCE", 2)
    for action, at_first, in_the_end in (("remove", 2, 5), ("add", 3, 0)):
        await p1.says(f"/league {action} P06")
        assert count(club, "pairings WHERE decided") == at_first
        await club.wait(1)
        assert count(club, "pairings WHERE decided") == in_the_end


async def test_a_large_round_is_begun_once_and_its_ready_checks_follow(club, monkeypatch):
    monkeypatch.setattr(ready_checks, "POSTED_AT_ONCE", 2)
    players, card = await sign_up(club, "roundrobin", 10)
    await players[0].presses(card, "Start")
    assert (count(club, "pairings"), len(checks(club))) == (5, 2)
    await club.restart()
    await club.wait(1)
    assert (count(club, "pairings"), len(checks(club)), count(club, "matches")) == (5, 5, 5)
    assert len(said(club, "Round 1 of 9")) == 1


@pytest.fixture
async def ending_ladder(club, monkeypatch):
    """The players of a ladder that was ended with three challenges open, the top one made last."""
    monkeypatch.setattr(rungs, "CHANGED_AT_ONCE", 1)
    players = members(club, 6)
    await players[0].says("/ladder create otb")
    for player in players:
        await player.says("/ladder join")
    for above, below in zip(players[4::-2], players[5::-2], strict=True):
        await below.says(f"/ladder challenge {above.person.name}")
    await players[0].says("/ladder end")
    return players


async def test_a_ladder_with_many_challenges_ends_over_several_sweeps(club, ending_ladder):
    assert (count(club, "ladder_challenges WHERE is_settled"), stages(club)) == (1, ["running"])
    await club.wait(1)
    assert (count(club, "ladder_challenges WHERE is_settled"), stages(club)) == (3, ["finished"])


async def test_a_result_while_a_ladder_ends_does_not_change_its_winner(club, ending_ladder):
    await moderator(club).says("/result P02 P01")
    await club.wait(1)
    winner = "SELECT name FROM event_log JOIN players ON players.id = player_id WHERE act = 'won'"
    assert club.sql(winner) == [("P01",)]


async def test_a_ladder_takes_no_challenge_while_it_ends(club, ending_ladder):
    assert "is over" in (await ending_ladder[5].says("/ladder challenge P04")).text
    assert count(club, "pairings") == 3


async def test_many_who_leave_with_their_group_are_withdrawn_by_a_sweep(club, monkeypatch):
    monkeypatch.setattr(entering, "_FEW_EVENTS", 0)
    _host, boss = await share_a_club(club)
    players, card = await sign_up(club, "", 2, "/league")
    for number in range(4):
        await in_telegram_group(club, f"T{number}", f"7{number}").says("/league join")
    await players[0].presses(card, "Start")
    question = await boss.says("/admin club leave")
    await boss.sends(next(iter(question.buttons.values())))
    await club.wait(1)
    assert len(said(club, "Removed: T0, T1, T2, T3.")) == 1
    assert count(club, "pairings WHERE NOT decided") == 1


async def stored_and_remembered(club):
    async with club.bot.manager.database.read() as tx:
        remembered = await pairings.in_order(tx, 1)
        pairings._remembered.clear()
        return await pairings.in_order(tx, 1), remembered


async def test_remembered_pairings_follow_every_change_and_no_rollback(club, monkeypatch):
    monkeypatch.setattr(pairings, "LEAST_WORTH_REMEMBERING", 1)
    await begin(club, "", 4, "/league")
    first, second, *_rest = (await stored_and_remembered(club))[0]
    for change_them in (
        lambda tx: pairings.save(tx, 1, first.decided(first.entrants.first, How.PLAYED)),
        lambda tx: pairings.remove(tx, 1, second),
        lambda tx: pairings.give_up_unbegun(tx, 1),
        lambda tx: pairings.add(tx, 1, [second]),
        lambda tx: pairings.reopen_unplayed(tx, 1),
    ):
        before, _remembered = await stored_and_remembered(club)
        with suppress(InterruptedError):
            async with club.bot.manager.change() as change:
                await change_them(change.tx)
                raise InterruptedError
        assert await stored_and_remembered(club) == (before, before)
        async with club.bot.manager.change() as change:
            await change_them(change.tx)
        stored, remembered = await stored_and_remembered(club)
        assert before != stored == remembered


async def test_only_a_few_events_are_remembered(club, monkeypatch):
    monkeypatch.setattr(pairings, "LEAST_WORTH_REMEMBERING", 1)
    monkeypatch.setattr(pairings, "MOST_REMEMBERED", 1)
    monkeypatch.setattr(pairings, "_remembered", {})
    for command in ("/league", "/tournament"):
        await begin(club, "", 2, command)
    assert len(pairings._remembered) == 1
