"""Posting and closing offers. Every kind of offer is stored as a match that has not begun."""

import secrets
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from chatbot.identity import CommunityId, MatchId, Platform, PlayerId
from chatbot.match.manager import Actor, Change
from chatbot.match.store import boards, closed_offers, matches
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.records import Offer, OutageWatch, Status, StoredMatch
from chatbot.people.store import clubs, identities
from chatbot.people.store.chats import Chat
from chatbot.rules.clock import DAY, HOUR, MINUTE
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms

DOUBLE_TAP = 5
"""Seconds within which a second press of a button that starts a match counts as accidental."""
_LIFETIMES = {
    Offer.CHALLENGE: 10 * MINUTE,
    Offer.INVITATION: HOUR,
    Offer.SEEK: 10 * MINUTE,
    Offer.PAIRING: 3 * MINUTE,
    Offer.ROUND: 10 * MINUTE,
    Offer.COMPUTER: 0,
    Offer.FIXTURE: 10 * MINUTE,
    Offer.REPORT: DAY,
}


class Spot(NamedTuple):
    """The chat that a player is in, and the forum topic if there is one."""

    chat: Chat
    topic: str | None

    @classmethod
    def of(cls, there: Actor | Board) -> "Spot":
        topic = there.origin.place.topic if isinstance(there, Actor) else there.topic
        return cls(there.chat, topic)


def lifetime(offer: Offer, terms: Terms) -> int:
    """Return how many seconds an offer stays open.

    On a slow clock it is a day, because the opponent need not be online when it is made.
    """
    return DAY if terms.clock.is_slow else _LIFETIMES[offer]


async def post(
    change: Change,
    offer: Offer,
    terms: Terms,
    players: Pair[PlayerId | None],
    spots: Pair[Spot],
    **details: Any,
) -> StoredMatch:
    """Store a new offer and its boards. `details` are further fields of `StoredMatch`."""
    stored = StoredMatch(
        id=MatchId(0),
        community=await club_of(change, spots),
        terms=terms,
        players=players,
        seed=secrets.token_bytes(32),
        created_at=change.now,
        offer=offer,
        wake_at=change.now + lifetime(offer, terms),
    )
    if offer is Offer.ROUND:  # A no-show is a loss, so our outages must not count towards it.
        stored = replace(stored, watch=OutageWatch(spots.first.chat.address.platform, change.now))
    stored = await matches.create(change.tx, replace(stored, **details))
    change.mark_revised(stored)
    for spot, viewpoint in board_placements(spots):
        await show_at(change, stored, spot, viewpoint)
    return stored


async def show_at(change: Change, stored: StoredMatch, spot: Spot, viewpoint: Seat | None) -> None:
    chat, topic = spot
    await boards.create(change.tx, stored, chat.id, topic, Purpose.OFFER, change.now, viewpoint)
    change.touched.add(chat.address)


async def renew(change: Change, stored: StoredMatch, platform: Platform) -> None:
    """Restart the time limit of a tournament's ready check from now, but never shorten it.

    A start in the future is kept, so that the next heartbeat moves it back with the host's clock.
    """
    extended_to = stored.wake_at if stored.watch and stored.wake_at else 0
    wake_at = max(change.now + lifetime(stored.offer, stored.terms), extended_to)
    since = max(change.now, stored.watch.since if stored.watch else 0)
    renewed = replace(stored, wake_at=wake_at, watch=OutageWatch(platform, since))
    await matches.save_clock(change.tx, renewed)


async def close(change: Change, stored: StoredMatch, status: Status) -> None:
    closed = replace(
        stored, status=status, invited=None, watch=None, wake_at=None, ended_at=change.now
    )
    await change.save_and_show(closed, Purpose.OFFER)


async def withdraw_all(change: Change, ids: Collection[MatchId]) -> None:
    """Withdraw those of these offers that are open, as `close` would, in a few statements."""
    if ids:
        change.touched |= await closed_offers.withdraw(change.tx, ids, change.now)
        change.revised.update(ids)


async def spots_of(change: Change, stored: StoredMatch) -> Pair[Spot]:
    """Return the chat and topic that each player was in when the match was offered."""
    shown = await change.boards(stored, Purpose.OFFER)
    return Pair(*(Spot.of(next(b for b in shown if b.viewpoint in (None, seat))) for seat in Seat))


def board_placements(spots: Pair[Spot]) -> Iterator[tuple[Spot, Seat | None]]:
    """Yield the place and viewpoint of each board that the players need.

    Players in one chat share a board, with no viewpoint. Otherwise each has their own.
    """
    if spots.first.chat.id == spots.second.chat.id:
        yield spots.first, None
    else:
        yield from zip(spots, Seat, strict=True)


async def club_of(change: Change, spots: Pair[Spot]) -> CommunityId | None:
    """Return the club that both players are in, or None if they share none."""
    first, second = [await clubs.club_of(change.tx, spot.chat.community) for spot in spots]
    return first if first == second else None


async def spot_for(change: Change, player: PlayerId, usual: Spot) -> Spot:
    """Return where a player is to play: at `usual`, if they have an account on its platform.

    Otherwise it is a chat of the same club on a platform where they have one, if there is any.
    """
    return (await spots_for(change, [player], usual))[player]


async def spots_for(
    change: Change, players: Collection[PlayerId], usual: Spot
) -> dict[PlayerId, Spot]:
    """Return what `spot_for` would for each of the players."""
    accounts, spots = await identities.accounts_of_each(change.tx, players), [usual]
    platforms = {player: {each.platform for each in accounts[player]} for player in players}
    if any(theirs and usual.chat.address.platform not in theirs for theirs in platforms.values()):
        homes = await clubs.homes(change.tx, usual.chat.community)
        spots += (Spot(home.chat, home.topic) for home in homes)
    return {
        player: next((spot for spot in spots if spot.chat.address.platform in theirs), usual)
        for player, theirs in platforms.items()
    }


async def spots_in_club(change: Change, own: Spot) -> list[Spot]:
    """Return `own`, and then the home of each other community of its club."""
    homes = await clubs.homes(change.tx, own.chat.community)
    return [own, *(Spot(h.chat, h.topic) for h in homes if h.community != own.chat.community)]
