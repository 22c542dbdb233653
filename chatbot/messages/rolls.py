"""Writing rolls, with the traditional names that tavla players call them by."""

from chatbot.messages.language import Translator
from chatbot.rules.dice import Roll
from chatbot.rules.variants import TAVLA, Variant

_CALLS = (
    ("hepyek",),
    ("yek-i dü", "dubara"),
    ("se yek", "seba-i dü", "dü se"),
    ("cihar-ı yek", "cihar-i dü", "cihar-ü se", "dört cihar"),
    ("penc-i yek", "penc-i dü", "penc-ü se", "cihar-ü penc", "dü beş"),
    ("şeş-i yek", "şeş-i dü", "şeş-ü se", "şeş cihar", "şeş beş", "düşeş"),
)


def describe_roll(_: Translator, roll: Roll, variant: Variant) -> str:
    """Write a roll as `6-5` or, in tavla and for readers of Turkish, as `6-5 (şeş beş)`."""
    if variant is TAVLA or _.language == "tr":
        return f"{roll} ({_CALLS[roll.high - 1][roll.low - 1]})"
    return str(roll)
