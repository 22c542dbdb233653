"""One use of a command or a button, as its handler receives it."""

from collections.abc import Awaitable, Callable, Mapping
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
from chatbot.routing.services import Services
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms


class Reader(NamedTuple):
    preferences: Preferences
    house: HouseRules
    translator: Translator
    chat: Chat | None


async def load_reader(manager: SessionManager, origin: Origin) -> Reader:
    """A player's own choice comes first, then their community's, then their client's language."""
    async with manager.database.read() as tx:
        player = await players.with_account(tx, origin.sender.account)
        chat = await chats.find(tx, origin.place.chat)
        community = chat.community if chat else await chats.find_community(tx, origin.place)
        house = await preferences.house_rules(tx, community)
    chosen = player.preferences if player else Preferences()
    client = origin.language or (player.client_language if player else None)
    return Reader(chosen, house, translator_for(chosen.language, house.language, client), chat)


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
    """Words that came under a name, as Discord sends them."""
    member: Person | Handle | None = None
    match: MatchId | None = None
    decision: int | None = None
    """Only buttons carry one."""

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
        """The community's terms, which typed words fall back on. A button's words are complete."""
        return self.reader.house.defaults if self.decision is None or not self.words else ""

    @property
    def terms(self) -> Terms:
        return read_terms(self.words, self.options, self.defaults)

    @property
    def house_terms(self) -> Terms:
        return read_terms(self.reader.house.defaults, {})

    def position_view(self, names: Pair[str] | None = None) -> PositionView:
        return PositionView(self.translator, self.reader.preferences, names)

    def page(self, screen: Screen) -> Reply:
        """A screen of a menu, which turns in place when it is reached by the menu's own button."""
        return Reply(screen, Tone.ANSWER if self.decision is None else Tone.PAGE)

    def personal(self, screen: Screen) -> Screen:
        """A screen that only the sender's presses may redraw, even where others can see it."""
        if self.origin.place.is_private:
            return screen
        return replace(screen, keyboard=owned_by(self.origin.sender.account, screen.keyboard))


Handler = Callable[[Call], Awaitable[Response]]
