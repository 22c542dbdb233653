"""The subcommands with which any member creates, joins and leaves an event."""

from chatbot.features.tournaments import entering
from chatbot.features.tournaments.commands.choosing import (
    choose,
    entered_by_sender,
    held_here,
    look,
)
from chatbot.features.tournaments.commands.request import Request
from chatbot.features.tournaments.commands.setup import read_setup
from chatbot.features.tournaments.commands.viewing import show
from chatbot.features.tournaments.event import OPEN, Format, Stage, Summary
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.screens.view import event_button, short_title
from chatbot.messages.buttons import is_owner, owned_by
from chatbot.messages.screen import Reply, Screen, Style, Tone
from chatbot.messages.text import Bold, Text, quoted
from chatbot.messages.zones import UTC
from chatbot.people.store import clubs
from chatbot.refusal import Refusal
from chatbot.routing.confirming import ConfirmationRefused, yes_or_cancel

_CONFIRMED = "confirmed"


async def create(request: Request) -> Reply | None:
    call = request.call
    async with call.manager.database.read() as tx:
        zone = await clubs.timezone_of(tx, await clubs.find(tx, call.origin.place))
    await entering.create(call.manager, call.origin, read_setup(request, zone or UTC))
    return None  # Its card is announced.


async def join(request: Request) -> Reply:
    call, is_check_in = request.call, request.action == "checkin"
    async with call.manager.database.read() as tx:
        seen = await look(tx, request)

    def is_wanted(event: Summary) -> bool:
        return event.is_checking_in if is_check_in else not event.has_present(seen.sender)

    own = [entered_by_sender(seen)] * is_check_in
    event = choose(seen, [[Stage.SIGNUP], OPEN], held_here(seen), is_wanted, *own)
    await entering.join(call.manager, call.origin, event.id, is_check_in=is_check_in)
    if event.format is Format.LADDER:
        return await show(request, event, None, redraws=True)
    _, title = call.translator, Bold(short_title(call.translator, event))
    name = quoted(call.origin.sender.name)
    if event.is_checking_in:
        return _answer(request, _("{name} has checked in for {event}.", name=name, event=title))
    return _answer(request, _("{name} has signed up for {event}.", name=name, event=title))


async def leave(request: Request) -> Reply:
    """Leave a sign-up at once. Leaving an event that has begun must be confirmed."""
    call, is_confirmed = request.call, request.is_press and request.words == [_CONFIRMED]
    if is_confirmed and not is_owner(call.origin.sender.account, call.decision):
        raise Refusal(ConfirmationRefused.NOT_YOURS)
    async with call.manager.database.read() as tx:
        seen = await look(tx, request, takes_words=is_confirmed)
    event = choose(seen, [OPEN], entered_by_sender(seen), held_here(seen))
    if not event.has_present(seen.sender):
        raise Refusal(EventRefused.NOT_ENTERED)
    if event.stage is Stage.RUNNING and not is_confirmed:
        return Reply(_leave_question(request, event))
    await entering.leave(call.manager, call.origin, event.id, is_confirmed=is_confirmed)
    _, name = call.translator, quoted(call.origin.sender.name)
    text = _("{name} has left {event}.", name=name, event=Bold(short_title(_, event)))
    return call.page(Screen(text)) if is_confirmed else _answer(request, text)


def _leave_question(request: Request, event: Summary) -> Screen:
    call, _ = request.call, request.call.translator
    question = _(
        "Leave {event}? You lose your place in it, and any match of it that is not finished.",
        event=Bold(short_title(_, event)),
    )
    yes = event_button(event, _.label("Yes, leave"), "leave", _CONFIRMED, style=Style.DANGER)
    [[own]] = owned_by(call.origin.sender.account, ((yes,),))
    return Screen(question, (yes_or_cancel(call, own),))


def _answer(request: Request, text: Text) -> Reply:
    """Confirm a press with a toast, since the card shows the change."""
    return Reply(Screen(text), Tone.TOAST if request.is_press else Tone.ANSWER)
