"""Writing a match as Jellyfish `.mat` text, which gnubg and eXtreme Gammon open."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from chatbot.formats.folding import without_controls
from chatbot.formats.matchfiles.starts import write_set_pos
from chatbot.formats.xgid import write_xgid
from chatbot.identity import RIGHT_TO_LEFT, with_direction_marks
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.history import unusual_start
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import NARDE, TAVLA

_COLUMN_WIDTH = 34
_UNPLAYED = "????"
_VARIATIONS = {"nackgammon": "NackGammon"}


@dataclass
class _Game:
    began: events.GameBegan
    cells: list[tuple[Seat, str]] = field(default_factory=list)
    result: tuple[Seat, int] | None = None
    ends_match: bool = False
    is_drawn: bool = False


def write_mat(
    rules: Ruleset,
    players: Pair[str],
    happened: Iterable[Event],
    headers: Mapping[str, str] | None = None,
) -> str:
    """Return the `.mat` text of a match, finished or not, from all the events of its `Referee`.

    The first seat is the left column. Names are shortened, and lose any punctuation that other
    programs would misread. `headers` go first, as `; [Name "value"]` comments. A match that was
    given up or lost on time ends with the points that its winner still needed.
    """
    names = Pair(*(_safe_name(name, seat) for seat, name in zip(Seat, players, strict=True)))
    tags = {
        **(headers or {}),
        "Player 1": names.first,
        "Player 2": names.second,
        **_rule_headers(rules),
    }
    happened = list(happened)
    if start := unusual_start(rules, happened):
        tags |= {"Start": write_xgid(start), "Start Turn": str(start.game.turns + 1)}
    lines = [f'; [{tag} "{value}"]' for tag, value in tags.items()]
    lines += ["", f"{rules.length} point match"]
    for game in _group_into_games(rules, happened):
        left, right = (
            f"{with_direction_marks(names[seat])} : {game.began.score[seat]}" for seat in Seat
        )
        began = game.began
        lines += [
            "",
            f" Game {began.number}",
            f" {left:<{_COLUMN_WIDTH + 3}} {right}",
            *([write_set_pos(began.start, began.seat, rules.variant)] if began.start else []),
            *_write_rows(game),
        ]
    return "\n".join(lines) + "\n"


def _safe_name(name: str, seat: Seat) -> str:
    """Remove colons, commas, quotes and brackets, and cut the name to fit gnubg's 31 bytes.

    Programs that read the file would take those characters as part of its syntax.
    """
    bare = " ".join(without_controls(re.sub(r'[:;,"()\[\]#\\\x00-\x1f]', " ", name)).split())
    max_bytes = 24 if RIGHT_TO_LEFT.search(bare) else 30  # The two direction marks take six bytes.
    return bare.encode()[:max_bytes].decode(errors="ignore").strip() or f"Player {seat + 1}"


def _rule_headers(rules: Ruleset) -> dict[str, str]:
    switches = {}
    if rules.variant.has_cube and rules.is_session:
        switches = {"Jacoby": rules.jacoby, "Beaver": rules.beavers}
    elif rules.variant.has_cube:
        switches = {"Crawford": rules.crawford} | ({"Holland": True} if rules.holland else {})
    elif rules.variant is NARDE:
        chosen = {"LastRoll": rules.last_roll, "PassBlock": rules.pass_block}
        switches = {"Koks": rules.triples} | {tag: True for tag in chosen if chosen[tag]}
    elif rules.variant is TAVLA and not rules.hit_and_run:
        switches = {"HitAndRun": False}
    tags = {"Variation": _VARIATIONS.get(rules.variant.name, rules.variant.name.title())}
    tags |= {tag: "On" if is_on else "Off" for tag, is_on in switches.items()}
    if rules.variant.has_cube and rules.max_cube:
        tags["CubeLimit"] = str(rules.max_cube)
    return tags


def _group_into_games(rules: Ruleset, happened: Iterable[Event]) -> list[_Game]:
    """Group the events into games of cells.

    An unanswered double is left out, because other programs would read it as dropped.
    """
    games: list[_Game] = []
    double: list[tuple[Seat, str]] = []
    for event in happened:
        match event:
            case events.GameBegan():
                games.append(_Game(event))
            case events.Rolled(seat, roll):
                games[-1].cells.append((seat, f"{roll.high}{roll.low}: {_UNPLAYED}"))
            case events.Played(seat, roll, steps):
                words = [f"{step.source}/{step.target}{'*' * step.hits}" for step in steps]
                games[-1].cells[-1] = seat, " ".join([f"{roll.high}{roll.low}:", *words])
            case events.Doubled(seat, value):
                double = [(seat, f" Doubles => {value}")]
            case events.Took(seat):
                games[-1].cells += [*double, (seat, " Takes")]
            case events.Dropped(seat):
                games[-1].cells += [*double, (seat, " Drops")]
            case events.Beavered(seat, value):
                games[-1].cells += [*double, (seat, f" Beavers => {value}"), (seat.other, " Takes")]
            case events.GameDrawn():
                games[-1].is_drawn = True
            case events.GameWon(seat, points):
                games[-1].result = seat, points
            case events.MatchEnded(winner) if winner is not None and not rules.is_session:
                last = games[-1]
                last.result = last.result or (winner, rules.length - last.began.score[winner])
                last.ends_match = True
    return games


def _write_rows(game: _Game) -> Iterator[str]:
    rows: list[list[str]] = []
    for seat, text in game.cells:
        if seat is Seat.FIRST or not rows or rows[-1][Seat.SECOND]:
            rows.append(["", ""])
        rows[-1][seat] = text
    lines = [
        f"{number:3}) {left:<{_COLUMN_WIDTH - 1}} {right}"
        for number, (left, right) in enumerate(rows, 1)
    ]
    if game.result:
        winner, points = game.result
        wins = f" Wins {points} point{'s' * (points != 1)}{' and the match' * game.ends_match}"
        if winner is Seat.SECOND and rows and not rows[-1][Seat.SECOND]:
            lines[-1] += wins
        else:
            lines.append(" " * (5 + _COLUMN_WIDTH * winner) + wins)
    if game.is_drawn:
        lines.append("      Drawn by the last roll")
    return (line.rstrip() for line in lines)
