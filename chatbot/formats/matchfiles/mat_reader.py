"""Reading Jellyfish `.mat` text, in the dialects of the sites and programs that write it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from chatbot.formats.folding import excerpt
from chatbot.formats.matchfiles.mat_columns import Columns, game_from_rows
from chatbot.formats.matchfiles.mat_rows import Row, read_rows
from chatbot.formats.matchfiles.record import (
    MAX_CUBE,
    MAX_ENTRIES,
    BadFile,
    Record,
    UnknownVariant,
    UnreadableFile,
    player_names,
)
from chatbot.formats.matchfiles.starts import SET_POS, apply_start, read_set_pos
from chatbot.formats.variant_names import variant_named
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import NARDE, TAVLA, Variant

MAX_LINES = 100_000

_MAX_LINE_LENGTH = 500
_LENGTH = re.compile(
    r"(\d{1,5}) ?-? ?points? match|(?:money|unlimited) (?:session|match|game)", re.I
)
_GAME = re.compile(r"game ?\d+", re.I)
_PLAYERS = re.compile(r"(.*?) ?: ?(\d{1,9}) (.*?) ?: ?(\d{1,9})")
_HEADER = re.compile(r'[;#] ?(?:\[ ?([^"]+?) ?"(.*)" ?\]|([^:\[]+?) ?: ?(.*))')
# DailyGammon begins each game of nackgammon with a made-up play that sets the checkers up.
_NACKGAMMON_SET_UP = re.compile(
    r"\d\d:\s*Illegal\s+play\s*\([^)\n]{,200};0;-2;-2;0;0;0;4;0;3;0;0;0;-4;4;0;0;0;-3;0;-4;0;0;0;2;2;0;"
    r"\d;\d;\)"
)


@dataclass
class _Game:
    heading: str
    players: Pair[str]
    score: Pair[int]
    rows: list[Row] = field(default_factory=list)
    set_pos: tuple[str, int] | None = None
    """The line that sets the game up, and its number."""


def read_mat(text: str, variant: Variant) -> Record:
    """Parse `.mat` text. `variant` is used if it names none. Raises `UnreadableFile`."""
    if "\0" in text[:_MAX_LINE_LENGTH]:
        raise UnreadableFile(BadFile.NOT_UTF8)
    text, set_ups = _NACKGAMMON_SET_UP.subn("", text)
    headers = {"variation": "nackgammon"} if set_ups else {}
    games: list[_Game] = []
    length, turns, lines = None, 0, _nonblank_lines(text)
    for number, raw, line in lines:
        if header := _HEADER.fullmatch(line):
            headers.setdefault((header[1] or header[3]).lower(), header[2] or header[4] or "")
        elif SET_POS.match(line):
            if not games or games[-1].rows:
                raise UnreadableFile(BadFile.SET_UP, line=number)
            games[-1].set_pos = line, number
        elif found := _LENGTH.match(line):
            if games:
                raise UnreadableFile(BadFile.SEVERAL, line=number)
            length = int(found[1] or 0)
        elif length is not None and _GAME.match(line):
            games.append(_start_game(*next(lines, (number + 1, "", "")), games[:1]))
        elif games and (rows := read_rows(raw, number)):
            games[-1].rows += rows
            turns += sum(len(row.cells) for row in rows)
        if max(turns, len(games)) > MAX_ENTRIES:
            raise UnreadableFile(BadFile.TOO_LONG, limit=MAX_ENTRIES)
    if length is None:
        raise UnreadableFile(BadFile.NO_LENGTH)
    rules = _read_rules(headers, length, variant)
    if not (games and (turns or "start" in headers)):
        raise UnreadableFile(BadFile.NO_GAMES)
    columns = Columns.of([g.heading for g in games], [row for g in games for row in g.rows])
    seated = [game_from_rows(game.score, game.rows, columns) for game in games]
    for game, recorded in zip(games, seated, strict=True):
        if game.set_pos:
            recorded.entries.insert(0, read_set_pos(*game.set_pos, rules.variant))
    if headers.get("start", "").startswith("XGID="):
        apply_start(seated[0], headers["start"], headers.get("start turn", ""), rules.variant)
    return Record(rules, games[0].players, seated, headers)


def _nonblank_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield each non-blank line as its number, its text, and its text with spaces collapsed."""
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise UnreadableFile(BadFile.TOO_MANY_LINES, limit=MAX_LINES)
    for number, raw in enumerate(lines, start=1):
        if line := " ".join(raw.split())[:_MAX_LINE_LENGTH]:
            yield number, raw, line


def _start_game(number: int, raw: str, line: str, first: list[_Game]) -> _Game:
    found = _PLAYERS.fullmatch(line)
    if not found:
        raise UnreadableFile(BadFile.NO_PLAYERS, line=number)
    players = player_names(found[1], found[3])
    if any(game.players != players == game.players[::-1] for game in first):
        raise UnreadableFile(BadFile.SWAPPED, line=number)
    return _Game(raw, players, Pair(int(found[2]), int(found[4])))


def _read_rules(headers: dict[str, str], length: int, default: Variant) -> Ruleset:
    def switch(*names: str, default: bool) -> bool:
        given = next((headers[name] for name in names if name in headers), None)
        return default if given is None else given.lower() in ("on", "true", "yes")

    name = headers.get("variation") or headers.get("variant") or headers.get("game type", "")
    variant = variant_named(name) if name else default
    if variant is None:
        raise UnknownVariant(BadFile.VARIANT, name=repr(excerpt(name)))
    written = headers.get("cubelimit", "")
    limit = int(written) if written.isdecimal() else 0
    return Ruleset(
        variant,
        length,
        crawford=switch("crawford", default=True),
        holland=switch("holland", default=False),
        max_cube=limit if 0 < limit <= MAX_CUBE else None,
        jacoby=not length and switch("jacoby", "jacoby rule", "jacobi rule", default=False),
        beavers=not length and switch("beaver", "beavers", default=False),
        triples=switch("koks", default=True),
        hit_and_run=variant is not TAVLA or switch("hitandrun", default=True),
        last_roll=variant is NARDE and switch("lastroll", default=False),
        pass_block=variant is NARDE and switch("passblock", default=False),
    )
