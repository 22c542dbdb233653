"""Ways round a bar, a limit, a link's safeguards or `/forget`."""

import asyncio

import pytest

from chatbot.engine.engines import Engines
from chatbot.identity import Address, Place
from chatbot.match import admission
from chatbot.match.store import match_rows
from tests.features.accounts.test_accounts import link_code
from tests.features.opponents.test_meeting import invitation
from tests.features.tournaments.events import card_of, sign_up
from tests.ratings.test_ratings import OTHER_SERVER, SAME_SERVER, beats
from tests.support.club import PLATFORM, WORKER
from tests.support.engines import Meddling


def running(club):
    return club.sql("SELECT count(*) FROM matches WHERE status = 'running'")[0][0]


async def test_a_link_names_the_other_account_and_waits_for_a_press(club, ben):
    tim = club.on_telegram("Tim", "555")
    question = await tim.says(f"/link {await link_code(ben)}")
    assert "belongs to Ben on Discord (ben)" in question.text
    assert "give them up" in question.text
    assert club.sql("SELECT count(*) FROM players") == [(2,)]
    await club.restart()
    assert "Linked" in (await tim.presses(question, "Yes, both are mine")).text
    assert club.sql("SELECT count(*) FROM players") == [(1,)]


async def test_a_code_sent_in_a_group_is_of_no_use_to_onlookers_and_cancel_ends_it(club, ada, ben):
    code = await link_code(club.on_telegram("Tim", "555"))
    question = await ada.says(f"/link {code}")
    assert "has been used" in (await ben.says(f"/link {code}")).text
    assert "has been used" in (await ben.presses(question, "Yes, both are mine")).text
    assert "somebody else's" in (await ben.presses(question, "Cancel")).text
    assert "Nothing was linked" in (await ada.presses(question, "Cancel")).text
    assert "has been used" in (await ada.presses(question, "Yes, both are mine")).text


async def test_a_link_cannot_be_confirmed_unasked_late_or_once_forgotten(club, ada):
    code = await link_code(club.on_telegram("Tim", "555"))
    assert "wrong" in (await ada.sends(f"link:0:0:yes {code}")).text
    question = await ada.says(f"/link {code}")
    await club.wait(600)
    assert "expired" in (await ada.presses(question, "Yes, both are mine")).text
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    assert club.sql("SELECT * FROM link_codes") == []


@pytest.mark.parametrize("barred_after_the_offer", [False, True])
async def test_a_rematch_between_two_servers_respects_a_bar(
    club, ada, ben, cem, barred_after_the_offer
):
    ben, cem.moderates = ben.at(OTHER_SERVER), True
    await ben.says(f"/join {await invitation(club, ada)}")
    await ben.gives_up()
    if barred_after_the_offer:
        await ada.sends("rematch:1:0:")
    await cem.says("/admin bar", ada)
    answer = await ben.sends("rematch:1:0:")
    assert "do not allow this match" in answer.text
    assert "barred" in (await ada.privately.sends("rematch:1:0:")).text
    assert running(club) == 0


async def test_a_rematch_pressed_in_private_respects_the_allowed_channels(club, ada, ben, cem):
    cem.moderates = True
    await club.start_match(ada, ben)
    await ada.privately.says("/board")
    await ben.gives_up()
    await cem.at(SAME_SERVER).says("/admin allow")
    assert "only in other channels" in (await ada.privately.sends("rematch:1:0:")).text


async def test_a_rematch_in_a_thread_of_an_allowed_channel_can_be_asked_in_private(club, ada, ben):
    thread, ada.moderates = Place(Address(PLATFORM, "thread"), "server", parent="group"), True
    await ada.says("/admin allow")
    await beats(club, ada.at(thread), ben.at(thread))
    for member in (ada, ben):
        await member.privately.sends("rematch:1:0:")
    assert running(club) == 1


async def test_a_no_show_does_not_queue_the_other_player_twice(club, ada, ben):
    for seeker in (ada, ben, ada):
        await seeker.says("/find")
    await ada.says("/accept #2")
    await club.wait(180)
    assert club.sql("SELECT id FROM matches WHERE status = 'offered'") == [(3,)]


async def test_ready_checks_and_open_offers_stay_within_the_limit_of_matches(
    club, ada, ben, cem, monkeypatch
):
    monkeypatch.setattr(admission, "MOST_RUNNING", 1)
    code = await invitation(club, ada)
    await ada.says("/challenge")
    for length, rival in ((3, ben), (5, cem)):
        for seeker in (ada, rival):
            await seeker.says(f"/find {length}")
    await ada.says("/accept #4")
    assert "which is the most" in (await ada.says("/accept #6")).text
    await ben.says("/accept #4")
    assert "Your opponent has" in (await cem.says("/accept #2")).text
    assert "Your opponent has" in (await cem.says(f"/join {code}")).text
    assert running(club) == 1


@pytest.mark.parametrize("deleted_after_the_press", [False, True])
async def test_a_deleted_ready_check_is_posted_again_with_its_full_time(
    club, deleted_after_the_press
):
    players, card = await sign_up(club, "", 2)
    await players[0].presses(card, "Start")
    [check] = (message for message in club.messages if "Ready" in message.buttons)
    if deleted_after_the_press:
        await players[0].presses(check, "Ready")
    club.messages.remove(check)
    await club.wait(300)
    if not deleted_after_the_press:
        await players[0].says("/accept")
    await club.wait(599)
    assert (club.last.pings, "Ready" in club.last.buttons) == (["P01", "P02"], True)
    await club.wait(301)
    assert "P01 wins" in card_of(club).text


@pytest.mark.long
async def test_forgetting_during_a_puzzle_is_not_undone_when_the_engine_answers(club, ada):
    club.engines = Engines(pool := Meddling(WORKER), wants_bgsage=False)
    await club.restart()
    pool.open.clear()
    asking = asyncio.create_task(ada.says("/puzzle"))
    await pool.asked.wait()
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    pool.open.set()
    await asking
    assert club.sql("SELECT * FROM accounts") == club.sql("SELECT * FROM puzzles") == []


async def test_a_challenge_decodes_none_of_its_senders_old_offers(club, ada, monkeypatch):
    for _ in range(9):
        await ada.says("/challenge")
        await club.wait(601)
    decoded, decode = [], match_rows._from_row
    monkeypatch.setattr(match_rows, "_from_row", lambda row: decoded.append(row.id) or decode(row))
    await ada.says("/challenge")
    assert set(decoded) == {10}
