"""GNU Backgammon at 2-ply, as the referee of our engines and reviews."""

import os
import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from chatbot.analysis.options import Choice, CubeAction
from chatbot.api import Match, Play, Position, Roll, read_play, read_position, write_xgid
from chatbot.formats.xgid import write_board

Equities = dict[Position | CubeAction, float]
"""For the player to act: a play goes by the position after it."""
Key = tuple[int, Position, Roll | None, CubeAction | None]
"""A decision in a match: the game's number, the position, and the roll or the cube action."""

_PLAY = re.compile(r"^ +\d+\. Cubeful \d-ply +(.*?) +Eq\.: +([-+][\d.]+)", re.MULTILINE)
_CUBE = re.compile(r"^\d\. (No (?:re)?double|(?:Re)?[Dd]ouble, take) +([-+][\d.]+)", re.MULTILINE)
_PLAYED = re.compile(r"^\* +\d+\. Cubeful .*Eq\.: +\S+(?: \( *([-+][\d.]+)\))?", re.MULTILINE)
_ROLLED_OUT = re.compile(r"^ +\d+\. Rollout +(.*?) +Eq\.:.*\n(.*)\n(.*)", re.MULTILINE)
_MARK = "show prompt"
"""A harmless command, whose answer parts those of the others."""


class Output(NamedTuple):
    text: str
    cpu: float


class Report(NamedTuple):
    """gnubg's analysis of a match."""

    statistics: str
    """What `show statistics match` printed."""
    losses: dict[Key, float]
    cpu: float

    def row(self, section: str, label: str) -> list[float]:
        """Return each player's first figure under `label`, summed over the rows that start so."""
        text = self.statistics.partition(f"{section} statistics")[2].partition(" statistics")[0]
        cells = [
            re.findall(r"[-+]?[\d.]+", re.sub(r"\((?:[^()]|\([^()]*\))*\)", "", line))
            for line in text.splitlines()
            if line.startswith(label)
        ]
        return [sum(map(float, column)) for column in zip(*cells, strict=True)]

    def pr(self, section: str) -> list[float]:
        """Return half of each player's error rate, which is in thousandths a decision."""
        return [abs(rate) / 2 for rate in self.row(section, "Error rate mEMG")]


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


def roll_out(
    match: Match, games: int, seed: int, plies: int = 0
) -> tuple[Play, list[float], list[float], float]:
    """Roll out gnubg's best play, playing at `plies`, with the cube unless its limit is 1.

    Returns the play, its chances followed by its equity, their standard errors, and the CPU time.
    """
    settings = f"trials {games}", f"seed {seed}", "cubedecision plies 0", "truncation enable off"
    cubeful = "on" if match.rules.allows_cube(2) else "off"
    text, cpu = run(
        f"set xgid {_as_mover(replace(match, rules=replace(match.rules, max_cube=64)))}",
        f"set rollout cubeful {cubeful}",
        f"set rollout chequerplay plies {plies}",
        *(f"set rollout {setting}" for setting in settings),
        "hint 1",
        "cmark move set rollout 1",
        "analyse rollout move",
        "hint 5000",
    )
    found = _ROLLED_OUT.search(text)
    assert found, text
    means, errors = ([float(each) for each in re.findall(r"[-+]?[\d.]+", found[n])] for n in (2, 3))
    columns = 0, 1, 2, 4, 5, -1
    play = read_play(found[1], match.turn)
    return play, [means[at] for at in columns], [errors[at] for at in columns], cpu


def loss(equities: Equities, choice: Choice) -> float:
    return max(equities.values()) - equities[choice.after if isinstance(choice, Play) else choice]


def review(data: bytes) -> Report:
    """Analyse a `.mat` file. The export of its decisions is a second run, which is not timed."""
    # A player without a name is given one, since that aborts gnubg.
    data = re.sub(rb"(?m)^ +: (\d)", rb" Left : \1", data)
    data = re.sub(rb"(?m)^(.+ : \d+ +) : ", rb"\1Right : ", data)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "match.mat").write_bytes(data)
        statistics, cpu = run(
            "set jacoby off",
            f"import mat {folder}/match.mat",
            "analyse match",
            "show statistics match",
            f"save match {folder}/match.sgf",
        )
        run(f"load match {folder}/match.sgf", f"export match text {folder}/game.txt")
        games = [file.read_text(encoding="utf-8") for file in sorted(folder.glob("game*.txt"))]
    return Report(statistics, dict(_losses(games)), cpu)


def key_of(match: Match, choice: Choice) -> Key:
    game = match.game
    return game.number, game.position, game.roll, None if isinstance(choice, Play) else choice


def _losses(games: Sequence[str]) -> Iterator[tuple[Key, float]]:
    """Yield the loss of each play, and of each cube action that was open, from a text export."""
    for number, text in enumerate(games, start=1):
        for entry in text.split("Move number ")[1:]:
            ids = re.findall(r"(?:Position|Match) ID *: (\S+)", entry)
            played = _PLAYED.search(entry)
            cube = {"take" in action: float(equity) for action, equity in _CUBE.findall(entry)}
            if not (played or cube) or " doubles to " in entry.splitlines()[0]:
                continue
            game = read_position(":".join(ids)).game
            if played:
                yield (number, game.position, game.roll, None), abs(float(played[1] or 0))
            for doubled in (False, True) if cube else ():
                equities = _cube_equities(cube[False], cube[True], doubled=doubled)
                for action in CubeAction:
                    if action in equities:
                        yield (number, game.position, None, action), loss(equities, action)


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
    return _cube_equities(found[False], found[True], doubled=match.game.doubled)


def _cube_equities(no_double: float, taken: float, *, doubled: bool) -> Equities:
    if doubled:
        return {CubeAction.TAKE: -taken, CubeAction.DROP: -1}
    return {CubeAction.NO_DOUBLE: no_double, CubeAction.DOUBLE: min(taken, 1)}


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
