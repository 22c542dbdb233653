"""Running a league's season: its divisions and their fixtures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from math import comb

from chatbot.features.leagues.league import deadlines
from chatbot.features.leagues.league.standings import champion_of, divisions_of
from chatbot.features.tournaments import announcing, deciding
from chatbot.features.tournaments.event import MOST_ENTRANTS, Event, Stage
from chatbot.features.tournaments.store import entrants, events, pairings
from chatbot.match.manager import Change
from chatbot.match.store.notices import Kind
from chatbot.ranking import divisions
from chatbot.ranking.pairings import round_robin_round, round_robin_rounds
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Pair

USUAL_PERIOD = 28 * DAY
FIXTURES_AT_ONCE = 400


async def advance(change: Change, number: int) -> None:
    """Bring a running season up to date, and end it once every fixture is decided.

    A large league takes several sweeps to store its fixtures, or the walkovers of many leavers.
    """
    event = await events.get(change.tx, number)
    if event.stage is not Stage.RUNNING:
        return
    if not (event.pairings or event.plan.is_unannounced):
        event = await _make_divisions(change, event)
        if len(event.entrants) > MOST_ENTRANTS:
            await deciding.move_on_later(change, event)
            return
    event, has_more = await _update_fixtures(change, event)
    if has_more:
        await deciding.move_on_later(change, event)
    if has_more or event.is_paused:
        return
    if is_new := event.plan.is_unannounced:
        event = replace(event, plan=event.plan._replace(is_unannounced=False))
        await events.set_plan(change.tx, event, event.plan)
    event = await deadlines.keep(change, event)
    if is_new or not event.undecided:
        fields = divisions_of(event)
        if not event.undecided:
            await deciding.finish(change, event, champion_of(fields[0]))
        await announcing.announce(change, event, Kind.LEAGUE, *range(1, len(fields) + 1))
    if is_new:
        await announcing.ping(change, event, Kind.FIXTURES, len(event.entrants), DAY)


async def _update_fixtures(change: Change, event: Event) -> tuple[Event, bool]:
    """Add missing fixtures, and give or undo walkovers, as players have joined, left or returned.

    Returns the updated event, and whether more remains to be done in another transaction.
    """
    missing = list(islice(_missing_fixtures(event), FIXTURES_AT_ONCE))
    returned = _given_away_in_vain(event)[: FIXTURES_AT_ONCE - len(missing)]
    if changed := missing + returned:
        await pairings.add(change.tx, event.id, missing)
        await pairings.save(change.tx, event.id, *returned)
        event = event.with_pairings(changed)
    if len(changed) == FIXTURES_AT_ONCE:
        return event, True
    if not deciding.owed_walkovers(event):
        return event, False
    event = await deciding.give_walkovers(change, event)
    return event, bool(deciding.owed_walkovers(event))


async def _make_divisions(change: Change, event: Event) -> Event:
    plan, returning = event.plan, Counter(each.division for each in event.entrants)
    newcomers = returning.pop(None, 0)
    if returning and not plan.divisions:
        sizes = divisions.carried_sizes(list(returning.values()), newcomers)
    else:
        sizes = divisions.even_sizes(len(event.entrants), plan.divisions)
    numbers = (number for number, size in enumerate(sizes, start=1) for _place in range(size))
    await entrants.set_divisions(change.tx, zip(event.entrants, numbers, strict=True))
    deadline = change.now + (plan.period or USUAL_PERIOD)
    if plan.deadline and plan.deadline > change.now:
        deadline = plan.deadline
    period, now = round(deadline - change.now), change.now
    plan = plan._replace(period=period, deadline=deadline, reminded_at=now, seen_at=now)
    await events.set_plan(change.tx, event, plan._replace(is_unannounced=True))
    return await events.get(change.tx, event.id)


def _missing_fixtures(event: Event) -> Iterator[Pairing]:
    """Yield a fixture for each two of a division who have none, in their first free round."""
    sizes = Counter(each.division for each in event.entrants).values()
    if len(event.pairings) >= sum(comb(size, 2) for size in sizes):
        return
    slots = Counter(each.round for each in event.pairings)
    for division in divisions_of(event):
        if len(division.pairings) >= comb(len(division.seeds), 2):
            continue
        met = {frozenset(each.entrants) for each in division.pairings}
        busy = {(each.round, entrant) for each in division.pairings for entrant in each.entrants}
        rounds = range(1, round_robin_rounds(len(division.seeds)) + 1)
        for pair in (pair for n in rounds for pair in round_robin_round(division.seeds, n)):
            if frozenset(pair) not in met:
                one, other = pair
                free = next(n for n in count(1) if (n, one) not in busy and (n, other) not in busy)
                yield Pairing(free, slots[free], Pair(one, other))
                busy.update((free, each) for each in pair)
                slots[free] += 1


def _given_away_in_vain(event: Event) -> list[Pairing]:
    """Return, as open pairings, the walkovers lost by a player who is back or has a substitute."""
    walkovers = (each for each in event.pairings if each.how is How.LEFT)
    playable = (each for each in walkovers if event.field.absent.isdisjoint(each.entrants))
    return list(map(deciding.reopened, playable))
