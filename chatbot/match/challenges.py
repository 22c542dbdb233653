"""Challenges and rematches, and accepting, declining or expiring an offer."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from chatbot.identity import Handle, MatchId, Origin, Person, PlayerId
from chatbot.match import admission, offers, starting
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import match_lists
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.people.store import identities, players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms


class ChallengeRefused(Reason):
    ONESELF = N_("You cannot challenge yourself.")
    BOT = N_("You cannot challenge a bot. To play me, use /computer.")
    NOBODY_HERE = N_("There is nobody to challenge in a private chat: use /invite or /find.")
    REPEATED = N_("You have already made that challenge, and it is still open.")
    OWN = N_("You cannot accept your own challenge.")
    FOR_ANOTHER = N_("That challenge is for someone else.")
    OPEN_TO_ALL = N_("That challenge is open to everyone: only its maker can withdraw it.")
    TAKEN = N_("That challenge has already been accepted.")
    RECORDED = N_("That result has already been recorded.")
    CLOSED = N_("That challenge is no longer open.")
    EXPIRED = N_("That challenge has expired.")
    NOT_YOUR_REMATCH = N_("Only the two players of that match can ask for a rematch.")
    UNFINISHED = N_("That match is not over yet.")
    ALREADY_READY = N_("You are ready: now we wait for your opponent.")
    OPPONENT_GONE = N_("That opponent is no longer here.")
    CHAT_LOST = N_("I can no longer write where that match was played. Use /invite instead.")
    REMATCH_BEGUN = N_("That rematch has already begun.")


class OfferRefused(Reason):
    """The refusals for the kinds of offer that are not challenges."""

    OWN = N_("You cannot accept your own offer.")
    FOR_ANOTHER = N_("That offer is for someone else.")
    TAKEN = N_("That offer has already been accepted.")
    CLOSED = N_("That offer is no longer open.")
    EXPIRED = N_("That offer has expired.")
    OWN_INVITATION = N_("That is your own invitation: send its code to a friend.")
    OTHERS_INVITATION = N_("That is someone else's invitation. To accept it, use /join.")
    INVITATION_USED = N_("That invitation has already been used.")
    INVITATION_WITHDRAWN = N_("That invitation was withdrawn.")
    INVITATION_EXPIRED = N_("That invitation has expired.")
    OWN_SEARCH = N_("You are already looking for such a match.")
    OTHERS_SEARCH = N_("That is someone else's search for an opponent. /find starts your own.")
    SEARCH_OVER = N_("That search for an opponent is over.")
    OWN_REPORT = N_("You reported that result, so your opponent must confirm it.")
    OTHERS_REPORT = N_("That result is for someone else to confirm.")
    REPORT_CLOSED = N_("That result was declined or withdrawn.")
    REPORT_EXPIRED = N_("That result was not confirmed in time.")


class _Wording(NamedTuple):
    """Why an offer of one kind cannot be answered."""

    own: Reason = OfferRefused.OWN
    for_another: Reason = OfferRefused.FOR_ANOTHER
    taken: Reason = OfferRefused.TAKEN
    closed: Reason = OfferRefused.CLOSED
    expired: Reason = OfferRefused.EXPIRED


_WORDINGS = dict.fromkeys(Offer, _Wording()) | {
    Offer.CHALLENGE: _Wording(
        own=ChallengeRefused.OWN,
        for_another=ChallengeRefused.FOR_ANOTHER,
        taken=ChallengeRefused.TAKEN,
        closed=ChallengeRefused.CLOSED,
        expired=ChallengeRefused.EXPIRED,
    ),
    Offer.INVITATION: _Wording(
        own=OfferRefused.OWN_INVITATION,
        for_another=OfferRefused.OTHERS_INVITATION,
        taken=OfferRefused.INVITATION_USED,
        closed=OfferRefused.INVITATION_WITHDRAWN,
        expired=OfferRefused.INVITATION_EXPIRED,
    ),
    Offer.SEEK: _Wording(
        own=OfferRefused.OWN_SEARCH,
        for_another=OfferRefused.OTHERS_SEARCH,
        closed=OfferRefused.SEARCH_OVER,
        expired=OfferRefused.SEARCH_OVER,
    ),
    Offer.REPORT: _Wording(
        own=OfferRefused.OWN_REPORT,
        for_another=OfferRefused.OTHERS_REPORT,
        closed=OfferRefused.REPORT_CLOSED,
        expired=OfferRefused.REPORT_EXPIRED,
    ),
}


async def offer(
    manager: SessionManager,
    origin: Origin,
    terms: Terms,
    opponent: Person | Handle | None,
    *,
    is_press: bool = False,
) -> None:
    """Challenge `opponent`, or anybody in the chat if it is None."""
    if origin.place.is_private:
        raise Refusal(ChallengeRefused.NOBODY_HERE)
    if opponent and opponent.is_bot:
        raise Refusal(ChallengeRefused.BOT)
    handle = opponent if isinstance(opponent, Handle) else None
    async with manager.request(origin) as (change, actor):
        rival = None
        if isinstance(opponent, Person):
            rival = await players.register(change.tx, opponent)
        if rival == actor.player or (handle and handle.belongs_to(origin.sender)):
            raise Refusal(ChallengeRefused.ONESELF)
        if is_press:  # The first tap's offer may have been accepted before the second arrives.
            running = await match_lists.of_player(
                change.tx, actor.player, [Status.RUNNING], actor.chat.address
            )
            if any(
                each.maker == actor.player and change.now < each.created_at + offers.DOUBLE_TAP
                for each in running
            ):
                raise Refusal(ChallengeRefused.TAKEN)
        here = Spot.of(actor)
        await _post_challenge(change, actor, terms, rival, Pair(here, here), invited=handle)


async def accept(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    try:
        async with manager.request(origin) as (change, actor):
            await accept_offer(change, actor, await change.lock(match, actor.chat))
    except Refusal as refusal:
        if refusal.reason in admission.OPPONENT_CANNOT_PLAY:
            async with manager.change() as change:
                stored = await change.lock(match)
                if hook := change.offer_hooks(stored.offer).on_maker_blocked:
                    await hook(change, stored)
        raise


async def decline(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Decline an offer that was made to the sender, or withdraw one that they made."""
    async with manager.request(origin) as (change, actor):
        stored = await change.lock(match, actor.chat)
        require_open(stored, change.now)
        if stored.seat_of(actor.player) is None and not is_for(stored, actor.player, origin.sender):
            if is_open_to_all(stored):
                raise Refusal(ChallengeRefused.OPEN_TO_ALL)
            raise Refusal(_WORDINGS[stored.offer].for_another)
        await decline_offer(change, stored, actor.player)


async def decline_offer(change: Change, stored: StoredMatch, player: PlayerId) -> None:
    seat = stored.seat_of(player)
    is_own = seat is Seat.FIRST and not stored.offer.is_ready_check
    await offers.close(change, stored, Status.WITHDRAWN if is_own else Status.DECLINED)
    await handle_no_show(change, stored, None if seat is None else seat.other)


async def decline_offers(change: Change, offered: Iterable[StoredMatch], player: PlayerId) -> None:
    """Decline or withdraw each of these offers on behalf of the player.

    Queue entries go first. Otherwise the opponent of a declined ready check, who returns to the
    queue, could be paired with the player again.
    """
    for stored in sorted(offered, key=lambda stored: stored.offer is not Offer.SEEK):
        await decline_offer(change, await change.lock(stored.id), player)


async def wake_offer(change: Change, stored: StoredMatch) -> None:
    """Act on an offer whose `wake_at` has passed."""
    await (change.offer_hooks(stored.offer).on_wake or expire)(change, stored)


async def expire(change: Change, stored: StoredMatch) -> None:
    await offers.close(change, stored, Status.EXPIRED)
    await handle_no_show(change, stored, next((seat for seat in Seat if stored.ready[seat]), None))


async def handle_no_show(change: Change, stored: StoredMatch, willing: Seat | None) -> None:
    """Run the hook for a declined or expired offer. `willing` is the seat that wanted to play."""
    if hook := change.offer_hooks(stored.offer).on_no_show:
        await hook(change, stored, willing)


async def rematch(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Offer a rematch on the same terms, or accept it if the opponent has already offered one."""
    async with manager.request(origin) as (change, actor):
        played = await change.lock(match)
        seat = played.seat_of(actor.player)
        if seat is None:
            raise Refusal(ChallengeRefused.NOT_YOUR_REMATCH)
        if played.status not in (Status.FINISHED, Status.ABORTED):
            raise Refusal(ChallengeRefused.UNFINISHED)
        for earlier in await match_lists.rematches(change.tx, match):
            if earlier.status is Status.RUNNING:
                raise Refusal(ChallengeRefused.REMATCH_BEGUN)
            if earlier.status is Status.OFFERED and earlier.seat_of(actor.player) is Seat.SECOND:
                return await accept_offer(change, actor, await change.lock(earlier.id))
        rival = played.seated[seat.other]
        if rival == actor.player or not await identities.accounts_of(change.tx, rival):
            raise Refusal(ChallengeRefused.OPPONENT_GONE)
        # Each player's first board is in the chat where they began. Others were added later.
        match_boards = sorted(await change.boards(played), key=lambda board: board.is_lost)
        first_boards = [
            next(b for b in match_boards if b.serves(each)) for each in (seat, seat.other)
        ]
        if any(board.is_lost for board in first_boards):
            raise Refusal(ChallengeRefused.CHAT_LOST)
        spots = Pair(*map(Spot.of, first_boards))
        # The rematch is where the match was, whichever chat it is asked for in.
        await admission.require_allowed_at(change, actor.player, spots.first)
        await admission.require_opponent_may_play(change, rival, spots.second)
        return await _post_challenge(change, actor, played.terms, rival, spots, rematch_of=match)


def is_open_to_all(stored: StoredMatch) -> bool:
    return stored.offer is Offer.CHALLENGE and stored.players.second is None and not stored.invited


def is_for(stored: StoredMatch, player: PlayerId | None, person: Person) -> bool:
    """Return whether the offer is addressed to this person."""
    if stored.invited:
        return stored.invited.belongs_to(person)
    seat = stored.seat_of(player)
    return seat is Seat.SECOND or (seat is not None and stored.offer.is_ready_check)


async def _post_challenge(
    change: Change,
    actor: Actor,
    terms: Terms,
    rival: PlayerId | None,
    spots: Pair[Spot],
    **details: Any,
) -> None:
    seats = Pair[PlayerId | None](actor.player, rival)
    asked = Offer.CHALLENGE, seats, details.get("invited"), terms
    there = spots.first.chat.address
    for existing in await match_lists.of_player(change.tx, actor.player, [Status.OFFERED], there):
        if (existing.offer, existing.players, existing.invited, existing.terms) == asked:
            raise Refusal(ChallengeRefused.REPEATED)
    await admission.require_may_offer(change, actor, rival or details.get("invited"))
    stored = await offers.post(change, Offer.CHALLENGE, terms, seats, spots, **details)
    if is_open_to_all(stored):
        for spot in (await offers.spots_in_club(change, spots.first))[1:]:
            if not spot.chat.is_lost and await admission.is_channel_allowed(change, spot):
                await offers.show_at(change, stored, spot, Seat.SECOND)


async def accept_offer(change: Change, actor: Actor, stored: StoredMatch) -> None:
    require_open(stored, change.now)
    seat = stored.seat_of(actor.player)
    if seat is Seat.FIRST and not stored.offer.is_ready_check:
        raise Refusal(_WORDINGS[stored.offer].own)
    if not (is_open_to_all(stored) or is_for(stored, actor.player, actor.origin.sender)):
        raise Refusal(_WORDINGS[stored.offer].for_another)
    if on_accept := change.offer_hooks(stored.offer).on_accept:
        await on_accept(change, stored)
        return
    spots = await offers.spots_of(change, stored)
    if is_open_to_all(stored) and actor.chat.id != spots.first.chat.id:
        spots = Pair(spots.first, Spot.of(actor))
    if seat is not None and stored.offer.is_ready_check:
        if stored.ready[seat]:
            raise Refusal(ChallengeRefused.ALREADY_READY)
        await admission.require_free_slot(change, actor.player)
        stored = replace(stored, ready=stored.ready.put(seat, True))
        if not all(stored.ready):
            await change.save_and_show(stored, Purpose.OFFER)
            return
    else:
        await admission.require_allowed_at(change, actor.player, spots.second)
        await admission.require_free_slot(change, actor.player)
        await admission.require_opponent_may_play(change, stored.maker, spots.first)
    await starting.start_match(change, stored, actor, spots)


def require_open(stored: StoredMatch, now: float) -> None:
    if stored.status is Status.RECORDED:
        raise Refusal(ChallengeRefused.RECORDED)
    if stored.state:
        raise Refusal(_WORDINGS[stored.offer].taken)
    is_expired = stored.offer is Offer.CHALLENGE and stored.wake_at and now >= stored.wake_at
    if stored.status is Status.EXPIRED or is_expired:
        raise Refusal(_WORDINGS[stored.offer].expired)
    if stored.status is not Status.OFFERED:
        raise Refusal(_WORDINGS[stored.offer].closed)
