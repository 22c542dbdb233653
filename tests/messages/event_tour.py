"""A visit to every screen of tournaments, leagues, ladders and results, in a full club."""

from dataclasses import replace

from chatbot.identity import Address, Person, Place
from chatbot.rules.clock import DAY, MINUTE
from tests.messages.tour import press
from tests.support.club import PLATFORM

TERMS = "nack 25 holland nocap unrated 167h+167h"


async def event_tour(club, ada, ben):
    here = Place(Address(PLATFORM, "events"), "event server")
    names = ada.person.name, ben.person.name
    crowd = [
        replace(ada, person=Person(Address(PLATFORM, f"e{n}"), names[n % 2]), place=here)
        for n in range(24)
    ]
    for member in crowd[-2:]:
        await member.says("/challenge")
    await crowd[0].says("/admin timezone Buenos Aires")
    await crowd[0].says("/admin digest on")
    for at, format in enumerate(["swiss rounds 30", "double", "consolation", "roundrobin otb"]):
        await _tournament(club, crowd, f'{format} "{names[at % 2][:40]}"')
    await _league(club, crowd, f'"{names[0][:40]}"')
    await _ladder(club, crowd, f'"{names[1][:40]}"')
    await _results(club, crowd, names[0][:40])
    await crowd[0].says("/tournament list")
    await club.wait(7 * DAY)
    await press(crowd[0], await crowd[0].says("/admin season"), "admin")


def _named(club, *members):
    ids = dict(club.sql("SELECT external_id, player_id FROM accounts"))
    return " ".join(f"Player {ids[each.person.account.id]}" for each in members)


async def _show_all(member, command):
    for action in ("", "pairings", "log", "export"):
        shown = await member.says(f"{command} {action}")
        for data in shown.buttons.values() if shown else ():
            if any(f":{each} " in data for each in ("standings", "pairings", "log")):
                await member.sends(data)


async def _tournament(club, crowd, words):
    director = crowd[0]
    await director.says(f"/tournament create {words} 25 final 25 ready 90m start in 2d weekly")
    for member in crowd[:-2]:
        await member.says("/tournament join")
    await club.wait(2 * DAY - MINUTE)
    for member in crowd[:-4]:
        await member.says("/tournament checkin")
    await director.says(f"/tournament seed {_named(club, *crowd[:20])}")
    await club.wait(MINUTE + 1)
    [(next_week,)] = club.sql("SELECT max(id) FROM tournaments")
    await director.says("/tournament cancel")
    await director.says(f"/tournament cancel #{next_week}")
    await director.says(f"/tournament add {_named(club, crowd[-3])}")
    await press(crowd[1], await crowd[1].says("/tournament leave"), "tournament")
    for act in (
        "extend 25h",
        "pause",
        "resume",
        *(f"result {_named(club, e)}" for e in crowd[8:20]),
    ):
        await director.says(f"/tournament {act}")
    await _show_all(director, "/tournament")
    await director.says("/tournament cancel")


async def _league(club, crowd, name):
    director = crowd[0]
    await director.says(f"/league create {name} {TERMS} deadline 8d promote 5 divisions 1")
    for member in crowd[:20]:
        await member.says("/league join")
    await director.says("/league start")
    await director.says(f"/league add {_named(club, *crowd[20:])}")
    await press(director, await director.says("/league play"), "league")
    await director.says(f"/league result {_named(club, *crowd[2:4])}")
    await club.wait(8 * DAY)
    await _show_all(director, "/league")
    await director.says("/league next divisions 2")
    await director.says("/league start")
    await director.says("/league end")


async def _ladder(club, crowd, name):
    director, last = crowd[0], crowd[-1]
    await director.says(f"/ladder create {name} {TERMS} reach 30 idle 1d")
    for member in crowd:
        await member.says("/ladder join")
    await press(last, await last.says("/ladder challenge"), "ladder")
    await club.wait(8 * DAY)
    await _show_all(director, "/ladder")
    await director.says("/ladder end")


async def _results(club, crowd, guest):
    player = replace(crowd[1], moderates=False)
    for opponent in (_named(club, crowd[0]), f'guest "{guest}"'):
        await player.says(f"/result me {opponent} narde 25-24")
        await press(crowd[0], club.last, "result", "confirm")
    await press(crowd[0], await player.says(f'/result claim "{guest}"'), "result")
