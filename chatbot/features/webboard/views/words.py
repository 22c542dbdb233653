"""The web board's translated labels. Its HTML and scripts refer to them by their keys."""

from chatbot.messages.for_pages import Json
from chatbot.messages.language import LANGUAGES, Translator
from chatbot.refusal import N_
from chatbot.render.themes import THEME_NAMES

_WORDS = {
    "undo": N_("Undo"),
    "done": N_("Done"),
    "close": N_("Close"),
    "menu": N_("Menu"),
    "moves": N_("Moves"),
    "matches": N_("Your matches"),
    "noMatches": N_("You have no match running. Start one with /play."),
    "review": N_("Review"),
    "stepThrough": N_("Step through"),
    "nextMatch": N_("Next match"),
    "toRematch": N_("Go to the rematch"),
    "yourTurn": N_("your turn"),
    "theirTurn": N_("their turn"),
    "watching": N_("You are watching."),
    "thinking": N_("Thinking…"),
    "offline": N_("No connection. Your moves are kept. You can also play in the chat."),
    "connecting": N_("Connecting…"),
    "timeIsShort": N_("Your time is running out."),
    "tip": N_("Tap a checker, then where it goes."),
    "pressDone": N_("Press Done to finish, or Undo."),
    "tapHelp": N_(
        "Tap a checker and then a marked point, or drag it there. Tap it twice to play the higher "
        "die. Tap an open point to bring two checkers to it."
    ),
    "keyHelp": N_(
        "Keyboard: Tab goes to what can move, and the arrows to any point. Enter picks a checker "
        "up and puts it down. Escape puts it back, and Backspace undoes a step."
    ),
    "theme": N_("Theme"),
    "language": N_("Language"),
    "flip": N_("Home on the left"),
    "sound": N_("Sound"),
    "vibration": N_("Vibration"),
    "board": N_("Board"),
    "bar": N_("bar"),
    "off": N_("off"),
    "hit": N_("hit"),
    "empty": N_("empty"),
    "movable": N_("can move"),
    "picked": N_("picked up"),
    "reachable": N_("can land here"),
    "score": N_("Score"),
    "point": N_("Point {n}"),
    "pips": N_("Pips: {n}"),
    "dice": N_("Dice: {n}"),
    "cube": N_("Cube: {n}"),
}


def page_words(_: Translator) -> Json:
    """Return the labels and the names of themes and languages. The page fills in each `{n}`."""
    return {
        "labels": {key: _.label(message, n="{n}") for key, message in _WORDS.items()},
        "themes": {name: _.label(message) for name, message in THEME_NAMES.items()},
        "languages": LANGUAGES,
    }
