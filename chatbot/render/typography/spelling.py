"""Transliterating characters that no shipped font has, using their names in Unicode."""

import re
import unicodedata
from itertools import groupby

_INDIC = re.compile(
    r"(?:DEVANAGARI|BENGALI|GURMUKHI|GUJARATI|ORIYA|TAMIL|TELUGU|KANNADA|MALAYALAM) (.+)"
)
_SYLLABLE = re.compile(r"ETHIOPIC SYLLABLE (?:\w+ )?(\w+)")
_DECORATED = re.compile(r".*LATIN .*(?:LETTER|CAPITAL) ([A-Z])")
_FLAG_LETTER = "REGIONAL INDICATOR SYMBOL LETTER "
_USUAL_SPELLINGS = {"c": "ch", "ch": "chh", "ss": "sh", "ng": "n", "ny": "n", "nny": "n"}
_SIGNS = {"SIGN ANUSVARA": "n", "SIGN CANDRABINDU": "n", "SIGN VISARGA": "h"}
_SIGNS |= {"SIGN BINDI": "n", "TIPPI": "n"}
_SILENT_LAST_VOWEL = ("DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI")
_INHERENT_VOWEL = "A"
"""The vowel that an Indic consonant has unless a sign replaces it."""
_MAX_EMOJI = 2


def transliterate(text: str) -> str:
    """Return `text` with its words in Indic and Ethiopic scripts roughly transliterated."""
    text = re.sub("(?<=[\u0900-\u0d7f])[\u200c\u200d]", "", text)
    text = re.sub("[\u0900-\u0d7f]+", lambda word: _transliterate_indic(word[0]), text)
    return re.sub("[\u1200-\u135a]+", lambda word: _transliterate_ethiopic(word[0]), text)


def plain_letter(char: str) -> str:
    """Return the plain letter for a small capital or a boxed or circled letter, and else ""."""
    found = _DECORATED.fullmatch(unicodedata.name(char, ""))
    return found[1] if found and unicodedata.category(char)[0] in "LS" else ""


def emoji_names(text: str) -> str:
    """Name the first emoji in `text`, as in `[game die]`. A flag gives its country code."""
    symbols = (unicodedata.name(char, "") for char in text if unicodedata.category(char) == "So")
    words = []
    for is_flag, names in groupby(symbols, lambda name: name.startswith(_FLAG_LETTER)):
        if is_flag:
            words += re.findall("..?", "".join(name[-1] for name in names))
        else:
            words += [name.lower() for name in names if not name.startswith("BRAILLE")]
    shown = list(dict.fromkeys(words))[:_MAX_EMOJI]
    return f"[{', '.join(shown)}]" if shown else ""


def _transliterate_indic(word: str) -> str:
    spelt = ""
    for char in word:
        found = _INDIC.fullmatch(unicodedata.name(char, ""))
        name = found[1] if found else ""
        sound = name.rpartition(" ")[2].lower() + "i" * ("VOCALIC" in name)
        if char.isdecimal():
            spelt += str(int(char))
        elif name.startswith("VOWEL SIGN"):
            spelt = spelt.removesuffix(_INHERENT_VOWEL) + _collapse_repeats(sound)
        elif name == "SIGN VIRAMA":
            spelt = spelt.removesuffix(_INHERENT_VOWEL)
        elif name.startswith("LETTER") and (consonant := re.fullmatch("([^aeiou]+)a", sound)):
            spelt += (
                _USUAL_SPELLINGS.get(consonant[1], _collapse_repeats(consonant[1]))
                + _INHERENT_VOWEL
            )
        elif name.startswith("LETTER"):
            spelt += _collapse_repeats(sound)
        else:
            spelt += _SIGNS.get(name, "")
    if unicodedata.name(word[0], "").startswith(_SILENT_LAST_VOWEL):
        spelt = re.sub(
            f"(?<=[aeiou{_INHERENT_VOWEL}])([^aeiou]h?|n[dgt]h?){_INHERENT_VOWEL}$", r"\1", spelt
        )
    return spelt.capitalize()


def _transliterate_ethiopic(word: str) -> str:
    """Transliterate an Ethiopic word.

    After a consonant, the A of Unicode's names is usually spelt e, and their E is mostly silent.
    """
    spelt = ""
    for found in filter(None, (_SYLLABLE.fullmatch(unicodedata.name(char, "")) for char in word)):
        sound = re.sub("(?<=[^aeiou])e$", "", found[1].lower())
        spelt += _collapse_repeats(re.sub("(?<=[^aeiou])a$", "e", sound))
    return spelt.capitalize()


def _collapse_repeats(sound: str) -> str:
    """Collapse repeated letters.

    Unicode's names double a letter for a long vowel or a retroflex consonant, but people do not.
    """
    return re.sub(r"(.)\1+", r"\1", sound)
