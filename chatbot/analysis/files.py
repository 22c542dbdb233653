"""Reading a match file into the list of decisions that a review analyses."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from chatbot.analysis.decisions import PlayedDecision, Unjudged, decisions_in
from chatbot.formats.matchfiles import read_record
from chatbot.formats.matchfiles.record import UnreadableFile
from chatbot.formats.matchfiles.replay import Replay, replay
from chatbot.formats.matchfiles.results import Doubt
from chatbot.refusal import N_, Reason
from chatbot.rules.ruleset import MAX_LENGTH, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Variant

MAX_DECISIONS = 4000
"""The most decisions that one review covers: about twice those of a long match to 25."""
MAX_CHOICES = 100_000
"""The most legal plays that may be generated while reading one file. A turn has about 17."""
_MOMENT = re.compile(r"(19[7-9]\d|2\d{3})[-./](\d\d?)[-./](\d\d?)(?: (\d\d?)[.:](\d\d))?")


class Unreviewable(Reason):
    EMPTY = N_("That match has no play in it to review.")
    TOO_LONG = N_("That match has {count} decisions, and I review {limit} at most.")


class ReviewableMatch(NamedTuple):
    rules: Ruleset
    players: Pair[str]
    decisions: list[PlayedDecision]
    winner: Seat | None
    """None if the match is unfinished, or the file leaves its winner in doubt."""
    skipped: int
    """The number of illegal plays, plus decisions in positions that no engine can analyse."""
    lead: int
    """The points that the first seat has won in the file, less those of the second."""
    headers: Mapping[str, str]

    @property
    def played_at(self) -> datetime | None:
        """When the match began, in no particular zone, if the file gives a real date."""
        day = self.headers.get("eventdate") or self.headers.get("match start date", "")
        found = _MOMENT.match(f"{day} {self.headers.get('eventtime', '')}")
        with suppress(ValueError):
            if found:
                year, month, date, hour, minute = (int(part or 0) for part in found.groups())
                return datetime(year, month, date, hour, minute)
        return None


def read_for_review(data: bytes, variant: Variant) -> ReviewableMatch:
    """Read and replay a match file, and collect its decisions. Raises `UnreadableFile`.

    A match that is too long is refused before it is replayed.
    """
    record = read_record(data, variant)
    _check_decision_limit(sum(len(game.entries) for game in record.games))
    replayed = replay(record, MAX_CHOICES)
    recorded = [decision for game in replayed.games for decision in game.decisions]
    found = [list(decisions_in([decision])) for decision in recorded]
    decisions = [decided for each in found for decided in each]
    _check_decision_limit(len(decisions))
    if not decisions and recorded and replayed.rules.length > MAX_LENGTH:
        raise UnreadableFile(Unjudged.TOO_FAR, limit=MAX_LENGTH)
    if not decisions:
        raise UnreadableFile(Unreviewable.EMPTY)
    skipped = len(replayed.illegal) + found.count([])
    won = [sum(game.points for game in replayed.games if game.winner is seat) for seat in Seat]
    winner, lead = _match_winner(replayed), won[0] - won[1]
    return ReviewableMatch(
        replayed.rules, replayed.players, decisions, winner, skipped, lead, dict(record.headers)
    )


def _check_decision_limit(decisions: int) -> None:
    if decisions > MAX_DECISIONS:
        raise UnreadableFile(Unreviewable.TOO_LONG, count=decisions, limit=MAX_DECISIONS)


def _match_winner(replayed: Replay) -> Seat | None:
    winner, points, decisions = replayed.games[-1]
    notes = (note.why.reason for note in replayed.oddities if note.game == len(replayed.games))
    if winner is None or not decisions or any(isinstance(note, Doubt) for note in notes):
        return None
    return winner if decisions[0].before.wins_match(winner, points) else None
