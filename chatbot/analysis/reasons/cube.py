"""The facts that explain a wrong cube decision."""

from collections.abc import Iterator

from chatbot.analysis.options import Analysis, CubeAction, CubeEquities
from chatbot.analysis.reasons.facts import Explanation, Fact, Kind
from chatbot.analysis.reasons.outcomes import counts
from chatbot.analysis.topics import Topic
from chatbot.rules.match import Match
from chatbot.rules.variants import Margin

TOPICS = {
    CubeAction.NO_DOUBLE: Topic.MISSED_DOUBLE,
    CubeAction.DOUBLE: Topic.WRONG_DOUBLE,
    CubeAction.TAKE: Topic.WRONG_TAKE,
    CubeAction.BEAVER: Topic.WRONG_TAKE,
    CubeAction.DROP: Topic.WRONG_DROP,
}
"""By the action that was wrong."""

_MANY_GAMMONS = 0.15
_LEAST_GAP = 0.002
"""A chance that is closer to the take point could be printed as equal to it."""
_NEAR = 0.2
"""How far above the take point a chance can be, and still be said to be in reach of it."""
_CLEAR = 0.02
"""How far above the take point a chance must be for the take to be called easy."""


def explain_cube(analysis: Analysis, played: CubeAction) -> Explanation:
    facts: tuple[Fact, ...] = ()
    if cube := analysis.cube:
        if analysis.match.game.doubled:
            facts = tuple(_wrong_answer(analysis, cube, played))
        elif played is CubeAction.DOUBLE:
            facts = tuple(_wrong_double(analysis, cube))
        else:
            facts = tuple(_missed_double(analysis, cube))
    return Explanation(TOPICS[played], facts or (Fact(Kind.WINS, analysis.best.chances.win),))


def _wrong_answer(analysis: Analysis, cube: CubeEquities, played: CubeAction) -> Iterator[Fact]:
    match, (best, _, chances) = analysis.match, analysis.best
    game, needed = match.game, _take_point(cube, chances.win)
    if CubeAction.DROP not in (best, played):
        yield Fact(Kind.BEAVER if best is CubeAction.BEAVER else Kind.NO_BEAVER, chances.win)
    elif played is CubeAction.DROP and match.wins_match(game.mover, game.cube.value):
        yield Fact(Kind.LAST_GAME)
    elif needed is not None and played is CubeAction.DROP:
        yield Fact(Kind.TAKE, chances.win, needed)
    elif needed is not None:
        yield Fact(Kind.DROP, chances.win, needed)
        yield from _gammon_risk(match, chances.lose_gammon)


def _missed_double(analysis: Analysis, cube: CubeEquities) -> Iterator[Fact]:
    match, chances = analysis.match, analysis.best.chances
    game, theirs = match.game, 1 - chances.win
    needed = _take_point(cube, theirs)
    if match.wins_match(game.mover.other, game.cube.value) and cube.taken <= 1:
        yield Fact(Kind.FREE_DOUBLE)
        return
    has_figures = needed is not None and theirs - needed < _NEAR
    if has_figures:
        yield Fact(Kind.CASH if cube.taken > 1 else Kind.MARKET, theirs, needed or 0)
    is_jacoby = match.rules.jacoby and game.cube.owner is None
    if is_jacoby and chances.win_gammon >= max(_MANY_GAMMONS, 2 * chances.lose_gammon):
        yield Fact(Kind.JACOBY, chances.win_gammon)
    elif has_figures:
        yield from _gammon_risk(match, chances.win_gammon)


def _wrong_double(analysis: Analysis, cube: CubeEquities) -> Iterator[Fact]:
    match, chances = analysis.match, analysis.best.chances
    game, theirs = match.game, 1 - chances.win
    needed = _take_point(cube, theirs)
    if cube.taken > 1:
        if counts(Margin.GAMMON, match, game.mover) and chances.win_gammon > theirs:
            yield Fact(Kind.TOO_GOOD, chances.win_gammon)
    elif needed is not None and theirs - needed >= _CLEAR:
        yield Fact(Kind.TOO_EARLY, theirs, needed)
        if game.cube.owner is not None:
            yield Fact(Kind.GIVES_UP_CUBE)


def _gammon_risk(match: Match, chance: float) -> Iterator[Fact]:
    """Yield the doubled player's chance of losing a gammon, if it raises the take point much."""
    game = match.game
    if chance >= _MANY_GAMMONS and not match.wins_match(game.mover, 2 * game.cube.value):
        yield Fact(Kind.GAMMON_RISK, chance)


def _take_point(cube: CubeEquities, win: float) -> float | None:
    """Return the take point, unless the doubled player's chance `win` is on the wrong side of it.

    The take point comes from a formula, and the verdict from a search, so they can disagree.
    """
    if cube.take_point is None:
        return None
    gap = win - cube.take_point if cube.taken <= 1 else cube.take_point - win
    return cube.take_point if gap >= _LEAST_GAP else None
