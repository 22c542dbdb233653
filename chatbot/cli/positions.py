"""The commands that take position IDs."""

import itertools
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import typer

from chatbot.analysis.reports import Report
from chatbot.cli.reporting import ThemeOption, VariantOption, lines_of_input, report_each
from chatbot.formats.gnubg_id import write_gnubg_id
from chatbot.formats.notation import sort_plays, write_play
from chatbot.formats.positions import read_position, split_off_play
from chatbot.formats.reading import read_play, suggest_legal_play
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.formats.xgid import write_board, write_xgid
from chatbot.formats.xgid_lists import split_off_variant
from chatbot.refusal import Refusal
from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules.plays import Play
from chatbot.rules.turn import Turn
from chatbot.rules.variants import Variant

Ids = Annotated[
    list[str] | None,
    typer.Argument(help="Texts with an XGID or a GNUbg ID. Without any, lines of standard input."),
]


def plays(ids: Ids = None, variant: VariantOption = "backgammon") -> None:
    """List a position's legal plays. Follow the ID with a tab and a play to get just that play."""
    report_each(lines_of_input(ids), lambda line: _plays(line, variant), _format_plays)


def render(
    out: Annotated[Path, typer.Option(help="The folder for the pictures; made if it is missing.")],
    ids: Ids = None,
    variant: VariantOption = "backgammon",
    theme: ThemeOption = DEFAULT_THEME,
) -> None:
    """Draw each position as it would look in a chat, into PNG files numbered in input order."""
    from chatbot.match.views.picture import position_picture
    from chatbot.messages.language import ENGLISH
    from chatbot.render import board

    numbers = itertools.count(1)

    def draw(line: str) -> Report:
        file = out / f"{next(numbers):04}.png"
        picture = position_picture(ENGLISH, read_position(*split_off_variant(line, variant)))
        out.mkdir(parents=True, exist_ok=True)
        file.write_bytes(board.render(replace(picture, theme=theme)))
        return {"file": str(file)}

    report_each(lines_of_input(ids), draw, itemgetter("file"))


def _plays(line: str, variant: Variant) -> Report:
    line, variant = split_off_variant(line, variant)
    position_id, typed = split_off_play(line, variant)
    match = read_position(position_id, variant)
    if match.game.roll is None:
        raise UnreadableId(BadId.NO_DICE)
    found = (
        [_read_typed_play(typed, match.turn)] if typed else sort_plays(match.turn.plays.values())
    )
    return {
        "xgid": position_id if position_id.startswith("XGID=") else write_xgid(match),
        "gnubg_id": write_gnubg_id(match),
        "plays": [
            {"notation": write_play(steps), "after": write_board(after, match.game.mover, variant)}
            for steps, after in found
        ],
    }


def _read_typed_play(text: str, turn: Turn) -> Play:
    try:
        return read_play(text, turn)
    except Refusal as refusal:
        if suggestion := suggest_legal_play(refusal, turn.draft()):
            refusal.args = (f"{refusal} {suggestion.sentence.format(play=suggestion.play)}",)
        raise


def _format_plays(report: Report) -> str:
    listed = [f"  {play['notation']}" for play in report["plays"]] or ["  No legal play"]
    return "\n".join([report["xgid"], report["gnubg_id"], *listed])
