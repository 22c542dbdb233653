"""The rules in force for one match."""

from dataclasses import dataclass

from chatbot.rules.variants import BACKGAMMON, Variant

MAX_LENGTH = 25


@dataclass(frozen=True)
class Ruleset:
    variant: Variant = BACKGAMMON
    length: int = 1
    crawford: bool = True
    max_cube: int | None = 64
