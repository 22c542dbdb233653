"""Arabic shaping: replacing each letter with the form that joins it to its neighbours."""

import re
import unicodedata
from itertools import chain

NON_JOINER = "\N{ZERO WIDTH NON-JOINER}"

_TATWEEL = "\N{ARABIC TATWEEL}"
_POSITIONS = {
    (False, False): "isolated",
    (False, True): "initial",
    (True, True): "medial",
    (True, False): "final",
}
# Lam followed by any alef is written as one shape.
_UNITS = re.compile("\u0644[\u0622\u0623\u0625\u0627]|.", re.DOTALL)
# Unicode gives these letters of Kurdish and Pashto no joined forms. Each is drawn as the
# letter that it is derived from.
_BASE_LETTERS = str.maketrans("ڕڵێټځڅډړږښګڼۍ", "رلیتححدررسکنی")


def _forms() -> dict[tuple[str, str], str]:
    """Return Unicode's presentation forms, keyed by their letters and position in a word."""
    forms = {(_TATWEEL, position): _TATWEEL for position in _POSITIONS.values()}
    for form in map(chr, chain(range(0xFB50, 0xFC00), range(0xFE80, 0xFEFD))):
        if decomposition := unicodedata.decomposition(form):
            position, *codes = decomposition.split()
            forms["".join(chr(int(code, 16)) for code in codes), position.strip("<>")] = form
    for position in ("isolated", "final"):
        forms["\N{ARABIC LETTER AE}", position] = forms["\N{ARABIC LETTER HEH}", position]
    return forms


_FORMS = _forms()


def join_arabic(text: str) -> str:
    """Return `text`, still in reading order, with Arabic letters in their joined forms.

    It must have no vowel marks. A zero-width non-joiner keeps its neighbours apart, and is removed.
    """
    units = _UNITS.findall(text.translate(_BASE_LETTERS))
    links = [
        (before, "initial") in _FORMS and (after, "final") in _FORMS
        for before, after in zip(["", *units], [*units, ""], strict=True)
    ]
    shaped = (
        _FORMS.get((unit, _POSITIONS[links[at], links[at + 1]]), unit)
        for at, unit in enumerate(units)
    )
    return "".join(shaped).replace(NON_JOINER, "")
