"""How often a puzzle of each kind is found, what that costs, and how its answers are spread."""

import sys
import time
from collections import Counter
from statistics import median

from chatbot.analysis.levels import Level, engines_for
from chatbot.analysis.options import CubeAction
from chatbot.analysis.puzzles import Focus, TopicGroup, occurs_in
from chatbot.analysis.topics import Stage, Topic
from chatbot.engine import jobs
from chatbot.engine.engines import PUZZLE_ATTEMPTS
from chatbot.rules.variants import VARIANTS, Variant


def measure(variant: Variant, focus: Focus | None, count: int) -> str:
    engine = engines_for(Level.MASTER, variant, has_bgsage=True)[0]
    jobs.self_test(engine)
    totals, longest_job = [], 0.0
    answers: Counter[str] = Counter()
    for seed in range(count):
        began, found = time.process_time(), None
        for attempt in range(PUZZLE_ATTEMPTS):
            before = time.process_time()
            found = jobs.generate_puzzle(engine, variant, focus, seed, attempt)
            longest_job = max(longest_job, time.process_time() - before)
            if found:
                best = found.analysis.best.choice
                place = found.analysis.unranked_choices.index(best) + 1
                answers[best.value if isinstance(best, CubeAction) else f"button {place}"] += 1
                break
        totals.append(time.process_time() - began)
    return (
        f"{variant.name} {focus or 'any'}: found {answers.total()} of {count}; CPU seconds: "
        f"median {median(totals):.1f}, most {max(totals):.1f}, longest job {longest_job:.1f}; "
        f"{dict(sorted(answers.items()))}"
    )


def main(count: str = "20", game: str = "backgammon", *named: str) -> None:
    """The arguments are the puzzles of each kind, the game, and the kinds (all if none)."""
    focuses: tuple[Focus | None, ...] = (None, *TopicGroup, *Stage, *Topic)
    for focus in focuses:
        if occurs_in(focus, VARIANTS[game]) and (not named or (focus or "any") in named):
            print(measure(VARIANTS[game], focus, int(count)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
