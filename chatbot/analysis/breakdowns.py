"""Where a player's equity went: by checker play and cube, stage of the game, and kind of error."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from chatbot.analysis.judgements import Judgement
from chatbot.analysis.topics import Stage, Topic

K = TypeVar("K")


class Losses(NamedTuple):
    """The equity lost in some decisions, and their number."""

    lost: float = 0
    decisions: int = 0

    @classmethod
    def total(cls, parts: Iterable["Losses"]) -> "Losses":
        return cls._make(map(sum, zip(cls(), *parts, strict=True)))

    @property
    def pr(self) -> float:
        return 500 * self.lost / max(self.decisions, 1)


class Breakdown(NamedTuple):
    """One player's counted decisions, in one match or several."""

    checker: Losses
    cube: Losses
    stages: Mapping[Stage, Losses]
    topics: Mapping[Topic, Losses]
    """Only the mistakes, which are those that lose 0.02 or more."""

    @classmethod
    def of(cls, judged: Iterable[Judgement]) -> "Breakdown":
        counted = [(each, Losses(each.loss, 1)) for each in judged if each.counts]
        return cls(
            Losses.total(losses for each, losses in counted if not each.is_cube),
            Losses.total(losses for each, losses in counted if each.is_cube),
            _totals_by_key((each.stage, losses) for each, losses in counted),
            _totals_by_key((each.topic, losses) for each, losses in counted if each.topic),
        )

    @classmethod
    def total(cls, parts: Sequence["Breakdown"]) -> "Breakdown":
        return cls(
            Losses.total(part.checker for part in parts),
            Losses.total(part.cube for part in parts),
            _totals_by_key(item for part in parts for item in part.stages.items()),
            _totals_by_key(item for part in parts for item in part.topics.items()),
        )

    @property
    def overall(self) -> Losses:
        return Losses.total([self.checker, self.cube])

    def mistakes(self, topic: Topic) -> int:
        return self.topics.get(topic, Losses()).decisions


def _totals_by_key(items: Iterable[tuple[K, Losses]]) -> dict[K, Losses]:
    grouped: dict[K, list[Losses]] = {}
    for key, losses in items:
        grouped.setdefault(key, []).append(losses)
    return {key: Losses.total(parts) for key, parts in grouped.items()}
