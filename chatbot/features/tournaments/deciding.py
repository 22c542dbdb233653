"""Deciding and reopening pairings, in any kind of event.

Each kind has a wake-up that brings an event up to date with its pairings. `move_on` runs it.
"""

from collections.abc import Collection

from chatbot.features.tournaments import announcing
from chatbot.features.tournaments.event import Event, Format, Heading, Stage, Summary
from chatbot.features.tournaments.store import entrants, events, pairings
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.identity import PlayerId
from chatbot.match import offers
from chatbot.match.hooks import Result
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.records import Offer, Report, StoredMatch
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.seats import Seat

_NOT_PLAYED = (How.BYE, How.LEFT, How.NO_SHOW, How.UNPLAYED)
_NEXT_SWEEP = 0.01
_SMALL_EVENT = 32
WALKOVERS_AT_ONCE = 300


async def move_on(change: Change, event: Heading) -> None:
    await change.run_wakeup(event.format.command, event.id)


async def move_on_later(change: Change, event: Heading) -> None:
    """Schedule `move_on` for the next sweep, so that this transaction stays short."""
    await wakeups.schedule(change.tx, event.format.command, event.id, change.now + _NEXT_SWEEP)


async def move_on_unless_large(change: Change, event: Summary) -> None:
    """Call `move_on`, or `move_on_later` for a large event. Use it in a long transaction."""
    await (move_on if len(event.entrants) <= _SMALL_EVENT else move_on_later)(change, event)


async def close_offer(change: Change, event: Event, pairing: Pairing) -> Pairing:
    """Withdraw the pairing's ready check or offer, if it has one, and return it without that."""
    return (await _without_offers(change, event, [pairing]))[0]


async def close_offers(change: Change, event: Event) -> None:
    offered = [each for each in event.undecided if each.match in event.offered]
    await pairings.save(change.tx, event.id, *await _without_offers(change, event, offered))


def walkover(event: Event, pairing: Pairing) -> Pairing:
    """Return the pairing, decided if a side is empty or has left. A leaver never wins."""
    present = [each for each in pairing.entrants if each and each not in event.field.absent]
    if len(present) == 2:
        return pairing
    return pairing.decided(next(iter(present), None), How.BYE if pairing.is_bye else How.LEFT)


def owed_walkovers(event: Event) -> list[Pairing]:
    """Return the open pairings in which a side is empty or has left."""
    missing = {None, *event.field.absent}
    return [each for each in event.undecided if not missing.isdisjoint(each.entrants)]


async def give_walkovers(change: Change, event: Event) -> Event:
    """Decide the pairings of those who have left. A running match goes on as an ordinary one.

    It decides at most `WALKOVERS_AT_ONCE`. Only a league can have more than that.
    """
    owed = await _without_offers(change, event, owed_walkovers(event)[:WALKOVERS_AT_ONCE])
    decided = [walkover(event, each) for each in owed]
    await pairings.save(change.tx, event.id, *decided)
    return event.with_pairings(decided) if decided else event


def played_after(event: Event, pairing: Pairing) -> Pairing | None:
    """Return the last pairing that follows from this one's result, and has been played or begun."""
    later = reversed(event.system.dependents(event.field, pairing))
    return next((each for each in later if _is_played(event, each)), None)


async def overwrite(change: Change, event: Event, *changes: tuple[Pairing, Pairing]) -> None:
    """Put each new pairing in place of the old, and drop those that followed from the old result.

    An event that was over runs again. The caller has checked `played_after`.
    """
    later = {
        each
        for old, new in changes
        if (old.winner, old.is_decided, old.entrants) != (new.winner, new.is_decided, new.entrants)
        for each in event.system.dependents(event.field, old)
    }
    await _without_offers(change, event, later)
    await pairings.remove(change.tx, event.id, *later)
    kept = await _without_offers(change, event, [old for old, _new in changes])
    saved = (
        new._replace(match=closed.match) if new.match == old.match else new
        for (old, new), closed in zip(changes, kept, strict=True)
    )
    await pairings.save(change.tx, event.id, *saved)
    if event.stage is Stage.FINISHED:
        await events.set_stage(change.tx, event, Stage.RUNNING)
    await move_on(change, event)


def reopened(pairing: Pairing) -> Pairing:
    return Pairing(pairing.round, pairing.slot, pairing.entrants)


async def finish(change: Change, event: Event, champion: int | None) -> None:
    await events.set_stage(change.tx, event, Stage.FINISHED)
    await wakeups.cancel(change.tx, event.format.command, event.id)
    if champion is not None:
        entry = Entry(Act.WON, [event.by_id[champion].player])
        await announcing.record(change, event, entry, is_quiet=True)


async def record_result(change: Change, result: Result) -> None:
    """Decide a match's pairing. If it was aborted with no walkover, it is to be played again."""
    stored = result.stored
    if stored.report:
        await _record_report(change, stored, stored.report)
    elif result.ending.is_abort and result.winner is None:
        await release(change, stored)
    else:
        how = How.NO_SHOW if result.ending.is_abort else How.PLAYED
        await _decide(change, stored, result.winner, how)


async def record_no_show(change: Change, check: StoredMatch, willing: Seat | None) -> None:
    await _decide(change, check, willing, How.NO_SHOW)


async def release(change: Change, stored: StoredMatch) -> None:
    """Unlink a pairing from its closed offer or aborted match, so that it can get another."""
    if found := await open_pairing_of(change, stored):
        event, pairing = found
        await pairings.save(change.tx, event.id, reopened(pairing))
        await move_on(change, event)


async def reopen_voided(change: Change, report: StoredMatch) -> None:
    """Reopen the pairing that a voided result decided, unless a later round has been paired."""
    if (found := await pairings.of_match(change.tx, report.id)) is None:
        return
    event, pairing = await events.get(change.tx, found[0]), found[1]
    if event.stage is not Stage.RUNNING:
        return
    is_current = pairing.round == event.field.round or event.format in (
        Format.LEAGUE,
        Format.LADDER,
    )
    if pairing.how is How.BOARD and is_current:
        await announcing.record(change, event, Entry(Act.VOIDED, list(event.players_of(pairing))))
        await overwrite(change, event, (pairing, reopened(pairing)))


async def open_pairing_of(change: Change, stored: StoredMatch) -> tuple[Summary, Pairing] | None:
    if stored.offer not in (Offer.ROUND, Offer.FIXTURE):
        return None
    found = await pairings.of_match(change.tx, stored.id)
    if found is None or found[1].is_decided:
        return None
    event = await events.summary_of(change.tx, found[0])
    return (event, found[1]) if event.stage is Stage.RUNNING else None


def entrant_of(event: Summary, pairing: Pairing, player: PlayerId) -> int | None:
    return next(each for each in pairing.entrants if event.by_id[each].player == player)


async def _without_offers(change: Change, event: Event, some: Collection[Pairing]) -> list[Pairing]:
    """Withdraw these pairings' ready checks and offers, and return the pairings without them."""
    offered = {each.match for each in some if each.match and each.match in event.offered}
    await offers.withdraw_all(change, offered)
    return [each._replace(match=None) if each.match in offered else each for each in some]


async def _decide(change: Change, stored: StoredMatch, winner: Seat | None, how: How) -> None:
    if found := await open_pairing_of(change, stored):
        event, pairing = found
        won = None if winner is None else entrant_of(event, pairing, stored.seated[winner])
        await pairings.save(change.tx, event.id, pairing.decided(won, how))
        if how is How.NO_SHOW and event.format in (Format.SWISS, Format.ROUNDROBIN):
            await _drop_absentees(
                change, await events.get(change.tx, event.id), pairing.decided(won, how)
            )
        await move_on(change, event)


async def _drop_absentees(change: Change, event: Event, missed: Pairing) -> None:
    """Remove each player who missed this round and their previous one, so nobody waits again."""
    for entrant in (event.by_id[each] for each in missed.entrants if each != missed.winner):
        earlier = (each for each in event.pairings if each.round < missed.round and not each.is_bye)
        last = [each for each in earlier if entrant.id in each.entrants][-1:]
        if any(each.how is How.NO_SHOW and each.winner != entrant.id for each in last):
            await entrants.save(change.tx, entrant._replace(has_left=True))
            await announcing.record(change, event, Entry(Act.DROPPED, [entrant.player]))


async def _record_report(change: Change, stored: StoredMatch, report: Report) -> None:
    """Decide the pairing that was open when the result was reported.

    Its time may have run out while the report waited to be confirmed. The result then replaces
    that, unless a later match follows from it.
    """
    event = await events.get(change.tx, report.event) if report.event else None
    if event is None or event.stage is Stage.CANCELLED:
        return
    in_round = (each for each in event.pairings if each.round == report.round and not each.is_bye)
    pairing = next((e for e in in_round if set(event.players_of(e)) == set(stored.seated)), None)
    if pairing is None:
        return
    is_open = not pairing.is_decided or pairing.how in (How.NO_SHOW, How.UNPLAYED)
    if is_open and not played_after(event, pairing):
        won = entrant_of(event, pairing, stored.seated[report.winner])
        decided = pairing.decided(won, How.BOARD)._replace(match=stored.id)
        await overwrite(change, event, (pairing, decided))


def _is_played(event: Event, pairing: Pairing) -> bool:
    if not pairing.is_decided:
        return pairing.match in event.playing
    is_empty = pairing.is_bye or (pairing.how is How.DIRECTOR and pairing.winner is None)
    return not (is_empty or pairing.how in _NOT_PLAYED)
