"""Turning the daily puzzle on and off, and answering it."""

from datetime import time
from typing import NamedTuple

from chatbot.analysis.options import Choice
from chatbot.analysis.puzzles import Problem
from chatbot.db.database import Transaction
from chatbot.features.coach import fair_play
from chatbot.features.daily import posting, times
from chatbot.features.daily.store import answers, days, schedules
from chatbot.features.daily.store.schedules import Schedule
from chatbot.identity import CommunityId, Origin
from chatbot.match import admission
from chatbot.match.manager import SessionManager
from chatbot.match.offers import Spot
from chatbot.people.authority import require_moderator
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.position import Position
from chatbot.rules.variants import Variant


class AnswerRefused(Reason):
    CLOSED = N_("That puzzle is closed. /daily shows today's.")
    NO_HELP = N_("That position is a daily puzzle that is still open. Ask me when it has closed.")


class Wishes(NamedTuple):
    """What a moderator asks for. Whatever is None stays as it is."""

    language: str
    variant: Variant | None
    time_of_day: time | None


class Answer(NamedTuple):
    problem: Problem
    choice: Choice
    is_new: bool
    """False if the player had answered before. `choice` is then that answer."""


async def turn_on(
    manager: SessionManager, origin: Origin, wishes: Wishes, usual: Variant
) -> CommunityId:
    """Have the puzzle posted here. One that is open stays open, so this never adds a puzzle."""
    await require_moderator(origin)
    async with manager.request(origin) as (change, actor):
        tx, community, spot = change.tx, actor.chat.shared_by, Spot.of(actor)
        before = await schedules.get(tx, community) or Schedule(spot, "", usual, times.USUAL_TIME)
        variant = wishes.variant or before.variant
        time_of_day = wishes.time_of_day or before.time_of_day
        prepared = before.prepared if variant is before.variant else None
        schedule = Schedule(spot, wishes.language, variant, time_of_day, prepared)
        await schedules.save(tx, schedule)
        day = await days.current(tx, community)
        if day and day.ends_at > change.now:
            zone = await times.zone_of(tx, community)
            ends_at = times.end_of_day(day.posted_at, change.now, time_of_day, zone)
            await days.save(tx, day := day._replace(ends_at=ends_at))
            if not before.is_at(*spot):
                await posting.post(change, day, schedule)
        await posting.do_what_is_due(change, community)
    return community


async def turn_off(manager: SessionManager, origin: Origin) -> None:
    """Post nothing more. The scores are kept, and an open puzzle takes answers until its end."""
    await require_moderator(origin)
    async with manager.request(origin) as (change, actor):
        await schedules.remove(change.tx, actor.chat.shared_by)


async def answer(manager: SessionManager, origin: Origin, puzzle: int, place: int) -> Answer:
    """Record the sender's one answer. `place` is the choice's index in the order that is shown."""
    async with manager.database.read() as tx:
        sender = await players.find(tx, origin.sender.account)
        at_stake = await fair_play.rated_positions(tx, sender)
    async with manager.request(origin) as (change, actor):
        day = await days.current(change.tx, actor.chat.community)
        if day is None or day.id != puzzle:
            raise Refusal(AnswerRefused.CLOSED)
        if await admission.is_barred(change, actor.player, Spot.of(actor)):
            raise Refusal(admission.NotAdmitted.BARRED)
        problem = day.problem()
        choices = problem.analysis.unranked_choices
        if place >= len(choices):
            raise Refusal(AnswerRefused.CLOSED)
        fair_play.require_none_of(at_stake, problem.positions_judged())
        if (earlier := await answers.place_chosen(change.tx, day, actor.player)) is not None:
            return Answer(problem, choices[earlier], is_new=False)
        is_right = problem.is_right(choices[place])
        await answers.add(change.tx, day, actor.player, place, change.now, is_right=is_right)
    return Answer(problem, choices[place], is_new=True)


async def require_not_asked(tx: Transaction, position: Position, now: float) -> None:
    """Withhold an open puzzle from everybody, since a private chat shows no community."""
    if await days.is_being_asked(tx, position, now):
        raise Refusal(AnswerRefused.NO_HELP)
