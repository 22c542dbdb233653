"""Recognising the same match in another file, whatever its format, names and columns."""

import hashlib
from collections.abc import Iterable
from itertools import islice

from chatbot.analysis.decisions import PlayedDecision
from chatbot.rules.plays import Play

PLAYS = 12
"""How many plays tell a match from every other. Their dice alone repeat once in 10^15 matches."""


def fingerprint(decisions: Iterable[PlayedDecision]) -> str:
    """Hash a match's first plays, so that a copy that stops early has the same fingerprint.

    Passes are left out, because some files do not record their dice.
    """
    plays = (
        f"{match.game.roll} {choice.after.mine.hex()} {choice.after.theirs.hex()}"
        for match, choice in decisions
        if isinstance(choice, Play) and choice.steps
    )
    return hashlib.sha256("\n".join(islice(plays, PLAYS)).encode()).hexdigest()[:24]
