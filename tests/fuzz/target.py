"""What a target declares, and the list of targets."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib import import_module

MODULES = {
    "plays": "plays",
    "ids": "positions",
    "position_buttons": "positions",
    "mat": "match_files",
    "sgf": "match_files",
    "xg": "match_files",
    "names": "match_files",
    "archives": "archives",
    "csv": "spreadsheets",
    "dates": "spreadsheets",
    "terms": "words",
    "times": "words",
    "buttons": "chat",
    "commands": "chat",
    "imports": "chat",
    "uploads": "chat",
    "socket": "pages",
    "study": "pages",
}
"""The module that holds each target, under the target's name in capitals."""

CHOICE_BYTES = 2


@dataclass(frozen=True)
class Target:
    """One parser and its properties.

    An input is a number and some bytes. The number chooses what the bytes are read against, such as
    a turn, a game or a sender.
    """

    check: Callable[[int, bytes], bool]
    """Returns whether the input was accepted. Any exception is a finding."""
    seeds: Callable[[], Iterable[tuple[int, str | bytes]]]
    words: Sequence[str] = ()
    """What the mutator inserts, besides the words of the seeds."""
    longest: int = 1000
    """The most bytes in an input."""
    setting: AbstractContextManager = nullcontext()  # noqa: RUF009
    """What must be open while `seeds` and `check` run."""

    def run(self, data):
        return self.check(int.from_bytes(data[:CHOICE_BYTES], "little"), data[CHOICE_BYTES:])

    def inputs(self):
        return [as_input(choice, seed) for choice, seed in self.seeds()]


def as_input(choice, seed):
    data = seed.encode() if isinstance(seed, str) else seed
    return choice.to_bytes(CHOICE_BYTES, "little") + data


def load(name):
    """Import a target only now, so that atheris can instrument what it uses."""
    return getattr(import_module(f"tests.fuzz.{MODULES[name]}"), name.upper())


def text_of(data):
    return data.decode(errors="replace")


def picked(choice, options):
    return options[choice % len(options)]


def listed(text):
    """Return the items of a list that is written with bars and line ends between them."""
    return [each.strip() for each in re.split(r"[|\n]", text) if each.strip()]
