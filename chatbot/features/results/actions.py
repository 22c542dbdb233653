"""Reporting a result from over the board, and confirming or rejecting it."""

from chatbot.features.results.reading import Told
from chatbot.features.tournaments.event import SYSTEMS, Format
from chatbot.features.tournaments.store import events
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match import admission, challenges, offers, progress
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import match_lists
from chatbot.match.store.records import Offer, Report, Status, StoredMatch
from chatbot.messages.terms import write_terms
from chatbot.people.authority import require_checked
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import naming
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms


class ResultRefused(Reason):
    SAME = N_("The winner and the loser must be two different players.")
    NOT_YOURS = N_("Only one of the two players, or a moderator, can report their result.")
    WAITING = N_("You have already reported that result, and it waits to be confirmed.")
    NO_PAIRING = N_("Those two have no pairing of that game open in event #{number}.")
    NO_REPORT = N_("That is not a reported result.")


async def report(
    manager: SessionManager, origin: Origin, told: Told, defaults: str, *, is_moderator: bool | None
) -> None:
    """Record a moderator's result, or ask the opponent to confirm a player's.

    If the other player has already reported that result, this confirms it, so that it counts once.
    If that report says something else, such as `unrated`, this one replaces it.
    """
    async with manager.request(origin) as (change, actor):
        here = Spot.of(actor)
        club = actor.chat.shared_by
        named = await naming.register(change, told[:2], club, is_moderator=bool(is_moderator))
        winner, loser = named
        if winner == loser:
            raise Refusal(ResultRefused.SAME)
        if not is_moderator and actor.player not in named:
            require_checked(is_moderator)
            raise Refusal(ResultRefused.NOT_YOURS)
        await naming.require_may_take_part(change, named, here)
        terms, event, round = await _terms_and_pairing(
            change, actor, told, Pair(winner, loser), defaults
        )
        told.require_possible(terms)
        if waiting := await _waiting(change, here, Pair(winner, loser), terms):
            if _contradicts(told, terms, waiting):
                await challenges.decline_offer(change, waiting, actor.player)
            elif waiting.maker == actor.player and not is_moderator:
                raise Refusal(ResultRefused.WAITING)
            else:
                await record(change, waiting)
                return
        seats = Pair(loser, winner) if actor.player == loser else Pair(winner, loser)
        if not is_moderator:
            await admission.require_may_offer(change, actor, seats.second)
        there = here if is_moderator else await offers.spot_for(change, seats.second, here)
        result = Report(
            Seat.FIRST if seats.first == winner else Seat.SECOND,
            told.score,
            event=event,
            round=round,
        )
        players, spots = Pair[PlayerId | None](*seats), Pair(here, there)
        stored = await offers.post(change, Offer.REPORT, terms, players, spots, report=result)
        if is_moderator:
            await record(change, stored)


async def answer(
    manager: SessionManager,
    origin: Origin,
    match: MatchId,
    *,
    agrees: bool,
    is_moderator: bool | None,
) -> None:
    """Confirm or reject a report, as its other player or a moderator. Its maker can withdraw it."""
    async with manager.request(origin) as (change, actor):
        stored = await change.lock(match, actor.chat)
        if stored.offer is not Offer.REPORT:
            raise Refusal(ResultRefused.NO_REPORT)
        challenges.require_open(stored, change.now)
        if stored.seat_of(actor.player) is None:
            require_checked(is_moderator)
        if agrees and is_moderator:
            await record(change, stored)
        elif agrees:
            await challenges.accept_offer(change, actor, stored)
        elif is_moderator or stored.seat_of(actor.player) is not None:
            await challenges.decline_offer(change, stored, actor.player)
        else:
            raise Refusal(challenges.OfferRefused.OTHERS_REPORT)


async def record(change: Change, stored: StoredMatch) -> None:
    if stored.report:
        await progress.record_report(change, stored, stored.report)


async def _terms_and_pairing(
    change: Change, actor: Actor, told: Told, players: Pair[PlayerId], defaults: str
) -> tuple[Terms, int | None, int | None]:
    """Return the match's terms, and the event and round of the two's open pairing of that game.

    If they are paired in several events, a tournament is chosen first, then a league, then a
    ladder. The pairing's terms then replace `defaults`. With no pairing, both numbers are None.
    """
    held = await events.pairing_in_club(change.tx, actor.chat.community, players)
    held.sort(key=lambda each: (each.format not in SYSTEMS, each.format is Format.LADDER))
    for heading in held:
        if told.event in (None, heading.id):
            event = await events.get(change.tx, heading.id)
            if (pairing := event.pairing_of(*players)) and not pairing.is_decided:
                terms = told.terms_given(write_terms(event.terms_of(pairing)), is_paired=True)
                if terms.rules.variant is event.terms.rules.variant:
                    return terms, event.id, pairing.round
    if told.event is not None:
        raise Refusal(ResultRefused.NO_PAIRING, number=told.event)
    return told.terms_given(defaults, is_paired=False), None, None


def _contradicts(told: Told, terms: Terms, waiting: StoredMatch) -> bool:
    """Return whether the two differ in being rated, or both give a score or event that differs."""
    earlier = waiting.report or Report(Seat.FIRST)
    given = (told.score, earlier.score), (told.event, earlier.event)
    return terms.rated != waiting.terms.rated or any(a and b and a != b for a, b in given)


async def _waiting(
    change: Change, here: Spot, winner_first: Pair[PlayerId], terms: Terms
) -> StoredMatch | None:
    """Return the club's unconfirmed report of this winner, loser, game and length, if any."""
    club, rules = await offers.club_of(change, Pair(here, here)), terms.rules
    for each in await match_lists.of_player(change.tx, winner_first.first, [Status.OFFERED]):
        if each.report and each.community == club:
            won, game = each.report.winner, each.terms.rules
            is_same_game = (game.variant, game.length) == (rules.variant, rules.length)
            if is_same_game and Pair(each.seated[won], each.seated[won.other]) == winner_first:
                return await change.lock(each.id)
    return None
