"""Who is given which link, and what it lets them do."""

import time
from urllib.parse import urlsplit

import aiohttp
import pytest

from chatbot.features.webboard.passes import LIFETIMES, LINK, PAGE
from chatbot.rules.clock import HOUR
from tests.adapters.players import ADA, CEM
from tests.features.accounts.test_accounts import link_code
from tests.support.club import GROUP
from tests.support.pages import init_data
from tests.support.telegram_standin import TelegramStandIn

NEW_LINK = "To get a new link, press Open board"
TOKEN = TelegramStandIn.token


def key_of(link):
    return urlsplit(link).path.rpartition("/")[2]


def altered(text, at):
    return text[:at] + ("A" if text[at] != "A" else "B") + text[at:][1:]


async def test_without_an_address_the_chat_says_so_and_boards_have_no_button(club, ada, ben):
    board = await club.start_match(ada, ben)
    assert "Open board" not in board.buttons
    assert "not turned on" in (await ada.says("/table")).text


async def test_each_presser_gets_their_own_view(web, visit, ada, ben, cem):
    data = (await web.start_match(ada, ben)).buttons["Open board"]
    names = []
    for member in (ada, ben, cem):
        link = (await member.sends(data, has_private_reply=True)).buttons["Open board"]
        state = (await visit(link)).state
        names.append((state["players"][0]["name"], state["isSeated"]))
    assert names == [("Ada", True), ("Ben", True), ("Ada", False)]


async def test_a_reply_that_the_chat_can_read_has_no_link(web, ada, ben):
    board = await web.start_match(ada, ben)
    for answer in (await ada.says("/table"), await ada.presses(board, "Open board")):
        assert list(answer.buttons.values()) == [board.buttons["Open board"]]
        assert "http" not in answer.text


async def test_table_finds_the_match_that_is_meant(web, ada, ben, cem):
    dan, elsewhere = web.member("Dan"), GROUP.chat._replace(id="other")
    assert "no match running" in (await ada.says("/table")).text
    await web.start_match(ben, ada)
    assert key_of(await cem.link()).startswith("1-")
    await web.start_match(ada, cem)
    assert "Which match?" in (await dan.says("/table")).text
    assert key_of(await ada.link()).startswith("2-"), "it is her turn there"
    assert key_of(await ada.privately.link()).startswith("2-")
    assert key_of(await dan.at(type(GROUP)(elsewhere, "server")).link("1")).startswith("1-")
    for outsider in (dan.privately, dan.at(type(GROUP)(elsewhere._replace(id="far"), "another"))):
        assert "no match #1" in (await outsider.says("/table 1")).text
        assert NEW_LINK in (await outsider.sends(f"open:1:1:1-{'A' * 24}")).text


async def test_a_link_works_again_until_it_expires_and_the_page_outlasts_it(web, visit, ada, ben):
    await web.start_match(ada, ben, "7d")
    link = await ada.link()
    async with aiohttp.ClientSession() as crawler:
        assert (await crawler.get(link)).status == 200
    kept = link.partition("#")[0] + "#" + (await visit(link)).seen["token"]
    assert (await visit(link)).state["isSeated"]
    web.now += LIFETIMES[LINK]
    assert NEW_LINK in (await visit(link)).refusal
    page = await visit(kept)
    assert page.seen["token"] == kept.partition("#")[2], "it cannot be renewed for ever"
    web.now += LIFETIMES[PAGE]
    assert NEW_LINK in await page.decide()


async def test_no_part_of_a_link_can_be_changed(web, visit, ada, ben):
    await web.start_match(ada, ben)
    address, token = (await ada.link()).split("#")
    kind, _player, platform, expiry, signed = token.split(".")
    forgeries = [
        f"{address}#{kind}.2.{platform}.{expiry}.{signed}",
        f"{address}#{kind}.1.{platform}.{int(expiry) + HOUR}.{signed}",
        f"{address}#{token.replace(LINK, PAGE)}",
        f"{address}#{altered(token, -1)}",
        f"{address}#{token[:-1]}ü",
        f"{address}#{'9' * 5000}",
        f"{altered(address, -1)}#{token}",
        altered(address, -1),
        f"{web.address}/table/1",
        f"{web.address}/table/²",
    ]
    await ben.link()
    for link in forgeries:
        page = await visit(link)
        assert NEW_LINK in page.refusal
        assert "state" not in page.seen


async def test_a_link_gives_no_seat_at_another_match_and_no_other_command(
    web, visit, ada, ben, cem
):
    await web.start_match(ada, ben)
    await web.start_match(cem, ben)
    token = (await ada.link()).partition("#")[2]
    own, other = await visit(ada), await visit(f"{await ada.link('2')}#{token}")
    assert (await visit(f"{web.address}/table/2#{token}")).refusal
    before = web.dump()
    assert await other.press(data="finish:2:1:8-3 6-1") == "You are not playing in that match."
    for data in ("finish:2:1:8-3 6-1", "forget:0:0:1", "link:0:0:", "admin:0:0:", "errors:0:0:2 1"):
        assert await own.press(data=data) == "I do not know that button."
    assert web.dump() == before


async def test_forget_ends_a_link_and_an_open_page(web, visit, ada, ben):
    await web.start_match(ada, ben)
    link = await ada.link()
    page = await visit(link)
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    await page.refresh()
    assert NEW_LINK in page.refusal
    assert NEW_LINK in (await visit(link)).refusal
    assert web.sql("SELECT * FROM link_keys") == []


async def test_link_ends_the_links_of_both_accounts(web, visit, ada, ben):
    adelaide = web.on_telegram("Adelaide", "777")
    await web.start_match(ada, ben)
    await adelaide.says("/computer easy")
    links = [await ada.link(), await adelaide.link()]
    acting, silent = await visit(links[0]), await visit(links[0])
    await adelaide.links(await link_code(ada))
    assert NEW_LINK in await acting.decide()
    await ada.says("/move 8/5")
    assert NEW_LINK in await silent.until(lambda: silent.refusal)
    assert silent.state["draft"] == []
    for link in links:
        assert NEW_LINK in (await visit(link)).refusal
    page = await visit(adelaide, "1")
    assert await page.decide() == ""
    assert sorted(each["match"] for each in page.seen["matches"]) == [1, 2]


async def test_a_link_outlasts_a_restart(web, visit, ada, ben):
    await web.start_match(ada, ben)
    link = await ada.link()
    await web.restart()
    assert (await visit(link)).state["isSeated"]


async def test_a_host_without_a_dot_is_given_as_text(club, ada, ben):
    await club.turn_on_pages("http://localhost:8000")
    await club.start_match(ada, ben)
    answer = await ada.privately.says("/table")
    assert "http://localhost:8000/table/1-" in answer.text
    assert answer.buttons == {}


class TestMiniApp:
    @pytest.fixture
    async def key(self, web):
        web.now = time.time()
        player = web.on_telegram("Ada", str(ADA.id))
        await player.says("/computer easy")
        return key_of(await player.link())

    async def open(self, visit, user, key=None, token=TOKEN, **fields):
        fields |= {"start_param": key} if key else {}
        return await visit("http://app/table/", initData=init_data(user, token, **fields))

    async def test_only_the_user_gives_a_seat(self, visit, key):
        assert (await self.open(visit, ADA, key)).state["isSeated"]
        assert (await self.open(visit, ADA, "1")).state["isSeated"]
        assert not (await self.open(visit, CEM, key)).state["isSeated"]
        assert NEW_LINK in (await self.open(visit, CEM, "1")).refusal

    async def test_with_no_match_named_it_lists_the_players_own(self, visit, key):
        assert [each["key"] for each in (await self.open(visit, ADA)).seen["matches"]] == [key]
        assert "start a match in the chat" in (await self.open(visit, CEM)).refusal

    async def test_forged_and_stale_data_are_refused(self, visit, key):
        good = init_data(CEM, TOKEN, start_param=key)
        forgeries = [
            init_data(ADA, "1:another-bot", start_param=key),
            init_data(ADA, "", start_param=key),
            good.replace(str(CEM.id), str(ADA.id)),
            good.partition("&hash=")[0],
            good + "&user=" + f'{{"id":{ADA.id}}}',
            good[:-1] + "ü",
            init_data(ADA, TOKEN, user="nobody"),
        ]
        for data in forgeries:
            page = await visit("http://app/table/", initData=data)
            assert "cannot confirm that Telegram opened" in page.refusal
        assert "too long ago" in (await self.open(visit, ADA, key, age=HOUR + 60)).refusal
