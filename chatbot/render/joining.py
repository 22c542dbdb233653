"""Arabic script: each letter takes the form that joins it to its neighbours."""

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
    """Unicode's presentation forms, by their letters and position."""
    forms = {(_TATWEEL, position): _TATWEEL for position in _POSITIONS.values()}
    for form in map(chr, chain(range(0xFB50, 0xFC00), range(0xFE80, 0xFEFD))):
        if decomposition := unicodedata.decomposition(form):
            position, *codes = decomposition.split()
            forms["".join(chr(int(code, 16)) for code in codes), position.strip("<>")] = form
    for position in ("isolated", "final"):
        forms["\N{ARABIC LETTER AE}", position] = forms["\N{ARABIC LETTER HEH}", position]
    return forms


_FORMS = _forms()


def joined(text: str) -> str:
    """`text`, still in reading order, with its Arabic letters joined. It must have no vowel marks.

    A non-joiner keeps its neighbours apart, and is then left out.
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
