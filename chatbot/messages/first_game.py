"""The button that leads a beginner to a first game. The card of `/play` has it too."""

from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Style

FIRST_GAME = "first"


def first_game_button(_: Translator, variant: str = "") -> Button:
    """With no `variant` named, it is the community's default or the language's usual one."""
    words = f"{FIRST_GAME} {variant}".strip()
    return button(_.label("First game"), "help", words=words, style=Style.SUCCESS)
