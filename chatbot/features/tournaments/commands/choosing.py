"""Working out which event, and which players, a command means."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.features.tournaments.commands.request import Request
from chatbot.features.tournaments.event import OPEN, Format, Stage, Summary
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import events
from chatbot.identity import Person, PlayerId
from chatbot.messages.terms import unknown_option
from chatbot.messages.text import Bold, Code, quoted
from chatbot.people.store import chats, players
from chatbot.refusal import Refusal
from chatbot.routing.naming import Named, Roster, name_key, take_members, unknown_member

Stages = Sequence[Collection[Stage]]
"""The stages in which to look for an event, in the order of preference."""
Preference = Callable[[Summary], object]


class WhichEvent(Exception):
    def __init__(self, events: Sequence[Summary]) -> None:
        self.events = events


class Seen(NamedTuple):
    """The events that a request may mean, and the request without the event's name."""

    events: list[Summary]
    request: Request
    sender: PlayerId | None
    is_named: bool


async def look(
    tx: Transaction,
    request: Request,
    formats: Collection[Format] = (),
    *,
    takes_words: bool = False,
    needs_words: bool = False,
) -> Seen:
    """Find the event that is named, or else all that the chat can see. Raises `Refusal`.

    Unless the action `takes_words` of its own, a bare number is read as the event's number. If it
    `needs_words`, at least one word is left for it and not read as the event's name.
    """
    origin, family, words = request.call.origin, request.family, request.words
    sender = await players.find(tx, origin.sender.account)
    community = await chats.find_community(tx, origin.place)
    number = request.number
    if not takes_words and number is None and len(words) == 1 and _is_number(words[0]):
        number, words = int(words[0]), []
    found = []
    if community or origin.place.is_private:
        found = await events.seen_from(tx, community, sender, formats or family.formats, number)
    if number is not None:
        _require_usable(found, number, family.command, formats or family.formats)
    if request.name:
        named = _called(found, name_key(request.name))
        if not named:
            name, command = Bold(quoted(request.name)), Code(f"/{family.command} list")
            raise Refusal(EventRefused.UNKNOWN_NAME, name=name, command=command)
    else:
        named, words = _take_name(found, words, must_leave_some=needs_words)
    if words and not takes_words:
        raise unknown_option(" ".join(words), (*family.subcommands, *family.formats))
    is_named = number is not None or bool(named)
    return Seen(named or found, replace(request, words=words), sender, is_named)


def choose(seen: Seen, stages: Stages, *preferences: Preference) -> Summary:
    """Return the event that the request means. Raises `Refusal` or `WhichEvent`.

    It starts from the events of the first group in `stages` that has any. Each preference then
    narrows them, unless it would leave none. Of several past events, the latest is chosen.
    """
    in_stages = ([each for each in seen.events if each.stage in wanted] for wanted in stages)
    left = next(filter(None, in_stages), seen.events[-1:] if seen.is_named else [])
    if not left:
        raise Refusal(seen.request.family.none_open)
    for is_preferred in preferences:
        left = list(filter(is_preferred, left)) or left
    if len(left) > 1 and left[-1].stage in OPEN:
        raise WhichEvent(left)
    return left[-1]


def held_here(seen: Seen) -> Preference:
    return lambda event: event.spot.chat.address == seen.request.call.origin.place.chat


def entered_by_sender(seen: Seen) -> Preference:
    return lambda event: event.has_present(seen.sender)


def is_under_way(event: Summary) -> bool:
    """Return False for a scheduled sign-up whose check-in has not opened, and otherwise True."""
    return event.stage is not Stage.SIGNUP or not event.schedule or event.is_checking_in


async def read_players(
    tx: Transaction, seen: Seen, most: int, least: int = 1
) -> tuple[list[Named], list[str]]:
    """Return the members whom the request names, as players where known, and its other words.

    The author of a message that it replies to is one of them only if it names fewer than `least`.
    """
    call, roster = seen.request.call, Roster()
    if seen.request.words and seen.events:
        community = seen.events[0].spot.chat.community
        roster = await Roster.of_club(tx, call.manager, call.platform, community)
    named, others = await take_members(tx, call, seen.request.words, roster, most, least=least)
    known = [
        (await players.find(tx, each.account) or each) if isinstance(each, Person) else each
        for each in named
    ]
    return list(dict.fromkeys(known)), others


def require_no_words(words: Sequence[str]) -> None:
    if words:
        raise unknown_member(" ".join(words))


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _require_usable(
    found: list[Summary], number: int, command: str, formats: Collection[Format]
) -> None:
    if not found:
        raise Refusal(EventRefused.UNKNOWN, number=number, command=Code(f"/{command} list"))
    if found[0].format not in formats:
        other = Code(f"/{found[0].format.command}")
        raise Refusal(EventRefused.OTHER_COMMAND, number=number, command=other)


def _take_name(
    found: list[Summary], words: list[str], *, must_leave_some: bool
) -> tuple[list[Summary], list[str]]:
    """Return the events whose name the first or the last words are, and the other words."""
    keys = [name_key(word) for word in words]
    for count in range(min(len(words) - must_leave_some, 10), 0, -1):
        for name, rest in ((keys[:count], words[count:]), (keys[-count:], words[:-count])):
            if named := _called(found, " ".join(name)):
                return named, rest
    return [], words


def _called(found: list[Summary], key: str) -> list[Summary]:
    return [each for each in found if each.name and name_key(each.name) == key]
