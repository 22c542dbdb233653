"""The reason for an error, in words."""

from chatbot.analysis.judgements import Mistake
from chatbot.messages.language import Translator
from chatbot.messages.text import Text


def why(_: Translator, mistake: Mistake) -> Text:
    """Say in a sentence or two why the best choice is better than the one that was made."""
    return (f"{mistake.loss:.3f}",)
