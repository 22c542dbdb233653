"""The subcommands that only `/league` and `/ladder` have."""

from collections.abc import Sequence

from chatbot.features.leagues import playing
from chatbot.features.leagues.ladder import challenging, rungs
from chatbot.features.leagues.league import seasons
from chatbot.features.leagues.playing import FixtureRefused
from chatbot.features.tournaments.commands.choosing import (
    choose,
    entered_by_sender,
    held_here,
    look,
    read_players,
    require_no_words,
)
from chatbot.features.tournaments.commands.director import acting
from chatbot.features.tournaments.commands.request import Request
from chatbot.features.tournaments.commands.setup import read_changes
from chatbot.features.tournaments.commands.viewing import view_of
from chatbot.features.tournaments.event import OPEN, Format, Stage
from chatbot.features.tournaments.screens.view import EventView, short_title
from chatbot.identity import PlayerId
from chatbot.messages.screen import Reply, Screen, in_rows
from chatbot.messages.text import Bold, Text
from chatbot.messages.zones import UTC
from chatbot.people.store import clubs
from chatbot.refusal import Refusal

_MOST_BUTTONS = 20


async def play(request: Request) -> Reply | None:
    """Ask an opponent to play now. If the sender has several and names none, ask which."""
    view, named = await _read_opponent(request)
    _, event, own = view.translator, view.event, view.own or 0
    due = [each.opponent_of(own) for each in event.undecided if own in each.entrants]
    if not (named or due):
        raise Refusal(FixtureRefused.NONE_LEFT)
    if not named and len(due) > 1:
        return _ask_whom(view, _("Whom do you want to play now?"), "play", due)
    opponent = named[0] if named else event.by_id[due[0]].player
    await playing.ask_to_play(request.call.manager, request.call.origin, event.id, opponent)
    return _answer_in_private(request, view)


async def challenge(request: Request) -> Reply | None:
    view, named = await _read_opponent(request)
    _, event = view.translator, view.event
    if not named:
        within_reach = challenging.possible_opponents(event, view.own or 0)
        return _ask_whom(view, _("Whom do you want to challenge?"), "challenge", within_reach)
    await challenging.challenge(request.call.manager, request.call.origin, event.id, named[0])
    return _answer_in_private(request, view)


async def next_season(request: Request) -> Reply | None:
    """Open the next season's sign-up. Words such as `deadline 6 weeks` change its plan."""
    async with acting(request, [[Stage.FINISHED, Stage.RUNNING]], takes_words=True) as act:
        event = act.director.event
        zone = await clubs.timezone_of(act.director.change.tx, event.spot.chat.community)
        setup = read_changes(act.request, zone or UTC, seasons.setup_after(event))
        await seasons.open_next(act.director, setup)
    return act.reply


async def end(request: Request) -> Reply | None:
    async with acting(request, [[Stage.RUNNING]]) as act:
        is_ladder = act.director.event.format is Format.LADDER
        await (rungs.end if is_ladder else seasons.end_early)(act.director)
    return act.reply


async def _read_opponent(request: Request) -> tuple[EventView, list[PlayerId | None]]:
    """Return the sender's event, and whom they name. None stands for somebody who is not in it."""
    async with request.call.manager.database.long_read() as tx:
        seen = await look(tx, request, takes_words=True)
        event = choose(seen, [[Stage.RUNNING], OPEN], entered_by_sender(seen), held_here(seen))
        view = await view_of(tx, request, event)
        playing.require_may_begin(view.event, seen.sender)
        if request.is_press:
            players = {str(each.id): each.player for each in event.entrants}
            return view, [players.get(word) for word in request.words]
        named, others = await read_players(tx, seen, 2)
    require_no_words(others)
    entered: dict[object, PlayerId] = {each.player: each.player for each in event.entrants}
    return view, [entered.get(each) for each in named if each != seen.sender]


def _ask_whom(
    view: EventView, question: Text, action: str, entrants: Sequence[int | None]
) -> Reply:
    buttons = [view.button(view.name(each), action, each) for each in entrants[:_MOST_BUTTONS]]
    return Reply(Screen(question, in_rows(buttons, 2 if len(buttons) <= 10 else 4)))


def _answer_in_private(request: Request, view: EventView) -> Reply | None:
    if not request.call.origin.place.is_private:
        return None  # The offer is posted here.
    _, title = view.translator, Bold(short_title(view.translator, view.event))
    return Reply(Screen(_("Done, and announced where {event} is held.", event=title)))
