"""The menu of a community's settings."""

from chatbot.features.accounts.screens import Switch, language_buttons, switch_buttons
from chatbot.identity import Place, Platform
from chatbot.messages.buttons import button, choice
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.term_names import describe_terms
from chatbot.messages.terms import read_terms
from chatbot.messages.text import Bold, Code, join, lines
from chatbot.messages.zones import moment
from chatbot.people.store.preferences import HouseRules
from chatbot.refusal import N_

COMMUNITY_SWITCHES = {"threads": Switch("threads", N_("A thread for each match"))}


def admin_screen(_: Translator, house_rules: HouseRules, place: Place, now: float) -> Screen:
    is_listed = place.channel in house_rules.channels
    if not house_rules.channels:
        where = _("Matches may be started anywhere.")
    elif is_listed:
        where = _("Matches may be started only in the allowed places, and this is one.")
    else:
        where = _("Matches may be started only in the allowed places, and this is not one.")
    examples = (
        "defaults 5 tavla",
        "abort 12",
        "void 12",
        "bar",
        "unbar",
        "club",
        "export",
        "import",
        "timezone Europe/Istanbul",
    )
    zone = house_rules.timezone
    text = lines(
        Bold(_.label("Settings for this community")),
        _("With Auto, a board uses the language of the player whose turn it is."),
        where,
        _("Time zone: {zone}. It is now {time}.", zone=Code(zone), time=moment(_, now, zone).text)
        if zone
        else (),
        _("By default: {terms}", terms=describe_terms(_, read_terms(house_rules.defaults, {}))),
        _(
            "You can also type: {examples}",
            examples=join((Code(f"/admin {example}") for example in examples), ", "),
        ),
    )
    toggle = "disallow" if is_listed else "allow"
    places = (
        choice(_.label("Anywhere"), not house_rules.channels, "admin", "anywhere"),
        choice(_.label("Allow this place"), is_listed, "admin", toggle),
    )
    is_discord = place.chat.platform is Platform.DISCORD
    switches = switch_buttons(_, "admin", COMMUNITY_SWITCHES, house_rules) if is_discord else []
    season = button(_.label("New season"), "admin", words="season")
    digest = button(_.label("Weekly digest"), "admin", words="digest")
    languages = language_buttons(_, "admin", house_rules.language)
    return Screen(text, (languages, places, (*switches, season, digest)))
