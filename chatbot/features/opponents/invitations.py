"""Inviting a friend who may be in any chat, on either platform."""

from chatbot.features.opponents import store
from chatbot.features.opponents.store import InlineInvitation
from chatbot.identity import Origin, PlayerId
from chatbot.match import admission, offers, starting
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import boards, match_lists
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import Offer, Status
from chatbot.people.codes import new_code, read_code
from chatbot.people.store import chats
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms


class InvitationRefused(Reason):
    UNKNOWN = N_("No invitation has that code. Check it, or ask for a new one.")
    OWN = N_("That is your own invitation: send its code to a friend.")
    REPEATED = N_("Your invitation is already here, and still open.")
    USED = N_("That invitation has already been used.")
    WITHDRAWN = N_("That invitation was withdrawn.")
    EXPIRED = N_("That invitation has expired.")


async def invite(manager: SessionManager, origin: Origin, terms: Terms, *, is_press: bool) -> None:
    """Post an invitation. A press is refused if the sender has one open here on the same terms."""
    async with manager.request(origin) as (change, actor):
        offered = await match_lists.of_player(
            change.tx, actor.player, [Status.OFFERED], origin.place.chat
        )
        if (
            any(each.offer is Offer.INVITATION and each.terms == terms for each in offered)
            and is_press
        ):
            raise Refusal(InvitationRefused.REPEATED)
        await admission.require_may_offer(change, actor)
        players, here = Pair[PlayerId | None](actor.player, None), Spot.of(actor)
        spots = Pair(here, here)
        await offers.post(change, Offer.INVITATION, terms, players, spots, code=new_code())


async def join(manager: SessionManager, origin: Origin, code: str) -> None:
    async with manager.request(origin) as (change, actor):
        if inline := await store.take(change.tx, read_code(code)):
            await _join_inline(change, actor, inline)
            return
        match = await match_lists.with_code(change.tx, read_code(code))
        if match is None:
            raise Refusal(InvitationRefused.UNKNOWN)
        stored = await change.lock(match)
        if stored.state:
            raise Refusal(InvitationRefused.USED)
        if stored.status is Status.WITHDRAWN:
            raise Refusal(InvitationRefused.WITHDRAWN)
        if change.now >= (stored.wake_at or 0):
            raise Refusal(InvitationRefused.EXPIRED)
        if stored.seat_of(actor.player) is Seat.FIRST:
            raise Refusal(InvitationRefused.OWN)
        await admission.require_may_play(change, actor)
        spots = (await offers.spots_of(change, stored)).put(Seat.SECOND, Spot.of(actor))
        await admission.require_opponent_may_play(change, stored.maker, spots.first)
        if spots.first.chat.id != actor.chat.id:  # The joiner needs the dice's hash too.
            topic = origin.place.topic
            await boards.create(
                change.tx, stored, actor.chat.id, topic, Purpose.OFFER, change.now, Seat.SECOND
            )
        await starting.start_match(change, stored, actor, spots)


async def _join_inline(change: Change, actor: Actor, invitation: InlineInvitation) -> None:
    """Store an inline invitation as an ordinary one, with its code and seed, and start the match.

    The checks come first, because PostgreSQL does not give back a match number on a rollback.
    """
    maker = invitation.maker
    if change.now >= invitation.expires_at:
        raise Refusal(InvitationRefused.EXPIRED)
    if maker == actor.player:
        raise Refusal(InvitationRefused.OWN)
    private_chats = await chats.private_chats_of(change.tx, maker)
    [chat] = (each for each in private_chats if each.address.platform is invitation.platform)
    spots = Pair(Spot(chat, None), Spot.of(actor))
    await admission.require_may_play(change, actor)
    await admission.require_opponent_may_play(change, maker, spots.first)
    stored = await offers.post(
        change,
        Offer.INVITATION,
        invitation.terms,
        Pair[PlayerId | None](maker, None),
        spots,
        code=invitation.code,
        seed=invitation.seed,
    )
    await starting.start_match(change, stored, actor, spots)
