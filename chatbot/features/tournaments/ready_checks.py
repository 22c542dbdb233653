"""A tournament's ready checks: posting them, giving them more time, and letting them expire."""

from dataclasses import replace

from chatbot.features.tournaments import announcing, deciding, starting
from chatbot.features.tournaments.event import Event, Summary
from chatbot.features.tournaments.store import events, pairings
from chatbot.identity import PlayerId
from chatbot.match import challenges, offers
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import Offer, OutageWatch, Status, StoredMatch
from chatbot.ranking.systems.field import Pairing
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Pair

_LONGEST_UNSEEN = 7 * DAY
POSTED_AT_ONCE = 16


async def post_missing(change: Change, event: Event) -> None:
    """Post the ready checks that are missing. Those of a large round take several sweeps."""
    missing = [e for e in event.undecided if e.match is None and not event.is_over_the_board(e)]
    if len(missing) > POSTED_AT_ONCE:
        await deciding.move_on_later(change, event)
    some, posted = missing[:POSTED_AT_ONCE], []
    called = [event.by_id[each] for pairing in some for each in pairing.entrants]
    places = await announcing.spots_of(change, event, called) if some else {}
    for pairing in some:
        terms, players = event.terms_of(pairing), Pair[PlayerId | None](*event.players_of(pairing))
        spots = Pair(*(places[event.by_id[each].id] for each in pairing.entrants))
        wake_at = change.now + max(event.plan.ready or 0, offers.lifetime(Offer.ROUND, terms))
        check = await offers.post(change, Offer.ROUND, terms, players, spots, wake_at=wake_at)
        posted.append(pairing._replace(match=check.id))
    await pairings.save(change.tx, event.id, *posted)


async def extend(change: Change, event: Event, seconds: float, only: Pairing | None) -> bool:
    """Give the open ready checks more time, and return whether there were any."""
    wanted = [only] if only else event.undecided
    open_checks = [each.match for each in wanted if each.match and each.match in event.offered]
    for match in open_checks:
        check = await change.lock(match)
        ends_at = max(check.wake_at or 0, change.now) if check.watch else change.now
        spots = await offers.spots_of(change, check)
        watch = check.watch or OutageWatch(spots.first.chat.address.platform, change.now)
        extended = replace(check, wake_at=ends_at + seconds, watch=watch)
        await change.save_and_show(extended, Purpose.OFFER)
    return bool(open_checks)


async def wake(change: Change, check: StoredMatch) -> None:
    """Handle a ready check whose time is up, so that nobody forfeits without having seen it.

    It is redrawn and its `watch` is cleared, which makes it expire as soon as the redraw shows that
    its message is there. If a player's chat is still lost a week later, it expires anyway. If that
    is the tournament's own chat, the tournament is cancelled.
    """
    found = await deciding.open_pairing_of(change, check)
    if found is None:
        await offers.close(change, check, Status.WITHDRAWN)
        return
    event, pairing = found
    shown = await change.boards(check, Purpose.OFFER)
    usable = {spot.chat.id for spot in await _spots(change, event, pairing)}
    if any(board.chat.id not in usable and board.is_lost for board in shown):
        await offers.close(change, check, Status.WITHDRAWN)
        await deciding.release(change, check)
    elif check.watch and await _has_platform_down(change, check):
        await offers.renew(change, check, check.watch.platform)
    elif check.watch:
        unwatched = replace(check, watch=None, wake_at=change.now + _LONGEST_UNSEEN)
        await change.save_and_show(unwatched, Purpose.OFFER)
    elif any(board.is_lost and board.chat.id == event.spot.chat.id for board in shown):
        await starting.cancel(change, await events.get(change.tx, event.id), None)
    elif any(board.is_lost for board in shown):
        await challenges.expire(change, check)
    else:
        unseen = replace(check, wake_at=change.now + _LONGEST_UNSEEN)
        await change.save_and_show(unseen, Purpose.OFFER)


async def _has_platform_down(change: Change, check: StoredMatch) -> bool:
    spots = await offers.spots_of(change, check)
    return not all([await announcing.is_connected(change, spot) for spot in spots])


async def _spots(change: Change, event: Summary, pairing: Pairing) -> Pair[Spot]:
    entrants = [event.by_id[each] for each in pairing.entrants]
    return Pair(*[await announcing.spot_of(change, event, each) for each in entrants])
