"""The demo page's translated labels. Its HTML and scripts refer to them by their keys."""

from collections.abc import Mapping

from chatbot.adapters.web.players import NUMBERS, DemoPlayers, Number
from chatbot.messages.for_pages import Json
from chatbot.refusal import N_

_WORDS = {
    "playAs": N_("Play as"),
    "chat": N_("Chat"),
    "message": N_("Message"),
    "example": N_("Type /help, or a move"),
    "file": N_("File"),
    "fileHint": N_("Review a .mat, .txt, .sgf or .xg file"),
    "send": N_("Send"),
    "switch1": N_("Switch to Player 1"),
    "switch2": N_("Switch to Player 2"),
    "thinking": N_("Thinking…"),
    "copied": N_("Copied."),
    "notCopied": N_("Your browser did not allow copying."),
    "notSent": N_("That file could not be sent."),
    "stopped": N_("The demo has stopped. Start it again, and this page will carry on."),
}


def page_words(both: DemoPlayers, reader: Number, menu: Mapping[str, str]) -> Json:
    """Return the page's language, words and command menu for the player who is reading it."""
    _ = both[reader].translator
    welcome = _.label(
        "This is the bot as a Discord or Telegram chat would have it. Play the computer, or be "
        "both players: challenge the chat or {mention}, and then switch at the top to accept.",
        mention="@" + both["2"].person.name.lower().replace(" ", ""),
    )
    return {
        "language": _.language,
        "welcome": welcome,
        **{key: _.label(message) for key, message in _WORDS.items()},
        **{f"player{number}": both[number].person.name for number in NUMBERS},
        "commands": {f"/{name}": _.label(description) for name, description in menu.items()},
    }
