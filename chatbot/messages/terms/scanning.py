"""Splitting typed text into the phrases, lengths and times that it asks for, in linear time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chatbot.analysis.levels import WEAKEST_PR, PrLevel
from chatbot.formats.folding import fold_accents, normalized, without_marks
from chatbot.messages.terms.keywords import Setting
from chatbot.messages.terms.refusals import BadTerms, as_code
from chatbot.messages.terms.vocabulary import TOKEN, vocabulary
from chatbot.refusal import Refusal
from chatbot.rules.clock import MAX_SECONDS, MIN_SECONDS, Clock, Per
from chatbot.rules.ruleset import MAX_LENGTH

_INTEGER = re.compile(r"-?\d+")
_PR = ("pr", fold_accents("пр"))


class Phrase(NamedTuple):
    typed: str
    setting: Setting | None
    """None if the phrase is not known."""


def scan(text: str) -> Iterator[Phrase]:
    """Yield the phrases of `text`, without those that change nothing.

    The longest known phrase wins, and the first unknown one is the last that is yielded. Raises
    `Refusal` for a length, a time or a level that is out of range.
    """
    return _Scanner(text).phrases()


class _Scanner:
    """A text as tokens. `at` is the index of a token, and `end` is one past a phrase's last."""

    def __init__(self, text: str) -> None:
        self._known = vocabulary()
        self._text = without_marks(normalized("NFKC", text))
        self._tokens = list(TOKEN.finditer(self._text))
        self._keys = [fold_accents(token[0]) for token in self._tokens]

    def phrases(self) -> Iterator[Phrase]:
        at = 0
        while at < len(self._keys):
            found = self._phrase(at) or self._level(at) or self._clock(at) or self._length(at)
            if found is None:
                yield Phrase(self._unknown(at), None)
                return
            end, setting = found
            if setting:
                yield Phrase(self._typed(at, end), setting)
            at = end

    def _phrase(self, at: int) -> tuple[int, Setting | None] | None:
        """Return the end and the meaning of the longest known phrase that starts here."""
        longest, joined, found = self._known.longest_phrase, "", None
        for end, key in enumerate(self._keys[at : at + longest], start=at + 1):
            joined += key
            if len(joined) > longest:
                break
            if joined in self._known.phrases:
                found = end, self._known.phrases[joined]
        return found

    def _level(self, at: int) -> tuple[int, Setting] | None:
        """Read a level such as `pr12` or `PR 12`."""
        if self._key(at) not in _PR or (pr := self._number(at + 1)) is None:
            return None
        return at + 2, Setting("level", PrLevel.of(int(min(abs(pr), WEAKEST_PR + 1))))

    def _clock(self, at: int) -> tuple[int, Setting] | None:
        """Read a time for each decision, or a delay and a reserve with a plus between them."""
        end, seconds = self._time(at)
        if end == at:
            return None
        times = [seconds]
        reserve_end, reserve = self._time(end + 1, is_reserve=True)
        if self._key(end) == "+" and reserve_end > end + 1:
            end, times = reserve_end, [seconds, reserve]
        if not all(MIN_SECONDS <= time <= MAX_SECONDS for time in times):
            raise Refusal(BadTerms.CLOCK, word=as_code(self._typed(at, end)))
        if len(times) == 1:
            return end, Setting("clock", Clock(int(seconds)))
        return end, Setting("clock", Clock(int(seconds), Per.TURN, fixed_reserve=int(reserve)))

    def _time(self, at: int, *, is_reserve: bool = False) -> tuple[int, float]:
        """Return the end and the seconds of a time such as `1 min 30 sec`, which may be empty.

        Each part must be less than the unit before it, so `1m 60s` is read as two separate times.
        """
        seconds, last_unit = 0.0, None
        while (count := self._number(at)) is not None:
            unit = self._known.time_units.get(self._unit(at + 1))
            if unit is None or (last_unit and not 0 <= count * unit < last_unit):
                break
            if is_reserve and self._key(at + 2) == "+":  # This part starts another clock.
                break
            at, seconds, last_unit = at + 2, seconds + count * unit, unit
        return at, seconds

    def _length(self, at: int) -> tuple[int, Setting] | None:
        points = self._number(at)
        if points is None:
            return None
        end = at + 2 if self._unit(at + 1) in self._known.point_units else at + 1
        if not 1 <= points <= MAX_LENGTH:
            raise Refusal(BadTerms.LENGTH, most=MAX_LENGTH, word=as_code(self._typed(at, end)))
        return end, Setting("length", int(points))

    def _number(self, at: int) -> float | None:
        # Unlike `int`, `float` takes any number of digits in linear time.
        key = self._key(at)
        return float(key) if _INTEGER.fullmatch(key) else self._known.numbers.get(key)

    def _unit(self, at: int) -> str:
        """Return the word after a number, unless a longer phrase starts with it: `5 с коксом`."""
        phrase = self._phrase(at)
        return "" if phrase and phrase[0] > at + 1 else self._key(at)

    def _unknown(self, at: int) -> str:
        """Return the whole typed word, and the next too if a known phrase starts in this way."""
        start, end = at, at + 1
        if self._keys[at] in self._known.first_words and end < len(self._keys):
            end += 1
        while start > 0 and self._touches_previous(start):
            start -= 1
        while end < len(self._keys) and self._touches_previous(end):
            end += 1
        return self._typed(start, end)

    def _touches_previous(self, at: int) -> bool:
        return self._text[self._tokens[at - 1].end() : self._tokens[at].start()] in ("", "-", "'")

    def _key(self, at: int) -> str:
        return self._keys[at] if at < len(self._keys) else ""

    def _typed(self, at: int, end: int) -> str:
        return self._text[self._tokens[at].start() : self._tokens[end - 1].end()]
