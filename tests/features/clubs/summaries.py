"""Steps that the tests of a season's end and of the digest share."""

import re
from datetime import datetime

from chatbot.identity import Address, Person
from tests.features.clubs.sheets import imports
from tests.support.club import PLATFORM, Member

GAMES = "backgammon", "nackgammon", "tavla", "narde"
LONG_NAMES = "🎲" * 64, "*_" * 32, "א@" * 32


def starting_with(club, words):
    return [message for message in club.messages if message.text.startswith(words)]


async def wait_until(club, utc):
    await club.wait(datetime.fromisoformat(f"{utc}+00:00").timestamp() - club.now)


async def report(mod, winner, loser, terms=""):
    """A moderator's result from over the board, between two guests."""
    assert await mod.says(f'/result guest "{winner}" guest "{loser}" {terms}') is None


async def hold(mod, winner, loser, words="", command="/tournament"):
    """Run an event of two to its end, by the director's word, and return its number."""
    club = mod.club
    await mod.says(f"{command} create {words}")
    [(number,)] = club.sql("SELECT max(id) FROM tournaments")
    for player in (winner, loser):
        await player.says(f"{command} join #{number}")
    if command == "/ladder":
        await mod.says(f"/ladder end #{number}")
    else:
        await mod.says(f"{command} start #{number}")
        await club.wait(1)
        await mod.says(f"{command} result #{number}", winner)
    await club.wait(1)
    assert club.sql("SELECT stage FROM tournaments WHERE id = ?", number) == [("finished",)]
    return number


async def end_season(mod):
    question = await mod.says("/admin season")
    [start] = (data for data in question.buttons.values() if re.search(r"season \d", data))
    await mod.sends(start)
    return mod.club.seen_by(mod)[-1]


async def fill_with_long_names(mod, name):
    """Tie seven players in every game, and have them win more events than a message can hold."""
    club = mod.club
    rows = (f"{n}{name[:30]},{game},1600" for game in GAMES for n in range(7))
    await imports(mod, "\n".join(["name,game,rating", *rows]))
    first, second = (Member(club, Person(Address(PLATFORM, str(n)), name)) for n in (1, 2))
    for _event in range(12):
        await hold(mod, first, second, f'name "{name[:40]}"')
    return first, second
