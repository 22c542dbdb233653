"""One use of a command or a button, as its handler receives it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from chatbot.identity import Handle, MatchId, Origin, Person
from chatbot.play.manager import SessionManager
from chatbot.ui.language import Translator
from chatbot.ui.screen import Reply


@dataclass(frozen=True)
class Call:
    manager: SessionManager
    origin: Origin
    translator: Translator
    verb: str
    words: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    """Words that came under a name, as Discord sends them."""
    member: Person | Handle | None = None
    match: MatchId | None = None
    decision: int | None = None
    """Only buttons carry one."""

    @property
    def all_words(self) -> str:
        return " ".join([self.words, *self.options.values()]).strip()


Handler = Callable[[Call], Awaitable[Reply | None]]
"""It has nothing to reply when a board or a notice will show what happened."""
