"""One use of a command or a button, as its handler receives it."""

import time
from collections.abc import Awaitable, Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from chatbot.identity import Handle, MatchId, Origin, Person, Platform
from chatbot.match.manager import SessionManager
from chatbot.match.views.analysis import PositionView
from chatbot.messages.buttons import owned_by
from chatbot.messages.language import Translator, translator_for
from chatbot.messages.screen import Reply, Response, Screen, Tone
from chatbot.messages.terms import read_terms
from chatbot.people.store import chats, players, preferences
from chatbot.people.store.chats import Chat
from chatbot.people.store.preferences import HouseRules, Preferences
from chatbot.routing.forms import Form
from chatbot.routing.services import Services
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms


class Reader(NamedTuple):
    """The sender's preferences and language, with their chat and its community's settings."""

    preferences: Preferences
    house_rules: HouseRules
    translator: Translator
    chat: Chat | None


async def load_reader(manager: SessionManager, origin: Origin) -> Reader:
    """Load the sender's settings.

    The language is the player's own choice, or else their community's, or else their client's.
    """
    asked_at = time.monotonic()
    async with manager.database.read() as tx:
        manager.overload.record_wait(time.monotonic() - asked_at, "read")
        player = await players.with_account(tx, origin.sender.account)
        chat = await chats.find(tx, origin.place.chat)
        community = chat.community if chat else await chats.find_community(tx, origin.place)
        house_rules = await preferences.house_rules(tx, community)
    chosen = player.preferences if player else Preferences()
    client = origin.language or (player.client_language if player else None)
    return Reader(
        chosen, house_rules, translator_for(chosen.language, house_rules.language, client), chat
    )


@dataclass(frozen=True)
class Call:
    services: Services
    menu: Mapping[str, str]
    """The description of each enabled command, by its name."""
    origin: Origin
    reader: Reader
    verb: str
    words: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    """The command's named options, as Discord sends them."""
    member: Person | Handle | None = None
    match: MatchId | None = None
    decision: int | None = None
    """The decision number that a button carries, or None for a typed command."""
    forms: tuple[Form, ...] = ()
    """Every form of the command, if the verb is that command or one of its forms."""
    known_verbs: Container[str] = ()
    """The verbs of the enabled features, so that a screen can omit a button that has no handler."""

    @property
    def manager(self) -> SessionManager:
        return self.services.manager

    @property
    def translator(self) -> Translator:
        return self.reader.translator

    @property
    def platform(self) -> Platform:
        return self.origin.place.chat.platform

    @property
    def all_words(self) -> str:
        return " ".join([self.words, *self.options.values()]).strip()

    @property
    def defaults(self) -> str:
        """The community's default terms, or "" for a button that carries complete terms itself."""
        return self.reader.house_rules.defaults if self.decision is None or not self.words else ""

    @property
    def terms(self) -> Terms:
        return read_terms(self.words, self.options, self.defaults)

    @property
    def default_terms(self) -> Terms:
        return read_terms(self.reader.house_rules.defaults, {})

    def position_view(self, names: Pair[str] | None = None) -> PositionView:
        return PositionView(self.translator, self.reader.preferences, names)

    def page(self, screen: Screen) -> Reply:
        """Reply with a menu's screen, which replaces the menu if the call came from its button."""
        return Reply(screen, Tone.ANSWER if self.decision is None else Tone.PAGE)

    def personal(self, screen: Screen) -> Screen:
        """Return the screen with buttons that redraw it only for the sender, even in a group."""
        if self.origin.place.is_private:
            return screen
        return replace(screen, keyboard=owned_by(self.origin.sender.account, screen.keyboard))


Handler = Callable[[Call], Awaitable[Response]]
