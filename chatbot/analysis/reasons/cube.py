"""The facts that explain a wrong cube decision."""

from collections.abc import Iterator

from chatbot.analysis.options import Analysis, CubeAction, CubeEquities
from chatbot.analysis.reasons.facts import Explanation, Fact, Kind
from chatbot.analysis.reasons.outcomes import margin_matters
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

_MANY_GAMMONS, _VERY_MANY_GAMMONS = 0.15, 0.25
_FAVOURITE = 0.51
_LEAST_GAP = 0.002
"""A chance that is closer to the take point could be printed as equal to it."""
_NEAR = 0.2
"""How far above the take point a chance can be, and still be said to be in reach of it."""
_CLOSE = 0.02
"""How far from the take point a chance can be, and still be called close to it."""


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
        yield from _raises_take_point(match, chances.lose_gammon)
    elif cube.take_point is not None and abs(chances.win - cube.take_point) < _CLOSE:
        yield Fact(Kind.NEAR_TAKE_POINT, chances.win, cube.take_point)


def _missed_double(analysis: Analysis, cube: CubeEquities) -> Iterator[Fact]:
    match, chances = analysis.match, analysis.best.chances
    game, theirs = match.game, 1 - chances.win
    needed = _take_point(cube, theirs)
    if match.wins_match(game.mover.other, game.cube.value) and cube.taken <= 1:
        yield Fact(Kind.FREE_DOUBLE)
        return
    has_figures = True
    if needed is not None and theirs - needed < _NEAR:
        yield Fact(Kind.CASH if cube.taken > 1 else Kind.MARKET, theirs, needed)
    elif cube.take_point is not None and abs(theirs - cube.take_point) < _CLOSE:
        yield Fact(Kind.LAST_CHANCE, theirs, cube.take_point)
    else:
        has_figures = False
    is_jacoby = match.rules.jacoby and game.cube.owner is None
    if is_jacoby and chances.win_gammon >= max(_MANY_GAMMONS, 2 * chances.lose_gammon):
        yield Fact(Kind.JACOBY, chances.win_gammon)
    elif has_figures:
        yield from _raises_take_point(match, chances.win_gammon)


def _wrong_double(analysis: Analysis, cube: CubeEquities) -> Iterator[Fact]:
    match, chances = analysis.match, analysis.best.chances
    game, theirs = match.game, 1 - chances.win
    needed = _take_point(cube, theirs)
    if cube.taken > 1:
        if margin_matters(Margin.GAMMON, match, game.mover) and chances.win_gammon > theirs:
            yield Fact(Kind.TOO_GOOD, chances.win_gammon)
    elif cube.taken < 0 and theirs > _FAVOURITE:
        yield Fact(Kind.UNDERDOG, theirs)
    elif needed is not None and theirs - needed >= _CLOSE:
        yield Fact(Kind.TOO_EARLY, theirs, needed)
        if game.cube.owner is not None:
            yield Fact(Kind.GIVES_UP_CUBE)


def _raises_take_point(match: Match, gammon_risk: float) -> Iterator[Fact]:
    """Yield what most raises the take point: the doubled player's gammons lost, or a dead cube."""
    game = match.game
    stake = 2 * game.cube.value
    if match.wins_match(game.mover, stake):
        return
    is_dead = match.wins_match(game.mover.other, stake)
    if gammon_risk >= (_VERY_MANY_GAMMONS if is_dead else _MANY_GAMMONS):
        yield Fact(Kind.GAMMON_RISK, gammon_risk)
    elif is_dead:
        yield Fact(Kind.NO_REDOUBLE)


def _take_point(cube: CubeEquities, win: float) -> float | None:
    """Return the take point, unless the doubled player's chance `win` is on the wrong side of it.

    The take point comes from a formula, and the verdict from a search, so they can disagree.
    """
    if cube.take_point is None:
        return None
    gap = win - cube.take_point if cube.taken <= 1 else cube.take_point - win
    return cube.take_point if gap >= _LEAST_GAP else None
