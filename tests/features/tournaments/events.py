"""Steps that the tests of tournaments, leagues, ladders and results share."""

import csv
import io
from dataclasses import replace

from chatbot.identity import Address, Person, Place, Platform
from chatbot.rules.clock import HOUR
from tests.support.club import Member

TELEGRAM_GROUP = Place(Address(Platform.TELEGRAM, "-100"), community="-100")


def members(club, count):
    return [club.member(f"P{number:02}") for number in range(1, count + 1)]


def in_telegram_group(club, name, account):
    person = Person(Address(Platform.TELEGRAM, account), name, name.lower())
    return Member(club, person, TELEGRAM_GROUP)


def moderator(club):
    return replace(club.member("Mod"), moderates=True)


async def share_a_club(club):
    """Make the server and the Telegram group one club."""
    host, guest = moderator(club), replace(in_telegram_group(club, "Boss", "9"), moderates=True)
    offer = await host.says("/admin club")
    await guest.says(next(span.text for span in offer.screen.text if "/admin club " in str(span)))
    await host.presses(with_button(club, "Confirm")[-1], "Confirm")
    return host, guest


def with_button(club, label):
    return [message for message in club.messages if label in message.buttons]


def said(club, words):
    return [message for message in club.messages if words in message.text]


async def sign_up(club, words, count, command="/tournament"):
    players = members(club, count)
    await players[0].says(f"{command} create {words}")
    card = club.last
    for player in players:
        await player.presses(card, "Join")
    return players, card


async def begin(club, words, count, command="/tournament"):
    players, card = await sign_up(club, words, count, command)
    await players[0].presses(card, "Start")
    await club.wait(1)
    return players


def checks(club):
    """The players of each open ready check."""
    return [sorted(message.pings) for message in with_button(club, "Ready")]


async def play_round(club, players, absent=()):
    """Everybody who is there gets ready, and the player with the higher number gives up."""
    by_name = {player.person.name: player for player in players}
    for check in with_button(club, "Ready"):
        ready, pair = check.buttons["Ready"], [by_name[name] for name in sorted(check.pings)]
        for player in pair:
            if player not in absent:
                await player.sends(ready)
        if not any(player in absent for player in pair):
            await pair[1].gives_up()
    await club.wait(600 if absent else 1)


def card_of(club):
    """The latest announcement of how a tournament stands."""
    return with_button(club, "Pairings")[-1]


async def exported(member, command="/tournament"):
    file = (await member.says(f"{command} export")).screen.file
    return list(csv.DictReader(io.StringIO(file.data.decode("utf-8-sig"))))


def results(rows):
    return [(row["player"], row["opponent"], row["winner"]) for row in rows]


def stages(club):
    return [stage for (stage,) in club.sql("SELECT stage FROM tournaments ORDER BY id")]


async def two_finished(club, command):
    """An event that was started by hand, and a later one that was scheduled. P01 wins both."""
    p1, p2 = await begin(club, "otb", 2, command)
    await p1.says(f"{command} result P01 P02")
    if command == "/league":
        await p1.says("/league next start in 1 hour")
    else:
        await sign_up(club, "otb start in 1 hour", 2)
    await club.wait(HOUR + 1)
    await p1.says(f"{command} result P01 P02")
    assert stages(club) == ["finished", "finished"]
    return p1, p2
