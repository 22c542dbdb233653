"""Recognising the same match in another file, whatever its format, names and columns."""

import hashlib
from collections.abc import Iterable
from itertools import islice

from chatbot.analysis.decisions import PlayedDecision
from chatbot.rules.plays import Play

PLAYS = 12
"""How many plays tell a match from every other. Their dice alone repeat once in 10^15 matches."""


def first_plays(decisions: Iterable[PlayedDecision]) -> list[str]:
    """Describe a match's first plays. Passes are left out, since some files omit their dice."""
    plays = (
        f"{match.game.roll} {choice.after.mine.hex()} {choice.after.theirs.hex()}"
        for match, choice in decisions
        if isinstance(choice, Play) and choice.steps
    )
    return list(islice(plays, PLAYS))


def fingerprint(plays: Iterable[str]) -> str:
    """Hash a match's `first_plays`. A copy that stops early has the same fingerprint."""
    return hashlib.sha256("\n".join(plays).encode()).hexdigest()[:24]
