"""Running a league's season: its divisions and their fixtures."""

from collections import Counter
from itertools import count

from chatbot.features.leagues.league import deadlines
from chatbot.features.leagues.league.standings import champions_of, divisions_of
from chatbot.features.tournaments import announcing, deciding
from chatbot.features.tournaments.event import Event, Stage
from chatbot.features.tournaments.store import entrants, events, pairings
from chatbot.match.manager import Change
from chatbot.match.store.notices import Kind
from chatbot.ranking import divisions
from chatbot.ranking.pairings import round_robin_round, round_robin_rounds
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Pair

USUAL_PERIOD = 28 * DAY


async def advance(change: Change, number: int) -> None:
    """Bring a running season up to date, and end it once every fixture is decided."""
    event = await events.get(change.tx, number)
    if event.stage is not Stage.RUNNING:
        return
    if is_new := not event.pairings:
        event = await _make_divisions(change, event)
    await pairings.add(change.tx, number, missing := _missing_fixtures(event))
    await pairings.save(change.tx, number, *(returned := _given_away_in_vain(event)))
    event = await deciding.give_walkovers(change, event.with_pairings(missing + returned))
    if event.is_paused:
        return
    event = await deadlines.keep(change, event)
    if not event.undecided:
        await deciding.finish(change, event, champions_of(event)[0])
    if is_new or not event.undecided:
        for division, _field in enumerate(divisions_of(event), start=1):
            await announcing.announce(change, event, Kind.LEAGUE, division)
    if is_new:
        await announcing.ping(change, event, Kind.FIXTURES, len(event.entrants), DAY)


async def _make_divisions(change: Change, event: Event) -> Event:
    plan, returning = event.plan, Counter(each.division for each in event.entrants)
    newcomers = returning.pop(None, 0)
    if returning and not plan.divisions:
        sizes = divisions.carried_sizes(list(returning.values()), newcomers)
    else:
        sizes = divisions.even_sizes(len(event.entrants), plan.divisions)
    numbers = (number for number, size in enumerate(sizes, start=1) for _place in range(size))
    placed = (
        e._replace(division=number) for e, number in zip(event.entrants, numbers, strict=True)
    )
    await entrants.save(change.tx, *placed)
    deadline = change.now + (plan.period or USUAL_PERIOD)
    if plan.deadline and plan.deadline > change.now:
        deadline = plan.deadline
    period, now = round(deadline - change.now), change.now
    plan = plan._replace(period=period, deadline=deadline, reminded_at=now, seen_at=now)
    await events.set_plan(change.tx, event, plan)
    return await events.get(change.tx, event.id)


def _missing_fixtures(event: Event) -> list[Pairing]:
    """Return a fixture for each two of a division who have none, in their first free round."""
    met = {frozenset(each.entrants) for each in event.pairings}
    busy = {(each.round, entrant) for each in event.pairings for entrant in each.entrants}
    slots, new = Counter(each.round for each in event.pairings), []
    for division in divisions_of(event):
        rounds = range(1, round_robin_rounds(len(division.seeds)) + 1)
        for pair in (pair for n in rounds for pair in round_robin_round(division.seeds, n)):
            if frozenset(pair) not in met:
                free = next(n for n in count(1) if busy.isdisjoint((n, each) for each in pair))
                new.append(Pairing(free, slots[free], Pair(*pair)))
                busy.update((free, each) for each in pair)
                slots[free] += 1
    return new


def _given_away_in_vain(event: Event) -> list[Pairing]:
    """Return the walkovers of a leaver who is back or has a substitute, reopened."""
    walkovers = (each for each in event.pairings if each.how is How.LEFT)
    playable = (each for each in walkovers if event.field.absent.isdisjoint(each.entrants))
    return list(map(deciding.reopened, playable))
