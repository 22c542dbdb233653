"""Ranking the options at a decision, with any `Judge`."""

import math
from collections.abc import Sequence

import numpy as np

from chatbot.analysis.options import Chances, Choice, CubeAction, CubeEquities, Option, Race
from chatbot.engine import batches, bear_off, last_roll
from chatbot.engine.judge import Judge, MoveFilter
from chatbot.engine.search import ROLLS, roll_equities
from chatbot.engine.stakes import Stakes, cube_efficiency
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.position import CHECKERS, OFF

_TIE_TOLERANCE = 1e-4
_SAME_WIN_TOLERANCE = 0.002


def rank_plays(
    judge: Judge,
    match: Match,
    *,
    at_least: int = 1,
    including: Choice | None = None,
    depth: int | None = None,
) -> list[Option]:
    """Return every legal play with its equity, best first.

    The best `at_least` plays and the play `including` are all searched to the same depth. The
    search stops early when one candidate is left, so an obvious play costs almost nothing.
    """
    filters = judge.move_filters[: depth and depth - 1]
    return _search_plays(judge, match, filters, at_least, including)


def review_plays(
    judge: Judge, match: Match, played: Choice, filters: Sequence[MoveFilter]
) -> list[Option]:
    """Rank every legal play, searching only as deeply as it takes to find what `played` lost."""
    return _search_plays(judge, match, filters, 1, played)


def _search_plays(
    judge: Judge, match: Match, filters: Sequence[MoveFilter], at_least: int, played: Choice | None
) -> list[Option]:
    plays = list(match.turn.plays.values()) or [Play((), match.game.position)]
    ranked = _evaluate_plays(judge, match, plays, depth=1)
    pruned: list[Option] = []
    for depth, move_filter in enumerate(filters, start=2):
        kept = _candidates(ranked, move_filter, at_least, played)
        if len(kept) == at_least == 1:
            break
        pruned = [option for option in ranked if option not in kept] + pruned
        deeper = [option.choice for option in kept if isinstance(option.choice, Play)]
        last = min(at_least, len(ranked)) - 1
        before, ranked = ranked[last].equity, _evaluate_plays(judge, match, deeper, depth)
        pruned = _keep_pruned_behind(pruned, before, ranked[last].equity)
    return sorted(ranked + pruned, key=lambda option: -option.equity)


def _evaluate_plays(judge: Judge, match: Match, plays: Sequence[Play], depth: int) -> list[Option]:
    """Evaluate `plays`, best first. A play that ends the game gets its exact result."""
    stakes = judge.stakes(match)
    options = [_winning_option(match, stakes, play) for play in plays if play.after.is_won]
    won = [option.equity for option in options]
    unfinished = [play for play in plays if not play.after.is_won]
    for option in _unfinished_options(judge, match, stakes, unfinished, depth):
        # Rounding errors must not make delaying a win look better than winning now.
        close = (each for each in won if abs(each - option.equity) < _SAME_WIN_TOLERANCE)
        equity = next(close, option.equity)
        if match.rules.has_last_roll:  # Nor must an estimate that leaves the last roll out.
            equity = min([equity, *won])
        options.append(option._replace(equity=equity))
    return sorted(options, key=_sort_key, reverse=True)


def _candidates(
    ranked: list[Option], move_filter: MoveFilter, at_least: int, played: Choice | None
) -> list[Option]:
    """Return the plays to search one ply deeper."""
    own = [option for option in ranked if played and option.is_for(played)]
    rivals = [option for option in ranked if option not in own]
    lead = own[0].equity - rivals[0].equity if own and rivals else -math.inf
    if at_least == 1 and lead >= move_filter.clear_lead:
        return own
    close = sum(
        ranked[0].equity - each.equity < move_filter.within for each in ranked[: move_filter.most]
    )
    return [
        option
        for place, option in enumerate(ranked)
        if place < max(close, at_least) or option in own
    ]


def _keep_pruned_behind(pruned: list[Option], before: float, after: float) -> list[Option]:
    """Keep the plays that were not searched deeper ranked below those that were.

    The deeper search changed the equity at the last guaranteed rank from `before` to `after`. If a
    pruned play would now overtake that rank, all pruned plays are lowered by the same change, which
    keeps the differences between them.
    """
    if all(each.equity < after for each in pruned):
        return pruned
    return [each._replace(equity=after - (before - each.equity)) for each in pruned]


def rank_cube_actions(
    judge: Judge, match: Match, *, has_rolled: bool = False
) -> tuple[list[Option], CubeEquities | None]:
    """Rank the cube actions of the player who may double, or of the one who must answer.

    The cube equities are returned too, or None if the player cannot double.
    """
    game, stakes = match.game, judge.stakes(match)
    if last_roll.covers(match):
        return [last_roll.before_rolling(match, stakes)], None
    if match.doubling_obstacle and not game.doubled:
        depth = len(judge.move_filters) + 1
        [row], [equity] = judge.values([game.position], stakes, depth, game.position.flipped())
        return [Option(CubeAction.NO_DOUBLE, float(equity), Chances(*row.tolist()))], None
    chances, cube = judge.cube(game.position, stakes, has_rolled=has_rolled)
    live = cube_efficiency(batches.checkers_of([game.position]), match.rules.variant)
    cube = cube._replace(take_point=round(stakes.take_point(np.array([chances]), live), 4))
    answers = {CubeAction.TAKE: -cube.taken, CubeAction.DROP: -1.0}
    if not match.beaver_obstacle:
        answers[CubeAction.BEAVER] = -2 * cube.taken
    if game.doubled:
        options = [Option(answer, equity, chances.flipped()) for answer, equity in answers.items()]
    else:
        doubled = -max(answers.values())
        # If waiting gains nothing, as after the Crawford game, rank the double first.
        waiting = doubled if abs(cube.no_double - doubled) < _TIE_TOLERANCE else cube.no_double
        options = [
            Option(CubeAction.DOUBLE, doubled, chances),
            Option(CubeAction.NO_DOUBLE, waiting, chances),
        ]
    return sorted(options, key=lambda option: -option.equity), cube


def luck(judge: Judge, match: Match) -> float:
    """Return the roll's luck: its equity minus the mean over all rolls, each played at 1 ply."""
    game, variant, stakes = match.game, match.rules.variant, judge.stakes(match)
    if last_roll.covers(match):
        return last_roll.luck(match, stakes)
    if game.turns or variant.opens_by_lot:
        return judge.luck(game.position, match.turn.roll, stakes)
    # The opening throw is never a double, and either player was equally likely to win it.
    openings = [roll for roll in ROLLS if not roll.is_double]
    mine, theirs = (
        roll_equities(judge, game.position, each, openings) for each in (stakes, stakes.flipped)
    )
    return float(mine[openings.index(match.turn.roll)] - (mine - theirs).mean() / 2)


def bear_off_race(match: Match, choice: Choice) -> Race | None:
    """Return the pips and winning chance after `choice`, or None unless both sides are all home.

    It is None under the last-roll option too, because this chance leaves draws out.
    """
    game, is_play = match.game, isinstance(choice, Play)
    rolling = choice.after.flipped() if isinstance(choice, Play) else game.position
    checkers = batches.checkers_of([rolling])
    if match.rules.has_last_roll or rolling.flipped().is_won or not bear_off.covers(checkers)[0]:
        return None
    win = float(bear_off.chances(checkers)[0, batches.WIN])
    if is_play or game.doubled:
        return Race(rolling.flipped().pips, 1 - win)
    return Race(rolling.pips, win)


def _unfinished_options(
    judge: Judge, match: Match, stakes: Stakes, plays: Sequence[Play], depth: int
) -> list[Option]:
    if not plays or last_roll.covers(match):
        return [last_roll.option(match, stakes, play) for play in plays]
    reached = [play.after.flipped() for play in plays]
    chances, equities = judge.values(reached, stakes.flipped, depth, match.game.position)
    rows = zip(plays, equities.tolist(), batches.flipped(chances).tolist(), strict=True)
    return [Option(play, -equity, Chances(*row)) for play, equity, row in rows]


def _winning_option(match: Match, stakes: Stakes, play: Play) -> Option:
    if match.rules.has_last_roll:
        return last_roll.option(match, stakes, play)
    margin = match.margin(play.after)
    equity = float(stakes.to_equity(np.array(stakes.payoff(margin))))
    return Option(play, equity, Chances(1, float(margin > 1), float(margin > 2), 0, 0))


def _sort_key(option: Option) -> tuple[float, ...]:
    """Return a key that sorts by equity, then prefers the natural play among equal ones.

    Ties go to a play that wins now, then to cubeless equity, then to more checkers borne off.
    """
    win, win_gammon, _, lose_gammon, _ = option.chances
    off = option.choice.after.mine[OFF] if isinstance(option.choice, Play) else 0
    cubeless = 2 * win + win_gammon - lose_gammon
    return round(option.equity, 6), off == CHECKERS, round(cubeless, 6), off
