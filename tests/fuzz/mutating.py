"""Mutations by words and lines.

Our parsers are mostly regular expressions, inside which atheris sees no coverage, so changes to
single bytes seldom get past them.
"""

import random
import re
from string import ascii_letters, digits

from tests.fuzz.target import CHOICE_BYTES, listed

_TOKEN = re.compile(rb"[0-9]+|(?:[A-Za-z]|[\xc2-\xf4][\x80-\xbf]+)+|.", re.DOTALL)
_NUMBERS = [
    *map(str, (*range(32), 2**31, 2**63, 10**30)),
    *listed("-1|00|60|64|99|0001|255|1970|9999|32767|32768|99999|999999999"),
    *listed("٣|²|①|３|½|1e9|1.5|nan"),
]
_AWKWARD = [
    *"\0\t\n\r\x0b\x1c\x7f\x85\xa0\u0301\u200b\u200d\u202e\u2028\u2066\u2069\ufeff\ufffd",
    *" ,;:/\\|-–−+=*#@%&?!.'\"`()[]{}<>_",
    *"İıßǅﷺ℀אع漢🎲\U000f0000",
    *("{0}", "%s", "%00", "%25"),
]
_REPEATS = *[2] * 20, *[3] * 5, 10, 10, 100, 5000
_MOST_REMEMBERED = 200
_BASE_64 = f"{ascii_letters}{digits}+/".encode()


class Mutator:
    def __init__(self, seeds, words):
        bodies = [seed[CHOICE_BYTES:] for seed in seeds]
        self._lines = sorted({line for body in bodies for line in body.splitlines(keepends=True)})
        tokens = sorted({token for body in bodies for token in _TOKEN.findall(body)})
        self._numbers = [number.encode() for number in _NUMBERS]
        listed = ([word.encode() for word in each] for each in (words, _AWKWARD))
        self._accepted, self._seeds = list(seeds), len(seeds)
        self._dictionaries = [each for each in (tokens, self._numbers, *listed) if each]

    def remember(self, accepted):
        """Keep an input to mutate. libFuzzer's own corpus soon holds little but refused ones."""
        self._accepted.append(accepted)
        del self._accepted[self._seeds : -_MOST_REMEMBERED]

    def mutate(self, data, seed):
        choose = random.Random(seed)
        if choose.random() < 0.5:
            data = choose.choice(self._accepted[: choose.choice((self._seeds, None))])
        choice, body = data[:CHOICE_BYTES].ljust(CHOICE_BYTES), data[CHOICE_BYTES:]
        if choose.random() < 0.1:
            return choose.randbytes(CHOICE_BYTES) + body
        if body and choose.random() < 0.15:
            at = choose.randrange(len(body))
            return choice + body[:at] + bytes([choose.choice(_BASE_64)]) + body[at + 1 :]
        if b"\n" in body and choose.random() < 0.3:
            lines = body.splitlines(keepends=True)
            return choice + _edited(lines, choose.choice(self._lines), choose)
        tokens = _TOKEN.findall(body)
        numbers = [at for at, token in enumerate(tokens) if token.isdigit()]
        if numbers and choose.random() < 0.3:
            tokens[choose.choice(numbers)] = choose.choice(self._numbers)
            return choice + b"".join(tokens)
        word = choose.choice(choose.choice(self._dictionaries))
        return choice + _edited(tokens, choose.choice([word, b" %s " % word]), choose)


def _edited(pieces, new, choose):
    """Insert `new`, or replace, delete or repeat a few pieces. Repeats find slow patterns."""
    start = choose.randint(0, len(pieces))
    end = start + choose.choice((1, 1, 1, 2, 4))
    old = b"".join(pieces[start:end])
    middle = choose.choice([new + old, new + old, new, new, b"", old * choose.choice(_REPEATS)])
    return b"".join([*pieces[:start], middle, *pieces[end:]])
