"""How a tournament stands: its table or its bracket, a page at a time."""

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import SYSTEMS, Format, Stage
from chatbot.features.tournaments.screens import bracket
from chatbot.features.tournaments.screens.pairings import pairing_line
from chatbot.features.tournaments.screens.table import page_of, table_screen
from chatbot.features.tournaments.screens.view import (
    FORMAT_NAMES,
    EventView,
    fitted,
    load_notice_view,
)
from chatbot.match.store.notices import Notice
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Keyboard, Screen, in_rows
from chatbot.messages.text import Bold, Code, Text, lines, plain
from chatbot.ranking.systems.brackets import BracketSystem, Consolation
from chatbot.ranking.systems.field import TableSystem
from chatbot.render.sheets import Standings


def introduction(_: Translator) -> Screen:
    text = _(
        "There has been no tournament here. Create one below, or give it terms, as in {example}.",
        example=Code("/tournament create swiss 3 tavla start friday 19:00"),
    )
    formats = [
        button(_.label(FORMAT_NAMES[each]), "tournament", words=f"create {each}")
        for each in SYSTEMS
    ]
    return Screen(text, in_rows(formats, 2))


async def standings_screen(_tx: Transaction, view: EventView, page: int | None) -> Screen:
    """Draw that page, or else the one that matters most to the viewer."""
    system = view.event.system
    if isinstance(system, TableSystem):
        return _table(view, system, page)
    if isinstance(system, BracketSystem) and view.event.pairings:
        return _bracket(view, system, page)
    return Screen(lines(view.heading, _status(view)))


async def show_round(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    """Draw the announcement of a new round, or of the end."""
    view = await load_notice_view(tx, notice)
    if view.event.stage is Stage.CANCELLED:
        return None
    return view.translator, await standings_screen(tx, view, None)


def usual_buttons(view: EventView, page: int, count: int) -> Keyboard:
    _ = view.translator
    more = view.button(_.label("Pairings"), "pairings"), view.button(_.label("Log"), "log")
    return (*view.pager("standings", page, count), more)


def champion_line(view: EventView, champion: int | None) -> Text:
    _ = view.translator
    if champion is None:
        return _("The event is over, and nobody won it.")
    name = Bold(view.name(champion))
    if view.event.format is Format.LEAGUE:
        return ("🏆 ", *_("{name} wins the league.", name=name))
    if view.event.format is Format.LADDER:
        return ("🏆 ", *_("{name} wins the ladder.", name=name))
    return ("🏆 ", *_("{name} wins the tournament.", name=name))


def _table(view: EventView, system: TableSystem, page: int | None) -> Screen:
    _ = view.translator
    rows, page, count = page_of(view, system.table(view.event.field), page)
    headings = [_.label("Won–lost"), *[_.label("Buchholz")] * (view.event.format is Format.SWISS)]
    sheet = Standings(view.title, rows, tuple(headings))
    return table_screen(view, _status(view), sheet, usual_buttons(view, page, count))


def _bracket(view: EventView, system: BracketSystem, page: int | None) -> Screen:
    _, parts = view.translator, bracket.parts_of(view, system)
    page = min(page or bracket.most_relevant(view, parts) + 1, len(parts))
    picture, status = bracket.picture_of(view, system, parts[page - 1]), _status(view)
    shown = (each for each in reversed(bracket.pairings_in(view, parts[page - 1])))
    described = fitted(
        _, [pairing_line(view, each) for each in shown if not each.is_bye], "\n", 700
    )
    alt_text = plain(lines(picture.title, status, described))
    keyboard = usual_buttons(view, page, len(parts))
    return Screen(lines(view.heading, status), keyboard, picture, alt_text)


def _status(view: EventView) -> Text:
    _, event = view.translator, view.event
    field, system = event.field, event.system
    if event.stage is Stage.RUNNING:
        current = min((each.round for each in event.undecided), default=max(field.round, 1))
        running = _("Round {n} of {rounds}.", n=current, rounds=system.round_count(field))
        return lines(running, _("The event is paused.") if event.is_paused else ())
    second = system.second_winner(field) if isinstance(system, Consolation) else None
    consoled = _("{name} wins the consolation.", name=Bold(view.name(second))) if second else ()
    return lines(champion_line(view, system.champion(field)), consoled)
