"""Who is being answered, and so in what language."""

from typing import NamedTuple

from chatbot.identity import Origin
from chatbot.match.manager import SessionManager
from chatbot.messages.language import Translator, translator_for
from chatbot.people.store import chats, players, preferences
from chatbot.people.store.chats import Chat
from chatbot.people.store.preferences import HouseRules, Preferences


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
