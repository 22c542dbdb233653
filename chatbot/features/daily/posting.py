"""Ending a community's day and beginning the next."""

from chatbot.features.daily import times
from chatbot.features.daily.store import answers, days, schedules
from chatbot.features.daily.store.days import Day
from chatbot.features.daily.store.schedules import Schedule
from chatbot.identity import CommunityId
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.notices import Kind
from chatbot.people.store.chats import Chat

WAKEUP = "daily"


async def do_what_is_due(change: Change, number: int) -> None:
    """Close the open puzzle if its time is up, and post the prepared one if none is open.

    It is safe to run at any time. However many days have been missed, it posts only one puzzle.
    If none is prepared, the supplier runs this again once there is one.
    """
    tx, community = change.tx, CommunityId(number)
    schedule, day = await schedules.get(tx, community), await days.current(tx, community)
    if day and day.ends_at <= change.now:
        day = await _end(change, day, schedule)
    if day is None and schedule and schedule.prepared:
        ends_at = await _next_end(change, schedule)
        day = await days.add(tx, community, schedule.prepared, change.now, ends_at)
        await schedules.save(tx, schedule._replace(prepared=None))
        await post(change, day, schedule)
    if day:
        await wakeups.schedule(tx, WAKEUP, community, day.ends_at)
    else:
        await wakeups.cancel(tx, WAKEUP, community)


async def post(change: Change, day: Day, schedule: Schedule) -> None:
    lifetime = day.ends_at - change.now
    await change.announce(Kind.DAILY_PUZZLE, None, [schedule.spot], lifetime, day.id)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await schedules.merge_chats(change.tx, kept, absorbed)
    await days.merge_chats(change.tx, kept, absorbed)
    for community in filter(None, (kept.community, absorbed.community)):
        await do_what_is_due(change, community)


async def _end(change: Change, day: Day, schedule: Schedule | None) -> Day | None:
    """Close the puzzle, post its solution and return None, unless nobody has seen the puzzle.

    In that case it is posted again, stays open for another day, and is returned. So a chat that
    cannot be written to needs no new puzzles, and nobody's streak is broken.
    """
    if schedule is None:
        await days.save(change.tx, day._replace(is_open=False))
        return None
    ends_at = await _next_end(change, schedule)
    if await _is_unseen(change, day, schedule.spot.chat):
        await days.save(change.tx, day := day._replace(posted_at=change.now, ends_at=ends_at))
        await post(change, day, schedule)
        return day
    await days.save(change.tx, day._replace(is_open=False))
    await change.announce(Kind.DAILY_SOLUTION, None, [schedule.spot], ends_at - change.now, day.id)
    return None


async def _is_unseen(change: Change, day: Day, chat: Chat) -> bool:
    if not (chat.is_refusing or await days.is_post_unsent(change.tx, day, chat)):
        return False
    return not (await answers.tally(change.tx, day)).answered


async def _next_end(change: Change, schedule: Schedule) -> float:
    zone = await times.zone_of(change.tx, schedule.spot.chat.community)
    return times.end_of_day(change.now, change.now, schedule.time_of_day, zone)
