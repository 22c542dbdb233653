"""Fills a club with every kind of row. `python -m tests.db.full_club FILE.sql` dumps one."""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from chatbot.api import Position, Roll, Seat
from chatbot.db import keys
from chatbot.delivery.outlet import ChatGone
from chatbot.features.clubs.spreadsheets import steps
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.webboard import passes
from chatbot.identity import Address, Handle, Place
from chatbot.match import merging, pages, start_links
from tests.features.clubs.sheets import imports, preview
from tests.features.reviews.files import file_of, zipped
from tests.features.tournaments.events import in_telegram_group, with_button
from tests.messages.tour import begin, press
from tests.support.chores import interrupted
from tests.support.club import PLATFORM, WORKER, TestClub
from tests.support.games import match_file
from tests.support.practice import MUST_TAKE


async def fill(club):
    ada, ben, cem, dee, eve = map(club.member, ("Ada", "Ben", "Cem", "Dee", "Eve"))
    ada.moderates = True
    await _results(club, ada, ben, cem, eve)
    await _tournament(club, ada, ben, cem)
    await _offers(club, ada, ben, cem)
    await ada.says("/admin bar", dee)
    await ben.says("/settings walnut")
    await press(ada, await ada.uploads(match_file(names=("Left", "Right"), turns=4)), "iam", "1")
    await ada.uploads(zipped({"one.mat": file_of(2), "notes.txt": b"Dear diary"}))
    await press(ben, await ben.says("/puzzle"), "solve")
    await ben.privately.says("/link")
    await start_links.publish_link(club.bot.manager, "https://t.me/sheshbesh_bot?start=")
    await _vacations(dee.privately)
    await _adjourned_and_restored(club, ada, dee)
    await _inline_invitation(club)
    await _season(club)
    await _daily_puzzle(club)
    await _practice(club.member("Pia").privately)
    await _interrupted_work(club)
    await _running(club, ada, ben, cem)


async def _results(club, ada, ben, cem, eve):
    """Match 1 has every kind of event. Its loser's errors become puzzles."""
    await begin(club, ada, ben, "session beavers", [(3, 1), (6, 5), (4, 2), (6, 1), (5, 2)])
    for member, text in (
        (ada, "6/2"),
        (ben, "/double"),
        (ada, "/beaver"),
        (ben, "/resign single"),
        (ada, "/decline"),
        (ben, "8/2 8/3"),
        (ada, "/double"),
        (ben, "/take"),
        (ada, "13/9 13/11"),
        (ben, "/double"),
        (ada, "/drop"),
    ):
        await member.says(text)
    await press(ada, await ada.says("/stop"), "concede")

    tim = club.on_telegram("Tim", "555")
    for winner, loser in ((ada, ben), (ada, cem), (cem, eve)):
        match = await begin(club, winner, loser, "3")
        await club.arrange(match=match)
        await loser.sends(f"concede:{match}:1:1 confirmed")
    await ada.says("/admin void 3")
    await press(eve, await eve.says("/forget"), "forget")

    await ben.says("/invite")
    [(match, code)] = club.sql("SELECT id, code FROM matches WHERE code IS NOT NULL")
    await tim.says(f"/join {code}")
    await club.arrange(match=match)
    await ben.sends(f"concede:{match}:1:0 confirmed")
    await cem.privately.says("/link")
    await tim.links(club.sql("SELECT code FROM link_codes")[0][0])

    await begin(club, ada, ben, "5s")
    await club.wait(10)


async def _tournament(club, ada, ben, cem):
    await ada.says("/tournament create knockout 3 daily")
    for member in (ada, ben, cem):
        await member.says("/tournament join")
    await ada.says("/tournament start")


async def _offers(club, ada, ben, cem):
    for answerer in (ada, ben):
        await ada.says("/challenge 7", ben)
        await press(answerer, club.last, "decline")
    await cem.says("/challenge 9")
    await club.wait(601)
    for seeker in (ada.privately, ben.privately):
        await seeker.says("/find 5 daily")
    await cem.privately.says("/find tavla daily")
    club.outlet.refusing["closed"] = ChatGone("Missing Access")
    await ada.at(Place(Address(PLATFORM, "closed"), "server")).says("/challenge daily")
    await cem.says("/challenge nack daily", Handle("dee_plays"))


async def _vacations(member):
    for words in ("3d", "off", "2w"):
        await member.says(f"/vacation {words}")


async def _adjourned_and_restored(club, ada, dee):
    removed = Place(Address(PLATFORM, "removed"), community="lost server")
    await begin(club, ada.at(removed), dee.at(removed), "5")
    club.outlet.refusing["removed"] = ChatGone("Missing Access")
    await ada.at(removed).says("8/5 6/5")
    await club.wait(10)
    async with club.bot.manager.change() as change:
        await keys.put(change.tx, keys.RESTORED, b"1")
    await club.restart()


async def _inline_invitation(club):
    uma = club.on_telegram("Uma", "556")
    await uma.says("/start")
    await club.bot.router.inline(uma.origin(), "5 tavla")


async def _season(club):
    """A club on two platforms, with an event of every kind open."""
    pub = Place(Address(PLATFORM, "pub"), "pub server")
    host, fay = (club.member(name).at(pub) for name in ("Hal", "Fay"))
    gus = in_telegram_group(club, "Gus", "557")
    host.moderates = gus.moderates = True
    await host.says("/admin club")
    await gus.says("/admin club " + club.sql("SELECT code FROM club_codes")[0][0])
    await host.presses(with_button(club, "Confirm")[-1], "Confirm")
    for words in ("club", "timezone Istanbul", "digest on"):
        await host.says(f"/admin {words}")
    await host.presses(await host.says("/admin season"), "Start season 2")
    await host.uploads(b"name,rating\nIda,1600\n", "/admin import")
    for command in ("/tournament", "/league", "/ladder"):
        await host.says(f"{command} create daily" + " swiss" * (command == "/tournament"))
        for member in (host, fay, gus):
            await member.says(f"{command} join")
    await host.says("/tournament start friday 19:00 weekly")
    await host.says("/league start")
    await gus.says("/ladder challenge Hal")
    await host.says("/result Fay Gus 1-0 #3")
    await host.says('/result Fay guest "Jo Ann" 7-3')
    await fay.says("/result me Hal #3")


async def _daily_puzzle(club):
    hal = club.member("Hal").at(Place(Address(PLATFORM, "pub"), "pub server"))
    hal.moderates = True
    await hal.says("/daily on tavla 19:00")
    await press(hal, await hal.says("/daily"), "guess")


async def _practice(member):
    """A match from a position, with a take-back and a held blunder."""
    for text in ("/settings tutor on", f"/computer {MUST_TAKE}", "/drop", "/done", "/takeback"):
        await member.says(text)
    await member.says("/drop")


async def _interrupted_work(club):
    """A claim of a guest and an import, each with steps left."""
    kim = club.member("Kim").at(Place(Address(PLATFORM, "cafe"), "cafe server"))
    kim.moderates = True
    await imports(kim, "winner,loser\nLeo,Max\nLeo,Ned\n")
    with interrupted(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(merging, "ROWS_AT_ONCE", 1)
        patch.setattr(steps, "ROOM_IN_A_STEP", 1)
        await kim.presses(await kim.says("/result claim Leo"), "Confirm")
        await kim.presses(await preview(kim, "winner,loser\nOla,Kim\n"), "Confirm")


async def _running(club, ada, ben, cem):
    elsewhere = Place(Address(PLATFORM, "forum"), community="other server", topic="7")
    await begin(club, ada.at(elsewhere), cem.at(elsewhere), "narde daily")
    club.script([(3, 1), (6, 5), (4, 2)])
    await cem.privately.says("/computer medium 3")
    match = await begin(club, ada, ben, "7 tournament")
    await ada.says(f"8/5 6/5 #{match}")
    await ben.says(f"/roll #{match}")
    await ben.says(f"24/18 #{match}")
    await passes.issue(club.bot.manager, ada.person.account, passes.LINK)
    await pages.report_presence(club.bot.manager, match, Seat.FIRST, is_on_page=True)
    await club.bot.services.get(Reviewer).judge_recent()

    [(ending,)] = club.sql("SELECT max(match_id) FROM boards WHERE topic = '7'")
    await club.arrange(Position.of({1: 1}, {1: 1}), match=ending, roll=Roll(6, 5), mover=Seat.FIRST)
    await club.restart(connected=False)
    await ada.at(elsewhere).sends(f"move:{ending}:1:1/off")


async def dump():
    with tempfile.TemporaryDirectory() as folder:
        async with TestClub.open(f"sqlite:///{folder}/club.db") as club:
            await fill(club)
        with closing(sqlite3.connect(f"{folder}/club.db")) as database:
            return "\n".join(database.iterdump()) + "\n"


if __name__ == "__main__":
    with closing(WORKER):
        Path(sys.argv[1]).write_text(asyncio.run(dump()), encoding="utf-8")
