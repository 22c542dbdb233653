"""The archives that are being reviewed, with what has become of each of their files."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, func, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.reviews.tables import archive_files, archives
from chatbot.formats.archives import Packed
from chatbot.identity import ChatId, PlayerId
from chatbot.refusal import Refusal
from chatbot.roles import Shard
from chatbot.rules.variants import VARIANTS, Variant

_NAME_LENGTH = 200
BYTES_AT_ONCE = 500_000


class Stage(StrEnum):
    ARRIVING = auto()
    """Its files are being stored. The sender has not been told yet that it is accepted."""
    RUNNING = auto()
    DONE = auto()


class Outcome(StrEnum):
    REVIEWED = auto()
    REPEAT = auto()
    REFUSED = auto()
    STOPPED = auto()


class Archive(NamedTuple):
    id: int
    player: PlayerId
    chat: ChatId
    topic: str | None
    variant: Variant
    stage: Stage
    changed_at: float
    """When it arrived or ended, or its progress was last shown."""


class RefusedFile(NamedTuple):
    name: str
    message: str
    """The message's id in the catalogues."""
    fields: dict[str, str]


async def add(
    tx: Transaction, player: PlayerId, chat: ChatId, topic: str | None, variant: Variant, now: float
) -> int:
    place = {"player_id": player, "chat_id": chat, "topic": topic}
    row = insert(archives).values(
        **place, variant=variant.name, stage=Stage.ARRIVING, changed_at=now
    )
    return int(await tx.scalar(row.returning(archives.c.id)))


async def add_files(tx: Transaction, archive: int, files: Iterable[tuple[int, Packed]]) -> None:
    rows = [
        {
            "archive_id": archive,
            "number": number,
            "name": file.name[-_NAME_LENGTH:],
            "outcome": Outcome.REFUSED if file.refusal else None,
            "refusal": _encode_refusal(file.refusal),
            "data": None if file.refusal else file.compressed,
        }
        for number, file in files
    ]
    await tx.execute(insert(archive_files), rows)


async def get(tx: Transaction, archive: int) -> Archive | None:
    return next(iter(await _where(tx, archives.c.id == archive)), None)


async def of_player(tx: Transaction, player: PlayerId) -> list[Archive]:
    return await _where(tx, archives.c.player_id == player)


async def running(tx: Transaction, shard: Shard) -> list[Archive]:
    is_ours = archives.c.id % shard.total == shard.number
    return await _where(tx, (archives.c.stage == Stage.RUNNING) & is_ours)


async def set_stage(tx: Transaction, archive: int, stage: Stage, now: float) -> None:
    await tx.execute(update(archives).filter_by(id=archive).values(stage=stage, changed_at=now))


async def next_file(tx: Transaction, archive: int) -> tuple[int, Packed] | None:
    waiting = select(*archive_files.c["number", "name", "data"])
    waiting = waiting.filter_by(archive_id=archive, outcome=None).order_by(archive_files.c.number)
    row = (await tx.execute(waiting.limit(1))).first()
    return (row.number, Packed(row.name, row.data)) if row else None


async def set_outcome(
    tx: Transaction, archive: int, number: int, outcome: Outcome, why: Refusal | None = None
) -> bool:
    """Give a waiting file its outcome, and return whether it was waiting."""
    change = update(archive_files).filter_by(archive_id=archive, number=number, outcome=None)
    values = {"outcome": outcome, "refusal": _encode_refusal(why), "data": None}
    return bool((await tx.execute(change.values(**values))).rowcount)


async def stop_some(tx: Transaction, archive: int) -> bool:
    """Mark a batch of waiting files as stopped, which deletes them. True if more remain."""
    waiting = select(archive_files.c.number, func.length(archive_files.c.data))
    waiting = waiting.filter_by(archive_id=archive, outcome=None).order_by(archive_files.c.number)
    sizes = (await tx.execute(waiting)).all()
    totals = accumulate((size for _number, size in sizes), initial=0)
    some = [row[0] for row, before in zip(sizes, totals, strict=False) if before < BYTES_AT_ONCE]
    change = update(archive_files).filter_by(archive_id=archive, outcome=None)
    change = change.where(archive_files.c.number.in_(some))
    await tx.execute(change.values(outcome=Outcome.STOPPED, data=None))
    return len(some) < len(sizes)


async def outcomes(tx: Transaction, archive: int) -> Counter[Outcome | None]:
    """Count the files with each outcome. Those that wait have None."""
    query = select(archive_files.c.outcome, func.count()).filter_by(archive_id=archive)
    rows = await tx.execute(query.group_by(archive_files.c.outcome))
    return Counter({outcome and Outcome(outcome): count for outcome, count in rows})


async def refused_files(tx: Transaction, archive: int) -> list[RefusedFile]:
    query = select(*archive_files.c["name", "refusal"]).order_by(archive_files.c.number)
    rows = await tx.execute(query.filter_by(archive_id=archive, outcome=Outcome.REFUSED))
    return [RefusedFile(name, *refusal) for name, refusal in rows]


async def remove_some(tx: Transaction, archive: int) -> bool:
    """Delete a batch of waiting files, and the archive with the last. True if more remain."""
    if await stop_some(tx, archive):
        return True
    await _remove_where(tx, archives.c.id == archive)
    return False


async def remove_all(tx: Transaction, player: PlayerId) -> None:
    await _remove_where(tx, archives.c.player_id == player)


async def any_older(tx: Transaction, stage: Stage, moment: float) -> int | None:
    older = select(archives.c.id).where(archives.c.stage == stage, archives.c.changed_at < moment)
    number: int | None = await tx.scalar(older.limit(1))
    return number


async def merge_players(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    await tx.repoint([archives.c.player_id], absorbed, kept)


async def merge_chats(tx: Transaction, kept: ChatId, absorbed: ChatId) -> None:
    await tx.repoint([archives.c.chat_id], absorbed, kept)


async def _where(tx: Transaction, condition: ColumnElement[bool]) -> list[Archive]:
    rows = await tx.execute(select(archives).where(condition).order_by(archives.c.id))
    return list(map(_archive, rows))


async def _remove_where(tx: Transaction, condition: ColumnElement[bool]) -> None:
    chosen = select(archives.c.id).where(condition)
    await tx.execute(delete(archive_files).where(archive_files.c.archive_id.in_(chosen)))
    await tx.execute(delete(archives).where(condition))


def _encode_refusal(refusal: Refusal | None) -> tuple[str, dict[str, str]] | None:
    if refusal is None:
        return None
    return refusal.reason.value, {name: str(value) for name, value in refusal.fields.items()}


def _archive(row: Row[Any]) -> Archive:
    variant, stage = VARIANTS[row.variant], Stage(row.stage)
    return Archive(row.id, row.player_id, row.chat_id, row.topic, variant, stage, row.changed_at)
