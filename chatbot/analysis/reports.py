"""Analyses, reviews and refusals as JSON. Keys may be added, but never removed."""

from collections.abc import Callable, Iterable
from typing import Any

from chatbot.analysis.files import ReviewableMatch
from chatbot.analysis.judgements import Judgement, Mistake, Severity
from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction, Option
from chatbot.analysis.review import Review
from chatbot.analysis.rollouts import Line, Rollout
from chatbot.analysis.topics import CUBE_TOPICS
from chatbot.formats.matchfiles.proof import DiceMismatch
from chatbot.formats.matchfiles.record import UnknownVariant
from chatbot.formats.notation import write_play
from chatbot.formats.reading import AmbiguousPlay
from chatbot.formats.validity import ImpossiblePosition
from chatbot.formats.xgid import write_board, write_xgid
from chatbot.refusal import Refusal
from chatbot.rules.match import Match
from chatbot.rules.movement import IllegalPlay
from chatbot.rules.plays import Play
from chatbot.rules.seats import Seat

Report = dict[str, Any]
Why = Callable[[Mistake], str]
"""Gives the reason for a mistake, in words."""


_REFUSAL_KINDS = {
    IllegalPlay: "illegal",
    AmbiguousPlay: "ambiguous",
    ImpossiblePosition: "impossible",
    UnknownVariant: "variant",
    DiceMismatch: "mismatch",
    Refusal: "unreadable",
}


def refusal_report(refusal: Refusal) -> Report:
    kind = next(name for base, name in _REFUSAL_KINDS.items() if isinstance(refusal, base))
    return {"kind": kind, "message": str(refusal)}


def analysis_report(analysis: Analysis) -> Report:
    match, best, cube = analysis.match, analysis.best, analysis.cube
    report: Report = {"xgid": write_xgid(match), "engine": analysis.engine}
    if race := analysis.race:
        report["bear_off"] = {"pips": race.pips, "win": round(race.win, 4)}
    if match.game.roll:
        plays = (each for each in analysis.options if _write_choice(each.choice))
        report["plays"] = [_option_report(match, option) for option in plays]
        return report
    report["cube"] = {
        "action": best.choice,
        "available": cube is not None,
        "equity": round(best.equity, 4),
        "chances": _chances_report(best.chances),
    }
    if cube:
        report["cube"] |= {
            "double": match.game.doubled or best.choice is CubeAction.DOUBLE,
            "take": cube.taken <= 1,
            "no_double": round(cube.no_double, 4),
            "double_take": round(cube.taken, 4),
            "double_drop": 1.0,
        }
    return report


def rollout_report(rollout: Rollout) -> Report:
    """Report the mover's figures: the best line's, and those of each play or cube action."""
    match, lines = rollout.match, rollout.lines
    report = {"xgid": write_xgid(match), "seed": rollout.seed, **_line_report(rollout.best)}
    if match.game.roll:
        report["plays"] = [
            _option_report(match, Option(line.choice, line.equity, line.chances))
            | _line_report(line)
            for line in lines
            if _write_choice(line.choice)
        ]
    elif len(lines) > 1:
        rolling, taken = map(_line_report, lines)
        report["cube"] = {"action": rollout.cube_action, "no_double": rolling, "double_take": taken}
    return report | {"clear": rollout.is_clear}


def _line_report(line: Line) -> Report:
    return {
        "games": line.games,
        "equity": round(line.equity, 5),
        "equity_se": round(line.equity_error, 5),
        "chances": _chances_report(line.chances, 5),
        "chances_se": _chances_report(line.chances_error, 5),
    }


def review_report(
    read: ReviewableMatch, review: Review, judged: Iterable[Judgement], why: Why
) -> Report:
    """Report a review that has just been built from `judged`."""
    return {
        "engine": review.engine,
        "variant": review.rules.variant.name,
        "length": review.rules.length,
        "players": [{"name": read.players[seat], **_player_report(review, seat)} for seat in Seat],
        "errors": [_mistake_report(mistake, why) for mistake in review.mistakes],
        "chances": review.course,
        "skipped": read.skipped,
        "decisions": [_decision_report(judgement, why) for judgement in judged],
    }


def _player_report(review: Review, seat: Seat) -> Report:
    assert review.breakdowns is not None
    assert review.without_luck is not None
    performance, breakdown = review.performances[seat], review.breakdowns[seat]
    result = review.without_luck
    if seat is Seat.SECOND:
        result = (0 if review.rules.is_session else 1) - result
    return {
        **{key: round(value, 4) for key, value in performance._asdict().items()},
        "pr": round(performance.pr, 2),
        "grade": performance.grade if performance.decisions else None,
        "checker_pr": round(breakdown.checker.pr, 2),
        "cube_pr": round(breakdown.cube.pr, 2),
        "checker_decisions": breakdown.checker.decisions,
        "cube_decisions": breakdown.cube.decisions,
        **{f"{topic}s": breakdown.mistakes(topic) for topic in CUBE_TOPICS},
        "without_luck": round(result, 4),
    }


def _mistake_report(mistake: Mistake, why: Why) -> Report:
    match = mistake.analysis.match
    return _place_report(match) | {
        "roll": match.game.roll and str(match.game.roll),
        "played": _write_choice(mistake.played),
        "best": _write_choice(mistake.analysis.best.choice),
        "loss": round(mistake.loss, 4),
        "severity": (Severity.of(mistake.loss) or Severity.DOUBTFUL).name.lower(),
        "why": why(mistake),
    }


def _decision_report(judgement: Judgement, why: Why) -> Report:
    match, played = judgement.analysis.match, judgement.played
    # One position can be reached by different steps, and the played one must be found by name.
    options = (
        each._replace(choice=played) if each.is_for(played) else each
        for each in judgement.analysis.options
    )
    report = _place_report(match) | {
        "kind": "cube" if judgement.is_cube else "checker",
        "counts": judgement.counts,
        "played": _write_choice(played),
        "loss": round(judgement.loss, 4),
        "candidates": [_option_report(match, option) for option in options],
    }
    return report | {"why": why(judgement.mistake)} if judgement.mistake else report


def _place_report(match: Match) -> Report:
    game = match.game
    return {
        "player": game.actor,
        "game": game.number,
        "turn": game.turns + 1,
        "xgid": write_xgid(match),
    }


def _option_report(match: Match, option: Option) -> Report:
    choice, equity, chances = option
    report: Report = {"notation": _write_choice(choice)}
    if isinstance(choice, Play):
        report["after"] = write_board(choice.after, match.game.mover, match.rules.variant)
    return report | {"equity": round(equity, 4), "chances": _chances_report(chances)}


def _write_choice(choice: Choice) -> str:
    return write_play(choice.steps) if isinstance(choice, Play) else choice.value


def _chances_report(chances: Chances, places: int = 4) -> Report:
    return {name: round(chance, places) for name, chance in chances._asdict().items()}
