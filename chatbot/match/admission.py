"""Limits on who may offer or play a match, where and how often, so that nobody floods a chat."""

from collections.abc import Collection

from chatbot.identity import Handle, Place, PlayerId
from chatbot.match.manager import Actor, Change
from chatbot.match.offers import Spot
from chatbot.match.store import match_lists
from chatbot.match.store.records import Status, StoredMatch
from chatbot.people.store import bans, chats, identities, preferences
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import MINUTE
from chatbot.rules.seats import Seat

MOST_RUNNING = 20
MOST_OPEN_OFFERS = 5
MOST_UNACCEPTED = 10
"""The limit on a player's unaccepted offers within the last `_OFFER_WINDOW` seconds."""
MOST_UNACCEPTED_PER_OPPONENT = 3
"""The same limit for offers to any one opponent."""
_OFFER_WINDOW = 10 * MINUTE


class NotAdmitted(Reason):
    BARRED = N_("A moderator has barred you from playing in this community.")
    ELSEWHERE = N_("The moderators allow matches only in other channels or topics.")
    RUNNING = N_("You have {limit} matches running, which is the most. Finish one first.")
    OPEN_OFFERS = N_("You have {limit} offers open, which is the most. /decline withdraws one.")
    UNTAKEN = N_("Too many of your last offers went unaccepted. Try again in ten minutes.")
    OPPONENT_KEPT_OUT = N_("The moderators of your opponent's chat do not allow this match.")
    OPPONENT_BUSY = N_("Your opponent has {limit} matches running, which is the most.")


OPPONENT_CANNOT_PLAY = NotAdmitted.OPPONENT_BUSY, NotAdmitted.OPPONENT_KEPT_OUT


async def require_may_play(change: Change, actor: Actor) -> None:
    """Raise `Refusal` unless the actor may start another match in the chat that they are in."""
    await require_allowed_at(change, actor.player, Spot.of(actor))
    await require_free_slot(change, actor.player)


async def require_allowed_at(change: Change, player: PlayerId, spot: Spot) -> None:
    if await is_barred(change, player, spot):
        raise Refusal(NotAdmitted.BARRED)
    if not await is_channel_allowed(change, spot):
        raise Refusal(NotAdmitted.ELSEWHERE)


async def require_free_slot(change: Change, player: PlayerId) -> None:
    if await _has_no_free_slot(change, player):
        raise Refusal(NotAdmitted.RUNNING, limit=MOST_RUNNING)


async def require_opponent_may_play(change: Change, opponent: PlayerId, spot: Spot) -> None:
    """Raise `Refusal` unless the opponent may start another match at `spot`.

    They may have been barred, or have begun other matches, since they offered or last played.
    """
    if await is_barred(change, opponent, spot) or not await is_channel_allowed(change, spot):
        raise Refusal(NotAdmitted.OPPONENT_KEPT_OUT)
    if await _has_no_free_slot(change, opponent):
        raise Refusal(NotAdmitted.OPPONENT_BUSY, limit=MOST_RUNNING)


async def require_may_offer(
    change: Change, actor: Actor, opponent: PlayerId | Handle | None = None
) -> None:
    await require_may_play(change, actor)
    since = change.now - _OFFER_WINDOW
    made = await match_lists.unaccepted_offers(change.tx, actor.player, since, change.now)
    if sum(stored.status is Status.OFFERED for stored in made) >= MOST_OPEN_OFFERS:
        raise Refusal(NotAdmitted.OPEN_OFFERS, limit=MOST_OPEN_OFFERS)
    recent = [stored for stored in made if since < stored.created_at <= change.now]
    # Closing an offer clears its @handle, so for a handle any with an empty second seat counts.
    second = None if isinstance(opponent, Handle) else opponent
    to_opponent = [stored for stored in recent if opponent and stored.players.second == second]
    if len(recent) >= MOST_UNACCEPTED or len(to_opponent) >= MOST_UNACCEPTED_PER_OPPONENT:
        raise Refusal(NotAdmitted.UNTAKEN)


async def is_barred(change: Change, player: PlayerId, spot: Spot) -> bool:
    return bool(await barred_among(change, [player], spot))


async def barred_among(change: Change, players: Collection[PlayerId], spot: Spot) -> set[PlayerId]:
    """Return those of the players whom any community of the spot's club has barred."""
    if not spot.chat.community:
        return set()
    accounts = await identities.accounts_of_each(change.tx, players)
    owners = {account: player for player, theirs in accounts.items() for account in theirs}
    return {
        owners[each] for each in await bans.barred_among(change.tx, spot.chat.community, owners)
    }


async def is_channel_allowed(change: Change, spot: Spot) -> bool:
    chat = spot.chat
    allowed = (await preferences.house_rules(change.tx, chat.community)).channels
    if not allowed:
        return True
    server = await chats.server_of(change.tx, chat.address)
    return Place(chat.address, server, spot.topic, chat.parent).channel in allowed


async def _has_no_free_slot(change: Change, player: PlayerId) -> bool:
    """Return whether the player has reached the limit of running matches.

    A ready check counts once they have pressed Ready, because it can then start without them.
    """

    def counts(stored: StoredMatch) -> bool:
        is_ready = stored.ready[stored.seat_of(player) or Seat.FIRST]
        return stored.status is Status.RUNNING or is_ready

    theirs = await match_lists.of_player(change.tx, player, [Status.RUNNING, Status.OFFERED])
    return sum(map(counts, theirs)) >= MOST_RUNNING
