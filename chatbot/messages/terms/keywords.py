"""The words for terms that are the same in every language.

Buttons and communities' defaults are stored in these words, so each keeps its meaning for ever.
"""

from typing import Any, NamedTuple

from chatbot.rules.clock import CASUAL, DAILY, DAY, HOUR, LIVE, MINUTE, TOURNAMENT


class Setting(NamedTuple):
    """What a word asks for. `field` is a field of `Ruleset`, or `clock`, `rated` or `level`."""

    field: str
    value: Any


CLOCKS = {"live": LIVE, "casual": CASUAL, "tournament": TOURNAMENT, "daily": DAILY}
RULE_OPTIONS = {
    "nocrawford": Setting("crawford", False),
    "holland": Setting("holland", True),
    "nocap": Setting("max_cube", None),
    "jacoby": Setting("jacoby", True),
    "beavers": Setting("beavers", True),
    "nokoks": Setting("triples", False),
    "nohitandrun": Setting("hit_and_run", False),
    "lastroll": Setting("last_roll", True),
    "passblock": Setting("pass_block", True),
}
OPTIONS = ("unrated", *RULE_OPTIONS)
ABBREVIATIONS = {
    "unrated": "ur",
    "nocrawford": "ncr",
    "nocap": "ncp",
    "jacoby": "jcb",
    "beavers": "bvr",
    "nohitandrun": "nhr",
    "lastroll": "lr",
    "passblock": "pb",
}
"""For terms that would not fit in a button otherwise."""
TIME_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}
USUAL_TERMS = {"tr": "tavla 5", "ru": "narde"}
"""The match that speakers of a language usually play, where it is not the default one."""
