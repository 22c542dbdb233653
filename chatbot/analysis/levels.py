"""The computer's levels, and the engines that play them."""

from enum import StrEnum, auto

from chatbot.rules.variants import NARDE, Variant


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    EXPERT = auto()
    MASTER = auto()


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


def engines_for(level: Level, variant: Variant, *, has_bgsage: bool) -> list[Engine]:
    """Return the engine that plays this level, followed by its fallbacks, strongest first."""
    engines = list(Engine)[: list(Engine).index(_STRONGEST_ENGINE[level]) + 1]
    can_run = has_bgsage and variant is not NARDE
    return [engine for engine in reversed(engines) if can_run or engine is not Engine.BGSAGE]
