"""What a feature declares: its commands, its buttons, its tables and its hooks."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from chatbot.db.tables import Table
from chatbot.identity import Origin
from chatbot.match.hooks import Hooks
from chatbot.messages.screen import Screen
from chatbot.routing.call import Handler
from chatbot.routing.forms import Form
from chatbot.routing.options import Option, Takes
from chatbot.routing.services import EngineTask, Services
from chatbot.routing.sites import Site


class Gives(Enum):
    """The kind of response that a command produces."""

    BOARD = auto()
    """The command leads to a board, which the bot must then be allowed to post."""
    PRIVATE = auto()
    """The answer is shown to the sender alone, on platforms that support that."""
    PUBLIC = auto()


class Verb(NamedTuple):
    """The handler, cost and effect of the buttons that carry one verb."""

    handler: Handler
    cost: int = 0
    """The units that a use takes from the sender's limit for heavy work. Moves cost none."""
    posts: bool = False
    """Whether a press leads to a new message, rather than only redrawing the button's own."""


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
    forms: tuple[Form, ...] = ()
    """The forms that the enabled features add to this command. `commands_of` fills them in."""

    @property
    def names_several(self) -> bool:
        """Whether it can name several members. If so, its words keep a marker for each mention."""
        return sum(option.takes is Takes.MEMBER for option in self.options) > 1


class InlineResult(NamedTuple):
    """A message that the sender of an inline query can choose to post, as their own."""

    id: str
    title: str
    description: str
    screen: Screen
    """Text and links only, since the bot may not be in the chat."""


class InlineAnswer(NamedTuple):
    """What is shown, to its sender alone, for a query that they are typing in any chat."""

    results: Sequence[InlineResult] = ()
    notice: str = ""
    """A line above the results. A tap on it opens the sender's private chat with the bot."""
    start: str = "play"
    """The payload of the `/start` that the tap sends."""


@dataclass(frozen=True, kw_only=True)
class Feature(Hooks):
    commands: Sequence[Command] = ()
    buttons: Mapping[str, Verb] = field(default_factory=dict)
    """The verbs that are not also commands."""
    forms: Sequence[Form] = ()
    """The words that it adds to commands, which may be other features'."""
    start_links: Mapping[str, str] = field(default_factory=dict)
    """The command for each `/start KIND_VALUE`, with `{}` for the value. "" is the default key.

    It may also be a button's verb.
    """
    on_text: Handler | None = None
    """Handles a message that is not a command."""
    on_inline: Callable[[Services, Origin, str], Awaitable[InlineAnswer]] | None = None
    """Answers an inline query. It is called at every keystroke, and must limit its own work."""
    file_command: str | None = None
    """The command to run when a file is sent without one."""
    tables: Sequence[Table] = ()
    tasks: Sequence[type[EngineTask]] = ()
    routes: type[Site] | None = None
    """Its pages, which are served if the operator has set a public address."""


def commands_of(features: Sequence[Feature]) -> dict[str, Command]:
    """Return every command by its name, in the order of the menus."""
    forms = [form for feature in features for form in feature.forms]
    listed = (_with_forms(command, forms) for feature in features for command in feature.commands)
    return {command.name: command for command in sorted(listed, key=lambda each: each.order)}


def _with_forms(command: Command, forms: Sequence[Form]) -> Command:
    own = tuple(form for form in forms if form.command == command.name)
    options = {option.name: option for option in command.options}
    for form in own:
        chooser = options[form.option]
        options[form.option] = replace(chooser, values=(*chooser.values, form.word))
        options |= {option.name: option for option in form.options}
    return replace(command, options=tuple(options.values()), forms=own) if own else command


def verbs_of(features: Sequence[Feature]) -> dict[str, Verb]:
    """Return every verb by name, including commands. Raises `ValueError` if two share a name."""
    verbs: dict[str, Verb] = {}
    for feature in features:
        own = [(each.name, Verb(each.handler, each.cost, each.posts)) for each in feature.commands]
        for name, verb in (*own, *feature.buttons.items()):
            if verbs.setdefault(name, verb) is not verb:
                raise ValueError(f"two commands or buttons are named {name!r}")
    return verbs
