"""The commands that take position IDs."""

import re
from typing import Annotated

import typer

from chatbot.cli.reporting import Report, VariantOption, lines_of_input, report_each
from chatbot.formats.gnubg_id import write_gnubg_id
from chatbot.formats.notation import in_order, write_play
from chatbot.formats.positions import read_position
from chatbot.formats.reading import advice, read_play
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.formats.xgid import find_xgid, write_board, write_xgid
from chatbot.refusal import Refusal
from chatbot.rules.plays import Play
from chatbot.rules.turn import Turn
from chatbot.rules.variants import Variant

Ids = Annotated[
    list[str] | None,
    typer.Argument(help="XGIDs or GNUbg IDs. Without any, one a line from standard input."),
]
# Editors and spreadsheets turn the tab into spaces, a comma or a semicolon.
_AFTER_THE_ID = re.compile(r"(?:(?<=:\d)|(?<=:\d\d)|(?<=:\S{12}))[\s,;]+(?=.*\w)")


def plays(ids: Ids = None, variant: VariantOption = "backgammon") -> None:
    """List a position's legal plays. A tab and a typed play after the ID give just that play."""
    report_each(lines_of_input(ids), lambda line: _plays(line, variant), _plays_for_people)


def _plays(line: str, variant: Variant) -> Report:
    position_id, _tab, typed = _AFTER_THE_ID.sub("\t", line.strip(), count=1).partition("\t")
    match = read_position(position_id, variant)
    if match.game.roll is None:
        raise UnreadableId(BadId.NO_DICE)
    found = [_typed(typed, match.turn)] if typed else in_order(match.turn.plays.values())
    return {
        "xgid": find_xgid(position_id) or write_xgid(match),
        "gnubg_id": write_gnubg_id(match),
        "plays": [
            {"notation": write_play(steps), "after": write_board(after, match.game.mover, variant)}
            for steps, after in found
        ],
    }


def _typed(text: str, turn: Turn) -> Play:
    try:
        return read_play(text, turn)
    except Refusal as refusal:
        if suggestion := advice(refusal, turn.draft()):
            refusal.args = (f"{refusal} {suggestion.sentence.format(play=suggestion.play)}",)
        raise


def _plays_for_people(report: Report) -> str:
    listed = [f"  {play['notation']}" for play in report["plays"]] or ["  No legal play"]
    return "\n".join([report["xgid"], report["gnubg_id"], *listed])
