"""The levels by PR, judged by gnubg on the real matches that they were not fitted to.

python -m benchmarks.sparring

Each figure is the mean over all that a level might choose, by its odds. `as played` is one draw.
"""

import training  # noqa: F401  # It limits numpy to one thread, as in a worker.

# isort: split
import numpy as np

from benchmarks import corpus, gnubg
from chatbot.analysis.judgements import Severity, counts_towards_pr
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis
from chatbot.engine import fallible, jobs
from chatbot.engine.batches import Numbers
from training.duel import mean_and_error

_SIZES = [0.0005, *sorted(severity.value for severity in Severity)]
_MIN_SPREAD = 0.001


def main() -> None:
    real = corpus.real_decisions(half=1)
    analysed = [(jobs.analyse_quickly(Engine.DEEP_NETWORK, m), played) for _, (m, played) in real]
    analysed = [(each, played) for each, played in analysed if len(each.options) > 1]
    judged = gnubg.hints([analysis.match for analysis, _ in analysed])[0]
    plays: list[tuple[Analysis, Numbers, Numbers]] = []
    cubes: list[tuple[Analysis, Numbers, Numbers]] = []
    for (analysis, played), equities in zip(analysed, judged, strict=True):
        options = [option for option in analysis.options if option.choice != "beaver"]
        losses = np.array([gnubg.loss(equities, option.choice) for option in options])
        analysis = analysis._replace(options=tuple(options))
        row = analysis, losses, np.array([float(option.is_for(played)) for option in options])
        if analysis.match.game.roll:
            plays += [row] * bool(losses.max() >= _MIN_SPREAD)
        elif counts_towards_pr(analysis, analysis.best.choice):
            cubes.append(row)
    print(f"{len(plays)} plays and {len(cubes)} cube decisions, {corpus.SOURCE}")
    print(f"{'':8}{'checker PR':>14}{'as played':>14}{'cube PR':>14}{'overall':>14}", end="")
    print(*(f"{name:>9}" for name in ("best", "slight", "doubtful", "error", "blunder")))
    people = 500 * np.mean([losses @ chosen for _, losses, chosen in plays])
    for pr in (None, round(people), 2, 5, 12, 25, 40):
        odds, cube_odds = (
            [fallible.odds(each, pr) if pr else chosen for each, _, chosen in rows]
            for rows in (plays, cubes)
        )
        lost = [float(each @ row[1]) for each, row in zip(odds, plays, strict=True)]
        cube_lost = [float(each @ row[1]) for each, row in zip(cube_odds, cubes, strict=True)]
        drawn = [_drawn_loss(analysis, losses, pr) for analysis, losses, _ in plays] if pr else lost
        sizes = np.digitize(np.concatenate([losses for _, losses, _ in plays]), _SIZES)
        shares = np.bincount(sizes, np.concatenate(odds)) / len(plays)
        figures = "".join(map(_pr, (lost, drawn, cube_lost, lost + cube_lost)))
        print(f"{f'pr{pr}' if pr else 'people':8}{figures}", *(f"{each:9.1%}" for each in shares))


def _drawn_loss(analysis: Analysis, losses: Numbers, pr: int) -> float:
    choice = jobs.analyse_at_pr(Engine.DEEP_NETWORK, analysis.match, pr, seed=1).best.choice
    return float(losses[analysis.options.index(analysis.option(choice))])


def _pr(losses: list[float]) -> str:
    return "{:8.1f} ±{:4.1f}".format(*mean_and_error(500 * np.array(losses)))


if __name__ == "__main__":
    main()
