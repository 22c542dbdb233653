"""The review of a match: each player's performance and worst mistakes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chatbot.analysis.breakdowns import Breakdown
from chatbot.analysis.judgements import Judgement, Mistake, Severity
from chatbot.analysis.levels import Engine
from chatbot.refusal import N_
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat

MAX_MISTAKES = 20
"""How many of each player's worst mistakes a review keeps."""

_GRADES = (
    (2.5, N_("superb")),
    (5, N_("world class")),
    (7.5, N_("very strong")),
    (12.5, N_("strong")),
    (17.5, N_("solid")),
    (25, N_("casual")),
    (float("inf"), N_("learning")),
)


class Performance(NamedTuple):
    """One player's totals in a review. The field names are stored, so they must not change."""

    lost: float = 0
    decisions: int = 0
    luck: float = 0
    blunders: int = 0
    errors: int = 0
    doubtful: int = 0

    @classmethod
    def total(cls, parts: Iterable["Performance"]) -> "Performance":
        return cls._make(map(sum, zip(cls(), *parts, strict=True)))

    @property
    def pr(self) -> float:
        """The performance rating: the mean equity lost per decision, times 500. Lower is better."""
        return 500 * self.lost / max(self.decisions, 1)

    @property
    def mistakes(self) -> int:
        return self.blunders + self.errors + self.doubtful

    @property
    def grade(self) -> str:
        return next(grade for limit, grade in _GRADES if self.pr < limit)


class Review(NamedTuple):
    rules: Ruleset
    engine: Engine
    """The weakest engine that analysed any of the decisions."""
    performances: Pair[Performance]
    course: tuple[tuple[float, ...], ...]
    """For each game, the first seat's winning chance after each decision."""
    mistakes: tuple[Mistake, ...]
    """Both players' mistakes, worst first."""
    breakdowns: Pair[Breakdown] | None = None
    """None in a review from before these were stored, as is `without_luck`."""
    without_luck: float | None = None
    """The first seat's result less the luck: a chance of winning the match, or a lead in points.

    Luck is an estimate, so the chance can lie a little outside 0 to 1.
    """


def build_review(
    rules: Ruleset, judged: Sequence[Judgement], winner: Seat | None, lead: int = 0
) -> Review:
    """Build a review from one or more judgements.

    `winner` is the match's winner, if any. `lead` is the first seat's, in points, after a session.
    """
    judged = [  # A roll that came with a set-up position was not thrown, so it has no luck.
        each._replace(luck=0, swing=0) if each.analysis.match.game.is_given else each
        for each in judged
    ]
    games = dict.fromkeys(judgement.game for judgement in judged)
    course = [[round(each.chance, 3) for each in judged if each.game == game] for game in games]
    if winner is not None and not rules.is_session:
        course[-1].append(float(winner is Seat.FIRST))
    by_seat = [[each for each in judged if each.seat is seat] for seat in Seat]
    worst = (_worst_first(each.mistake for each in own)[:MAX_MISTAKES] for own in by_seat)
    swings = [sum(each.swing for each in own) for own in by_seat]
    return Review(
        rules,
        min((each.analysis.engine for each in judged), key=list(Engine).index),
        Pair(*(Performance.total(map(_performance, own)) for own in by_seat)),
        tuple(map(tuple, course)),
        tuple(_worst_first(mistake for own in worst for mistake in own)),
        Pair(*map(Breakdown.of, by_seat)),
        # The last chance stands for the result, so that a win on time is not put down to skill.
        (lead if rules.is_session else judged[-1].chance) - swings[0] + swings[1],
    )


def _performance(judgement: Judgement) -> Performance:
    if not judgement.counts:
        return Performance(luck=judgement.luck)
    severity_counts = (int(Severity.of(judgement.loss) is severity) for severity in Severity)
    return Performance(judgement.loss, 1, judgement.luck, *severity_counts)


def _worst_first(mistakes: Iterable[Mistake | None]) -> list[Mistake]:
    return sorted(filter(None, mistakes), key=lambda mistake: -mistake.loss)
