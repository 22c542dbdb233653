"""The reasons for refusing terms, and the suggestions for a word that is not known."""

from collections.abc import Hashable, Iterable, Mapping
from difflib import get_close_matches

from chatbot.formats.folding import fold_accents
from chatbot.messages.text import Code, join, quoted
from chatbot.refusal import N_, Reason, Refusal

_MOST_SUGGESTIONS = 3
_LEAST_SIMILARITY = 0.7
_LONGEST_COMPARED = 40


class BadTerms(Reason):
    UNKNOWN = N_("I do not know the option {word}. {command} lists the ones I do.")
    NOT_AMONG = N_("I do not know the option {word}. Try one of these: {known}.")
    NOT_TAKEN = N_("I do not know the option {word}. Send the command without it.")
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


def unknown_option(word: str, known: Iterable[str] = (), listed_by: Code | None = None) -> Refusal:
    """Return the refusal of `word`. It suggests the nearest `known` words, if any are near.

    Otherwise it names the command that they are `listed_by`, or else lists them itself.
    If `known` maps words to their meanings, each meaning is suggested in only one spelling.
    """
    words = list(known)
    spellings = {fold_accents(each): each for each in reversed(words)}
    typed = fold_accents(word[:_LONGEST_COMPARED])
    close = get_close_matches(typed, spellings, len(spellings) or 1, _LEAST_SIMILARITY)
    nearest = _one_of_each_meaning((spellings[each] for each in close), known)
    if nearest:
        listed = join(map(Code, nearest[:_MOST_SUGGESTIONS]), ", ")
        return Refusal(BadTerms.MISSPELT, word=as_code(word), nearest=listed)
    if listed_by:
        return Refusal(BadTerms.UNKNOWN, word=as_code(word), command=listed_by)
    if not spellings:
        return Refusal(BadTerms.NOT_TAKEN, word=as_code(word))
    listed = join(map(Code, _one_of_each_meaning(words, known)), ", ")
    return Refusal(BadTerms.NOT_AMONG, word=as_code(word), known=listed)


def _one_of_each_meaning(words: Iterable[str], known: Iterable[str]) -> list[str]:
    first: dict[Hashable, str] = {}
    for word in words:
        first.setdefault(known[word] if isinstance(known, Mapping) else word, word)
    return list(first.values())


def as_code(word: str) -> Code:
    return Code(quoted(word))
