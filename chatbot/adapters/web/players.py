"""The demo's two players: their names, and the language that each of them reads."""

import re
from dataclasses import dataclass
from typing import Literal, get_args
from uuid import uuid4

from chatbot.formats.folding import fold
from chatbot.identity import Address, Mentions, Origin, Person, Place, Platform, constant_check
from chatbot.match.manager import SessionManager
from chatbot.match.store import match_lists
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import Status
from chatbot.messages.language import LANGUAGES, Translator, translator_for
from chatbot.people.store import chats, players, preferences

Number = Literal["1", "2"]
"""A player's number, which is also the id of their account."""

NUMBERS: tuple[Number, ...] = get_args(Number)
PLACE = Place(Address(Platform.WEB, "demo"), community="demo")

_MENTION = re.compile(r"@\s*([^\W\d]+\s*\d)\b")


@dataclass(frozen=True)
class DemoPlayer:
    number: Number
    translator: Translator
    client_language: str
    """The language that they read unless they or the club have chosen one."""

    @property
    def person(self) -> Person:
        return Person(Address(Platform.WEB, self.number), player_name(self.translator, self.number))

    def origin(self) -> Origin:
        """Return the origin of a new event from this player."""
        return Origin(
            uuid4().hex,
            self.person,
            PLACE,
            self.client_language,
            has_private_reply=True,
            is_moderator=constant_check(True),
        )


DemoPlayers = dict[Number, DemoPlayer]


def player_name(_: Translator, number: Number) -> str:
    return _.label("Player {n}", n=number)


def player_named(name: str) -> Number | None:
    """Return the player who has this name in any language, ignoring case and spaces."""
    for language in LANGUAGES:
        for number in NUMBERS:
            if _compact(player_name(translator_for(language), number)) == _compact(name):
                return number
    return None


def take_mention(text: str) -> tuple[str, Number | None]:
    """Return the text without its first mention such as `@player2`, and the mentioned player."""
    for found in _MENTION.finditer(text):
        if number := player_named(found[1]):
            return f"{text[: found.start()]} {text[found.end() :]}", number
    return text, None


def mentions_in(text: str, players: DemoPlayers) -> Mentions:
    def read(word: str) -> str | Person:
        number = (found := _MENTION.fullmatch(word)) and player_named(found[1])
        return players[number].person if number else f"{word} "

    return Mentions.typed(map(read, text.split()))


async def load_players(manager: SessionManager, browser_language: str | None) -> DemoPlayers:
    """Load both players, and update their stored names and boards if their language has changed.

    One person controls both, so a player's language is their own choice, or else the club's, or
    else the other player's, or else the browser's.
    """
    async with manager.database.read() as tx:
        stored = {n: await players.with_account(tx, Address(Platform.WEB, n)) for n in NUMBERS}
        house_rules = await preferences.house_rules(tx, await chats.find_community(tx, PLACE))
    chosen = {n: player.preferences.language for n, player in stored.items() if player}
    both: DemoPlayers = {}
    for number, other in zip(NUMBERS, reversed(NUMBERS), strict=True):
        client = translator_for(chosen.get(other), browser_language).language
        translator = translator_for(chosen.get(number), house_rules.language, client)
        both[number] = DemoPlayer(number, translator, client)
    changed = [
        both[n]
        for n, player in stored.items()
        if player
        and (player.name, player.client_language) != (both[n].person.name, both[n].client_language)
    ]
    if changed:
        await _save_and_redraw(manager, changed)
    return both


async def _save_and_redraw(manager: SessionManager, changed: list[DemoPlayer]) -> None:
    async with manager.change() as change:
        for player in changed:
            await players.register(change.tx, player.person, player.client_language)
        for status, purpose in ((Status.OFFERED, Purpose.OFFER), (Status.RUNNING, Purpose.TABLE)):
            for stored in await match_lists.shown_in(change.tx, PLACE.chat, status):
                await change.save_and_show(await change.lock(stored.id), purpose)


def _compact(name: str) -> str:
    return "".join(fold(name).split())
