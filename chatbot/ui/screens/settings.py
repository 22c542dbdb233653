"""A player's settings, and a community's."""

from collections.abc import Mapping
from typing import NamedTuple

from chatbot.identity import Place, Platform
from chatbot.refusal import N_
from chatbot.render.themes import DEFAULT_THEME
from chatbot.store.preferences import HouseRules, Preferences
from chatbot.ui.buttons import button, choice
from chatbot.ui.language import LANGUAGES, Translator
from chatbot.ui.screen import Button, Screen, in_rows
from chatbot.ui.screens.terms import describe_terms
from chatbot.ui.terms import read_terms
from chatbot.ui.text import Bold, Code, join, lines, quoted


class Switch(NamedTuple):
    field: str
    label: str


SWITCHES = {
    "autoroll": Switch("auto_roll", N_("Roll for me")),
    "forced": Switch("auto_forced", N_("Play forced moves")),
    "confirm": Switch("confirm", N_("Always confirm")),
    "pick": Switch("pick_first", N_("Pick a checker first")),
    "text": Switch("text_board", N_("Text board")),
    "hide": Switch("hidden", N_("Hide me from the global board")),
}
HOUSE_SWITCHES = {"threads": Switch("threads", N_("A thread for each match"))}
_THEME_NAMES = {"classic": N_("Classic"), "walnut": N_("Walnut"), "contrast": N_("High contrast")}


def settings_screen(_: Translator, name: str, chosen: Preferences) -> Screen:
    themes = tuple(
        choice(_.label(label), theme == (chosen.theme or DEFAULT_THEME), "settings", theme)
        for theme, label in _THEME_NAMES.items()
    )
    text = lines(
        _("Settings for {name}", name=Bold(quoted(name))),
        _("A tick shows what is in force. A shared board takes its challenger's theme."),
    )
    switches = in_rows(_switches(_, "settings", SWITCHES, chosen), 2)
    return Screen(text, (_languages(_, "settings", chosen.language), themes, *switches))


def admin_screen(_: Translator, house: HouseRules, place: Place) -> Screen:
    is_listed = place.channel in house.channels
    if not house.channels:
        where = _("Matches may be started anywhere.")
    elif is_listed:
        where = _("Matches may be started only in the allowed places, and this is one.")
    else:
        where = _("Matches may be started only in the allowed places, and this is not one.")
    acts = ("defaults 5 tavla", "abort 12", "void 12", "bar", "unbar")
    text = lines(
        Bold(_.label("Settings for this community")),
        _("With the language on Auto, a board speaks that of the player to move."),
        where,
        _("By default: {terms}", terms=describe_terms(_, read_terms(house.defaults, {}))),
        _("Typed: {examples}", examples=join((Code(f"/admin {act}") for act in acts), ", ")),
    )
    toggle = "disallow" if is_listed else "allow"
    places = (
        choice(_.label("Anywhere"), not house.channels, "admin", "anywhere"),
        choice(_.label("Allow this place"), is_listed, "admin", toggle),
    )
    is_discord = place.chat.platform is Platform.DISCORD
    switches = _switches(_, "admin", HOUSE_SWITCHES, house) if is_discord else []
    season = button(_.label("New season"), "admin", words="season")
    return Screen(text, (_languages(_, "admin", house.language), places, (*switches, season)))


def _languages(_: Translator, verb: str, current: str | None) -> tuple[Button, ...]:
    names = {"auto": _.label("Auto"), **LANGUAGES}
    return tuple(
        choice(name, code == (current or "auto"), verb, code) for code, name in names.items()
    )


def _switches(
    _: Translator, verb: str, switches: Mapping[str, Switch], chosen: object
) -> list[Button]:
    """A button says which way it sets its switch, so a second tap does not undo the first."""
    buttons = []
    for word, (field, label) in switches.items():
        is_on = getattr(chosen, field)
        buttons.append(choice(_.label(label), is_on, verb, f"{word} {'off' if is_on else 'on'}"))
    return buttons
