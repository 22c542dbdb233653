"""Making, answering and withdrawing a ladder's challenges."""

from chatbot.features.leagues import playing
from chatbot.features.leagues.ladder import store
from chatbot.features.leagues.ladder.rungs import TIME_TO_ANSWER
from chatbot.features.leagues.ladder.store import Challenge
from chatbot.features.tournaments import announcing, deciding, entering
from chatbot.features.tournaments.event import Event, Format
from chatbot.features.tournaments.store import events, pairings
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store.records import Status, StoredMatch
from chatbot.ranking.systems.field import How, Pairing
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY, MINUTE
from chatbot.rules.seats import Pair, Seat


class LadderRefused(Reason):
    OPEN = N_("Your last challenge is still open. /ladder play offers to play it now.")
    OUT_OF_REACH = N_("You can challenge only a player who is 1 to {reach} rungs above you.")
    TAKEN = N_("That player already has a challenge to play.")
    NOBODY = N_("Nobody within your reach is free to be challenged just now.")
    TOO_SOON = N_("You can challenge the same player only once a day.")


def within_reach(ladder: Event, own: int) -> list[int]:
    """Return the entrants up to `reach` rungs above `own`.

    For the leader they are those below, since the leader must also play to keep their rung.
    """
    rungs, reach = [each.id for each in ladder.present], ladder.plan.reach or 1
    at = rungs.index(own)
    return rungs[max(at - reach, 0) : at] or rungs[1 : reach + 1]


def possible_opponents(ladder: Event, own: int) -> list[int]:
    """Return the entrants whom `own` may challenge now. Raises `Refusal` if there are none."""
    _require_no_open_challenge(ladder, own)
    if free := [each for each in within_reach(ladder, own) if _is_free(ladder, each, own)]:
        return free
    raise Refusal(LadderRefused.NOBODY)


async def challenge(
    manager: SessionManager, origin: Origin, number: int, opponent: PlayerId | None
) -> None:
    """Open a challenge, and offer to play it at once."""
    async with entering.lock_open(manager, origin, number) as (change, actor, _summary):
        ladder = await events.get(change.tx, number)
        playing.require_may_begin(ladder, actor.player)
        ids: dict[PlayerId | None, int] = {each.player: each.id for each in ladder.present}
        own, other = ids[actor.player], ids.get(opponent, 0)
        _require_no_open_challenge(ladder, own)
        if other not in within_reach(ladder, own):
            raise Refusal(LadderRefused.OUT_OF_REACH, reach=ladder.plan.reach)
        if not _is_free(ladder, other, own):
            raise Refusal(LadderRefused.TAKEN)
        pairing = Pairing(ladder.field.round + 1, 0, Pair(own, other))
        due_at = change.now + TIME_TO_ANSWER
        repeated = [each.round for each in ladder.pairings if each.entrants == pairing.entrants]
        earlier = await store.of_rounds(change.tx, number, repeated)
        if any(each.due_at > due_at - DAY for each in earlier):
            raise Refusal(LadderRefused.TOO_SOON)
        is_over_the_board = ladder.is_over_the_board(pairing)
        await pairings.add(change.tx, number, [pairing])
        await store.save(change.tx, number, Challenge(pairing.round, due_at, is_over_the_board))
        answer_by = None if is_over_the_board else int(due_at // MINUTE)
        entry = Entry(Act.CHALLENGED, list(ladder.players_of(pairing)), answer_by)
        await announcing.record(change, ladder, entry)
        if not is_over_the_board:
            await playing.post_offer(change, actor, ladder, pairing)
        await deciding.move_on(change, ladder)


async def note_start(change: Change, match: MatchId) -> None:
    """Count a challenge as answered once its match has begun, even if that is then aborted."""
    found = await deciding.open_pairing_of(change, await change.lock(match))
    if found and found[0].format is Format.LADDER:
        await store.mark_answered(change.tx, found[0].id, found[1].round)


async def note_attempt(change: Change, offer: StoredMatch) -> None:
    """Count a challenge as answered if accepting it failed only because of the challenger."""
    found = await deciding.open_pairing_of(change, offer)
    if found and found[0].format is Format.LADDER:
        ladder, pairing = found
        if ladder.players_of(pairing).first == offer.maker:
            await store.mark_answered(change.tx, ladder.id, pairing.round)


async def release_offer(change: Change, offer: StoredMatch, _willing: Seat | None) -> None:
    """Leave a fixture open after its offer. A challenger who withdraws calls the challenge off.

    Otherwise they could keep their opponent from accepting, and then win by forfeit. The
    challenged player's offer answers the challenge, unless they withdraw it.
    """
    found = await deciding.open_pairing_of(change, offer)
    if found and found[0].format is Format.LADDER:
        ladder, pairing = found
        is_withdrawn = (await change.lock(offer.id)).status is Status.WITHDRAWN
        is_challengers = ladder.players_of(pairing).first == offer.maker
        if not (is_withdrawn or is_challengers):
            await store.mark_answered(change.tx, ladder.id, pairing.round)
        elif is_withdrawn and is_challengers:
            await pairings.save(change.tx, ladder.id, pairing.decided(None, How.UNPLAYED))
            await deciding.move_on(change, ladder)
    await deciding.release(change, offer)


def _require_no_open_challenge(ladder: Event, own: int) -> None:
    if any(each.entrants.first == own for each in ladder.undecided):
        raise Refusal(LadderRefused.OPEN)


def _is_free(ladder: Event, other: int, own: int) -> bool:
    """Return whether nobody has challenged `other`, and they have not challenged `own`."""
    opened = (each.entrants for each in ladder.undecided)
    return not any(pair.second == other or pair == Pair(other, own) for pair in opened)
