"""The warning before a timeout, and a match's result."""

from collections.abc import Mapping

from chatbot.identity import PlayerId
from chatbot.rules.events import MatchEnded
from chatbot.rules.seats import Seat
from chatbot.store.ratings import Entry
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen, Style
from chatbot.ui.screens.people import mention, name
from chatbot.ui.screens.story import ending_line
from chatbot.ui.screens.table import Table
from chatbot.ui.text import Text, lines


def warning_screen(_: Translator, table: Table, deadline: float) -> Screen:
    stored = table.stored
    text = _(
        "{name}, your time in match #{match} is running out: {time} left.",
        name=mention(table.player(stored.match.game.actor)),
        match=stored.id,
        time=_.duration(deadline - table.now),
    )
    return Screen(("⏱ ", *text), ((button(_.label("Show the board"), "board", stored),),))


def result_screen(
    _: Translator, table: Table, ending: MatchEnded, entries: Mapping[PlayerId, Entry]
) -> Screen:
    stored = table.stored
    headline = (f"#{stored.id} · ", *ending_line(_, table, ending))
    winner = ending.winner or Seat.FIRST
    changes = [
        _change(table, seat, entries[stored.seated[seat]])
        for seat in (winner, winner.other)
        if entries
    ]
    row = [button(_.label("Rematch"), "rematch", stored, style=Style.PRIMARY)]
    if entries:
        variant = stored.terms.rules.variant.name
        row.append(button(_.label("Leaderboard"), "leaderboard", words=variant))
    row.append(button(_.label("Export"), "export", stored))
    return Screen(lines(headline, *changes or [_("Ratings are unchanged.")]), (tuple(row),))


def _change(table: Table, seat: Seat, entry: Entry) -> Text:
    before = entry.points_after - entry.change
    return (
        name(table.player(seat)),
        f" {before:.0f} → {entry.points_after:.0f} ({entry.change:+.1f})",
    )
