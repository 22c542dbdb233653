"""Previewing an import, and then confirming or cancelling it."""

from typing import NamedTuple

from chatbot.features.clubs.actions import moderator_request
from chatbot.features.clubs.spreadsheets.club import Club
from chatbot.features.clubs.spreadsheets.matching import Sender
from chatbot.features.clubs.spreadsheets.plan import Plan, Summary
from chatbot.features.clubs.spreadsheets.planning import plan_import
from chatbot.features.clubs.spreadsheets.refusals import ImportRefused
from chatbot.features.clubs.spreadsheets.steps import Step, steps_of
from chatbot.features.clubs.spreadsheets.store import pending, running, writing
from chatbot.features.clubs.spreadsheets.store.pending import Pending
from chatbot.features.clubs.spreadsheets.store.reading import (
    ResultRows,
    is_as_read,
    load_club,
    load_results,
)
from chatbot.features.clubs.spreadsheets.store.running import Running
from chatbot.formats.spreadsheets.reading import read_sheet
from chatbot.formats.spreadsheets.records import ClubSheet
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match.manager import Change, SessionManager
from chatbot.match.timing.chores import Chore
from chatbot.people.store import chats, players
from chatbot.ratings.store import ratings
from chatbot.refusal import Refusal
from chatbot.rules.clock import MINUTE
from chatbot.tasks import in_thread

LIFETIME = 15 * MINUTE
_ATTEMPTS = 3
_NOT_STORED = PlayerId(0)


class Preview(NamedTuple):
    summary: Summary
    number: int | None
    """The number of the waiting file, or None if it would add nothing."""


class Imported(NamedTuple):
    summary: Summary
    matches: list[MatchId]
    """The first and the last of its results. Other matches may have got numbers between them."""


class _Outdated(Exception):
    """The club changed between making a plan and taking the lock."""


async def preview(manager: SessionManager, origin: Origin, data: bytes) -> Preview:
    """Work out what the file would add, and keep it to be confirmed. Raises `Refusal`."""
    sheet = await in_thread(read_sheet, data)
    async with manager.database.read() as tx:
        player = await players.find(tx, origin.sender.account)
    sender = Sender(player or _NOT_STORED, origin.sender.name)
    _club, plan = await _plan(manager, origin, sheet, sender)
    if plan.summary.is_empty:
        return Preview(plan.summary, None)
    packed = await in_thread(pending.pack, data)
    async with moderator_request(manager, origin) as (change, actor):
        digest, expires_at = plan.summary.digest, change.now + LIFETIME
        waiting = Pending(actor.chat.shared_by, actor.player, packed, digest, expires_at)
        return Preview(plan.summary, await pending.add(change.tx, waiting))


async def confirm(manager: SessionManager, origin: Origin, number: int) -> Imported:
    """Import all of a waiting file, if it still does what its preview said. Raises `Refusal`."""
    async with manager.database.long_read() as tx:
        community = await chats.find_community(tx, origin.place)
        waiting = await pending.get(tx, number, community, manager.now())
        if waiting is None:
            raise Refusal(ImportRefused.GONE)
        people = await players.named(tx, origin.place.chat.platform, waiting.player_id)
    sender = Sender(waiting.player_id, people[waiting.player_id].name)
    sheet = await in_thread(read_sheet, await in_thread(pending.unpack, waiting.data))
    for _attempt in range(_ATTEMPTS):
        club, plan = await _plan(manager, origin, sheet, sender)
        if plan.summary.digest != waiting.digest:
            break
        try:
            return await _write(manager, origin, number, club, plan)
        except _Outdated:
            continue
    raise Refusal(ImportRefused.CHANGED)


async def cancel(manager: SessionManager, origin: Origin, number: int) -> None:
    async with moderator_request(manager, origin) as (change, actor):
        if not await pending.drop(change.tx, number, actor.chat.shared_by):
            raise Refusal(ImportRefused.GONE)


async def refuse_link_during_import(change: Change, one: PlayerId, other: PlayerId) -> bool:
    """Raise `Refusal` if an unfinished import names either of two players who are to be merged.

    Its remaining steps would add the points of both to the one rating that stays.
    """
    if await running.names_any(change.tx, one, other):
        raise Refusal(ImportRefused.UNFINISHED)
    return False


async def _plan(
    manager: SessionManager, origin: Origin, sheet: ClubSheet, sender: Sender
) -> tuple[Club, Plan]:
    """Plan the import for the club as it is, once any import that was interrupted is complete."""
    async with manager.database.read() as tx:
        interrupted = await running.in_club(tx, await chats.find_community(tx, origin.place))
    for number in interrupted:
        await IMPORTING.finish(manager, number)
    async with manager.database.long_read() as tx:
        community = await chats.find_community(tx, origin.place)
        club = await load_club(tx, manager, origin.place.chat.platform, community)
        past = await load_results(tx, community) if sheet.results else ResultRows()
    now = manager.now()
    return club, await in_thread(plan_import, sheet, club, past.decoded(), sender, now)


async def _write(
    manager: SessionManager, origin: Origin, number: int, club: Club, plan: Plan
) -> Imported:
    """Replace the waiting file with the plan's steps, and then run them.

    Once the steps are committed the import will finish, even after a crash. Raises `_Outdated` if
    the club has changed since the plan was made.
    """
    steps = await in_thread(steps_of, plan)
    async with moderator_request(manager, origin) as (change, actor):
        tx, community = change.tx, actor.chat.shared_by
        if not await pending.drop(tx, number, community):
            raise Refusal(ImportRefused.GONE)
        if not (
            await is_as_read(tx, community, club) and await writing.keep_players(tx, steps.players)
        ):
            raise _Outdated
        await ratings.begin_season(tx, *plan.season)
        pools, newest = await writing.pool_ids(tx, steps.pools), await running.newest_match(tx)
        begun = Running(community, plan.season.community, steps.players, pools, change.now)
        job = await running.add(tx, begun, steps.packed)
        await (IMPORTING.leave_to_finish if steps.packed[1:] else IMPORTING.begin)(change, job)
    await IMPORTING.finish(manager, job)
    async with manager.database.long_read() as tx:
        return Imported(plan.summary, await running.first_and_last_result(tx, begun, newest))


async def _store_step(change: Change, number: int) -> bool:
    tx = change.tx
    if (begun := await running.get(tx, number)) is None:
        return False
    data, has_more = await running.take_step(tx, number)
    step = Step.unpack(data)
    ids = await writing.write_step(tx, begun, step)
    if not has_more:
        await running.remove(tx, number)
    elif step.guests:
        await running.set_players(tx, number, ids)
    return has_more


IMPORTING = Chore("import", _store_step)
