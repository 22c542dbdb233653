"""An event's pairings as a CSV file."""

from chatbot.features.tournaments.event import Event
from chatbot.formats.spreadsheets.writing import Cell, write_csv
from chatbot.match.views.people import People
from chatbot.messages.screen import File
from chatbot.ranking.systems.field import How, Pairing

_HEADER = ("event", "round", "player", "opponent", "winner", "how", "match", "division")


def pairings_file(event: Event, people: People) -> File:
    """Write a row for each pairing. A bye has no opponent, and an open pairing no `how`."""

    def name(entrant: int | None) -> str | None:
        return None if entrant is None else people[event.by_id[entrant].player].name

    def row(pairing: Pairing) -> list[Cell]:
        first, second = sorted(pairing.entrants, key=lambda each: each is None)
        # A pairing that an earlier release decided has no `how`.
        how = pairing.how or (How.BYE if pairing.is_bye else How.PLAYED)
        is_played = pairing.is_decided and how in (How.PLAYED, How.BOARD)
        return [
            event.name or f"{event.format} {event.id}",
            pairing.round,
            *map(name, (first, second, pairing.winner)),
            how if pairing.is_decided else None,
            pairing.match if is_played else None,
            event.by_id[first].division,
        ]

    rows = [row(each) for each in event.pairings if any(each.entrants)]
    return File(f"{event.format.command}-{event.id}.csv", write_csv(_HEADER, rows))
