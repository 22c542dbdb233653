"""The reasons for refusing terms, and the suggestions for a word that is not known."""

from collections.abc import Hashable, Iterable, Mapping
from difflib import get_close_matches

from chatbot.formats.folding import fold_accents
from chatbot.messages.text import Code, Span, join, quoted
from chatbot.refusal import N_, Reason, Refusal

_MOST_SUGGESTIONS = 3
_LEAST_SIMILARITY = 0.7
_LONGEST_COMPARED = 40


class BadTerms(Reason):
    UNKNOWN = N_("I do not know the option {word}. {command} lists the ones I do.")
    MISSPELT = N_("I do not know the option {word}. Did you mean {nearest}?")
    LENGTH = N_("A match is 1 to {most} points long, or a session, not {word}.")
    CLOCK = N_("A clock allows from 5s to 7d for each decision, not {word}.")
    TWICE = N_("{first} and {second} do not go together: choose one.")
    NO_CUBE = N_("{word} is a rule of the cube, and this game is played without one.")
    MATCHES_ONLY = N_("{word} is for matches: a session has no Crawford game.")
    SESSIONS_ONLY = N_("{word} is for sessions only. Give the length as {session}.")
    NARDE_ONLY = N_("{word} is for long narde only.")
    TAVLA_ONLY = N_("{word} is for tavla only.")
    NO_RESERVE = N_("That clock needs a match length. Choose another clock for a session.")
    COMPUTER = N_("Matches against the computer are unrated, and have no clock.")
    RATED_SESSION = N_("Sessions are never rated.")


def unknown_option(word: str, known: Iterable[str] = (), listed_by: Span = "/help") -> Refusal:
    """Return the refusal of `word`. It suggests the nearest `known` words, if any are near.

    If `known` maps words to their meanings, each meaning is suggested in only one spelling.
    """
    spellings = {fold_accents(each): each for each in reversed(list(known))}
    typed = fold_accents(word[:_LONGEST_COMPARED])
    nearest: dict[Hashable, str] = {}
    for close in get_close_matches(typed, spellings, len(spellings) or 1, _LEAST_SIMILARITY):
        spelling = spellings[close]
        nearest.setdefault(known[spelling] if isinstance(known, Mapping) else spelling, spelling)
    if not nearest:
        return Refusal(BadTerms.UNKNOWN, word=as_code(word), command=listed_by)
    listed = join(map(Code, list(nearest.values())[:_MOST_SUGGESTIONS]), ", ")
    return Refusal(BadTerms.MISSPELT, word=as_code(word), nearest=listed)


def as_code(word: str) -> Code:
    return Code(quoted(word))
