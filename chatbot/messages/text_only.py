"""Screens for a chat in which the bot may not send pictures or files."""

from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.text import Block, Text, lines, plain
from chatbot.render.description import BoardPicture
from chatbot.render.text import text_board


def without_files(_: Translator, screen: Screen) -> Screen:
    """Return the screen as text alone, with any board drawn in characters.

    A last line says what was left out, and how to allow it.
    """
    text = screen.text
    if isinstance(screen.picture, BoardPicture):
        if not any(isinstance(span, Block) for span in text):
            text = lines(Block(text_board(screen.picture)), text)
    elif screen.alt_text and screen.alt_text not in plain(text):
        text = lines(
            text, *(line for line in screen.alt_text.split("\n") if line not in plain(text))
        )
    return Screen(lines(text, _what_to_allow(_, screen)), screen.keyboard)


def no_pictures_screen(_: Translator) -> Screen:
    text = _(
        "I may not send pictures here, so boards are drawn in text. To get pictures back, a "
        "moderator must allow me to send photos (on Discord: Attach Files)."
    )
    return Screen(text)


def _what_to_allow(_: Translator, screen: Screen) -> Text:
    if screen.picture:
        return _("The picture is left out: a moderator must allow me to send photos here.")
    return _(
        "I may not send that file here. Ask me in a private chat, or have a moderator allow me "
        "to send files and GIFs."
    )
