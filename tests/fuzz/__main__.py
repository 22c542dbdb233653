"""Fuzz our parsers with atheris: `python -m tests.fuzz [TARGET …] --seconds N`.

It needs the `fuzz` extra. Each target runs in a process of its own, and goes on from the corpus of
its last run. The exit status is 1 if any input broke a property or a cap.
"""

import argparse
import json
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from tests.fuzz.target import MODULES, load

_START_UP_SECONDS = 300


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(MODULES))
    parser.add_argument("--seconds", type=int, default=30, help="for each target (default 30)")
    parser.add_argument("--megabytes", type=int, default=1024, help="of memory (default 1024)")
    parser.add_argument("--slowest", type=float, default=2, help="CPU seconds an input (default 2)")
    parser.add_argument("--seed", type=int, default=0, help="libFuzzer's (default: at random)")
    parser.add_argument("--out", type=Path, default=Path(".fuzz"), help="for corpora and findings")
    parser.add_argument("--replay", type=Path, help="run one saved input, without atheris")
    asked = parser.parse_args()
    if unknown := set(asked.targets) - set(MODULES):
        parser.error(f"there is no target {min(unknown)}; choose from {', '.join(MODULES)}")
    if min(asked.seconds, asked.megabytes, asked.slowest) <= 0:
        parser.error("--seconds, --megabytes and --slowest must be above 0")
    if asked.replay:
        if len(asked.targets) != 1:
            parser.error("--replay needs one target")
        return replay(asked.targets[0], asked.replay)
    if not find_spec("atheris"):
        parser.error("atheris is missing: pip install -e '.[fuzz]'")
    print(f"{'Target':18}{'Inputs':>10}{'Accepted':>10}{'Slowest':>10}{'Memory':>10}  Findings")
    return int(sum(fuzz(name, asked) for name in asked.targets or MODULES) > 0)


def replay(name, file):
    target = load(name)
    with target.setting:
        print("Accepted" if target.run(file.read_bytes()) else "Refused")


def fuzz(name, asked):
    """Run one target, print its row and its findings, and return whether it failed."""
    folder, began = asked.out / name, time.time()
    (folder / "findings").mkdir(parents=True, exist_ok=True)
    (figures := folder / "figures.json").unlink(missing_ok=True)
    limits = asked.seconds, asked.megabytes, asked.slowest, asked.seed
    with (folder / "log.txt").open("w") as log:
        status = subprocess.call(
            [sys.executable, "-m", "tests.fuzz.session", name, folder, *map(str, limits)],
            stdout=log,
            stderr=log,
            timeout=asked.seconds + _START_UP_SECONDS,
        )
    saved = (file for file in (folder / "findings").iterdir() if file.suffix != ".txt")
    findings = sorted(file for file in saved if file.stat().st_mtime >= began)
    if figures.exists():
        inputs, accepted, slowest, megabytes = json.loads(figures.read_text())
        row = f"{inputs:>10,}{accepted / inputs:>10.0%}{slowest:>8.2f} s{megabytes:>7} MB"
        print(f"{name:18}{row}  {len(findings)}", flush=True)
    for file in findings:
        print(f"  python -m tests.fuzz {name} --replay {file}")
    if status:
        print(f"  {name} stopped with status {status}: see {log.name}")
    return bool(findings or status)


if __name__ == "__main__":
    sys.exit(main())
