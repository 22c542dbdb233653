"""Reading an English reason, and checking everything that it says."""

import re

from chatbot.messages.language import ENGLISH
from chatbot.messages.reasons import why
from chatbot.messages.text import plain
from tests.analysis.reasons import cube_claims, play_claims
from tests.analysis.reasons.measures import Measured

_FIELDS = {"#": r"(\d+)", "%": r"([\d.]+)%", "@": r"(\d+(?:(?:, | and )\d+)*)"}
_UNSPECIFIC = "No single feature explains", "too close for those figures"
_BARE_CHANCE = r"The (doubled player|player on roll) wins [\d.]+% of games\."
_GAMMONS = r"The best play (raises the chance|cuts the risk) of"


class Percentage(str):
    """A printed percentage. It equals the chances that round to it."""

    def __eq__(self, chance):
        return abs(float(self) - 100 * chance) <= 0.501 / 10 ** len(self.partition(".")[2])

    __hash__ = None


def reason(error, translator=ENGLISH):
    return plain(why(translator, error))


def is_specific(said):
    """Whether a reason names something on the board, the score or the take point.

    The engine's chances alone do not count, not even its chances of a gammon after a play.
    """
    is_bare = re.fullmatch(_BARE_CHANCE, said) or re.match(_GAMMONS, said)
    return not (is_bare or any(words in said for words in _UNSPECIFIC))


def false_claims(error, said):
    """Return the parts of the reason that do not hold, or that no check knows."""
    analysis, played = error
    sentences = said.removesuffix(".").split(". ")
    if not analysis.match.game.roll:
        decision = cube_claims.Decision(analysis, played)
        return [each for each in sentences if not _holds(each, cube_claims.CLAIMS, decision)]
    plays = [Measured(analysis.match, each) for each in (analysis.best, analysis.option(played))]
    clauses = [
        re.sub("^(The best play|It also) ", "", clause)
        for sentence in sentences
        for clause in sentence.split("; it also ")
    ]
    return [each for each in clauses if not _holds(each, play_claims.CLAIMS, *plays)]


def _holds(words, claims, *subjects):
    """In a claim, # is a number, % a percentage, and @ a list of points."""
    for claim, check in claims.items():
        if found := re.fullmatch(re.sub("[#%@]", lambda field: _FIELDS[field[0]], claim), words):
            fields = zip(re.findall("[#%@]", claim), found.groups(), strict=True)
            return check(*subjects, *(_read(*field) for field in fields))
    return False


def _read(kind, text):
    if kind == "@":
        return [int(point) for point in re.findall(r"\d+", text)]
    return int(text) if kind == "#" else Percentage(text)
