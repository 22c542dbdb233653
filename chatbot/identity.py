"""Who is speaking and where, in terms that fit every platform."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple, NewType

PlayerId = NewType("PlayerId", int)
CommunityId = NewType("CommunityId", int)
ChatId = NewType("ChatId", int)
MatchId = NewType("MatchId", int)

DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
"""Invisible characters with which a name can reorder the text around it."""
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
"""Matches right-to-left letters and digits, which also reorder the numbers beside them."""


def with_direction_marks(name: str) -> str:
    """Wrap a right-to-left name in direction marks, for files and terminals.

    Without them, the name would change places with the score beside it.
    """
    return f"\u200e{name}\u200e" if RIGHT_TO_LEFT.search(name) else name


class Platform(StrEnum):
    DISCORD = auto()
    TELEGRAM = auto()
    CONSOLE = auto()
    WEB = auto()


class DecisionId(NamedTuple):
    """One decision of one match. A button carries it, so that an old button can be refused."""

    match: MatchId
    number: int


class Address(NamedTuple):
    """A chat or an account, by its platform's id for it."""

    platform: Platform
    id: str


def private_chat_of(account: Address) -> Address | None:
    """Return the address of an account's private chat, or None on a platform without them.

    It serves for somebody who has never written to the bot in private. A Discord chat has an id of
    its own, so the adapter moves `@` followed by the user's id there at the first write.
    """
    prefix = {Platform.TELEGRAM: "", Platform.DISCORD: "@"}.get(account.platform)
    return None if prefix is None else account._replace(id=prefix + account.id)


@dataclass(frozen=True)
class Person:
    account: Address
    name: str
    handle: str | None = None
    is_bot: bool = False


@dataclass(frozen=True)
class Handle:
    """An @username. Telegram does not tell a bot whose it is until that person acts."""

    name: str
    is_bot: bool = False

    def belongs_to(self, person: Person) -> bool:
        return self.name.casefold() == (person.handle or "").casefold()


@dataclass(frozen=True)
class Place:
    chat: Address
    community: str | None
    """The platform's id for the server or group. A private chat has none."""
    topic: str | None = None
    """The part of the chat, where one chat has several, as Telegram's forums do."""
    parent: str | None = None
    """The channel that the chat is a thread of."""

    @property
    def channel(self) -> str:
        """The id by which moderators allow matches in this place.

        It names a topic, or a channel with its threads. It is empty for a plain group.
        """
        return self.topic or self.parent or ("" if self.chat.id == self.community else self.chat.id)

    @property
    def is_private(self) -> bool:
        return self.community is None


class Mentions(NamedTuple):
    """Everybody whom a command names, for the commands that can name several."""

    members: Mapping[str, Person | Handle]
    """Each by the name of their option, or by the word that stands for them in the text."""
    text: str | None = None
    """The typed message, with a word of one private-use character in place of each mention."""
    replied_to: Person | None = None
    """The member whose message the command replies to."""

    @classmethod
    def typed(cls, pieces: Iterable[str | Person | Handle]) -> "Mentions":
        members: dict[str, Person | Handle] = {}
        text = ""
        for piece in pieces:
            if not isinstance(piece, str):
                members[mark := chr(0xF0000 + len(members))] = piece
                piece = f" {mark} "
            text += piece
        return cls(members, text.strip())


class Upload(NamedTuple):
    """A file that somebody sent, and that has not been downloaded yet."""

    size: int
    """The size in bytes, as the platform declares it."""
    fetch: Callable[[], Awaitable[bytes]]
    """Downloads the file. Raises `Refusal`."""
    name: str = ""


def constant_check(answer: bool) -> Callable[[], Awaitable[bool]]:
    """Return an async function that gives `answer`, for `Origin.is_moderator`."""

    async def ask() -> bool:
        return answer

    return ask


_NOT_A_MODERATOR = constant_check(False)


@dataclass(frozen=True)
class Origin:
    """Where a command, a message or a press came from."""

    event_id: str
    """The platform's id for the event, which stays the same if it is delivered again.

    Where that is unique only within a chat, the chat's id and a colon come first.
    """
    sender: Person
    place: Place
    language: str | None = None
    """The language of the sender's client, as a tag such as `tr` or `en-GB`."""
    sent_at: float | None = None
    """When it was typed, in the host's time, on platforms that keep messages for an offline bot."""
    replies_to: str | None = None
    """The id of the bot's message that it answers."""
    has_private_reply: bool = False
    """Whether the platform shows the reply to the sender alone, even in a shared chat."""
    upload: Upload | None = None
    buttons: tuple[str, ...] | None = None
    """The data of the pressed message's buttons, on platforms where a client can forge a press."""
    is_moderator: Callable[[], Awaitable[bool]] = field(default=_NOT_A_MODERATOR, compare=False)
    """Asks the platform whether the sender can manage this server or group."""
    mentions: Mentions = field(default=Mentions({}), compare=False)
    is_page: bool = False
    """Whether it came from the web board. `place` is then the chat of the sender's board."""
