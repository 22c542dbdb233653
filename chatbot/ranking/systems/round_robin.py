"""A round robin: everybody meets everybody once."""

from collections import Counter
from math import ceil, comb

from chatbot.ranking import pairings
from chatbot.ranking.systems.field import Field, Pairing, Place, TableSystem
from chatbot.rules.seats import Pair


class RoundRobin(TableSystem):
    def round_count(self, field: Field) -> int:
        unmet = _unmet(field)
        busiest = max(Counter(each for pair in unmet for each in pair).values(), default=0)
        return field.round + max(busiest, ceil(len(unmet) / max(len(field.seeds) // 2, 1)))

    def is_final(self, field: Field, pairing: Pairing) -> bool:
        return pairing.round == field.round and len(field.pairings) >= comb(len(field.seeds), 2)

    def due(self, field: Field) -> list[Pairing]:
        """Take meetings in the schedule's order. After a latecomer, rounds borrow later ones."""
        if not field.is_between_rounds:
            return []
        chosen: list[Pairing] = []
        busy: set[int] = set()
        for pair in _unmet(field):
            if busy.isdisjoint(pair):
                chosen.append(Pairing(field.round + 1, len(chosen), Pair(*pair)))
                busy.update(pair)
        return chosen

    def table(self, field: Field) -> list[Place]:
        """Rank by wins, then by fewer matches played, by wins among those tied, and by seed."""
        results = [
            (one, other, each.winner)
            for each in field.pairings
            for one, other in [each.entrants]
            if each.is_decided and one is not None and other is not None
        ]
        rows = pairings.standings_table(field.seeds, results)
        rows.sort(key=lambda row: (row.entrant in field.absent, -row.wins, row.played))
        return [Place(entrant, wins, played - wins) for entrant, wins, played in rows]


def _unmet(field: Field) -> list[tuple[int, int]]:
    met = {pairing.entrants for pairing in field.pairings}
    rounds = range(1, pairings.round_robin_rounds(len(field.seeds)) + 1)
    schedule = (
        pair for number in rounds for pair in pairings.round_robin_round(field.seeds, number)
    )
    return [pair for pair in schedule if pair not in met and pair[::-1] not in met]
