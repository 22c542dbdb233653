"""`/find`: one queue for every platform. A queue entry waits for another with the same terms."""

from dataclasses import replace

from chatbot.identity import Origin, PlayerId
from chatbot.match import admission, offers
from chatbot.match.manager import Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import matches
from chatbot.match.store.boards import Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.ranking.fibs import START
from chatbot.ratings.store import standings
from chatbot.ratings.store.standings import Pool
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import MINUTE
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms

_GAPS = {0: 150.0, 15: 300.0, 30: float("inf")}
"""The widest rating gap that is accepted, by the seconds that a queue entry has waited."""
_LONELY = MINUTE


class QueueRefused(Reason):
    ALREADY = N_("You are already looking for such a match.")


async def find(manager: SessionManager, origin: Origin, terms: Terms) -> None:
    async with manager.request(origin) as (change, actor):
        if await is_waiting(change, actor.player, terms):
            raise Refusal(QueueRefused.ALREADY)
        await admission.require_may_offer(change, actor)
        await enter(change, actor.player, terms, Spot.of(actor))


async def is_waiting(change: Change, player: PlayerId, terms: Terms) -> bool:
    offered = await matches.of_player(change.tx, player, [Status.OFFERED])
    return any(stored.offer is Offer.SEEK and stored.terms == terms for stored in offered)


async def enter(change: Change, player: PlayerId, terms: Terms, spot: Spot) -> None:
    """Pair the player with a waiting opponent, or else add them to the queue."""
    if partner := await _closest(change, player, terms, since=change.now):
        await _pair(change, partner, player, spot)
    else:
        players, wake_at = Pair[PlayerId | None](player, None), change.now + _next_look(0)
        await offers.post(change, Offer.SEEK, terms, players, Pair(spot, spot), wake_at=wake_at)


async def retry_pairing(change: Change, seek: StoredMatch) -> None:
    """Look for an opponent again, with a wider rating gap.

    After a minute the player is told that nobody has come. At the end of its lifetime the entry
    expires.
    """
    waited, lifetime = change.now - seek.created_at, offers.lifetime(Offer.SEEK, seek.terms)
    if waited >= lifetime:
        await offers.close(change, seek, Status.EXPIRED)
    elif partner := await _closest(change, seek.maker, seek.terms, since=seek.created_at):
        await offers.close(change, seek, Status.PAIRED)
        await _pair(change, partner, seek.maker, (await offers.spots_of(change, seek)).first)
    else:
        wake_at = seek.created_at + (_next_look(waited) if waited < _LONELY else lifetime)
        await matches.save_clock(change.tx, replace(seek, wake_at=wake_at))
        if waited >= _LONELY:
            shown = await change.boards(seek, Purpose.OFFER)
            await change.notify(seek, Kind.LONELY, shown, lifetime)


async def requeue(change: Change, check: StoredMatch, willing: Seat | None) -> None:
    """Put the player who was ready back into the queue, after their opponent was not."""
    if willing is not None and not await is_waiting(change, check.seated[willing], check.terms):
        spot = (await offers.spots_of(change, check))[willing]
        await enter(change, check.seated[willing], check.terms, spot)


def _next_look(waited: float) -> int:
    return min(moment for moment in (*_GAPS, _LONELY) if moment > waited)


async def _closest(
    change: Change, player: PlayerId, terms: Terms, since: float
) -> StoredMatch | None:
    """Return the entry with these terms that is nearest in rating, if any is near enough."""
    others = [
        s for s in await matches.queue_entries(change.tx) if s.terms == terms and s.maker != player
    ]
    pool = Pool(None, terms.rules.variant.name)
    rated = await standings.standings(change.tx, pool, player, *(seek.maker for seek in others))

    def points(who: PlayerId) -> float:
        return rated[who].rating.points if who in rated else START

    def gap(seek: StoredMatch) -> float:
        return abs(points(player) - points(seek.maker))

    def is_close_enough(seek: StoredMatch) -> bool:
        waited = change.now - min(since, seek.created_at)
        return any(gap(seek) <= widest for after, widest in _GAPS.items() if waited >= after)

    return min(filter(is_close_enough, others), key=gap, default=None)


async def _pair(change: Change, seek: StoredMatch, player: PlayerId, spot: Spot) -> None:
    """Replace a queue entry with a ready check for its player and `player`.

    The check is a new offer, so that both see the seed's hash before either presses Ready.
    """
    seek = await change.lock(seek.id)
    spots = Pair((await offers.spots_of(change, seek)).first, spot)
    await offers.close(change, seek, Status.PAIRED)
    await offers.post(change, Offer.PAIRING, seek.terms, Pair(seek.maker, player), spots)
