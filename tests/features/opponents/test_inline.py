"""Invitations that are typed in any chat, and become matches only when somebody joins."""

import asyncio
import hashlib
import re
from dataclasses import replace

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.features.opponents import inline, store
from chatbot.match import admission, start_links
from chatbot.match.refused_writes import chat_refused
from chatbot.match.store.records import Status
from chatbot.messages.terms import read_terms
from chatbot.rules.clock import DAY, HOUR, MINUTE
from tests.features.accounts.test_accounts import link_code
from tests.match.test_restoring import restored
from tests.support.club import Answer
from tests.support.games import FIRST, SECOND

LINK = "https://t.me/sheshbesh_bot?start="


@pytest.fixture
async def tim(club):
    """Has started the bot."""
    await start_links.publish_link(club.bot.manager, LINK)
    member = club.on_telegram("Tim", "555")
    await member.says("/start")
    return member


@pytest.fixture
def una(club):
    """Has never written to the bot."""
    return club.on_telegram("Una", "777")


async def types(member, query):
    answer = await member.club.bot.router.inline(member.origin(), query)
    await member.club.bot.drain()
    return answer


async def posts(member, query=""):
    return Answer(member.club.outlet.show((await types(member, query)).results[0].screen))


def code_in(message):
    return re.search(r"/join (\w+)", message.text)[1]


def hash_in(message):
    return re.search("[0-9a-f]{64}", message.text)[0]


async def joins(member, message):
    [link] = message.buttons.values()
    return await member.says(f"/start {link.removeprefix(LINK)}")


def rows(club):
    return len(club.sql("SELECT 1 FROM inline_invitations"))


async def test_joining_starts_the_match_on_the_posted_terms_and_hash(club, tim, una):
    posted = await posts(tim, "5 tavla casual")
    assert posted.text.startswith("Tim invites you to a match.\nTavla · 5-point match · casual")
    assert posted.buttons == {"Join the match": f"{LINK}join_{code_in(posted)}"}
    await club.restart()
    await una.says(f"/start join_{code_in(posted)}", event_id="777:42")
    stored = await club.stored()
    assert (stored.terms, stored.salt) == (read_terms("5 tavla casual", {}), "42")
    assert hashlib.sha256(stored.seed).hexdigest() == hash_in(posted)
    for member, seat in ((tim, FIRST), (una, SECOND)):
        accepted, board = club.seen_by(member)
        assert accepted.text.startswith("Accepted: Tim and Una")
        assert (hash_in(accepted), board.picture.bottom) == (hash_in(posted), seat)


async def test_the_code_can_be_typed_on_the_other_platform(club, tim, ada):
    await ada.says(f"/join {code_in(await posts(tim)).lower()}")
    assert [club.seen_by(each)[-1].text[:2] for each in (tim, ada)] == ["#1", "#1"]


@pytest.mark.parametrize(
    ("language", "usual"), [("en", "bg 1"), ("tr", "tavla 5"), ("ru", "narde")]
)
async def test_an_empty_query_offers_the_readers_usual_game_first(club, tim, una, language, usual):
    results = (await types(replace(tim, language=language), " ")).results
    assert len({result.title for result in results}) == len(results) == 4
    await joins(una, Answer(results[0].screen))
    assert (await club.stored()).terms == read_terms(usual, {})


async def test_the_same_terms_in_any_language_reuse_one_invitation(club, tim):
    codes = {code_in(await posts(tim, query)) for query in ("tavla 5", "5 puan tavla", "тавла 5")}
    assert (len(codes), rows(club)) == (1, 1)


async def test_a_query_that_cannot_be_read_is_explained_and_in_full_after_a_tap(club, tim):
    answer = await types(tim, "5 tavlla")
    assert (list(answer.results), rows(club)) == ([], 0)
    assert answer.notice == "I do not know the option tavlla. Did you mean tavla?"
    assert (await tim.says(f"/start {answer.start}")).text.startswith(answer.notice)
    await tim.says("/settings Türkçe")
    assert "tavlla" in (turkish := (await types(tim, "5 tavlla")).notice)
    assert "I do not know" not in turkish


async def test_typing_posts_nothing_and_uses_no_limit_or_match_number(club, tim):
    club.actions_per_minute = 2
    await club.restart()
    before = club.sql.dump(besides=["inline_invitations"])
    for length in range(1, 21):
        await posts(tim, str(length))
    assert (club.sql.dump(besides=["inline_invitations"]), club.messages) == (before, [])
    assert await tim.says("/invite") is None
    assert (await club.stored(1)).status is Status.OFFERED


async def test_only_new_terms_take_the_write_lock(club, tim):
    await posts(tim, "5")
    async with club.bot.manager.change(), asyncio.timeout(5):
        for query, count in (("5", 1), ("5 tav", 0)):
            assert len((await club.bot.router.inline(tim.origin(), query)).results) == count


async def test_one_code_starts_one_match_and_the_next_has_new_dice(club, tim, una, ada):
    posted = await posts(tim)
    assert "your own invitation" in (await joins(tim, posted)).text
    answers = await asyncio.gather(joins(una, posted), joins(ada, posted))
    assert [each.text for each in answers if each] == ["That invitation has already been used."]
    again = await posts(tim)
    await joins(ada, again)
    assert hash_in(again) != hash_in(posted)
    assert len(set(club.sql("SELECT seed FROM matches"))) == 2


@pytest.mark.parametrize(("query", "lifetime"), [("5", HOUR), ("5 daily", DAY)])
async def test_typing_again_never_extends_what_was_posted(club, tim, una, query, lifetime):
    first = await posts(tim, query)
    await club.wait(MINUTE)
    assert code_in(await posts(tim, query)) == code_in(first)
    await club.wait(lifetime - 2 * MINUTE)
    second = await posts(tim, query)
    await club.wait(MINUTE)
    assert "has expired" in (await joins(una, first)).text
    await club.wait(lifetime - 2 * MINUTE)
    assert await joins(una, second) is None


async def test_an_expired_invitation_is_pruned_after_a_week(club, tim, una):
    posted = await posts(tim, "5")
    await club.wait(7 * DAY)
    assert "has expired" in (await joins(una, posted)).text
    await club.wait(2 * HOUR)
    assert rows(club) == 0


async def test_rows_are_limited_without_dropping_an_open_invitation(club, tim, una, monkeypatch):
    monkeypatch.setattr(inline, "MOST_INVITATIONS", 3)
    daily, *_others = [await posts(tim, query) for query in ("daily", "3", "5")]
    assert "Too many invitations" in (await types(tim, "7")).notice
    assert code_in(await posts(tim, "daily")) == code_in(daily)
    await club.wait(HOUR)
    for query in ("7", "9"):
        await posts(tim, query)
    assert rows(club) == 3
    assert await joins(una, daily) is None


async def test_a_flood_of_queries_is_told_to_wait_and_stops_nobody_else(club, tim, una):
    await una.says("/start")
    for _ in range(inline.QUERIES_PER_MINUTE):
        await types(tim, "5")
    for _ in range(2):
        assert "in a minute" in (await types(tim, "5")).notice
    assert (await types(una, "5")).results
    await club.wait(MINUTE)
    assert (await types(tim, "5")).results


async def test_admission_is_checked_at_the_join_and_a_refusal_keeps_the_code(
    club, tim, una, ada, ben, monkeypatch
):
    monkeypatch.setattr(admission, "MOST_RUNNING", 1)
    first, second = await posts(tim, "3"), await posts(tim, "5")
    await club.start_match(ada, ben)
    assert "You have 1 matches running" in (await joins(ada, first)).text
    assert await joins(una, first) is None
    assert "Your opponent has 1 matches" in (await joins(club.member("Cem"), second)).text
    assert club.sql("SELECT id FROM matches ORDER BY id") == [(1,), (2,)]


@pytest.mark.parametrize("opening", [(3, 1), (1, 3)])
async def test_a_maker_who_is_away_does_not_lose(club, tim, una, opening):
    club.script([opening, (6, 5), (4, 2)])
    await joins(una, await posts(tim))
    if opening == (1, 3):
        assert await una.says("8/5 6/5") is None
    await club.wait(10 * MINUTE)
    assert (await club.stored()).status is Status.ABORTED
    assert club.sql("SELECT * FROM ratings") == []


@pytest.mark.parametrize(
    ("query", "repeated"),
    [
        ("", ""),
        ("5  тавла", " 5 тавла"),
        ("длинные нарды 11 очков без рейтинга", " narde 11 live unrated"),
    ],
)
async def test_a_stranger_is_asked_to_start_the_bot_and_is_led_back(
    club, tim, una, query, repeated
):
    before = club.dump()
    answer = await types(una, query)
    assert (list(answer.results), club.dump()) == ([], before)
    assert "Tap here first" in answer.notice
    assert re.fullmatch("[A-Za-z0-9_-]{1,64}", answer.start)
    assert f"type @sheshbesh_bot{repeated} in" in (await una.says(f"/start {answer.start}")).text
    assert (await types(una, query)).results


@pytest.mark.parametrize("value", ["", "A", "_-_-", "é", "QUFB" * 200])
async def test_a_made_up_start_link_leads_back_to_an_empty_query(tim, value):
    assert "type @sheshbesh_bot in" in (await tim.says(f"/start inline_{value}")).text


async def test_elsewhere_the_start_link_shows_the_card(ada):
    assert "Play a match" in (await ada.says("/start inline_NQ")).text


async def test_a_player_who_blocked_the_bot_must_start_it_again(club, tim):
    await chat_refused(club.bot.manager, tim.place.chat)
    answer = await types(tim, "5")
    await tim.sends("inline:0:0:")
    assert "Tap here first" in (await types(tim, "5")).notice
    await tim.says(f"/start {answer.start}")
    assert (await types(tim, "5")).results


@pytest.mark.long
async def test_starting_the_bot_does_not_stop_the_clock_of_a_player_who_blocks_it(club, tim, una):
    await joins(una, await posts(tim))
    await tim.says("8/5 6/5")
    club.outlet.refusing[tim.place.chat.id] = ChatGone()
    await una.says("24/13")
    for _ in range(60):
        await club.wait(3)
        await tim.says("/start")
    assert "Tim ran out of time" in club.seen_by(una)[-1].text


async def test_an_invitation_follows_a_link_and_ends_with_forget(club, tim, una, ada):
    first, second = await posts(tim, "3"), await posts(tim, "5")
    await tim.links(await link_code(ada))
    assert "your own invitation" in (await joins(ada, first)).text
    await joins(una, first)
    assert club.seen_by(tim)[-1].picture.bottom is FIRST
    await tim.presses(await tim.says("/forget"), "Yes, forget me")
    assert "No invitation" in (await joins(una, second)).text


async def test_a_restored_backup_does_not_use_a_seed_again(club, tim, una, tmp_path):
    posted = await posts(tim)
    async with restored(club, tmp_path) as again:
        assert await joins(una, posted) is None
        assert "No invitation" in (await joins(replace(una, club=again), posted)).text
        assert hash_in(await posts(replace(tim, club=again))) != hash_in(posted)


async def test_a_fault_is_logged_and_the_sender_is_told(tim, monkeypatch, caplog):
    monkeypatch.delattr(store, "add")
    assert "went wrong on my side" in (await types(tim, "5")).notice
    assert "inline failed" in caplog.text
