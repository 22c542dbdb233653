"""`/find`: one queue for every platform. A queue entry waits for another with the same terms."""

from dataclasses import replace

from chatbot.identity import Origin, PlayerId
from chatbot.match import admission, offers
from chatbot.match.manager import Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import match_lists, matches
from chatbot.match.store.boards import Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store import standings
from chatbot.ratings.store.standings import Pool
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import MINUTE
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms

_RATING_GAPS = {0: 150.0, 15: 300.0, 30: float("inf")}
"""The widest rating gap that is accepted, by the seconds that a queue entry has waited."""
_NOTIFY_AFTER = MINUTE


class QueueRefused(Reason):
    ALREADY = N_("You are already looking for such a match.")


async def find(manager: SessionManager, origin: Origin, terms: Terms) -> None:
    async with manager.request(origin) as (change, actor):
        if await is_waiting(change, actor.player, terms):
            raise Refusal(QueueRefused.ALREADY)
        await admission.require_may_offer(change, actor)
        await enter(change, actor.player, terms, Spot.of(actor))


async def is_waiting(change: Change, player: PlayerId, terms: Terms) -> bool:
    """Whether the player is in the queue for these terms, or has just been paired from it."""
    offered = await match_lists.of_player(change.tx, player, [Status.OFFERED])
    return any(
        stored.offer in (Offer.SEEK, Offer.PAIRING) and stored.terms == terms for stored in offered
    )


async def enter(change: Change, player: PlayerId, terms: Terms, spot: Spot) -> None:
    """Pair the player with a waiting opponent, or else add them to the queue."""
    if partner := await _closest_entry(change, player, terms, since=change.now):
        await _pair(change, partner, player, spot)
    else:
        players, wake_at = Pair[PlayerId | None](player, None), change.now + _next_retry(0)
        await offers.post(change, Offer.SEEK, terms, players, Pair(spot, spot), wake_at=wake_at)


async def retry_pairing(change: Change, entry: StoredMatch) -> None:
    """Look for an opponent again, with a wider rating gap.

    After a minute the player is told that nobody has come. At the end of its lifetime the entry
    expires.
    """
    waited, lifetime = change.now - entry.created_at, offers.lifetime(Offer.SEEK, entry.terms)
    if waited >= lifetime:
        await offers.close(change, entry, Status.EXPIRED)
    elif partner := await _closest_entry(change, entry.maker, entry.terms, since=entry.created_at):
        await offers.close(change, entry, Status.PAIRED)
        await _pair(change, partner, entry.maker, (await offers.spots_of(change, entry)).first)
    else:
        wake_at = entry.created_at + (_next_retry(waited) if waited < _NOTIFY_AFTER else lifetime)
        await matches.save_clock(change.tx, replace(entry, wake_at=wake_at))
        if waited >= _NOTIFY_AFTER:
            shown = await change.boards(entry, Purpose.OFFER)
            await change.notify(entry, Kind.LONELY, shown, lifetime)


async def requeue(change: Change, check: StoredMatch, willing: Seat | None) -> None:
    """Put the player who was ready back into the queue, after their opponent was not."""
    if willing is not None and not await is_waiting(change, check.seated[willing], check.terms):
        spot = (await offers.spots_of(change, check))[willing]
        await enter(change, check.seated[willing], check.terms, spot)


def _next_retry(waited: float) -> int:
    return min(moment for moment in (*_RATING_GAPS, _NOTIFY_AFTER) if moment > waited)


async def _closest_entry(
    change: Change, player: PlayerId, terms: Terms, since: float
) -> StoredMatch | None:
    """Return the entry with these terms that is nearest in rating, if any is near enough."""
    others = [
        s
        for s in await match_lists.queue_entries(change.tx)
        if s.terms == terms and s.maker != player
    ]
    pool = Pool(None, terms.rules.variant.name)
    rated = await standings.standings(change.tx, pool, player, *(entry.maker for entry in others))

    def points(who: PlayerId) -> float:
        return rated[who].rating.points if who in rated else INITIAL_RATING

    def gap(entry: StoredMatch) -> float:
        return abs(points(player) - points(entry.maker))

    def is_close_enough(entry: StoredMatch) -> bool:
        waited = change.now - min(since, entry.created_at)
        return any(
            gap(entry) <= widest for after, widest in _RATING_GAPS.items() if waited >= after
        )

    return min(filter(is_close_enough, others), key=gap, default=None)


async def _pair(change: Change, entry: StoredMatch, player: PlayerId, spot: Spot) -> None:
    """Replace a queue entry with a ready check for its player and `player`.

    The check is a new offer, so that both see the seed's hash before either presses Ready.
    """
    entry = await change.lock(entry.id)
    spots = Pair((await offers.spots_of(change, entry)).first, spot)
    await offers.close(change, entry, Status.PAIRED)
    await offers.post(change, Offer.PAIRING, entry.terms, Pair(entry.maker, player), spots)
