"""Cutting a bracket into pictures that a phone can show."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from chatbot.features.tournaments.event import Format
from chatbot.features.tournaments.screens.view import EventView
from chatbot.ranking.systems.brackets import (
    BracketSystem,
    Node,
    Source,
    Stage,
    by_node,
    entrant_from,
)
from chatbot.ranking.systems.field import Pairing
from chatbot.render.brackets import MOST_PLACES, MOST_ROUNDS, Bracket


class Part(NamedTuple):
    """The nodes of one picture."""

    stages: Sequence[Stage]
    is_second: bool
    is_last: bool
    """Whether it ends with its side's final."""


def parts_of(view: EventView, system: BracketSystem) -> list[Part]:
    bracket = system.bracket(view.event.field)
    return [*_cut(bracket.main, is_second=False), *_cut(bracket.second, is_second=True)]


def most_relevant(view: EventView, parts: list[Part]) -> int:
    """Return the index of the part with the viewer's open pairing, or any, or else the final."""
    undecided = view.event.undecided
    wanted = [each for each in undecided if view.own in each.entrants] or undecided
    nodes = {Node(each.round, each.slot) for each in wanted}
    for at, part in enumerate(parts):
        if any(node in nodes for stage in part.stages for node in stage):
            return at
    return next(at for at, part in enumerate(parts) if part.is_last)


def pairings_in(view: EventView, part: Part) -> list[Pairing]:
    known = by_node(view.event.field)
    return [known[node] for stage in part.stages for node in stage if node in known]


def picture_of(view: EventView, system: BracketSystem, part: Part) -> Bracket:
    _, field = view.translator, view.event.field
    known, sources = by_node(field), system.bracket(field).sources

    def columns(name: Callable[[int], str]) -> tuple[tuple[str, ...], ...]:
        def shown(entrant: int | None) -> str:
            return name(entrant) if entrant else "–"

        def sent_on(source: Source) -> str:
            is_decided = source.node in known and known[source.node].is_decided
            return shown(entrant_from(known, source)) if is_decided else ""

        def places(node: Node) -> Iterator[str]:
            return (
                map(shown, known[node].entrants) if node in known else map(sent_on, sources[node])
            )

        met = [tuple(each for node in stage for each in places(node)) for stage in part.stages]
        return (*met, tuple(sent_on(Source(node)) for node in part.stages[-1]))

    is_final = part.is_last and not (part.is_second and view.event.format is Format.DOUBLE)
    headings = (
        *(_.label("Round {n}", n=stage[0].round) for stage in part.stages),
        _.label("Winner") if is_final else _.label("Plays on"),
    )
    return Bracket(_title(view, part), columns(view.name), columns(view.fallback_name), headings)


def _title(view: EventView, part: Part) -> str:
    _ = view.translator
    if not part.is_second:
        return view.title
    if view.event.format is Format.DOUBLE:
        return _.label("After one loss")
    return _.label("Consolation")


def _cut(side: list[Stage], *, is_second: bool) -> Iterator[Part]:
    """Group the stages from the final backwards, and then split each group from top to bottom."""
    for end in reversed(range(len(side), 0, -MOST_ROUNDS)):
        stages = side[max(end - MOST_ROUNDS, 0) : end]
        count = max(2 * len(stages[0]) // MOST_PLACES, 1)
        for at in range(count):
            cut = [each[len(each) * at // count : len(each) * (at + 1) // count] for each in stages]
            yield Part(cut, is_second, is_last=end == len(side))
