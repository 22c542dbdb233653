"""Analyses, reviews and refusals as JSON. Keys may be added, but never removed."""

from typing import Any

from chatbot.analysis.files import ReviewableMatch
from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction
from chatbot.analysis.review import Review
from chatbot.formats.matchfiles.proof import DiceMismatch
from chatbot.formats.matchfiles.record import UnknownVariant
from chatbot.formats.notation import write_play
from chatbot.formats.reading import AmbiguousPlay
from chatbot.formats.validity import ImpossiblePosition
from chatbot.formats.xgid import write_board, write_xgid
from chatbot.refusal import Refusal
from chatbot.rules.movement import IllegalPlay
from chatbot.rules.plays import Play

Report = dict[str, Any]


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
        report["plays"] = [
            {
                "notation": write_play(play.steps),
                "after": write_board(play.after, match.game.mover, match.rules.variant),
                "equity": round(equity, 4),
                "chances": _chances_report(chances),
            }
            for play, equity, chances in analysis.options
            if isinstance(play, Play) and play.steps
        ]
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


def review_report(read: ReviewableMatch, review: Review) -> Report:
    return {
        "engine": review.engine,
        "players": [
            {
                "name": name,
                **{key: round(value, 4) for key, value in performance._asdict().items()},
                "pr": round(performance.pr, 2),
                "grade": performance.grade if performance.decisions else None,
            }
            for name, performance in zip(read.players, review.performances, strict=True)
        ],
        "errors": list(map(_mistake_report, review.mistakes)),
        "chances": review.course,
        "skipped": read.skipped,
    }


def _mistake_report(mistake: Mistake) -> Report:
    match = mistake.analysis.match
    return {
        "player": mistake.seat,
        "game": match.game.number,
        "turn": match.game.turns + 1,
        "xgid": write_xgid(match),
        "roll": match.game.roll and str(match.game.roll),
        "played": _write_choice(mistake.played),
        "best": _write_choice(mistake.analysis.best.choice),
        "loss": round(mistake.loss, 4),
        "severity": (Severity.of(mistake.loss) or Severity.DOUBTFUL).name.lower(),
    }


def _write_choice(choice: Choice) -> str:
    return write_play(choice.steps) if isinstance(choice, Play) else choice.value


def _chances_report(chances: Chances) -> Report:
    return {name: round(chance, 4) for name, chance in chances._asdict().items()}
