"""The large club's events: a year of past ones, and open ones at their limits."""

import random
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.large.history import ADA, BEN, FIRST_MEMBER, YEAR
from chatbot.features.leagues.ladder import store as challenges
from chatbot.features.leagues.ladder.store import Challenge
from chatbot.features.tournaments import deciding, starting
from chatbot.features.tournaments.event import (
    MOST_ENTRANTS,
    MOST_IN_A_LEAGUE,
    Entrant,
    Event,
    Format,
    Plan,
    Setup,
    Stage,
)
from chatbot.features.tournaments.store import entrants, events, log, pairings
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.identity import ChatId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.messages.terms import read_terms
from chatbot.messages.times import WEEK
from chatbot.people.store import chats
from chatbot.ranking.divisions import LARGEST_DIVISION
from chatbot.ranking.pairings import round_robin_round
from chatbot.ranking.systems.field import How, Pairing
from chatbot.ranking.systems.swiss import MOST_ROUNDS
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Pair

LADDER_CHALLENGES, OPEN_CHALLENGES = 5000, 40
_LEAGUE = Plan(divisions=MOST_IN_A_LEAGUE // LARGEST_DIVISION, period=4 * WEEK)


async def add_events(change: Change) -> None:
    """Ada and Ben are the first two in each event, and `Member4` is the third."""
    for _month in range(12):
        past = await _add(change, Format.LEAGUE, "Past", MOST_IN_A_LEAGUE, _LEAGUE, Stage.FINISHED)
        await _add_divisions(change, past)
    for week in range(52):
        past = await _add(change, Format.SWISS, "Weekly", MOST_ENTRANTS, Plan(), Stage.FINISHED)
        await pairings.add(change.tx, past.id, list(_rounds(past.field.seeds, 7)))
        won = Entry(Act.WON, [past.entrants[week].player], at=change.now - week * WEEK - 1)
        await log.add(change.tx, past.id, won)
    await _add(change, Format.LEAGUE, "Dropped", MOST_IN_A_LEAGUE, _LEAGUE, Stage.CANCELLED)
    await _add(change, Format.LEAGUE, "Spring", MOST_IN_A_LEAGUE - 1, _LEAGUE, Stage.SIGNUP)
    winter = await _add(change, Format.LEAGUE, "Winter", MOST_IN_A_LEAGUE, _LEAGUE, Stage.SIGNUP)
    await starting.start(change, winter, None)
    await _add(change, Format.SWISS, "Sprint", MOST_ENTRANTS - 1, Plan(), Stage.SIGNUP)
    await _add(change, Format.DOUBLE, "Cup", MOST_ENTRANTS // 2 + 1, Plan(), Stage.SIGNUP)
    for format, name, plan, rounds in (
        (Format.SWISS, "Marathon", Plan(rounds=MOST_ROUNDS), MOST_ROUNDS - 1),
        (Format.ROUNDROBIN, "Everybody", Plan(), MOST_ENTRANTS - 2),
    ):
        event = await _add(change, format, name, MOST_ENTRANTS, plan, Stage.RUNNING)
        await pairings.add(change.tx, event.id, list(_rounds(event.field.seeds, rounds)))
    await _add_ladder(change)


async def _add(
    change: Change, format: Format, name: str, size: int, plan: Plan, stage: Stage
) -> Event:
    tx, setup = (
        change.tx,
        Setup(format, read_terms("5" if name == "Sprint" else "5 daily", {}), name, plan),
    )
    spot = Spot(await chats.get(tx, ChatId(1)), None)
    number = await events.create(tx, spot, PlayerId(ADA), setup, change.now - YEAR)
    players = map(PlayerId, [ADA, BEN, *range(FIRST_MEMBER, FIRST_MEMBER + size - 2)])
    entered = [
        Entrant(0, each, seed=at, active_at=change.now) for at, each in enumerate(players, 1)
    ]
    await entrants.add(tx, number, *entered)
    await events.set_stage(tx, await events.summary_of(tx, number), stage)
    return await events.get(tx, number)


async def _add_divisions(change: Change, league: Event) -> None:
    placed = ((each, at // LARGEST_DIVISION + 1) for at, each in enumerate(league.entrants))
    await entrants.set_divisions(change.tx, placed)
    for first in range(0, len(league.entrants), LARGEST_DIVISION):
        division = league.field.seeds[first : first + LARGEST_DIVISION]
        await pairings.add(change.tx, league.id, list(_rounds(division, len(division) - 1, first)))


def _rounds(seeds: Sequence[int], count: int, first_slot: int = 0) -> Iterator[Pairing]:
    chance = random.Random(1)
    for number in range(1, count + 1):
        for slot, pair in enumerate(round_robin_round(seeds, number), first_slot):
            yield Pairing(number, slot, Pair(*pair)).decided(chance.choice(pair), How.PLAYED)


async def _add_ladder(change: Change) -> None:
    plan = Plan(period=2 * WEEK, reach=3, deadline=change.now + WEEK)
    ladder = await _add(change, Format.LADDER, "Rungs", MOST_ENTRANTS - 1, plan, Stage.RUNNING)
    rungs, chance = ladder.field.seeds, random.Random(1)
    played = [
        Pairing(number, 0, Pair(*pair)).decided(pair[1], How.PLAYED)
        for number in range(1, LADDER_CHALLENGES + 1)
        for pair in [chance.sample(rungs, 2)]
    ]
    opened = [
        Pairing(LADDER_CHALLENGES + at, 0, Pair(rungs[-2 * at], rungs[-2 * at - 1]))
        for at in range(1, OPEN_CHALLENGES + 1)
    ]
    await pairings.add(change.tx, ladder.id, played + opened)
    await challenges.save(change.tx, ladder.id, *_challenges(played + opened, change.now))
    for each in played:
        await log.add(change.tx, ladder.id, Entry(Act.CHALLENGED, list(ladder.players_of(each))))
    await deciding.move_on(change, ladder)


def _challenges(paired: Iterable[Pairing], now: float) -> Iterator[Challenge]:
    for each in paired:
        due_at = now - DAY if each.is_decided else now + DAY
        yield Challenge(each.round, due_at, False, each.is_decided, each.winner)
