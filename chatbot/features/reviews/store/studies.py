"""Every judged decision of a reviewed match, compressed in parts so that one is quick to load.

A study's key is its match's number, or its upload's key.
"""

import asyncio
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import delete, insert, select

from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.outlines import Mark, Outline, mark_of, worth_showing
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import decode_judgement, encode_judgement
from chatbot.features.reviews.tables import studies
from chatbot.rules.seats import Seat
from chatbot.tasks import gradually

_PART_SIZE = 40
_OUTLINE = -1
"""The number of the part that holds the outline."""

Packed = dict[int, bytes]
"""A study's parts, by their numbers."""


def pack(judged: Iterable[Judgement]) -> Packed:
    """Compress the decisions that are worth showing. This is too slow to do under the lock."""
    shown = worth_showing(judged)
    marks = [
        (game, seat.value, severity and severity.name, chance)
        for game, seat, severity, chance in map(mark_of, shown)
    ]
    starts = range(0, len(shown), _PART_SIZE)
    parts = ([*map(encode_judgement, shown[at : at + _PART_SIZE])] for at in starts)
    return {_OUTLINE: _compress(marks), **dict(enumerate(map(_compress, parts)))}


async def save(tx: Transaction, key: str, packed: Packed) -> None:
    await remove(tx, [key])
    rows = [{"key": key, "part": part, "data": data} for part, data in packed.items()]
    await tx.execute(insert(studies), rows)


async def load(tx: Transaction, key: str) -> Packed:
    rows = await tx.execute(select(studies.c.part, studies.c.data).filter_by(key=key))
    return {row.part: row.data for row in rows}


async def remove(tx: Transaction, keys: Sequence[str]) -> None:
    await tx.execute(delete(studies).where(studies.c.key.in_(keys)))


async def outline(tx: Transaction, key: str) -> Outline:
    """Return the study's outline. It is empty for a review from before studies were stored."""
    return await gradually(
        Mark(game, Seat(seat), severity and Severity[severity], chance)
        for game, seat, severity, chance in await _part(tx, key, _OUTLINE)
    )


async def judgements(tx: Transaction, key: str, indexes: Iterable[int]) -> list[Judgement]:
    """Return the decisions at these indexes of the outline, without any that are not there."""
    wanted: defaultdict[int, list[int]] = defaultdict(list)
    for index in (listed := [index for index in indexes if index >= 0]):
        wanted[index // _PART_SIZE].append(index)
    found: dict[int, Judgement] = {}
    for number, in_part in wanted.items():
        if found:
            await asyncio.sleep(0)
        part = dict(enumerate(await _part(tx, key, number), start=number * _PART_SIZE))
        found |= {index: decode_judgement(part[index]) for index in in_part if index in part}
    return [found[index] for index in listed if index in found]


async def _part(tx: Transaction, key: str, part: int) -> list[Any]:
    data = await tx.scalar(select(studies.c.data).filter_by(key=key, part=part))
    return list(json.loads(zlib.decompress(data))) if data else []


def _compress(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())
