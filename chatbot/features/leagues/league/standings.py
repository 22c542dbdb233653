"""A league's divisions and their tables."""

from collections import defaultdict
from dataclasses import replace

from chatbot.features.tournaments.event import Event
from chatbot.ranking.systems.field import Field, Pairing, Place
from chatbot.ranking.systems.round_robin import RoundRobin


def divisions_of(event: Event) -> list[Field]:
    """Return each division as a round robin of its own, the highest first."""
    seeds: defaultdict[int, list[int]] = defaultdict(list)
    fixtures: defaultdict[int, list[Pairing]] = defaultdict(list)
    fixtures_of: dict[int | None, list[Pairing]] = {}
    for entrant in event.entrants:
        seeds[entrant.division or 0].append(entrant.id)
        fixtures_of[entrant.id] = fixtures[entrant.division or 0]
    for pairing in event.pairings:
        fixtures_of[pairing.entrants.first].append(pairing)
    return [
        replace(event.field, seeds=tuple(seeds[number]), pairings=tuple(fixtures[number]))
        for number in sorted(seeds)
    ]


def tables_of(event: Event) -> list[list[Place]]:
    return [RoundRobin().table(division) for division in divisions_of(event)]


def champion_of(division: Field) -> int | None:
    return RoundRobin().champion(division)
