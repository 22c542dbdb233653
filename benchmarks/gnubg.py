"""GNU Backgammon at 2-ply, as the referee of our engines and reviews."""

import os
import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from chatbot.analysis.options import Choice, CubeAction
from chatbot.api import Match, Play, Position, read_play, write_xgid
from chatbot.formats.xgid import write_board

Equities = dict[Position | CubeAction, float]
"""For the player to act: a play goes by the position after it."""

_PLAY = re.compile(r"^ +\d+\. Cubeful \d-ply +(.*?) +Eq\.: +([-+][\d.]+)", re.MULTILINE)
_CUBE = re.compile(r"^\d\. (No (?:re)?double|(?:Re)?[Dd]ouble, take) +([-+][\d.]+)", re.MULTILINE)
_MARK = "show prompt"
"""A harmless command, whose answer parts those of the others."""


class Output(NamedTuple):
    text: str
    cpu: float


def run(*commands: str) -> Output:
    program = shutil.which("gnubg", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if program is None:
        raise SystemExit("This benchmark needs GNU Backgammon: apt-get install gnubg")
    settings = ["set confirm new off", "set threads 1", "set output mwc off", "set output digits 4"]
    before = _children_cpu()
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [program, "-t", "-q", "-r"],
            input="\n".join([*settings, *commands]) + "\n",
            env={"HOME": home, "LANG": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
    return Output(done.stdout, _children_cpu() - before)


def hints(matches: Sequence[Match]) -> tuple[list[Equities], float]:
    """Every option's equity at each decision, and the CPU seconds for a decision."""
    asked = ((f"set xgid {_as_mover(match)}", "hint 5000", _MARK) for match in matches)
    text, cpu = run(*(command for commands in asked for command in commands))
    answers = re.split(r"The prompt is set to.*\n", text)[:-1]
    found = [_equities(*each) for each in zip(matches, answers, strict=True)]
    return found, cpu / len(matches)


def loss(equities: Equities, choice: Choice) -> float:
    return max(equities.values()) - equities[choice.after if isinstance(choice, Play) else choice]


def error_rates(file: Path) -> tuple[list[float], float]:
    """Each player's, in thousandths a decision, and the CPU seconds of the analysis."""
    text, cpu = run(
        "set jacoby off", f"import mat {file}", "analyse match", "show statistics match"
    )
    line = re.findall(r"^Error rate mEMG.*", text, re.MULTILINE)[-1]
    return [abs(float(rate)) for rate in re.findall(r"[-+][\d.]+(?= +\()", line)], cpu


def _as_mover(match: Match) -> str:
    """Its XGID with the mover below and no double offered, or gnubg would ask questions."""
    _board, cube, _owner, _turn, dice, *_scores, flags, length, limit = write_xgid(match).split(":")
    game = match.game
    owner = {None: 0, game.mover: 1, game.mover.other: -1}[game.cube.owner]
    scores = match.score[game.mover], match.score[game.mover.other]
    fields = write_board(game.position), cube, owner, 1, dice.replace("D", "00"), *scores
    return "XGID=" + ":".join(map(str, [*fields, flags, length, limit]))


def _equities(match: Match, answer: str) -> Equities:
    if match.game.roll:
        plays = _PLAY.findall(answer)
        return {read_play(play, match.turn).after: float(equity) for play, equity in plays}
    found = {"take" in action: float(equity) for action, equity in _CUBE.findall(answer)}
    if match.game.doubled:
        return {CubeAction.TAKE: -found[True], CubeAction.DROP: -1}
    return {CubeAction.NO_DOUBLE: found[False], CubeAction.DOUBLE: min(found[True], 1)}


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
