"""Lists of names and of events that fit in one message, however many and long they are."""

from collections.abc import Sequence

from chatbot.db.database import Transaction
from chatbot.identity import Platform, PlayerId
from chatbot.match.hooks import EventLines, Period
from chatbot.messages.language import Translator
from chatbot.messages.text import Bold, Text, join, lines, plain, quoted, width
from chatbot.people.store import players
from chatbot.people.store.chats import Chat

MESSAGE_LENGTH = 2000
"""Discord's limit, which counts the markup. Telegram's is higher."""
_NAME_LENGTH = 20
_MOST_EVENTS = 30


async def names(
    tx: Transaction, _: Translator, platform: Platform, ids: Sequence[PlayerId], most: int
) -> Text:
    """Name the first `most` players, pinging none, and say so if there are others."""
    people = await players.named(tx, platform, *ids[:most])
    named = join((Bold(quoted(people[each].name, _NAME_LENGTH)) for each in ids[:most]), ", ")
    return _("{names} and others", names=named) if len(ids) > most else named


async def events_won(
    tx: Transaction, _: Translator, chat: Chat, period: Period, sources: Sequence[EventLines]
) -> list[Text]:
    """Return a line for each event's winner.

    It loads one more than `section` shows, so that `section` can tell when some are left out.
    """
    return [
        line for each in sources for line in await each.won(tx, _, chat, period, _MOST_EVENTS + 1)
    ]


def section(heading: str, listed: Sequence[Text], room: int) -> Text:
    """Return the heading and the lines that fit in `room`, with an ellipsis for any others."""
    if not listed:
        return ()
    room -= marked_up_length(lines(Bold(heading), "…"))
    for count, line in enumerate(listed):
        room -= marked_up_length(line)
        if room < 0 or count == _MOST_EVENTS:
            return lines(Bold(heading), *listed[:count], "…")
    return lines(Bold(heading), *listed)


def marked_up_length(text: Text) -> int:
    """Return the most that the text and a blank line after it can take, once it is marked up."""
    escapes = sum(c.isascii() and not (c.isalnum() or c in " ,\n") for c in plain(text))
    bold = sum(isinstance(span, Bold) for span in text)
    return width(text) + escapes + len("****") * bold + len("\n\n")
