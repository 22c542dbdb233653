"""The terms of a challenge: its rules, its clock and whether it is rated."""

from dataclasses import dataclass, field

from chatbot.rules.clock import LIVE, Clock
from chatbot.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Terms:
    rules: Ruleset = field(default_factory=Ruleset)
    clock: Clock = LIVE
    rated: bool = True
