"""The forms of a command, such as `/export sgf`. A feature can add them to another's command."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chatbot.formats.folding import fold_accents
from chatbot.messages.language import in_every_language
from chatbot.routing.options import Option

_MOST_WORDS = 10


class Form(NamedTuple):
    """A word that sends a command to another handler, as `sgf` does in `/export sgf`.

    It is ignored if no enabled feature has that command.
    """

    command: str
    option: str
    """The command's option that offers the word as a choice."""
    word: str
    verb: str
    """The verb whose handler and cost are used. It gets the command's match and other words."""
    label: str
    """For a button that offers the form."""
    synonyms: tuple[str, ...] = ()
    """Other words for it. Any that the catalogues translate is understood in every language."""
    options: tuple[Option, ...] = ()
    """Options that the command needs only for this form."""

    def is_named_by(self, typed: str) -> bool:
        word = fold_accents(typed).strip(".,!")
        return any(word in in_every_language(each) for each in (self.word, *self.synonyms))


def choose_form(
    forms: Sequence[Form], words: str, options: Mapping[str, str]
) -> tuple[Form, str] | None:
    """Return the form that is named last, if any, and the other words and values of options.

    The name may be in any option, since players type into the first that Discord offers.
    """
    if not forms:
        return None
    typed = " ".join([words, *options.values()]).split(maxsplit=_MOST_WORDS)
    named = {word: form for word in typed for form in forms if form.is_named_by(word)}
    if not named:
        return None
    return [*named.values()][-1], " ".join(word for word in typed if word not in named)
