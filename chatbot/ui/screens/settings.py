"""A player's settings, and a community's."""

from collections.abc import Mapping
from typing import NamedTuple

from chatbot.identity import Platform
from chatbot.refusal import N_
from chatbot.render.themes import DEFAULT_THEME
from chatbot.store.preferences import HouseRules, Preferences
from chatbot.ui.buttons import button
from chatbot.ui.language import LANGUAGES, Translator
from chatbot.ui.screen import Button, Screen, in_rows
from chatbot.ui.text import Bold, lines, quoted


class Switch(NamedTuple):
    field: str
    label: str


SWITCHES = {
    "autoroll": Switch("auto_roll", N_("Roll for me")),
    "forced": Switch("auto_forced", N_("Play forced moves")),
    "confirm": Switch("confirm", N_("Always confirm")),
    "pick": Switch("pick_first", N_("Pick a checker first")),
    "text": Switch("text_board", N_("Text board")),
}
HOUSE_SWITCHES = {"threads": Switch("threads", N_("A thread for each match"))}
_THEME_NAMES = {"classic": N_("Classic"), "walnut": N_("Walnut"), "contrast": N_("High contrast")}


def settings_screen(_: Translator, name: str, chosen: Preferences) -> Screen:
    themes = tuple(
        _choice(_.label(label), theme == (chosen.theme or DEFAULT_THEME), "settings", theme)
        for theme, label in _THEME_NAMES.items()
    )
    text = lines(
        _("Settings for {name}", name=Bold(quoted(name))),
        _("A tick shows what is in force. A shared board takes its challenger's theme."),
    )
    switches = in_rows(_switches(_, "settings", SWITCHES, chosen), 2)
    return Screen(text, (_languages(_, "settings", chosen.language), themes, *switches))


def admin_screen(_: Translator, house: HouseRules, platform: Platform) -> Screen:
    text = lines(
        Bold(_.label("Settings for this community")),
        _("With the language on Auto, a board speaks that of the player to move."),
    )
    switches = _switches(_, "admin", HOUSE_SWITCHES, house) if platform is Platform.DISCORD else []
    return Screen(text, (_languages(_, "admin", house.language), *in_rows(switches, 2)))


def _languages(_: Translator, verb: str, current: str | None) -> tuple[Button, ...]:
    names = {"auto": _.label("Auto"), **LANGUAGES}
    return tuple(
        _choice(name, code == (current or "auto"), verb, code) for code, name in names.items()
    )


def _switches(
    _: Translator, verb: str, switches: Mapping[str, Switch], chosen: object
) -> list[Button]:
    """A button says which way it sets its switch, so a second tap does not undo the first."""
    return [
        _choice(_.label(label), is_on, verb, f"{word} {'off' if is_on else 'on'}")
        for word, (field, label) in switches.items()
        for is_on in [getattr(chosen, field)]
    ]


def _choice(label: str, is_chosen: bool, verb: str, words: str) -> Button:
    return button(f"✓ {label}" if is_chosen else label, verb, words=words)
