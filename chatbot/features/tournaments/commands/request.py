"""A parsed `/tournament`, `/league` or `/ladder` command, and how those three differ."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass

from chatbot.db.database import Transaction
from chatbot.features.tournaments.directing.times import Extend
from chatbot.features.tournaments.event import Format, Plan
from chatbot.features.tournaments.screens.view import EventView
from chatbot.messages.language import Translator
from chatbot.messages.screen import Response, Screen
from chatbot.refusal import Reason
from chatbot.routing.call import Call

Subcommand = Callable[["Request"], Awaitable[Response]]


@dataclass(frozen=True, kw_only=True)
class Family:
    """What is specific to one of the commands `/tournament`, `/league` and `/ladder`."""

    formats: tuple[Format, ...]
    """The first is the default."""
    usual_plan: Plan
    keywords: Collection[str]
    """The words of `setup.KEYWORDS` that its `create` takes."""
    subcommands: Mapping[str, Subcommand]
    standings: Callable[[Transaction, EventView, int | None], Awaitable[Screen]]
    """Draws a page, counted from 1, of an event that has begun."""
    introduction: Callable[[Translator], Screen]
    """Draws the answer for a club that has had no such event."""
    none_open: Reason
    extend: Extend

    @property
    def command(self) -> str:
        return self.formats[0].command


@dataclass(frozen=True)
class Request:
    call: Call
    family: Family
    action: str
    number: int | None
    """The event's number, if it was given."""
    words: list[str]
    """The words after the action, with a word of `Mentions` for each member who is mentioned."""
    name: str | None = None
    """The event's name, if it was given in an option of its own."""

    @property
    def is_press(self) -> bool:
        return self.call.decision is not None
