"""Short matches as the files and archives that players send."""

import io
import zipfile

from chatbot.formats.matchfiles.mat_writer import write_mat
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import BACKGAMMON
from tests.support.games import random_match


def played(seed=1, turns=4, variant=BACKGAMMON):
    """The referee of a random 1-point match after so many turns."""
    match = random_match(Ruleset(variant, 1), seed, resigns=0)
    return next(each for each in match if each.match.game.turns == turns)


def file_of(seed=1, names=("Zoë", "Yan"), turns=4, variant=BACKGAMMON, **headers):
    referee = played(seed, turns, variant)
    return write_mat(referee.match.rules, Pair(*names), referee.events, headers).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


async def claimed(member, data, name="Zoë", text="/review"):
    return await member.presses(await member.uploads(data, text), f"I am {name}")


async def matches_counted(member, game=""):
    """The number of matches that `/progress` says it has."""
    text = (await member.says(f"/progress {game}")).text
    if "no reviewed match" in text:
        return 0
    return int(next(word for word in text.splitlines()[1].split()[2:] if word.isdigit()))


async def link(club, member):
    """Link a new account on the other platform to the member's, and return it."""
    other = club.on_telegram(member.person.name, "555")
    await other.says("/link")
    await member.privately.links(club.sql("SELECT code FROM link_codes")[0][0])
    return other


async def forget(member):
    question = await member.says("/forget")
    await member.sends(next(iter(question.buttons.values())))
