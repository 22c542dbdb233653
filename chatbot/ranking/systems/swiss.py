"""A Swiss tournament: like scores meet, nobody meets twice, and nobody has two byes."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

import rustworkx

from chatbot.ranking import pairings
from chatbot.ranking.systems.field import Field, Pairing, Place, TableSystem
from chatbot.rules.seats import Pair

MOST_ROUNDS = 30
_SCORE_COST, _BYE_COST = 10**6, 10**12
"""Each is above the most that the lesser costs can add up to in a round."""

_Edge = tuple[int, int]
"""Two places in the list of those to be paired, the lower first."""


class Swiss(TableSystem):
    def round_count(self, field: Field) -> int:
        count = len(field.seeds)
        asked = field.rounds or pairings.knockout_rounds(count)
        return max(min(asked, pairings.round_robin_rounds(count), MOST_ROUNDS), field.round)

    def due(self, field: Field) -> list[Pairing]:
        """Pair the next round. If dropouts have left no way to, the tournament ends early."""
        present: list[int | None] = [each for each in field.seeds if each not in field.absent]
        rounds_left = self.round_count(field) - field.round
        if not field.is_between_rounds or not rounds_left or len(present) < 2:
            return []
        present += [None] * (len(present) % 2)
        met = {frozenset(pairing.entrants) for pairing in field.pairings}
        edges = combinations(range(len(present)), 2)
        allowed = {(a, b) for a, b in edges if frozenset((present[a], present[b])) not in met}
        wins = Counter(pairing.winner for pairing in field.pairings)
        scores = [None if each is None else wins[each] for each in present]
        chosen = _cheapest_round(len(present), _costs(scores, allowed))
        if chosen and not _can_play_on(len(present), allowed - chosen, rounds_left - 1):
            chosen = next(iter(_plan(len(present), allowed, rounds_left)), chosen)

        def top_first(edge: _Edge) -> tuple[bool, int, int]:
            one, other = (scores[at] for at in edge)
            return other is None, -(one or 0) - (other or 0), edge[0]

        return [
            Pairing(field.round + 1, slot, Pair(present[a], present[b]))
            for slot, (a, b) in enumerate(sorted(chosen, key=top_first))
        ]

    def table(self, field: Field) -> list[Place]:
        """Rank by wins, then by Buchholz (the sum of the opponents' wins), then by seed."""
        wins = Counter(pairing.winner for pairing in field.pairings)
        played: Counter[int | None] = Counter()
        buchholz: Counter[int | None] = Counter()
        for pairing in field.pairings:
            if pairing.is_decided:
                played.update(pairing.entrants)
            if pairing.is_decided and not pairing.is_bye:
                one, other = pairing.entrants
                buchholz.update({one: wins[other], other: wins[one]})
        ranked = sorted(field.seeds, key=lambda e: (e in field.absent, -wins[e], -buchholz[e]))
        return [
            Place(each, wins[each], played[each] - wins[each], buchholz[each]) for each in ranked
        ]


def _costs(scores: list[int | None], allowed: set[_Edge]) -> dict[_Edge, int]:
    """Price each meeting. A score of None stands for the bye, which is last.

    The bye goes to the lowest score. Then gaps in score count, squared. Then the top half of a
    score group meets its bottom half, and the last of a group meets the first of the next.
    """
    ranked = sorted(range(len(scores)), key=lambda at: -(scores[at] or 0))
    rank, sizes = {at: place for place, at in enumerate(ranked)}, Counter(scores)
    costs = {}
    for a, b in allowed:
        one, other, apart = scores[a] or 0, scores[b], abs(rank[a] - rank[b])
        if other is None:
            costs[a, b] = one * _BYE_COST + apart * len(scores)
        elif one == other:
            costs[a, b] = (apart - sizes[one] // 2) ** 2
        else:
            costs[a, b] = (one - other) ** 2 * _SCORE_COST + apart
    return costs


def _cheapest_round(count: int, costs: Mapping[_Edge, int]) -> set[_Edge]:
    """Return the cheapest way to pair everybody, or nothing if there is no way."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(a, b, ceiling - costs[a, b]) for a, b in sorted(costs)])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {(min(edge), max(edge)) for edge in matched} if 2 * len(matched) == count else set()


def _can_play_on(count: int, allowed: set[_Edge], rounds: int) -> bool:
    """Whether that many more rounds can be paired, whatever their results.

    By Dirac's theorem a round always can while everybody has yet to meet half the field.
    """
    unmet = Counter(at for edge in allowed for at in edge)
    is_roomy = min(unmet[at] for at in range(count)) - (rounds - 1) >= count / 2
    return not rounds or is_roomy or bool(_plan(count, allowed, rounds))


def _plan(count: int, allowed: set[_Edge], rounds: int) -> list[set[_Edge]]:
    """Return that many rounds, as near to a round robin's as can be, or none at a dead end.

    Each follows from the meetings that are left and nothing else, so once the first of them has
    been played, the same plan is found again. For a fresh field it is the round robin itself.
    """
    schedule = {
        (min(pair), max(pair)): number
        for number in range(1, count)
        for pair in pairings.round_robin_round(range(count), number)
    }
    planned: list[set[_Edge]] = []
    while len(planned) < rounds:
        if not (chosen := _cheapest_round(count, {edge: schedule[edge] for edge in allowed})):
            return []
        planned.append(chosen)
        allowed = allowed - chosen
    return planned
