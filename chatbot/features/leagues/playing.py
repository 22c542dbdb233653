"""Arranging the match of a league's fixture or a ladder's challenge."""

from chatbot.features.leagues.ladder import store as ladder_store
from chatbot.features.tournaments import announcing, entering
from chatbot.features.tournaments.event import Event, Format, Stage
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import events, pairings
from chatbot.identity import Origin, PlayerId
from chatbot.match import admission, challenges, offers
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store.records import Offer
from chatbot.messages.text import Code
from chatbot.ranking.systems.field import Pairing
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.seats import Pair, Seat


class FixtureRefused(Reason):
    NONE_LEFT = N_("You have nothing left to play in this event.")
    NOT_DUE = N_("You have no match to play against that member. {command} lists yours.")
    ASKED = N_("You have already asked, and your offer is still open.")
    PLAYING = N_("You are already playing that match, as #{match}.")
    OVER_THE_BOARD = N_("That match is played over the board. Afterwards, send {command}.")


async def ask_to_play(
    manager: SessionManager, origin: Origin, number: int, opponent: PlayerId | None
) -> None:
    """Offer to play a pairing now, or accept if the opponent has already offered.

    On a ladder, if this is refused because the challenger cannot play now, the challenge still
    counts as answered, so the sender cannot lose it by forfeit.
    """
    try:
        await _offer_or_accept(manager, origin, number, opponent)
    except Refusal as refusal:
        if refusal.reason in admission.OPPONENT_CANNOT_PLAY:
            async with entering.lock_open(manager, origin, number) as (change, actor, _summary):
                event = await events.get(change.tx, number)
                for pairing in event.undecided if event.format is Format.LADDER else ():
                    if event.players_of(pairing) == Pair(opponent, actor.player):
                        await ladder_store.mark_answered(change.tx, number, pairing.round)
        raise


async def _offer_or_accept(
    manager: SessionManager, origin: Origin, number: int, opponent: PlayerId | None
) -> None:
    async with entering.lock_open(manager, origin, number) as (change, actor, _summary):
        event = await events.get(change.tx, number)
        require_may_begin(event, actor.player)
        is_other = opponent is not None and opponent != actor.player
        pairing = event.pairing_of(actor.player, opponent) if opponent and is_other else None
        if pairing is None or pairing.is_decided:
            raise Refusal(FixtureRefused.NOT_DUE, command=Code(f"/{event.format.command} play"))
        if pairing.match in event.playing:
            raise Refusal(FixtureRefused.PLAYING, match=pairing.match)
        if event.is_over_the_board(pairing):
            raise Refusal(FixtureRefused.OVER_THE_BOARD, command=Code("/result @winner @loser"))
        if pairing.match and pairing.match in event.offered:
            offer = await change.lock(pairing.match)
            if offer.seat_of(actor.player) is Seat.FIRST:
                raise Refusal(FixtureRefused.ASKED)
            await challenges.accept_offer(change, actor, offer)
            return
        await post_offer(change, actor, event, pairing)


async def post_offer(change: Change, actor: Actor, event: Event, pairing: Pairing) -> None:
    """Post the actor's offer where they are or, from a private chat, where they signed up."""
    entrants = (event.by_id[each] for each in pairing.entrants)
    own, other = sorted(entrants, key=lambda each: each.player != actor.player)
    here = Spot.of(actor)
    if actor.chat.is_private:
        here = await announcing.spot_of(change, event, own)
    spots = Pair(here, await announcing.spot_of(change, event, other))
    await admission.require_may_offer(change, actor, other.player)
    await admission.require_opponent_may_play(change, other.player, spots.second)
    seats = Pair[PlayerId | None](own.player, other.player)
    offer = await offers.post(change, Offer.FIXTURE, event.terms, seats, spots)
    await pairings.save(change.tx, event.id, pairing._replace(match=offer.id))


def require_may_begin(event: Event, player: PlayerId | None) -> None:
    if event.stage is Stage.SIGNUP:
        raise Refusal(EventRefused.NOT_BEGUN)
    if event.stage is not Stage.RUNNING or event.plan.is_ended:
        raise Refusal(EventRefused.OVER)
    if not event.has_present(player):
        raise Refusal(EventRefused.NOT_ENTERED)
    if event.is_paused:
        raise Refusal(EventRefused.PAUSED)
