"""The commands that take match files."""

from pathlib import Path
from typing import Annotated

import typer

from chatbot.analysis.reports import Report
from chatbot.cli.reporting import VariantOption, printable, report_each
from chatbot.formats.matchfiles import MAX_FILE_BYTES, proof, read_match, read_record
from chatbot.formats.matchfiles.replay import Finding
from chatbot.identity import with_direction_marks
from chatbot.rules.variants import Variant

_VERIFIED = "{file}: all {rolls} rolls follow from the seed. The offer should show\n{seed_hash}"


def check(
    files: Annotated[list[str], typer.Argument(help=".mat, .txt, .sgf or .xg files")],
    variant: VariantOption = "backgammon",
) -> None:
    """Replay match files and report illegal plays. --variant is for files that name no variant."""
    report_each(files, lambda file: _check(Path(file), variant), _format_check, input_key="file")


def verify(files: Annotated[list[str], typer.Argument(help="Exported .mat files")]) -> None:
    """Check the dice of a match played on Sheshbesh against the seed in its export."""
    report_each(files, _verify, _format_verified, input_key="file")


def _verify(name: str) -> Report:
    return {"verified": True, **proof.verify(read_record(read_limited(Path(name))))._asdict()}


def _format_verified(report: Report) -> str:
    later = (f"A restore's notice should show\n{each}" for each in report["later_hashes"])
    return "\n".join([_VERIFIED.format_map(report), *later])


def read_limited(path: Path) -> bytes:
    """Read a file up to one byte past the size limit, so that a huge one is refused at once."""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def _check(path: Path, variant: Variant) -> Report:
    replay = read_match(read_limited(path), variant)
    return {
        "variant": replay.rules.variant.name,
        "length": replay.rules.length,
        "players": replay.players,
        "games": [{"winner": game.winner, "points": game.points} for game in replay.games],
        "drawn": replay.drawn,
        "illegal": list(map(_finding, replay.illegal)),
        "notes": list(map(_finding, replay.oddities)),
    }


def _finding(finding: Finding) -> Report:
    report: Report = {"game": finding.game}
    if entry := finding.entry:
        report |= {"move": entry.row, "player": entry.seat}
        if entry.roll:
            play = entry.play if isinstance(entry.play, str) else None
            report |= {"roll": str(entry.roll), "play": play}
    return report | {"message": str(finding.why)}


def _format_check(report: Report) -> str:
    names = [name or f"Player {number}" for number, name in enumerate(report["players"], 1)]
    names = list(map(with_direction_marks, names))
    length = f"{report['length']}-point match" if report["length"] else "session"
    lines = [f"{report['file']}: {' – '.join(names)}, {report['variant']}, {length}"]
    for number, game in enumerate(report["games"], start=1):
        won = game["winner"] is not None and f"{names[game['winner']]} wins {game['points']}"
        no_winner = "drawn" if number in report["drawn"] else "unfinished"
        lines.append(f"  Game {number}: {won or no_winner}")
        for title, key in (("Illegal", "illegal"), ("Note", "notes")):
            for found in report[key]:
                if found["game"] == number:
                    lines.append(f"    {title}{_place(found, names)}: {found['message']}")
    if not report["illegal"]:
        lines.append("  Every play is legal.")
    return "\n".join(map(printable, lines))


def _place(found: Report, names: list[str]) -> str:
    parts = [
        found.get("move") and f"move {found['move']}",
        "player" in found and names[found["player"]],
        f"{found.get('roll', '')} {found.get('play') or ''}".strip(),
    ]
    return "".join(f", {part}" for part in parts if part)
