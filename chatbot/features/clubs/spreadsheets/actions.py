"""Previewing an import, and then confirming or cancelling it."""

import asyncio
from typing import NamedTuple

from chatbot.features.clubs.actions import moderator_request
from chatbot.features.clubs.spreadsheets.club import Club
from chatbot.features.clubs.spreadsheets.matching import Sender
from chatbot.features.clubs.spreadsheets.plan import Plan, Summary
from chatbot.features.clubs.spreadsheets.planning import plan_import
from chatbot.features.clubs.spreadsheets.refusals import ImportRefused
from chatbot.features.clubs.spreadsheets.store import pending
from chatbot.features.clubs.spreadsheets.store.pending import Pending
from chatbot.features.clubs.spreadsheets.store.reading import ResultRows, load_club, load_results
from chatbot.features.clubs.spreadsheets.store.writing import write_plan
from chatbot.formats.spreadsheets.reading import read_sheet
from chatbot.formats.spreadsheets.records import ClubSheet
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.people.store import chats, players
from chatbot.refusal import Refusal
from chatbot.rules.clock import MINUTE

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


class _Outdated(Exception):
    """The club changed between making a plan and taking the lock."""


async def preview(manager: SessionManager, origin: Origin, data: bytes) -> Preview:
    """Work out what the file would add, and keep it to be confirmed. Raises `Refusal`."""
    sheet = await asyncio.to_thread(read_sheet, data)
    async with manager.database.read() as tx:
        player = await players.find(tx, origin.sender.account)
    sender = Sender(player or _NOT_STORED, origin.sender.name)
    _club, plan = await _plan(manager, origin, sheet, sender)
    if plan.summary.is_empty:
        return Preview(plan.summary, None)
    async with moderator_request(manager, origin) as (change, actor):
        digest, expires_at = plan.summary.digest, change.now + LIFETIME
        waiting = Pending(actor.chat.shared_by, actor.player, data, digest, expires_at)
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
    sheet = await asyncio.to_thread(read_sheet, waiting.data)
    for _attempt in range(_ATTEMPTS):
        club, plan = await _plan(manager, origin, sheet, sender)
        if plan.summary.digest != waiting.digest:
            break
        try:
            return await _write(manager, origin, number, club, plan, sender)
        except _Outdated:
            continue
    raise Refusal(ImportRefused.CHANGED)


async def cancel(manager: SessionManager, origin: Origin, number: int) -> None:
    async with moderator_request(manager, origin) as (change, actor):
        if not await pending.drop(change.tx, number, actor.chat.shared_by):
            raise Refusal(ImportRefused.GONE)


async def _plan(
    manager: SessionManager, origin: Origin, sheet: ClubSheet, sender: Sender
) -> tuple[Club, Plan]:
    async with manager.database.long_read() as tx:
        community = await chats.find_community(tx, origin.place)
        club = await load_club(tx, manager, origin.place.chat.platform, community)
        past = await load_results(tx, community) if sheet.results else ResultRows()
    now = manager.now()
    return club, await asyncio.to_thread(plan_import, sheet, club, past.decoded(), sender, now)


async def _write(
    manager: SessionManager, origin: Origin, number: int, club: Club, plan: Plan, sender: Sender
) -> Imported:
    async with moderator_request(manager, origin) as (change, actor):
        tx, community, platform = change.tx, actor.chat.shared_by, origin.place.chat.platform
        if not await pending.drop(tx, number, community):
            raise Refusal(ImportRefused.GONE)
        if not await players.named(tx, platform, sender.player):
            raise Refusal(ImportRefused.CHANGED)
        if await load_club(tx, manager, platform, community) != club:
            raise _Outdated
        return Imported(plan.summary, await write_plan(tx, plan, community, change.now))
