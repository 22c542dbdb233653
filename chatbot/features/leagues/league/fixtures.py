"""Running a league's season: its fixtures, its reminders and its deadline."""

from collections import Counter
from itertools import count

from chatbot.features.leagues.league.standings import champions_of, divisions_of
from chatbot.features.tournaments import announcing, deciding
from chatbot.features.tournaments.event import Event, Stage
from chatbot.features.tournaments.store import entrants, events, pairings
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.notices import Kind
from chatbot.ranking import divisions
from chatbot.ranking.pairings import round_robin_round, round_robin_rounds
from chatbot.ranking.systems.field import How, Pairing
from chatbot.rules.clock import DAY, MINUTE
from chatbot.rules.seats import Pair

USUAL_PERIOD = 28 * DAY
LONGEST_DELAY = 10 * MINUTE
"""A deadline that is found to be older than this passed while the bot was down."""
_REMINDERS = (7 * DAY, DAY)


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
    event = await _keep_deadline(change, event, event.plan.deadline or 0)
    if not event.undecided:
        await deciding.finish(change, event, champions_of(event)[0])
    if is_new or not event.undecided:
        for division, _field in enumerate(divisions_of(event), start=1):
            await announcing.announce(change, event, Kind.LEAGUE, division)
    if is_new:
        await announcing.ping(change, event, Kind.FIXTURES, len(event.entrants), DAY)


async def extend(change: Change, event: Event, seconds: float, only: Pairing | None) -> bool:
    """Move the season's deadline. No fixture has one of its own."""
    if only:
        return False
    # While it is paused, the time left counts from the start of the pause.
    deadline = max(event.plan.deadline or 0, event.paused_at or change.now) + seconds
    await events.set_plan(change.tx, event, event.plan._replace(deadline=deadline))
    return True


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
    is_fixed = plan.deadline and plan.deadline > change.now
    deadline = plan.deadline if is_fixed else change.now + (plan.period or USUAL_PERIOD)
    plan = plan._replace(deadline=deadline, reminded_at=change.now)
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


async def _keep_deadline(change: Change, event: Event, deadline: float) -> Event:
    """Remind the players, or close the fixtures that have not begun. Running ones are awaited."""
    now, plan = change.now, event.plan
    waiting = [each for each in event.undecided if each.match not in event.playing]
    if waiting and now > deadline + LONGEST_DELAY:
        plan = plan._replace(deadline=(deadline := now + DAY))
        await announcing.record(change, event, Entry(Act.DELAYED, number=int(deadline // MINUTE)))
    if now >= deadline:
        closed = [await deciding.close_offer(change, event, each) for each in waiting]
        unplayed = [each.decided(None, How.UNPLAYED) for each in closed]
        await pairings.save(change.tx, event.id, *unplayed)
        return event.with_pairings(unplayed)
    reminders = [deadline - before for before in _REMINDERS]
    if any(plan.reminded_at < each <= now for each in reminders):
        await announcing.ping(change, event, Kind.FIXTURES, len(event.entrants), deadline - now)
        plan = plan._replace(reminded_at=now)
    if plan != event.plan:
        await events.set_plan(change.tx, event, plan)
    wake_at = next(each for each in (*reminders, deadline) if each > now)
    await wakeups.schedule(change.tx, event.format.command, event.id, wake_at)
    return event
