"""Notices: whose turn it is, the warning before a timeout, a crowded chat, and the result."""

from collections.abc import Mapping

from chatbot.rules.clock import Timer
from chatbot.rules.events import MatchEnded
from chatbot.rules.seats import Seat
from chatbot.store.ratings import Entry
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Button, Screen, Style
from chatbot.ui.screens.people import name
from chatbot.ui.screens.story import ending_line
from chatbot.ui.screens.table import Table
from chatbot.ui.text import Code, Text, lines


def your_turn_screen(_: Translator, table: Table) -> Screen:
    stored = table.stored
    who = table.mention(stored.match.game.actor)
    text = _("{name}, it is your turn in match #{match}.", name=who, match=stored.id)
    return Screen(text, ((button(_.label("Show the board"), "board", stored),),))


def crowded_screen(_: Translator, table: Table, start_link: str | None) -> Screen:
    text = _(
        "This group has more live matches than Telegram lets me keep up with, so boards will be "
        "slow. Clocks wait for them. For full speed, both players can take a private board."
    )
    address = f"{start_link}board_{table.stored.id}"
    link = Button(_.label("Take a private board"), address, Style.LINK)
    return Screen((f"#{table.stored.id} · ", *text), ((link,),) if start_link else ())


def warning_screen(_: Translator, table: Table, timer: Timer) -> Screen:
    stored = table.stored
    text = _(
        "{name}, your time in match #{match} is running out: {time} left.",
        name=table.mention(stored.match.game.actor),
        match=stored.id,
        time=_.duration(timer.warning(table.now).left(table.now)),
    )
    return Screen(("⏱ ", *text), ((button(_.label("Show the board"), "board", stored),),))


def result_screen(
    _: Translator, table: Table, ending: MatchEnded, entries: Mapping[Seat, Entry]
) -> Screen:
    stored = table.stored
    headline = (f"#{stored.id} · ", *ending_line(_, table, ending))
    winner = ending.winner or Seat.FIRST
    changes = [_change(table, seat, entries[seat]) for seat in (winner, winner.other) if entries]
    row = [button(_.label("Rematch"), "rematch", stored, style=Style.PRIMARY)]
    row.append(button(_.label("Review"), "review", stored))
    if entries:
        variant = stored.terms.rules.variant.name
        row.append(button(_.label("Leaderboard"), "leaderboard", words=variant))
    records = (
        button(_.label("Replay"), "replay", stored),
        button(_.label("Export"), "export", stored),
        button(_.label("Verify dice"), "verify", stored),
    )
    text = lines(
        headline,
        *changes or [_("Ratings are unchanged.")],
        _("Dice seed: {seed}", seed=Code(stored.seed.hex())),
    )
    return Screen(text, (tuple(row), records))


def _change(table: Table, seat: Seat, entry: Entry) -> Text:
    before, after = entry.points_after - entry.change, entry.points_after
    return name(table.player(seat)), f" {before:.0f} → {after:.0f} ({entry.change:+.1f})"
