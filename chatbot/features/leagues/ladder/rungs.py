"""Running a ladder: closing overdue challenges, moving winners up, and sliding idle players."""

from chatbot.features.leagues.ladder import store
from chatbot.features.leagues.ladder.store import Challenge
from chatbot.features.leagues.league.deadlines import LONGEST_DELAY
from chatbot.features.tournaments import announcing, deciding
from chatbot.features.tournaments.directing.session import Director
from chatbot.features.tournaments.event import Event, Stage, Summary
from chatbot.features.tournaments.store import entrants, events, pairings
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.notices import Kind
from chatbot.messages.times import WEEK
from chatbot.ranking.divisions import moved, slid
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.clock import DAY

TIME_TO_ANSWER = WEEK
USUAL_IDLE, USUAL_REACH = 2 * WEEK, 3
CHANGED_AT_ONCE = 4
"""How many challenges one transaction settles or puts off. The next sweep takes more."""


async def advance(change: Change, number: int) -> None:
    ladder = await events.get(change.tx, number)
    if ladder.stage is not Stage.RUNNING:
        return
    ladder, wake_times = await deciding.give_walkovers(change, ladder), []
    if ladder.plan.is_ended:
        ladder = await _close_all(change, ladder)
    challenges, changed = await store.unsettled(change.tx, number), 0
    for pairing in [each for each in ladder.pairings if each.round in challenges]:
        if changed == CHANGED_AT_ONCE:
            await deciding.move_on_later(change, ladder)
            return
        challenge = challenges[pairing.round]
        if not pairing.is_decided:
            pairing, challenge = await _keep_due_time(change, ladder, pairing, challenge)
        if (challenge.is_settled, challenge.winner_id) != (pairing.is_decided, pairing.winner):
            current = await events.summary_of(change.tx, number)
            challenge = await _settle(change, current, pairing, challenge)
        if challenge != challenges[pairing.round]:
            await store.save(change.tx, number, challenge)
            changed += 1
        if not pairing.is_decided and challenge.due_at > change.now:
            wake_times.append(challenge.due_at)
    if ladder.plan.is_ended:
        ladder = await events.get(change.tx, number)
        await deciding.finish(change, ladder, leader_of(ladder))
        await announcing.announce(change, ladder, Kind.LADDER)
    elif not ladder.is_paused:
        wake_times.append(await _slide_if_due(change, ladder))
        await wakeups.schedule(change.tx, ladder.format.command, number, min(wake_times))


async def extend(change: Change, ladder: Event, seconds: float, only: Pairing | None) -> bool:
    """Give one challenge more time, or else all of them and everybody who is idle."""
    wanted = [each.round for each in ladder.undecided if only in (None, each)]
    challenges = await store.of_rounds(change.tx, ladder.id, wanted)
    extended = (each._replace(due_at=each.due_at + seconds) for each in challenges)
    await store.save(change.tx, ladder.id, *extended)
    if only is None:
        later = (
            each._replace(active_at=(each.active_at or 0) + seconds) for each in ladder.present
        )
        await entrants.save(change.tx, *later)
    return only is None or bool(wanted)


async def end(director: Director) -> None:
    """Close the ladder as it stands. Running matches go on as ordinary ones."""
    change, ladder = director.change, director.event
    await events.set_plan(change.tx, ladder, ladder.plan._replace(is_ended=True))
    await director.record(Act.ENDED)
    await advance(change, ladder.id)


def leader_of(ladder: Event) -> int | None:
    return next((each.id for each in ladder.present), None)


async def _keep_due_time(
    change: Change, ladder: Event, pairing: Pairing, challenge: Challenge
) -> tuple[Pairing, Challenge]:
    """Close an open challenge that is overdue. The challenger wins it only if it was ignored."""
    now = change.now
    if challenge.is_settled:  # It has been reopened.
        return pairing, challenge._replace(due_at=now + TIME_TO_ANSWER, is_answered=True)
    if ladder.is_paused or now < challenge.due_at or pairing.match in ladder.playing:
        return pairing, challenge
    defender = ladder.by_id[pairing.entrants.second]
    spot = await announcing.spot_of(change, ladder, defender)
    if now > challenge.due_at + LONGEST_DELAY or not await announcing.is_connected(change, spot):
        return pairing, challenge._replace(due_at=now + DAY)
    offer = (
        await change.lock(pairing.match)
        if pairing.match in ladder.offered and pairing.match
        else None
    )
    is_offering = offer is not None and offer.maker == defender.player
    is_ignored = not (challenge.is_answered or is_offering or spot.chat.is_refusing)
    winner = pairing.entrants.first if is_ignored else None
    return await _close(change, ladder, pairing, winner), challenge


async def _close(change: Change, ladder: Event, pairing: Pairing, winner: int | None) -> Pairing:
    pairing = await deciding.close_offer(change, ladder, pairing)
    pairing = pairing.decided(winner, How.NO_SHOW if winner else How.UNPLAYED)
    await pairings.save(change.tx, ladder.id, pairing)
    return pairing


async def _close_all(change: Change, ladder: Event) -> Event:
    """Close every open challenge at once, so that no result counts while they are being settled."""
    await deciding.close_offers(change, ladder)
    ladder = await events.get(change.tx, ladder.id)
    closed = [each.decided(None, How.UNPLAYED) for each in ladder.undecided]
    await pairings.save(change.tx, ladder.id, *closed)
    return ladder.with_pairings(closed)


async def _settle(
    change: Change, ladder: Summary, pairing: Pairing, challenge: Challenge
) -> Challenge:
    """Undo the climb that an earlier result caused, and let a winner take a higher loser's rung."""
    rungs, earlier, climbed_from = [each.id for each in ladder.present], challenge.winner_id, None
    if earlier in rungs and earlier and challenge.climbed_from is not None:
        rungs = moved(rungs, earlier, max(challenge.climbed_from, rungs.index(earlier)))
    winner, loser = pairing.winner or 0, pairing.loser or 0
    if winner in rungs and loser in rungs and rungs.index(winner) > rungs.index(loser):
        climbed_from, taken = rungs.index(winner), rungs.index(loser)
        rungs = moved(rungs, winner, taken)
        players = [ladder.by_id[each].player for each in (winner, loser)]
        await announcing.record(change, ladder, Entry(Act.CLIMBED, players, taken + 1))
    elif pairing.how is How.UNPLAYED:
        await announcing.record(change, ladder, Entry(Act.LAPSED, list(ladder.players_of(pairing))))
    active = {winner, loser} if pairing.how in (How.PLAYED, How.BOARD, How.DIRECTOR) else {winner}
    by_id = ladder.by_id | {e: ladder.by_id[e]._replace(active_at=change.now) for e in active - {0}}
    await entrants.save(change.tx, *(by_id[each] for each in active - {0}))
    await entrants.seed(change.tx, (by_id[each] for each in rungs))
    return challenge._replace(
        is_settled=pairing.is_decided, winner_id=pairing.winner, climbed_from=climbed_from
    )


async def _slide_if_due(change: Change, ladder: Event) -> float:
    """Slide the idle players, once a week at most, and return when that is next due."""
    plan, idle_after = ladder.plan, ladder.plan.period or USUAL_IDLE
    if plan.deadline and change.now < plan.deadline:
        return plan.deadline
    if plan.deadline is None:
        await announcing.announce(change, ladder, Kind.LADDER)
    ladder = await events.get(change.tx, ladder.id)
    busy = {each.entrants.second for each in ladder.undecided}
    busy |= {each.entrants.first for each in ladder.undecided if each.match in ladder.playing}
    idle = {e.id for e in ladder.present if (e.active_at or 0) <= change.now - idle_after} - busy
    before = [each.id for each in ladder.present]
    after = slid(before, idle)
    await entrants.seed(change.tx, (ladder.by_id[each] for each in after))
    if fallen := [ladder.by_id[e].player for e in before if after.index(e) > before.index(e)]:
        await announcing.record(change, ladder, Entry(Act.SLID, fallen))
    next_slide = change.now + min(idle_after, WEEK)
    await events.set_plan(change.tx, ladder, plan._replace(deadline=next_slide))
    return next_slide
