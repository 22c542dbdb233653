"""How long each command and background job holds the event loop and the write lock.

    python -m benchmarks.large [--keep FOLDER] [--rounds N] [--over MS] [PART OF A NAME ...]

Meanwhile a member of another club presses a button every 50 ms, and their transactions count too.
The baseline is the median time for which one of those holds the lock when nothing else runs. The
exit status is 1 if a case fails, or its `own` figures pass the limit.
"""

import argparse
import asyncio
import gc
import itertools
import logging
import os
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.large import building
from benchmarks.large.cases import background, clubs, events, playing, study
from benchmarks.large.meter import Meter, Span
from benchmarks.large.stage import Case, CaseFailed, Stage, Work, says
from chatbot import memory
from chatbot.features.enabled import FEATURES
from chatbot.routing.feature import commands_of, verbs_of
from tests.support.club import WORKER

LIMIT = 50
SCENES = (
    background.START,
    *playing.SCENES,
    *study.SCENES,
    *events.SCENES,
    *clubs.SCENES,
    *background.SCENES,
)
"""Those that take players, matches or chats away come last."""
_PRESS_EVERY = 0.05
_Figures = defaultdict[str, list[tuple[Span, Span, Span]]]


def without_a_case() -> set[str]:
    """Return the enabled commands, forms, actions and verbs that no case uses."""
    wanted = set(verbs_of(FEATURES))
    for name, command in commands_of(FEATURES).items():
        wanted -= {form.verb for form in command.forms} - {name}
        actions = [
            each for option in command.options if option.name == "action" for each in option.values
        ]
        wanted |= {f"{name} {word}" for word in (*actions, *(form.word for form in command.forms))}
    return wanted - {each for scene in SCENES for case in scene for each in case.covers}


class _Errors(logging.Handler):
    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1


class _Bystander:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._presses = stage, itertools.cycle(("step:{}:{}:8/5", "undo:{}:{}:"))
        self._member, self._match = stage.who("Left/elsewhere"), 0

    async def sit_down(self) -> None:
        self._stage.script([(3, 1)])
        for case in (
            says("Left/elsewhere", "/settings text on"),
            says("Left/elsewhere", "/challenge daily", to="Right/elsewhere"),
            says("Right/elsewhere", "/accept"),
        ):
            await case.prepare(self._stage)
        self._match, self._stage.dice = int(self._stage.filled("{match}")), None

    async def press(self) -> None:
        data = next(self._presses).format(self._match, 1)
        await self._stage.bot.router.press(self._member.origin(), data)

    async def press_during(self, work: Work) -> None:
        task = asyncio.create_task(work)
        while not (await asyncio.wait([task], timeout=_PRESS_EVERY))[0]:
            await self.press()
        await task


def _chosen(parts: Sequence[str]) -> Iterator[list[tuple[Case, bool]]]:
    """Yield each scene up to its last case that is asked for, with whether each is."""
    for scene in SCENES:
        asked = [bool(c.name) and any(part in c.name for part in parts or [""]) for c in scene]
        if any(asked):
            yield list(zip(scene, asked, strict=True))[: len(asked) - asked[::-1].index(True)]


async def _run(path: Path, parts: Sequence[str], figures: _Figures) -> tuple[float, list[str]]:
    """Add each case's figures. Returns the baseline, and the cases that failed."""
    meter, errors, failed, held = Meter(), _Errors(logging.ERROR), [], []
    logging.getLogger("chatbot").addHandler(errors)
    async with Stage.on(path, first_event=10**6) as stage:
        await stage.turn_on_pages()
        await (bystander := _Bystander(stage)).sit_down()
        memory.freeze_loaded_objects()
        await meter.watch(stage.manager.database)
        for _press in range(30):
            with meter.measuring():
                await bystander.press()
            held.append(meter.lock.own)
            await stage.bot.drain()
        for scene in _chosen(parts):
            for step, (case, is_asked) in enumerate(scene):
                errors.count = 0
                try:
                    work = case.prepare(stage)
                    with meter.measuring():
                        await bystander.press_during(work)
                    if errors.count:
                        raise CaseFailed("it logged an error")
                except Exception as failure:
                    name = case.name or f"Step {step} after {scene[0][0].name}"
                    failed.append(f"{name}: {failure!r}")
                else:
                    if is_asked:
                        figures[case.name].append((meter.whole, meter.stall, meter.lock))
        if stage.sql(background.UNBALANCED):
            failed.append("A rating differs from its ledger.")
    gc.unfreeze()
    return statistics.median(held), failed


def _report(figures: _Figures, baseline: float, over: float) -> bool:
    """Print each case's median round, and return whether all are within the limit."""
    print(f"{'':58}{'whole':>7}{'longest stall':>21}{'longest lock':>21}")
    headings = "wall", "loop", "own", "wall", "own", "wall", "x base"
    print(f"{'milliseconds':58}{''.join(each.rjust(7) for each in headings)}")
    worst = []
    for name, rounds in figures.items():
        whole, stall, lock = (
            Span(*map(statistics.median, zip(*spans, strict=True)))
            for spans in zip(*rounds, strict=True)
        )
        worst.append(max(stall.own, lock.own))
        if worst[-1] >= over:
            row = (
                whole.wall,
                stall.loop,
                stall.own,
                stall.wall,
                lock.own,
                lock.wall,
                lock.own / baseline,
            )
            cells = "".join(f"{each:7.0f}" for each in row)
            print(f"{name:58.58}{cells}{' !' * (worst[-1] > LIMIT)}")
    slow = sum(each > LIMIT for each in worst)
    print(f"The baseline is {baseline:.2f} ms. Of {len(worst)} cases, {slow} are over {LIMIT} ms.")
    return not slow


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.large", description=__doc__)
    parser.add_argument("parts", nargs="*", help="run only the cases whose names have one of these")
    parser.add_argument("--keep", type=Path, help="a folder in which the built club is kept")
    parser.add_argument("--rounds", type=int, default=1, help="report the median of so many")
    parser.add_argument("--over", type=float, default=0, help="print only cases over so many ms")
    asked = parser.parse_args()
    if missing := without_a_case():
        sys.exit(f"These have no case: {', '.join(sorted(missing))}.")
    if not any(_chosen(asked.parts)):
        sys.exit("No case has such a name.")
    logging.basicConfig(level=logging.ERROR)
    figures: _Figures = defaultdict(list)
    baselines, failures = [], []
    with tempfile.TemporaryDirectory() as folder, closing(WORKER):
        built = (asked.keep or Path(folder)) / "large.db"
        if not built.exists():
            built.parent.mkdir(parents=True, exist_ok=True)
            asyncio.run(building.build(built))
        for _round in range(asked.rounds):
            path = Path(shutil.copy(built, Path(folder) / "copy.db"))
            with path.open("rb+") as copied:  # Or a commit would wait for all of it to be written.
                os.fsync(copied)
            baseline, failed = asyncio.run(_run(path, asked.parts, figures))
            baselines.append(baseline)
            failures += failed
    is_quick = _report(figures, statistics.median(baselines), asked.over)
    for failure in failures:
        print(f"Failed: {failure}")
    return is_quick and not failures


if __name__ == "__main__":
    sys.exit(not main())
