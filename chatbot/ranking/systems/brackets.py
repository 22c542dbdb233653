"""The systems in which a loss moves a player on: knockout, consolation and double elimination.

A bracket is a fixed graph of nodes. Each takes its two players from earlier nodes, and is played
in the first round after them.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from chatbot.ranking import pairings
from chatbot.ranking.systems.field import Field, Pairing, System
from chatbot.rules.seats import Pair


class Node(NamedTuple):
    """A round and a slot."""

    round: int
    slot: int


class Source(NamedTuple):
    node: Node
    takes_loser: bool = False


Stage = list[Node]
"""The nodes in one column of a bracket's picture."""


@dataclass
class Bracket:
    sources: dict[Node, Sequence[Source]]
    """Each node's sources, which come before it. The first round's have none."""
    main: list[Stage]
    """From the first round to the final."""
    second: list[Stage]
    """The stages for those who have lost once."""

    @classmethod
    def knockout(cls, first_round: int) -> "Bracket":
        first = [Node(1, slot) for slot in range(first_round)]
        bracket = cls(dict.fromkeys(first, ()), [first], [])
        while len(bracket.main[-1]) > 1:
            bracket.add(bracket.main, _winners(bracket.main[-1]))
        return bracket

    def add(self, side: list[Stage], places: Sequence[Source]) -> None:
        """Add a stage to `side`, in which each two neighbours in `places` meet."""
        number = max(source.node.round for source in places) + 1
        taken = sum(node.round == number for node in self.sources)
        side.append([Node(number, taken + at) for at in range(len(places) // 2)])
        for at, node in enumerate(side[-1]):
            self.sources[node] = places[2 * at : 2 * at + 2]

    def drop_losers(self, depth: int) -> None:
        """Have a main stage's losers meet the second side's survivors.

        Every other stage comes down in reverse order, which puts rematches off.
        """
        dropping = _losers(self.main[depth])[:: -1 if depth % 2 else 1]
        meetings = zip(_winners(self.second[-1]), dropping, strict=True)
        self.add(self.second, [source for pair in meetings for source in pair])


class BracketSystem(System):
    @abstractmethod
    def bracket(self, field: Field) -> Bracket:
        """Return the bracket. It is cached, and must not be changed."""

    def round_count(self, field: Field) -> int:
        return max(node.round for node in self.bracket(field).sources)

    def due(self, field: Field) -> list[Pairing]:
        if not field.pairings:
            first = pairings.first_knockout_round(field.seeds)
            return [Pairing(1, slot, Pair(*pair)) for slot, pair in enumerate(first)]
        known = by_node(field)
        missing = {
            node: each for node, each in self.bracket(field).sources.items() if node not in known
        }
        number = min((node.round for node in missing), default=0)
        if not all(each.is_decided for each in field.pairings if each.round < number):
            return []
        return [
            Pairing(*node, Pair(*(entrant_from(known, source) for source in sources)))
            for node, sources in sorted(missing.items())
            if node.round == number
        ]

    def champion(self, field: Field) -> int | None:
        return entrant_from(by_node(field), Source(self.bracket(field).main[-1][0]))

    def is_final(self, field: Field, pairing: Pairing) -> bool:
        return [Node(pairing.round, pairing.slot)] == self.bracket(field).main[-1]

    def dependents(self, field: Field, pairing: Pairing) -> list[Pairing]:
        reached = {start := Node(pairing.round, pairing.slot)}
        for node, sources in self.bracket(field).sources.items():
            if sources and (sources[0].node in reached or sources[1].node in reached):
                reached.add(node)
        reached.remove(start)
        return [each for each in field.pairings if each[:2] in reached]


class Knockout(BracketSystem):
    def bracket(self, field: Field) -> Bracket:
        return _knockout(_first_round_size(field))


class Consolation(BracketSystem):
    """The losers of the first two rounds, unless one is the final, play a second knockout."""

    def bracket(self, field: Field) -> Bracket:
        return _consolation(_first_round_size(field))

    def second_winner(self, field: Field) -> int | None:
        second = self.bracket(field).second
        return entrant_from(by_node(field), Source(second[-1][0])) if second else None


class DoubleElimination(BracketSystem):
    """Two losses put a player out, so the final is played again if the unbeaten player loses it."""

    def bracket(self, field: Field) -> Bracket:
        size = _first_round_size(field)
        final = by_node(field).get(_double_elimination(size, False).main[-1][0])
        is_replayed = bool(
            final and final.loser is not None and final.loser == final.entrants.first
        )
        return _double_elimination(size, is_replayed)

    def is_final(self, field: Field, pairing: Pairing) -> bool:
        finals = self.bracket(field).main[_first_round_size(field).bit_length() :]
        return [Node(pairing.round, pairing.slot)] in finals


def by_node(field: Field) -> dict[Node, Pairing]:
    return {Node(pairing.round, pairing.slot): pairing for pairing in field.pairings}


def entrant_from(known: Mapping[Node, Pairing], source: Source) -> int | None:
    """Return whom a source sends on, or None if that is nobody or not decided yet."""
    pairing = known.get(source.node)
    return pairing and (pairing.loser if source.takes_loser else pairing.winner)


_knockout = cache(Bracket.knockout)


@cache
def _consolation(first_round: int) -> Bracket:
    bracket = Bracket.knockout(first_round)
    if len(bracket.main) > 1:
        bracket.add(bracket.second, _losers(bracket.main[0]))
    if len(bracket.main) > 2:
        bracket.drop_losers(1)
    while bracket.second and len(bracket.second[-1]) > 1:
        bracket.add(bracket.second, _winners(bracket.second[-1]))
    return bracket


@cache
def _double_elimination(first_round: int, has_second_final: bool) -> Bracket:
    bracket = Bracket.knockout(first_round)
    for depth in range(1, len(bracket.main)):
        survivors = _winners(bracket.second[-1]) if bracket.second else _losers(bracket.main[0])
        bracket.add(bracket.second, survivors)
        bracket.drop_losers(depth)
    challenger = _winners(bracket.second[-1]) if bracket.second else _losers(bracket.main[0])
    bracket.add(bracket.main, _winners(bracket.main[-1]) + challenger)
    if has_second_final:
        bracket.add(bracket.main, _winners(bracket.main[-1]) + _losers(bracket.main[-1]))
    return bracket


def _first_round_size(field: Field) -> int:
    """Once it has been paired, the bracket keeps its size whoever comes or goes."""
    paired = Counter(pairing.round for pairing in field.pairings)[1]
    return paired or 2 ** (pairings.knockout_rounds(len(field.seeds)) - 1)


def _winners(stage: Stage) -> list[Source]:
    return [Source(node) for node in stage]


def _losers(stage: Stage) -> list[Source]:
    return [Source(node, takes_loser=True) for node in stage]
