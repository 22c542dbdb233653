"""The subcommands that show an event, and change nothing."""

from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.features.tournaments import announcing
from chatbot.features.tournaments.commands.choosing import (
    Preference,
    Seen,
    WhichEvent,
    choose,
    entered_by_sender,
    held_here,
    look,
    read_players,
    require_no_words,
)
from chatbot.features.tournaments.commands.request import Request
from chatbot.features.tournaments.event import OPEN, Format, Stage, Summary
from chatbot.features.tournaments.export import pairings_file
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.screens.card import card_screen
from chatbot.features.tournaments.screens.listing import list_screen
from chatbot.features.tournaments.screens.log import log_screen
from chatbot.features.tournaments.screens.pairings import pairings_screen
from chatbot.features.tournaments.screens.view import EventView, load_view, short_title
from chatbot.features.tournaments.store import events
from chatbot.match.offers import Spot
from chatbot.messages.screen import Reply, Screen
from chatbot.messages.text import Bold
from chatbot.people.store import players
from chatbot.refusal import Refusal
from chatbot.routing.naming import Named
from chatbot.tasks import in_thread

_BEGUN = [[Stage.RUNNING], [Stage.FINISHED], [Stage.SIGNUP], [Stage.CANCELLED]]


async def standings(request: Request) -> Reply | None:
    """Show the event, or list the events if several are open."""
    call, (request, page) = request.call, _take_page(request)
    async with call.manager.database.read() as tx:
        seen = await look(tx, request)
    if not seen.events:
        return call.page(request.family.introduction(call.translator))
    try:
        stages = [OPEN, [Stage.FINISHED, Stage.CANCELLED]]
        event = choose(seen, stages, held_here(seen), _is_not_next_week(seen))
    except WhichEvent:
        return Reply(list_screen(call.translator, seen.events))
    if event.stage is Stage.SIGNUP and not call.origin.place.is_private:
        async with call.manager.request(call.origin) as (change, actor):
            await announcing.repost_card(change, event, Spot.of(actor))
        return None
    return await show(request, event, page, redraws=page is not None)


async def show(request: Request, event: Summary, page: int | None, *, redraws: bool) -> Reply:
    """Draw the event as it is now. If it `redraws`, a press replaces the button's own message."""
    async with request.call.manager.database.long_read() as tx:
        view = await view_of(tx, request, event)
        if view.event.stage in (Stage.SIGNUP, Stage.CANCELLED):
            return Reply(replace(card_screen(view), keyboard=()))
        screen = await request.family.standings(tx, view, page)
    return request.call.page(screen) if redraws else Reply(screen)


async def list_events(request: Request) -> Reply:
    """List the club's events of every kind."""
    _ = request.call.translator
    async with request.call.manager.database.read() as tx:
        seen = await look(tx, request, list(Format))
    return Reply(list_screen(_, seen.events) if seen.events else request.family.introduction(_))


async def pairings(request: Request) -> Reply:
    """List the pairings of the player who is named, or else everybody's."""
    call, (request, page) = request.call, _take_page(request)
    async with call.manager.database.long_read() as tx:
        seen = await look(tx, request, takes_words=bool(request.words) and not _is_bare(request))
        entrant: int | None = None
        named: list[Named] = []
        if request.is_press:
            entrant = next((int(word) for word in seen.request.words if word.isdecimal()), None)
        else:
            named, others = await read_players(tx, seen, 1)
            require_no_words(others)
        view = await view_of(tx, request, _being_played(seen))
    if named:
        entrant = next((each.id for each in view.event.entrants if each.player in named), -1)
    screen = pairings_screen(view, page or 1, entrant or None)
    return call.page(screen) if page else Reply(screen)


async def log(request: Request) -> Reply:
    call, (request, page) = request.call, _take_page(request)
    async with call.manager.database.long_read() as tx:
        seen = await look(tx, request)
        stages = [[Stage.RUNNING], [Stage.SIGNUP], [Stage.FINISHED, Stage.CANCELLED]]
        event = choose(seen, stages, held_here(seen), entered_by_sender(seen))
        screen = await log_screen(tx, await view_of(tx, request, event), page or 1)
    return call.page(screen) if page else Reply(screen)


async def export(request: Request) -> Reply:
    """Send the pairings of the running or the last event: of this command's, if it has one."""
    async with request.call.manager.database.long_read() as tx:
        seen = await look(tx, request, list(Format))
        own = [each for each in seen.events if each.format in request.family.formats]
        has_begun = any(each.stage in (Stage.RUNNING, Stage.FINISHED) for each in own)
        event = _being_played(seen._replace(events=own) if has_begun else seen)
        view = await view_of(tx, request, event)
    if not view.event.pairings:
        raise Refusal(EventRefused.NOT_BEGUN)
    title = Bold(short_title(view.translator, event))
    return Reply(Screen((title,), file=await in_thread(pairings_file, view.event, view.people)))


async def view_of(tx: Transaction, request: Request, event: Summary) -> EventView:
    call = request.call
    viewer = await players.find(tx, call.origin.sender.account)
    return await load_view(
        tx, call.translator, call.platform, await events.get(tx, event.id), viewer
    )


def _being_played(seen: Seen) -> Summary:
    return choose(seen, _BEGUN, held_here(seen), entered_by_sender(seen))


def _is_not_next_week(seen: Seen) -> Preference:
    """Prefer a weekly event that is running to the sign-up that it has opened."""
    weekly = {each.name for each in seen.events if each.stage is Stage.RUNNING and _is_weekly(each)}
    return lambda e: not (e.stage is Stage.SIGNUP and _is_weekly(e) and e.name in weekly)


def _is_weekly(event: Summary) -> bool:
    return event.schedule is not None and event.schedule.is_weekly


def _is_bare(request: Request) -> bool:
    return not request.is_press and all(word.isdecimal() for word in request.words)


def _take_page(request: Request) -> tuple[Request, int | None]:
    """Return the request without the page that its button turns to, and that page."""
    first = request.words[0] if request.is_press and request.words else ""
    if not (first.isdecimal() and len(first) < 7):
        return request, None
    return replace(request, words=request.words[1:]), max(int(first), 1)
