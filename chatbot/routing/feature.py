"""What a feature declares: its commands, its buttons, its tables and its hooks."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from chatbot.db.tables import Table
from chatbot.match.hooks import Hooks
from chatbot.routing.call import Handler
from chatbot.routing.options import Option
from chatbot.routing.services import EngineTask


class Gives(Enum):
    BOARD = auto()
    """The command leads to a board, which the bot must then be allowed to post."""
    PRIVATE = auto()
    """An answer for the asker alone, on platforms that can keep it so."""
    PUBLIC = auto()


class Verb(NamedTuple):
    """What the buttons with one verb do."""

    handler: Handler
    cost: int = 0
    """What a use takes from the sender's allowance for heavy work. Moves have another."""
    posts: bool = False
    """Whether it leads to a new message, where others only redraw their own."""


@dataclass(frozen=True)
class Command:
    """A slash command, an entry of Telegram's menu and of `/help`, and a verb for buttons."""

    name: str
    description: str
    handler: Handler
    options: tuple[Option, ...] = ()
    gives: Gives = Gives.BOARD
    _: KW_ONLY
    order: int = 1000
    """Its place in menus, lowest first."""
    cost: int = 0
    posts: bool = False
    aliases: tuple[str, ...] = ()
    allows_anonymous: bool = False
    """Whether it answers a sender who posts anonymously or as a channel."""


@dataclass(frozen=True, kw_only=True)
class Feature(Hooks):
    commands: Sequence[Command] = ()
    buttons: Mapping[str, Verb] = field(default_factory=dict)
    """The verbs that are not also commands."""
    start_links: Mapping[str, str] = field(default_factory=dict)
    """The command for each `/start KIND_VALUE`, with `{}` for the value. "" is any other kind."""
    on_text: Handler | None = None
    """Handles a message that is not a command."""
    file_command: str | None = None
    """The command that a file stands for when it is sent without one."""
    tables: Sequence[Table] = ()
    tasks: Sequence[type[EngineTask]] = ()


def commands_of(features: Sequence[Feature]) -> dict[str, Command]:
    """Return every command by its name, in the order of the menus."""
    listed = (command for feature in features for command in feature.commands)
    return {command.name: command for command in sorted(listed, key=lambda each: each.order)}


def verbs_of(features: Sequence[Feature]) -> dict[str, Verb]:
    """Return every verb, those of commands too. Raises `ValueError` if two have one name."""
    verbs: dict[str, Verb] = {}
    for feature in features:
        own = [(each.name, Verb(each.handler, each.cost, each.posts)) for each in feature.commands]
        for name, verb in (*own, *feature.buttons.items()):
            if verbs.setdefault(name, verb) is not verb:
                raise ValueError(f"two commands or buttons are named {name!r}")
    return verbs
