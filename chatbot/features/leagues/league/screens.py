"""A league's tables, one division to a page, and the reminder of open fixtures."""

from collections import Counter
from itertools import chain

from chatbot.db.database import Transaction
from chatbot.features.leagues.league.standings import champion_of, divisions_of, tables_of
from chatbot.features.tournaments.event import Stage
from chatbot.features.tournaments.screens.standings import champion_line, usual_buttons
from chatbot.features.tournaments.screens.table import row_of, table_screen
from chatbot.features.tournaments.screens.view import EventView, load_notice_view, short_title
from chatbot.match.store.notices import Notice
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.ranking import divisions
from chatbot.render.sheets import Standings


def introduction(_: Translator) -> Screen:
    text = _(
        "In a league, everybody plays the others of their division once, whenever they like "
        "before a deadline. Create one below, or give it terms, as in {example}.",
        example=Code("/league create 5 tavla divisions 2 deadline 4 weeks"),
    )
    return Screen(text, ((button(_.label("Create a league"), "league", words="create"),),))


async def table_page(_tx: Transaction, view: EventView, page: int | None) -> Screen:
    """Draw that division, or else the viewer's, with the places that go up or down marked."""
    _, event, tables = view.translator, view.event, tables_of(view.event)
    ranked = [[place.entrant for place in table] for table in tables]
    own = next((at for at, members in enumerate(ranked) if view.own in members), 0)
    at = min(page - 1 if page else own, len(tables) - 1)
    after = divisions.next_season(ranked, event.plan.promoted)
    goes_to = {each: number for number, members in enumerate(after) for each in members}
    has_results = any(each.is_decided for each in divisions_of(event)[at].pairings)
    rows = tuple(
        row_of(view, rank, place, (at - goes_to[place.entrant]) * has_results)
        for rank, place in enumerate(tables[at], start=1)
    )
    division = _.label("Division {n}", n=at + 1) if len(tables) > 1 else ""
    sheet = Standings(division or view.title, rows, (_.label("Won–lost"),))
    is_over = event.stage is Stage.FINISHED
    main = view.button(_.label("Next season"), "next") if is_over else _play_button(view)
    keyboard = ((main,), *usual_buttons(view, at + 1, len(tables)))
    return table_screen(
        view, lines(division and Bold(division), _status(view, at)), sheet, keyboard
    )


async def show_division(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    view = await load_notice_view(tx, notice)
    if view.event.stage is Stage.CANCELLED:
        return None
    return view.translator, await table_page(tx, view, notice.decision)


async def show_reminder(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    """Remind one page of the players on this chat's platform who have fixtures to play."""
    view = await load_notice_view(tx, notice)
    _, event = view.translator, view.event
    waiting = (each.entrants for each in event.undecided if each.match not in event.playing)
    due = Counter(chain.from_iterable(waiting))
    page = [each for each in view.on_page(notice.decision) if due[each.id]]
    if not page or event.stage is not Stage.RUNNING:
        return None
    text = _(
        "{event}: play your fixtures before {time}. Each has this many left:",
        event=Bold(short_title(_, event)),
        time=view.moment(event.plan.deadline or 0),
    )
    listed = join(((view.mention(each.id), f" {due[each.id]}") for each in page), ", ")
    return _, Screen(lines(text, listed), ((_play_button(view),),))


def _play_button(view: EventView) -> Button:
    _ = view.translator
    return view.button(_.label("Play a fixture"), "play", style=Style.PRIMARY)


def _status(view: EventView, at: int) -> Text:
    _, event = view.translator, view.event
    if event.stage is Stage.FINISHED:
        champion = champion_of(divisions_of(event)[at])
        if at == 0:
            return champion_line(view, champion)
        return _("{name} wins the division.", name=Bold(view.name(champion))) if champion else ()
    fixtures = divisions_of(event)[at].pairings
    decided = _(
        "Fixtures decided: {n} of {total}.",
        n=sum(each.is_decided for each in fixtures),
        total=len(fixtures),
    )
    deadline = _("Deadline: {time}", time=view.moment(event.plan.deadline or 0))
    return lines(decided, _("The event is paused.") if event.is_paused else deadline)
