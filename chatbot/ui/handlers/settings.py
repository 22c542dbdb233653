"""`/settings`, and the reading of choices, which `/admin` shares."""

from collections.abc import Mapping
from typing import Any

from chatbot.formats.folding import fold
from chatbot.play import settings as choices
from chatbot.render.themes import THEMES
from chatbot.ui.call import Call
from chatbot.ui.language import LANGUAGES
from chatbot.ui.reader import load_reader
from chatbot.ui.screen import Reply
from chatbot.ui.screens.settings import SWITCHES, Switch, settings_screen
from chatbot.ui.terms import unknown_option

_LANGUAGE_WORDS: dict[str, str | None] = {
    **{fold(word): code for code, name in LANGUAGES.items() for word in (code, name)},
    **{"turkish": "tr", "russian": "ru", "auto": None},
}
_STATES = {"on": True, "off": False}


async def settings(call: Call) -> Reply:
    if changes := read_choices(call.all_words, SWITCHES, themes=True):
        await choices.choose(call.manager, call.origin, changes)
    reader = await load_reader(call.manager, call.origin)
    screen = settings_screen(reader.translator, call.origin.sender.name, reader.preferences)
    return call.page(call.personal(screen))


def read_choices(text: str, switches: Mapping[str, Switch], *, themes: bool) -> dict[str, Any]:
    """Words in any order: a language, a theme, or a switch, which `off` may follow."""
    changes: dict[str, Any] = {}
    switch = None
    for word in fold(text).replace(",", " ").split():
        if word in switches:
            switch = switches[word].field
            changes[switch] = True
        elif switch and word in _STATES:
            changes[switch] = _STATES[word]
        elif word in _LANGUAGE_WORDS:
            changes["language"] = _LANGUAGE_WORDS[word]
        elif themes and word in THEMES:
            changes["theme"] = word
        elif word not in ("language", "theme"):
            raise unknown_option(word)
    return changes
