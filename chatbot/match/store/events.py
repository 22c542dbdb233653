"""The log of what happened in each match."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, cast, delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import MatchId
from chatbot.match import tables
from chatbot.match.store.snapshot import Json, decode_seat, decode_steps, encode_steps
from chatbot.rules import events
from chatbot.rules.dice import Roll
from chatbot.rules.events import Event
from chatbot.rules.game import Cube
from chatbot.rules.position import Position
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Margin


class _Field(NamedTuple):
    decode: Callable[[Any], Any]
    encode: Callable[[Any], Any] = lambda value: value


def _encode_start(start: events.Start) -> Json:
    return {
        "mine": list(start.position.mine),
        "theirs": list(start.position.theirs),
        "cube": start.cube.value,
        "cube_owner": start.cube.owner,
        "turns": start.turns,
        "is_given": start.is_given,
    }


def _decode_start(data: Json) -> events.Start:
    position = Position(bytes(data["mine"]), bytes(data["theirs"]))
    cube = Cube(data["cube"], decode_seat(data["cube_owner"]))
    return events.Start(position, cube, data["turns"], data["is_given"])


# These names, of kinds and of fields, are the stored format.
_KINDS: dict[str, type[Event]] = {
    "game": events.GameBegan,
    "roll": events.Rolled,
    "play": events.Played,
    "double": events.Doubled,
    "take": events.Took,
    "beaver": events.Beavered,
    "drop": events.Dropped,
    "offer": events.ResignationOffered,
    "decline": events.ResignationDeclined,
    "last_roll": events.LastRollGiven,
    "draw": events.GameDrawn,
    "win": events.GameWon,
    "end": events.MatchEnded,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_FIELDS = {
    "seat": _Field(Seat),
    "winner": _Field(decode_seat),
    "number": _Field(int),
    "score": _Field(lambda score: Pair(*score)),
    "crawford": _Field(bool),
    "throws": _Field(lambda throws: tuple(map(tuple, throws))),
    "roll": _Field(lambda dice: Roll(*dice), lambda roll: [roll.high, roll.low]),
    "steps": _Field(decode_steps, encode_steps),
    "automatic": _Field(bool),
    "value": _Field(int),
    "points": _Field(int),
    "margin": _Field(Margin),
    "victory": _Field(events.Victory),
    "cause": _Field(events.Cause),
    "start": _Field(_decode_start, _encode_start),
}

_READ_AT_ONCE = 400
_LAST_NUMBER = 2**31 - 1
_LOG = tables.events.c
_BEGINS_GAME = _LOG.data["kind"].as_string() == _NAMES[events.GameBegan]
_APPEND = Prepared(insert(tables.events))
_SINCE = Prepared(
    select(cast(_LOG.data, Text))
    .where(_LOG.match_id == bindparam("match"))
    .where(_LOG.number > bindparam("after"), _LOG.number <= bindparam("up_to"))
    .order_by(_LOG.number)
)


def encode(event: Event) -> Json:
    """Encode an event. A field that is optional and None is left out."""
    named = (f.name for f in fields(event) if not (f.default is getattr(event, f.name) is None))
    values = {name: _FIELDS[name].encode(getattr(event, name)) for name in named}
    return {"kind": _NAMES[type(event)], **values}


def decode(data: Json) -> Event:
    values = {name: _FIELDS[name].decode(value) for name, value in data.items() if name != "kind"}
    return _KINDS[data["kind"]](**values)


@lru_cache(maxsize=8192)
def _decode_text(text: str) -> Event:
    """Decode an event. Every board shows the last few, and rolls and plays recur."""
    return decode(json.loads(text))


async def append(
    tx: Transaction, match: MatchId, after: int, happened: Sequence[Event], now: float
) -> None:
    for number, event in enumerate(happened, start=after + 1):
        row = {"match_id": match, "number": number, "at": now, "data": encode(event)}
        await tx.run(_APPEND, row)


async def keep_first(tx: Transaction, match: MatchId, count: int) -> None:
    """Delete all but the match's first `count` events."""
    await tx.execute(delete(tables.events).where(_LOG.match_id == match, _LOG.number > count))


async def since(
    tx: Transaction, match: MatchId, after: int = 0, *, up_to: int | None = None
) -> list[Event]:
    """Return the match's events in order, leaving out the first `after`."""
    span = {"match": match, "after": after, "up_to": _LAST_NUMBER if up_to is None else up_to}
    return [_decode_text(text) for (text,) in await tx.run(_SINCE, span)]


async def whole_log(tx: Transaction, match: MatchId) -> list[Event]:
    """Return all the match's events, with pauses for other tasks. Use it outside the lock."""
    happened: list[Event] = []
    while some := await since(tx, match, len(happened), up_to=len(happened) + _READ_AT_ONCE):
        happened += some
        await asyncio.sleep(0)
    return happened


async def of_game(tx: Transaction, match: MatchId, game: int) -> list[Event]:
    """Return the events of one game of the match. Games are numbered from 1."""
    query = select(_LOG.number).where(_LOG.match_id == match, _BEGINS_GAME).order_by(_LOG.number)
    first, *following = await tx.scalars(query.offset(game - 1).limit(2))
    return await since(tx, match, first - 1, up_to=following[0] - 1 if following else None)


async def before_game_of(tx: Transaction, match: MatchId, number: int) -> int:
    """Return how many events came before the game that contains event `number`."""
    query = select(_LOG.number).where(_LOG.match_id == match, _LOG.number <= number, _BEGINS_GAME)
    return (await tx.scalar(query.order_by(_LOG.number.desc()).limit(1)) or 1) - 1
