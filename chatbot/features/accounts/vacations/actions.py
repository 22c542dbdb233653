"""Starting and ending a vacation, and keeping a player's matches in step with it."""

from chatbot.features.accounts.vacations import notices, store
from chatbot.features.accounts.vacations.allowance import (
    MOST_DAYS,
    Allowance,
    Vacation,
    allowance_of,
)
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import match_lists, wakeups
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.timing import holding
from chatbot.people.store import players
from chatbot.people.store.chats import Chat
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.seats import Seat

WAKEUP = "vacation"


class VacationRefused(Reason):
    LENGTH = N_("Give whole days, as in {example}, or {off} to come back. I cannot read {word}.")
    TOO_LONG = N_("That is too long. Vacation days left: {left} of {most}.")
    ALREADY_AWAY = N_("You are already on vacation. To change its length, first send /vacation off")
    NOT_AWAY = N_("You are not on vacation.")


async def load_allowance(manager: SessionManager, origin: Origin) -> Allowance:
    async with manager.database.read() as tx:
        player = await players.find(tx, origin.sender.account)
        return allowance_of(await store.of_player(tx, player) if player else [], manager.now())


async def start(manager: SessionManager, origin: Origin, days: int) -> None:
    """Start the sender's vacation and tell their opponents, or raise `Refusal`."""
    async with manager.request(origin) as (change, actor):
        tx, player = change.tx, actor.player
        allowance = allowance_of(await store.of_player(tx, player), change.now)
        if allowance.current:
            raise Refusal(VacationRefused.ALREADY_AWAY)
        if days > allowance.days_left:
            raise Refusal(VacationRefused.TOO_LONG, left=allowance.days_left, most=MOST_DAYS)
        vacation = Vacation(change.now, days, False, actor.chat, origin.place.topic)
        await store.add(tx, player, vacation)
        await wakeups.schedule(tx, WAKEUP, player, vacation.ends_at)
        for stored, seat in await _lock_matches(change, player):
            await holding.hold(change, stored, seat, vacation.ends_at)
        await notices.queue_start(change, player)


async def end_early(manager: SessionManager, origin: Origin) -> None:
    """End the sender's vacation and give back the days that have not begun, or raise `Refusal`."""
    async with manager.request(origin) as (change, actor):
        vacation = await store.current(change.tx, actor.player)
        if vacation is None:
            raise Refusal(VacationRefused.NOT_AWAY)
        await _end(change, actor.player, vacation)


async def end_if_due(change: Change, subject: int) -> None:
    """End the vacation of the player with this id if its time is up, and ping them."""
    player = PlayerId(subject)
    vacation = await store.current(change.tx, player)
    if vacation and vacation.ends_at <= change.now:
        await _end(change, player, vacation)
        await notices.queue_end(change, player, vacation)


async def _end(change: Change, player: PlayerId, vacation: Vacation) -> None:
    await store.end_current(change.tx, player, vacation.days_begun(change.now))
    await wakeups.cancel(change.tx, WAKEUP, player)
    for stored, seat in await _lock_matches(change, player):
        await holding.release(change, stored, seat)


async def hold_new_match(change: Change, match: MatchId) -> None:
    """Mark each player of a new match who is on vacation as away, and tell their opponent."""
    stored = await change.lock(match)
    if stored.timer is None:
        return
    for seat in Seat:
        if vacation := await store.current(change.tx, stored.seated[seat]):
            await holding.hold(change, await change.lock(match), seat, vacation.ends_at)
            await notices.queue_for_new_match(change, stored, seat)


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    """Add up the days that two players have used. Neither can be on vacation while they link."""
    await store.merge_players(change.tx, kept, absorbed)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await store.merge_chats(change.tx, kept.id, absorbed.id)


async def forget(change: Change, player: PlayerId) -> None:
    await store.remove_all(change.tx, player)
    await wakeups.cancel(change.tx, WAKEUP, player)


async def _lock_matches(change: Change, player: PlayerId) -> list[tuple[StoredMatch, Seat]]:
    """Lock the player's running matches that have a clock, and return each with their seat."""
    running = await match_lists.of_player(change.tx, player, [Status.RUNNING])
    return [
        (await change.lock(stored.id), seat)
        for stored in running
        if stored.timer and (seat := stored.seat_of(player)) is not None
    ]
