"""The session of 150 games, a full career's reviews and puzzles, and the web pages."""

import os
from urllib.parse import urlsplit

import aiohttp

from benchmarks.large import made_up
from benchmarks.large.stage import (
    Case,
    CaseFailed,
    Stage,
    Work,
    after_sql,
    presses,
    says,
    unreported,
)
from chatbot.features.reviews.uploads.archive_reviewer import ArchiveReviewer
from chatbot.features.webboard.views.steps import COMPLETE
from chatbot.formats.archives import MAX_ARCHIVE_BYTES, MAX_MATCHES
from chatbot.formats.matchfiles.mat_writer import write_mat
from chatbot.identity import Platform
from chatbot.roles import UNSHARDED
from chatbot.rules.dice import seeded_dice
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair
from chatbot.server import health
from chatbot.server.access import Access
from chatbot.server.site import listening
from chatbot.settings import Settings
from tests.features.reviews.files import file_of, zipped
from tests.support.pages import PageSocket
from tests.support.process import free_port

_GAMES_IN_THE_LONGEST_FILE = 45


def _longest_file() -> bytes:
    rules = Ruleset(length=SESSION)
    _state, happened = made_up.session(rules, seeded_dice(b"file", ""), _GAMES_IN_THE_LONGEST_FILE)
    return write_mat(rules, Pair("A. L.", "Rival"), happened).encode()


def _archive() -> bytes:
    return bytes(zipped({f"{seed}.mat": file_of(seed, turns=20) for seed in range(10)}))


def _largest_archive() -> bytes:
    size = MAX_ARCHIVE_BYTES // MAX_MATCHES - 1000
    return bytes(zipped({f"{number}.xg": os.urandom(size) for number in range(MAX_MATCHES)}))


async def _open_board(stage: Stage) -> None:
    async with PageSocket.open(stage.button("http.*/table/[0-9]")) as page:
        await page.attend()
        await page.send("look", theme="classic")
        if page.refusal:
            raise CaseFailed(page.refusal)


def _request(name: str, path: str) -> Case:
    """Ask for a part of the latest study, trying the first play that its steps offer."""

    async def ask(stage: Stage) -> None:
        address = stage.address + urlsplit(stage.button("http.*/study/")).path + path
        async with aiohttp.ClientSession() as session:
            if not path.endswith("/try"):
                response = await session.get(address)
            else:
                steps = await (await session.get(address.replace("/try", "/steps"))).json()
                response = await session.post(address, json={"steps": _a_play(steps["steps"])})
            if response.status != 200:
                raise CaseFailed(await response.text())
            await response.read()

    return Case(name, ask)


def _a_play(graph: list[list[list[int]]]) -> list[tuple[int, int]]:
    node, moves = len(graph) - 1, []
    while node != COMPLETE:
        source, _target, die, _hits, node = graph[node][-1]
        moves.append((source, die))
    return moves


def _monitor(stage: Stage) -> Work:
    routes = health.routes(
        stage.bot, [Platform.DISCORD], Access.of(Settings(api_token=None, public_url=None))
    )

    async def ask() -> None:
        async with (
            listening("127.0.0.1", port := free_port(), routes),
            aiohttp.ClientSession() as session,
        ):
            for path in ("healthz", "metrics"):
                if (await session.get(f"http://127.0.0.1:{port}/{path}")).status != 200:
                    raise CaseFailed(path)

    return ask()


async def _pause_reviews(stage: Stage) -> None:
    await stage.bot.services.get(ArchiveReviewer).stop()


async def _resume_reviews(stage: Stage) -> None:
    await stage.bot.services.get(ArchiveReviewer).catch_up(UNSHARDED)


_SESSION = [
    says("Ada", "/board #{session}", "the session"),
    says("Ada", "/table #{session}"),
    presses("Ada/private", "open", "Open board"),
    Case("The session's page", _open_board),
    Case("/healthz and /metrics", _monitor),
    says("Ada", "/export #{session}", "the running session"),
    unreported(says("Ada", "/stop #{session}")),
    presses("Ada", "concede", "Stop the session"),
    says("Ada", "/export mat #{session}"),
    says("Ada", "/export sgf #{session}"),
    says("Ada", "/verify #{session}"),
    says("Ada", "/replay #{session} 150"),
    says("Ada", "/review #{session}", "sums up the session"),
    says("Ben", "/review #{session}", "again"),
    presses("Ada", "errors", "The session's worst error"),
    presses("Onlooker", "playfrom", "Play from here"),
    presses("Ada", "study", "Step through the session"),
    presses("Ada", "studypage", "On the web board"),
    _request("A study's page", ""),
    _request("A study's overview", "/overview"),
    _request("A study's decision", "/5000"),
    _request("A study's tried play", "/5000/try"),
    says("Ada", "/export errors #{session}", "the session"),
]
_CAREER = [
    says("Ada", "/progress"),
    says("Ada", "/export xgids"),
    says("Ada/private", "/puzzle"),
    presses("Ada/private", "solve", "Answer a puzzle"),
    says("Ada/private", "/puzzle cube"),
    says("Ada/private", "/review", "the longest file", file=_longest_file),
    presses("Ada/private", "iam:.* 0", "I am"),
    says("Ada/private", "/review", "a .zip", file=_archive),
    says("Ada/private", "/progress", "with open questions"),
    presses("Ada/private", "who", "Which player are you?"),
    Case("", _pause_reviews),
    says("Ada/private", "/review", "a .zip of 20 MB", file=_largest_archive),
    presses("Ada/private", "stopzip", "Stop a .zip of 20 MB"),
    Case("", _resume_reviews),
]
_DAILY = [
    says("Ada", "/daily"),
    presses("Ada", "guess", "Answer the daily puzzle"),
    says("Ada", "/daily scores"),
    says("Ada", "/daily solution"),
    after_sql(
        "The daily puzzle's day ends",
        "UPDATE daily_puzzles SET ends_at = :now WHERE is_open",
        "UPDATE wakeups SET at = :now WHERE kind = 'daily'",
    ),
    says("Mod", "/daily on 19:00"),
    says("Mod", "/daily off"),
]
SCENES = _SESSION, _CAREER, _DAILY
