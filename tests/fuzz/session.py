"""One target's run under atheris. `python -m tests.fuzz` starts it."""

import json
import math
import os
import resource
import sys
import time
import traceback
from pathlib import Path

import atheris

from tests.fuzz.mutating import Mutator
from tests.fuzz.target import load
from tests.support.guard import sitecustomize  # noqa: F401

_ROOT = Path(__file__).parents[2]
_PARSES_NOTHING = "adapters", "db", "delivery", "engine", "render", "server"
"""Packages that are not instrumented, which would only slow the run."""
_HANG_FACTOR = 10
"""An input that takes this many times the cap, in wall time, ends the run."""


class TooSlow(Exception):
    pass


class Session:
    """Runs inputs, and keeps the shortest that fails at each place, so that a run finds several."""

    def __init__(self, target, mutator, folder, seconds, most_seconds_each):
        self._target, self._folder, self._most_seconds_each = target, folder, most_seconds_each
        self._seconds, self._ends_at = seconds, math.inf
        self._mutator, self._shortest = mutator, {}
        self._inputs = self._accepted = self._slowest = 0

    def run(self, data):
        began = time.process_time()
        try:
            if self._target.run(data):
                self._accepted += 1
                self._mutator.remember(data)
            if (taken := time.process_time() - began) > self._most_seconds_each:
                raise TooSlow(f"{taken:.1f} s")
        except Exception as failure:
            self._keep(data, failure)
        self._inputs += 1
        self._slowest = max(self._slowest, time.process_time() - began)
        if time.monotonic() > self._ends_at:
            self._finish()

    def start_clock(self):
        """Call this at each mutation, so that loading the corpus does not count."""
        self._ends_at = min(self._ends_at, time.monotonic() + self._seconds)

    def _keep(self, data, failure):
        frames = traceback.extract_tb(failure.__traceback__)
        ours = [each for each in frames if "site-packages" not in each.filename]
        place = [each for each in ours if Path(each.filename).is_relative_to(_ROOT)][-1]
        name = f"{type(failure).__name__}-{Path(place.filename).stem}-{place.lineno}"
        if len(data) < self._shortest.get(name, math.inf):
            self._shortest[name] = len(data)
            file = self._folder / "findings" / name
            file.write_bytes(data)
            story = "".join(traceback.format_exception(failure))
            file.with_suffix(".txt").write_text(f"{data!r}\n{story}", errors="replace")

    def _finish(self):
        """End the process. libFuzzer never returns, so nothing else would close the setting."""
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak // (2**20 if sys.platform == "darwin" else 2**10)
        figures = self._inputs, self._accepted, self._slowest, megabytes
        (self._folder / "figures.json").write_text(json.dumps(figures))
        self._target.setting.__exit__(None, None, None)
        os._exit(0)


def modules_of(packages):
    files = (file for name in packages for file in (_ROOT / "chatbot" / name).rglob("*.py"))
    return [".".join(file.relative_to(_ROOT).with_suffix("").parts) for file in files]


def main(name, folder, seconds, megabytes, slowest, seed):
    with atheris.instrument_imports(include=["chatbot"], exclude=modules_of(_PARSES_NOTHING)):
        target = load(name)
    target.setting.__enter__()
    corpus, seeds = Path(folder, "corpus"), target.inputs()
    corpus.mkdir(exist_ok=True)
    for number, data in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(data)
    mutator = Mutator(seeds, target.words)
    session = Session(target, mutator, Path(folder), int(seconds), float(slowest))

    def mutate(data, longest, seed):
        session.start_clock()
        return mutator.mutate(data, seed)[:longest] if seed % 4 else atheris.Mutate(data, longest)

    flags = {
        "max_len": target.longest,
        "rss_limit_mb": megabytes,
        "timeout": math.ceil(float(slowest) * _HANG_FACTOR),
        "seed": seed,
        "mutate_depth": 2,  # After more mutations in a row, nearly every input is refused.
        "entropic_scale_per_exec_time": 1,
        "artifact_prefix": f"{folder}/findings/",
    }
    arguments = [name, str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(arguments, session.run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
