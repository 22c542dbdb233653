"""Running a tournament: pairing each round, and recording its results."""

from collections.abc import Sequence
from dataclasses import replace

from chatbot.features.tournaments import store
from chatbot.features.tournaments.store import Format, Pairing, Stage, Tournament
from chatbot.match import offers
from chatbot.match.hooks import Result
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.match.store import notices
from chatbot.match.store.boards import Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.ranking import pairings
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Pair, Seat


def round_count(tournament: Tournament) -> int:
    if tournament.format is Format.KNOCKOUT:
        return pairings.knockout_rounds(len(tournament.entrants))
    return pairings.round_robin_rounds(len(tournament.entrants))


async def advance_rounds(change: Change, number: int) -> None:
    """Begin the next round once this one is decided, or end the tournament after its last."""
    tournament, has_advanced = await store.get(change.tx, number), False
    while _is_between_rounds(tournament):
        if tournament.round == round_count(tournament):
            await store.set_stage(change.tx, number, Stage.FINISHED)
        else:
            for slot, meeting in enumerate(_next_round(tournament)):
                pairing = Pairing(tournament.round + 1, slot, Pair(*meeting))
                await _offer_pairing(change, tournament, pairing)
        tournament, has_advanced = await store.get(change.tx, number), True
    if has_advanced:
        await _announce(change, tournament)


async def decide_pairing(
    change: Change, stored: StoredMatch, winner: Seat | None, *, replay: bool = False
) -> None:
    """Record the result of a pairing's match or ready check, and advance the tournament.

    Without a winner, both players lose. With `replay`, the pairing is offered again instead.
    """
    if stored.offer is not Offer.ROUND:
        return
    tournament = await store.of_match(change.tx, stored.id)
    if tournament is None or tournament.stage is not Stage.RUNNING:
        return
    [pairing] = (each for each in tournament.pairings if each.match == stored.id)
    if replay:
        await _offer_pairing(change, tournament, pairing)
    else:
        entrant = None if winner is None else pairing.entrants[winner]
        decided = pairing._replace(winner=entrant, is_decided=True)
        await store.save_pairing(change.tx, tournament.id, decided)
    await advance_rounds(change, tournament.id)


async def record_result(change: Change, result: Result) -> None:
    """Decide a match's pairing. If it was aborted with no walkover, offer it again."""
    is_void = result.ending.is_abort and result.winner is None
    await decide_pairing(change, result.stored, result.winner, replay=is_void)


async def wake_ready_check(change: Change, check: StoredMatch) -> None:
    """Redraw a ready check whose time is up, so that nobody forfeits by one they could not see.

    Its `watch` is cleared, which makes it expire as soon as the redraw shows that its message is
    there. If its chat is still lost a week later, the tournament is cancelled.
    """
    shown = await change.boards(check, Purpose.OFFER)
    if check.watch or not all(board.is_lost for board in shown):
        await change.save_and_show(
            replace(check, watch=None, wake_at=change.now + 7 * DAY), Purpose.OFFER
        )
        return
    await offers.close(change, check, Status.WITHDRAWN)
    if tournament := await store.of_match(change.tx, check.id):
        await store.set_stage(change.tx, tournament.id, Stage.CANCELLED)
        await _announce(change, tournament)


async def _announce(change: Change, tournament: Tournament) -> None:
    chat, topic, expires_at = tournament.chat, tournament.topic, change.now + DAY
    await notices.replace_for(change.tx, Kind.TOURNAMENT, tournament.id, chat, topic, expires_at)
    change.touched.add(chat.address)


def _is_between_rounds(tournament: Tournament) -> bool:
    is_decided = all(pairing.is_decided for pairing in tournament.pairings)
    return tournament.stage is Stage.RUNNING and is_decided


def _next_round(tournament: Tournament) -> Sequence[tuple[int | None, int | None]]:
    seeds = [entrant.id for entrant in tournament.entrants]
    if tournament.format is Format.ROUNDROBIN:
        return pairings.round_robin_round(seeds, tournament.round + 1)
    if tournament.round == 0:
        return pairings.first_knockout_round(seeds)
    winners = [pairing.winner for pairing in tournament.in_round(tournament.round)]
    return pairings.next_knockout_round(winners)


async def _offer_pairing(change: Change, tournament: Tournament, pairing: Pairing) -> None:
    """Post a ready check, unless one side is a bye or has left."""
    playing = {each.id: each.player for each in tournament.entrants if not each.has_left}
    present = [entrant for entrant in pairing.entrants if entrant in playing]
    if len(present) == 2:
        here = Spot(tournament.chat, tournament.topic)
        players = Pair(*(playing.get(entrant or 0) for entrant in present))
        check = await offers.post(change, Offer.ROUND, tournament.terms, players, Pair(here, here))
        pairing = pairing._replace(match=check.id)
    else:
        pairing = pairing._replace(winner=next(iter(present), None), is_decided=True)
    await store.save_pairing(change.tx, tournament.id, pairing)
