"""One message with the results of several matches, for a chat that allows few messages."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.match.store import matches
from chatbot.match.store.notices import Notice
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.notices import result_text
from chatbot.match.views.outgoing import load_notice_view
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, in_rows
from chatbot.messages.text import Code, Text, join, lines, plain, width
from chatbot.ratings.store import ratings
from chatbot.refusal import Refusal

_LONGEST_MESSAGE = 4096
_BUTTONS_IN_A_ROW = 3


class _Result(NamedTuple):
    stored: StoredMatch
    translator: Translator
    """For the language that the result would have had in a message of its own."""
    text: Text


async def draw_results(
    tx: Transaction, waiting: Sequence[Notice], now: float
) -> tuple[Screen, Sequence[Notice]] | None:
    """Return a screen with as many of the first results as fit, and their notices.

    It stops before a result that has expired or cannot be loaded. None means that fewer than two
    were left, so the first notice must be handled alone.
    """
    results: list[_Result] = []
    for notice in waiting:
        result = await _load_result(tx, notice, now)
        if result is None or not _fits(_text([*results, result])):
            break
        results.append(result)
        await asyncio.sleep(0)  # SQLite's reads run on the event loop, and moves must not wait.
    return (_screen(results), waiting[: len(results)]) if len(results) > 1 else None


async def _load_result(tx: Transaction, notice: Notice, now: float) -> _Result | None:
    try:
        stored = await matches.get(tx, notice.match) if notice.match else None
    except Refusal:  # Its record is damaged.
        return None
    if now > notice.expires_at or not (stored and stored.state and stored.state.ending):
        return None
    _, view = await load_notice_view(tx, notice, stored, now)
    entries = await ratings.entries(tx, stored.id, stored.community)
    return _Result(stored, _, result_text(_, view, stored.state.ending, entries))


def _screen(results: Sequence[_Result]) -> Screen:
    """Draw the results, each with its Rematch button, since no command repeats a match's terms."""
    rematches = [
        button(f"{_.label('Rematch')} #{stored.id}", "rematch", stored.decision_id)
        for stored, _, _result_text in results
    ]
    return Screen(_text(results), in_rows(rematches, _BUTTONS_IN_A_ROW))


def _text(results: Sequence[_Result]) -> Text:
    one_per_language = {each.translator.language: each for each in results}.values()
    commands = lines(*(_commands_line(each.translator, each.stored) for each in one_per_language))
    return join([*(each.text for each in results), commands], "\n\n")


def _commands_line(_: Translator, example: StoredMatch) -> Text:
    return _(
        "/review, /replay, /export and /verify take a match's number, as in {command}. "
        "/leaderboard has the standings.",
        command=Code(f"/review #{example.id}"),
    )


def _fits(text: Text) -> bool:
    """Return whether the text fits in one message.

    Each @ counts twice: the Telegram adapter adds a character after it, so that it pings nobody.
    """
    return width(text) + plain(text).count("@") <= _LONGEST_MESSAGE
