"""A league's divisions and their tables."""

from dataclasses import replace

from chatbot.features.tournaments.event import Event
from chatbot.ranking.systems.field import Field, Place
from chatbot.ranking.systems.round_robin import RoundRobin


def divisions_of(event: Event) -> list[Field]:
    """Return each division as a round robin of its own, the highest first."""
    field, numbers = event.field, sorted({each.division or 0 for each in event.entrants})
    return [
        replace(
            field,
            seeds=tuple(each.id for each in event.entrants if (each.division or 0) == number),
            pairings=tuple(
                each
                for each in field.pairings
                if event.by_id[each.entrants.first].division == number
            ),
        )
        for number in numbers
    ]


def tables_of(event: Event) -> list[list[Place]]:
    return [RoundRobin().table(division) for division in divisions_of(event)]


def champions_of(event: Event) -> list[int | None]:
    return [RoundRobin().champion(division) for division in divisions_of(event)]
