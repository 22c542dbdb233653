"""The options that commands take, including those that several features share."""

from dataclasses import dataclass
from enum import Enum, auto

from chatbot.messages import terms
from chatbot.messages.language import LANGUAGES
from chatbot.refusal import N_
from chatbot.rules.variants import VARIANTS


class Takes(Enum):
    """The kind of value that an option takes."""

    WORDS = auto()
    MEMBER = auto()
    FILE = auto()
    CHOICE = auto()
    """One of the option's `values`, which for the other kinds are only suggestions."""


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    takes: Takes = Takes.WORDS
    values: tuple[str, ...] = ()
    required: bool = False


MATCH = Option("match", N_("The match's number, if you are in several here"))
PAST_MATCH = Option(MATCH.name, N_("The match's number; your last match if left out"))
VARIANT = Option("variant", N_("Which game"), Takes.CHOICE, tuple(VARIANTS))
LANGUAGE = Option("language", N_("The language that I speak"), Takes.CHOICE, ("auto", *LANGUAGES))
CODE = Option("code", N_("The code that you were given"))
TERMS = (
    Option(
        "length",
        N_("Points to win, 1 to 25, or a session"),
        values=("1", "3", "5", "7", "9", "11", "session"),
    ),
    VARIANT,
    Option(
        "clock",
        N_("A named clock, or the time for each decision, from 5s to 7d"),
        values=(*terms.CLOCKS, "30s", "5m", "1h", "3d"),
    ),
    Option("options", N_("Other terms, separated by spaces"), values=terms.OPTIONS),
)
