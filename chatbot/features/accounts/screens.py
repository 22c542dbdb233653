"""The menu of a player's settings, and the buttons that a community's menu shares with it."""

from collections.abc import Mapping
from typing import NamedTuple

from chatbot.messages.buttons import choice
from chatbot.messages.language import LANGUAGES, Translator
from chatbot.messages.play_words import NOTATION, PLAIN
from chatbot.messages.screen import Button, Screen, in_rows
from chatbot.messages.text import Bold, lines, quoted
from chatbot.people.store.preferences import Preferences
from chatbot.refusal import N_
from chatbot.render.themes import DEFAULT_THEME, THEME_NAMES


class Switch(NamedTuple):
    field: str
    label: str


SWITCHES = {
    "autoroll": Switch("auto_roll", N_("Roll for me")),
    "forced": Switch("auto_forced", N_("Play forced moves")),
    "confirm": Switch("confirm", N_("Always confirm")),
    "pick": Switch("pick_first", N_("Pick a checker first")),
    "text": Switch("text_board", N_("Text board")),
    "flip": Switch("flip", N_("Home on the left")),
    "tutor": Switch("tutor", N_("Tutor")),
    "hide": Switch("hidden", N_("Hide me from the global leaderboard")),
}
BUTTON_STYLES = {"default": N_("Buttons: auto"), PLAIN: N_("Plain"), NOTATION: N_("Notation")}


def settings_screen(_: Translator, name: str, chosen: Preferences) -> Screen:
    themes = tuple(
        choice(_.label(label), theme == (chosen.theme or DEFAULT_THEME), "settings", theme)
        for theme, label in THEME_NAMES.items()
    )
    text = lines(
        _("Settings for {name}", name=Bold(quoted(name))),
        _("Your current settings are ticked. A shared board uses the challenger's theme."),
        _("On auto, buttons are plain in tavla and narde, and in notation in the other games."),
        _(
            "The tutor holds your blunders in the matches against the computer that you start "
            "from now on. They do not count in your PR or record."
        )
        if chosen.tutor
        else (),
    )
    switches = in_rows(switch_buttons(_, "settings", SWITCHES, chosen), 2)
    styles = tuple(
        choice(_.label(label), word == (chosen.buttons or "default"), "settings", f"buttons {word}")
        for word, label in BUTTON_STYLES.items()
    )
    return Screen(
        text, (language_buttons(_, "settings", chosen.language), themes, styles, *switches)
    )


def language_buttons(_: Translator, verb: str, current: str | None) -> tuple[Button, ...]:
    names = {"auto": _.label("Auto"), **LANGUAGES}
    return tuple(
        choice(name, code == (current or "auto"), verb, code) for code, name in names.items()
    )


def switch_buttons(
    _: Translator, verb: str, switches: Mapping[str, Switch], chosen: object
) -> list[Button]:
    """Return a button for each switch. It names the new state, so a second tap changes nothing."""
    buttons = []
    for word, (field, label) in switches.items():
        is_on = getattr(chosen, field)
        buttons.append(choice(_.label(label), is_on, verb, f"{word} {'off' if is_on else 'on'}"))
    return buttons
