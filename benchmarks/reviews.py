"""Our reviews beside gnubg's analysis of the same matches: each player's PR, and the CPU time.

python -m benchmarks.reviews [ENGINE]
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in a worker.

import re
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import corpus, gnubg
from chatbot.analysis.files import read_for_review
from chatbot.analysis.levels import Engine
from chatbot.analysis.review import build_review
from chatbot.api import BACKGAMMON
from chatbot.engine.jobs import judge


def main(engine: str = Engine.BGSAGE) -> None:
    print(f"Matches from {corpus.SOURCE}. gnubg's PR is half of its error rate.")
    print(f"{'file':18}{'decisions':>10}{'ours':>14}{'gnubg':>14}{'our CPU':>9}{'gnubg':>7}")
    gaps, misses, our_cpu, their_cpu = [], 0, 0.0, 0.0
    for name, data in corpus.match_files().items():
        start = time.process_time()
        read = read_for_review(data, BACKGAMMON)
        judged = [judge(Engine(engine), decided) for decided in read.decisions]
        performances = build_review(read.rules, judged, read.winner).performances
        ours = time.process_time() - start
        rates, theirs = _refereed(data)
        pairs = [(each.pr, rate / 2) for each, rate in zip(performances, rates, strict=True)]
        missed = sum(abs(pr - other) > max(1.5, other / 4) for pr, other in pairs)
        print(
            f"{name:18}{performances[0].decisions:5}{performances[1].decisions:5}"
            + "".join(f"{pair[side]:7.1f}" for side in (0, 1) for pair in pairs)
            + f"{ours:9.1f}{theirs:7.1f}{' *' * missed}",
            flush=True,
        )
        gaps += [abs(pr - other) for pr, other in pairs]
        misses, our_cpu, their_cpu = misses + missed, our_cpu + ours, their_cpu + theirs
    print(f"Within 1.5 or a quarter: {len(gaps) - misses} of {len(gaps)} players")
    print(f"Mean gap {sum(gaps) / len(gaps):.2f}; CPU {our_cpu:.0f} s, {our_cpu / their_cpu:.2f} x")


def _refereed(data: bytes) -> tuple[list[float], float]:
    """A player without a name is given one, since that aborts gnubg."""
    named = re.sub(rb"(?m)^ +: (\d)", rb" Left : \1", data)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "match.mat"
        file.write_bytes(re.sub(rb"(?m)^(.+ : \d+ +) : ", rb"\1Right : ", named))
        return gnubg.error_rates(file)


if __name__ == "__main__":
    main(*sys.argv[1:])
