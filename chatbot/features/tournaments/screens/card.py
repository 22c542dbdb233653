"""An event's sign-up card, and the reminders before its start."""

from dataclasses import replace
from itertools import groupby

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import Entrant, Format, Stage
from chatbot.features.tournaments.screens.view import (
    EventView,
    fitted,
    load_notice_view,
    short_title,
)
from chatbot.features.tournaments.timetable import has_check_in
from chatbot.match.store.notices import Notice
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.messages.zones import UTC, moment
from chatbot.people.store import clubs

_ROOM_FOR_NAMES = 1100


def card_screen(view: EventView) -> Screen:
    """Draw the card. Once the sign-up is over it has no buttons."""
    _, event = view.translator, view.event
    text = lines(view.heading, _plan_line(view))
    if event.stage is Stage.CANCELLED:
        return Screen(lines(text, _("The event was cancelled.")))
    if event.stage is not Stage.SIGNUP:
        closed = _("Sign-up is closed. {command} shows how it stands.", command=_command(view))
        return Screen(lines(text, closed))
    listed = _("Signed up ({n}): {names}", n=len(event.entrants), names=_entrants(view) or "–")
    return Screen(lines(text, _schedule_lines(view), listed), _buttons(view))


async def show_card(tx: Transaction, notice: Notice) -> tuple[Translator, Screen]:
    view = await load_notice_view(tx, notice)
    screen, club = card_screen(view), await clubs.communities_of(tx, notice.chat.community)
    is_in_club = view.event.spot.chat.community in club
    return view.translator, screen if is_in_club else replace(screen, keyboard=())


async def show_reminder(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    """Remind one page of the players who are on this chat's platform. The number is the page."""
    view = await load_notice_view(tx, notice)
    _, event = view.translator, view.event
    page = view.on_page(notice.decision)
    awaited = join((view.mention(each.id) for each in page if not each.is_checked_in), ", ")
    if not (awaited and event.schedule and event.stage is Stage.SIGNUP):
        return None
    title, starts = Bold(short_title(_, event)), view.moment(event.schedule.starts_at)
    if not event.is_checking_in:
        return _, Screen(lines(_("{event} starts {time}.", event=title, time=starts), awaited))
    text = _(
        "{event} starts {time}. Check in before then, or it starts without you.",
        event=title,
        time=starts,
    )
    return _, Screen(lines(text, awaited), ((_check_in_button(view),),))


def _command(view: EventView) -> Code:
    return Code(f"/{view.event.format.command} #{view.event.id}")


def _plan_line(view: EventView) -> Text:
    _, plan, parts = view.translator, view.event.plan, []
    if plan.rounds:
        parts.append(_.plural("Up to {n} round", "Up to {n} rounds", plan.rounds))
    if plan.final:
        parts.append(_("Final to {n}", n=plan.final))
    if plan.ready:
        parts.append(_("{time} to get ready", time=_.duration(plan.ready)))
    if plan.divisions:
        parts.append(_.plural("{n} division", "{n} divisions", plan.divisions))
    if view.event.format is Format.LEAGUE and plan.deadline:
        parts.append(_("Deadline: {time}", time=view.moment(plan.deadline)))
    elif view.event.format is Format.LEAGUE and plan.period:
        parts.append(_("Time to play: {time}", time=_.duration(plan.period)))
    if plan.is_over_the_board:
        parts.append(_("Over the board"))
    return join(parts, " · ")


def _schedule_lines(view: EventView) -> Text:
    _, event = view.translator, view.event
    if not (schedule := event.schedule):
        return ()
    starts = moment(_, schedule.starts_at, schedule.zone)
    said = [
        _("Starts {time}, and then every week.", time=starts)
        if schedule.is_weekly
        else _("Starts {time}.", time=starts)
    ]
    if event.is_checking_in:
        said.append(_("Check-in is open. Only those with a ✓ will play."))
    elif has_check_in(event):
        said.append(_("Check in during the half hour before."))
    if schedule.zone == UTC and view.zone is None:
        example = Code("/admin timezone Europe/Istanbul")
        said.append(_("I read that time as UTC. {example} sets the club's zone.", example=example))
    return lines(*said)


def _entrants(view: EventView) -> Text:
    """List the names or, for a league's next season, each division's on a line."""
    _, event = view.translator, view.event

    def name(entrant: Entrant) -> str:
        return view.name(entrant.id) + " ✓" * (entrant.is_checked_in and event.is_checking_in)

    if not any(each.division for each in event.entrants):
        return fitted(_, [name(each) for each in event.entrants], ", ", _ROOM_FOR_NAMES)
    rows = []
    for division, members in groupby(event.entrants, key=lambda each: each.division):
        label = _("Division {n}", n=division) if division else _("New")
        rows.append((*label, ": ", *fitted(_, list(map(name, members)), ", ", 500)))
    return ("\n", *fitted(_, rows, "\n", _ROOM_FOR_NAMES))


def _buttons(view: EventView) -> Keyboard:
    _ = view.translator
    usual = (
        view.button(_.label("Join"), "join", style=Style.PRIMARY),
        view.button(_.label("Leave"), "leave"),
        view.button(_.label("Start"), "start"),
    )
    return ((_check_in_button(view),), usual) if view.event.is_checking_in else (usual,)


def _check_in_button(view: EventView) -> Button:
    _ = view.translator
    return view.button(_.label("Check in"), "checkin", style=Style.SUCCESS)
