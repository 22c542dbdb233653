"""How many errors get a specific reason, and what explaining one costs beside finding it."""

import sys
import time
from collections.abc import Sequence

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.reasons import explain
from chatbot.engine import jobs
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import NACKGAMMON, NARDE, TAVLA
from tests.analysis.reasons.claims import is_specific, reason
from tests.analysis.reasons.errors import real_errors, seeded_errors


def measure(name: str, errors: Sequence[Mistake], judge: Engine) -> str:
    began = time.process_time()
    with_gammons = sum(explain(error).is_specific for error in errors)
    explained = time.process_time()
    for analysis, played in errors:
        jobs.analyse_played(judge, analysis.match, played)
    explaining, analysing = explained - began, time.process_time() - explained
    specific = sum(is_specific(reason(error)) for error in errors)
    return (
        f"{name}: {len(errors)} errors, {specific / len(errors):.1%} specific, "
        f"{with_gammons / len(errors):.1%} if gammons alone count; "
        f"{1000 * explaining / len(errors):.1f} ms of CPU each, "
        f"{explaining / analysing:.2f} of its analysis"
    )


def main(engine: str = "NETWORK") -> None:
    """The argument is the engine that judges the shared matches, such as BGSAGE."""
    judge = Engine[engine]
    recorded, added = real_errors(500, judge)
    print(measure("shared matches, as recorded", recorded, judge), flush=True)
    print(measure("their positions, played by the medium level", added, judge), flush=True)
    for variant in (NACKGAMMON, TAVLA, NARDE):
        errors = seeded_errors(Ruleset(variant, 5), 300)
        print(measure(variant.name, errors, Engine.NETWORK), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
