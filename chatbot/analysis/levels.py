"""The computer's levels, and the engines that play them."""

import re
from enum import StrEnum, auto
from typing import Final, Literal, Self

from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.variants import NARDE, Variant

STRONGEST_PR, WEAKEST_PR = 2, 40
ADAPTIVE: Final = "adaptive"
"""What is asked for to get the `PrLevel` of one's own recent play."""


class BadLevel(Reason):
    RANGE = N_("The levels by PR run from pr{strongest}, the strongest, to pr{weakest}.")
    UNKNOWN = N_("The level is one of {names}, or pr{strongest} to pr{weakest}.")


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    EXPERT = auto()
    MASTER = auto()


class PrLevel(str):
    """A level that errs as a person with some performance rating does. It is stored as its text.

    That is `pr12`, or `adaptive12` if it was chosen to match the opponent.
    """

    __slots__ = ()

    @classmethod
    def of(cls, pr: int, *, is_adaptive: bool = False) -> Self:
        """Raises `Refusal` if there is no such level."""
        if not STRONGEST_PR <= pr <= WEAKEST_PR:
            raise Refusal(BadLevel.RANGE, strongest=STRONGEST_PR, weakest=WEAKEST_PR)
        return cls(f"{ADAPTIVE if is_adaptive else 'pr'}{pr}")

    @classmethod
    def matching(cls, pr: float) -> Self:
        """Return the adaptive level that is nearest to `pr`."""
        return cls.of(round(min(max(pr, STRONGEST_PR), WEAKEST_PR)), is_adaptive=True)

    @property
    def pr(self) -> int:
        return int(self.removeprefix(ADAPTIVE).removeprefix("pr"))

    @property
    def is_adaptive(self) -> bool:
        return self.startswith(ADAPTIVE)


AnyLevel = Level | PrLevel
AskedLevel = AnyLevel | Literal["adaptive"]


def stored_level(text: str) -> AnyLevel:
    return Level(text) if text in list(Level) else PrLevel(text)


def level_named(name: str) -> AnyLevel:
    """Return the level that a program asks for, such as `hard` or `PR 12`. Raises `Refusal`."""
    name = name.strip().lower()
    if number := re.fullmatch(r"pr[ _-]?(\d{1,9})", name):
        return PrLevel.of(int(number[1]))
    if name not in list(Level):
        names = ", ".join(Level)
        raise Refusal(BadLevel.UNKNOWN, names=names, strongest=STRONGEST_PR, weakest=WEAKEST_PR)
    return Level(name)


class Engine(StrEnum):
    """The engines, weakest first. The values are stored, and printed by the command-line tools."""

    CHANCE = auto()
    HEURISTIC = auto()
    LOOKAHEAD = auto()
    NETWORK = auto()
    DEEP_NETWORK = auto()
    BGSAGE = auto()


_STRONGEST_ENGINE = {
    Level.EASY: Engine.CHANCE,
    Level.MEDIUM: Engine.HEURISTIC,
    Level.HARD: Engine.LOOKAHEAD,
    Level.EXPERT: Engine.NETWORK,
    Level.MASTER: Engine.BGSAGE,
}


def engines_for(level: AnyLevel, variant: Variant, *, has_bgsage: bool) -> list[Engine]:
    """Return the engine that plays this level, followed by its fallbacks, strongest first."""
    # A level by PR uses our own network, so that it plays alike on every machine.
    strongest = _STRONGEST_ENGINE[level] if isinstance(level, Level) else Engine.DEEP_NETWORK
    engines = list(Engine)[: list(Engine).index(strongest) + 1]
    can_run = has_bgsage and variant is not NARDE
    return [engine for engine in reversed(engines) if can_run or engine is not Engine.BGSAGE]
