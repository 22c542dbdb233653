"""A match file, made ready to be reviewed."""

from typing import NamedTuple

from chatbot.analysis.decisions import Decided, Unjudged, decisions_in
from chatbot.formats.matchfiles import read_match
from chatbot.formats.matchfiles.record import UnreadableFile
from chatbot.formats.matchfiles.replay import Replay
from chatbot.refusal import N_, Reason
from chatbot.rules.ruleset import MAX_LENGTH, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Variant

MOST_DECISIONS = 4000
"""About twice those of a long match to 25."""


class Unreviewable(Reason):
    EMPTY = N_("That match has no play in it to review.")
    TOO_LONG = N_("That match has {count} decisions, and I review {limit} at most.")


class ReadMatch(NamedTuple):
    rules: Ruleset
    players: Pair[str]
    decisions: list[Decided]
    winner: Seat | None
    skipped: int
    """Illegal plays, and decisions in positions that no engine can judge."""


def read_for_review(data: bytes, variant: Variant) -> ReadMatch:
    """Raises `UnreadableFile`."""
    replay = read_match(data, variant)
    recorded = [decision for game in replay.games for decision in game.decisions]
    found = [list(decisions_in([decision])) for decision in recorded]
    decisions = [decided for each in found for decided in each]
    if len(decisions) > MOST_DECISIONS:
        raise UnreadableFile(Unreviewable.TOO_LONG, count=len(decisions), limit=MOST_DECISIONS)
    if not decisions and recorded and replay.rules.length > MAX_LENGTH:
        raise UnreadableFile(Unjudged.TOO_FAR, limit=MAX_LENGTH)
    if not decisions:
        raise UnreadableFile(Unreviewable.EMPTY)
    skipped = len(replay.illegal) + found.count([])
    return ReadMatch(replay.rules, replay.players, decisions, _winner(replay), skipped)


def _winner(replay: Replay) -> Seat | None:
    winner, points, decisions = replay.games[-1]
    has_won = winner is not None and decisions and decisions[0].before.wins_match(winner, points)
    return winner if has_won else None
