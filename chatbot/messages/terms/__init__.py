"""Reading a challenge's terms from words in any order and language, and writing them as words."""

from chatbot.messages.terms.keywords import CLOCKS, OPTIONS, USUAL_TERMS
from chatbot.messages.terms.reading import (
    read_rules,
    read_terms,
    read_variant,
    take_level,
    variant_among,
)
from chatbot.messages.terms.refusals import BadTerms, unknown_option
from chatbot.messages.terms.writing import write_rules, write_terms

__all__ = [
    "CLOCKS",
    "OPTIONS",
    "USUAL_TERMS",
    "BadTerms",
    "read_rules",
    "read_terms",
    "read_variant",
    "take_level",
    "unknown_option",
    "variant_among",
    "write_rules",
    "write_terms",
]
