"""The queries for the puzzles that have been posted."""

import hashlib
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, insert, select, update

from chatbot.analysis.puzzles import Problem
from chatbot.db.database import Transaction
from chatbot.features.daily.tables import daily_answers
from chatbot.features.daily.tables import daily_puzzles as days
from chatbot.identity import CommunityId
from chatbot.match.manager import Change
from chatbot.match.store.analyses import decode_analysis, encode_analysis
from chatbot.match.store.notices import Kind
from chatbot.match.store.snapshot import Json
from chatbot.match.tables import notices
from chatbot.people.store.chats import Chat
from chatbot.rules.clock import DAY
from chatbot.rules.position import Position

POSITIONS_KEPT_FOR = 30 * DAY
_PRUNED_AT_ONCE = 10


class Day(NamedTuple):
    """One community's puzzle of one day."""

    id: int
    community: CommunityId
    number: int
    posted_at: float
    ends_at: float
    is_open: bool
    """Whether it takes answers. Until it is closed, nothing shows its solution or its solvers."""
    data: Json | None

    def problem(self) -> Problem:
        if self.data is None:
            raise LookupError(f"daily puzzle {self.id} has been pruned")
        analysis = decode_analysis(self.data)
        return Problem(analysis, analysis.options[self.data["tempting"]].choice, None)


def encode_problem(problem: Problem) -> Json:
    analysis = problem.analysis
    tempting = analysis.options.index(analysis.option(problem.tempting))
    positions = " ".join(map(_key, problem.positions_judged()))
    return encode_analysis(analysis) | {"tempting": tempting, "positions": positions}


async def add(
    tx: Transaction, community: CommunityId, data: Json, now: float, ends_at: float
) -> Day:
    last = await latest(tx, community)
    new = insert(days).values(
        community_id=community,
        number=last.number + 1 if last else 1,
        posted_at=now,
        ends_at=ends_at,
        is_open=True,
        data=data,
    )
    return Day._make((await tx.execute(new.returning(days))).one())


async def get(tx: Transaction, day: int) -> Day | None:
    return await _first(tx, select(days).filter_by(id=day))


async def latest(tx: Transaction, community: CommunityId | None, **fields: bool) -> Day | None:
    """Return the community's last puzzle, or the last that has `is_open` as it is given."""
    query = select(days).filter_by(community_id=community, **fields)
    return await _first(tx, query.order_by(days.c.number.desc()))


async def current(tx: Transaction, community: CommunityId | None) -> Day | None:
    """Return the puzzle that takes answers. Only the last one can."""
    last = await latest(tx, community)
    return last if last and last.is_open else None


async def is_being_asked(tx: Transaction, position: Position, now: float) -> bool:
    """Return whether an open puzzle anywhere has this position, before or after a choice."""
    has_it = days.c.data["positions"].as_string().contains(_key(position))
    query = select(days.c.id).where(days.c.data.is_not(None), days.c.ends_at > now, days.c.is_open)
    return await tx.scalar(query.where(has_it).limit(1)) is not None


async def save(tx: Transaction, day: Day) -> None:
    fields = {"posted_at": day.posted_at, "ends_at": day.ends_at, "is_open": day.is_open}
    await tx.execute(update(days).filter_by(id=day.id).values(fields))


async def is_post_unsent(tx: Transaction, day: Day, chat: Chat) -> bool:
    named = {"chat_id": chat.id, "kind": Kind.DAILY_PUZZLE, "decision": day.id}
    return await tx.scalar(select(notices.c.id).filter_by(**named)) is not None


async def merge_chats(tx: Transaction, kept: Chat, absorbed: Chat) -> None:
    """Move the puzzles of `absorbed`, if any, after those of `kept`, whose last one is closed."""
    last = await latest(tx, kept.community)
    if last and await latest(tx, absorbed.community):
        await save(tx, last._replace(is_open=False))
    number = days.c.number + (last.number if last else 0)
    theirs = update(days).where(days.c.community_id == absorbed.community)
    await tx.execute(theirs.values(community_id=kept.community, number=number))


async def prune(change: Change) -> bool:
    """Delete old puzzles' positions and wrong answers. The scores need only the right ones."""
    is_old = days.c.data.is_not(None), days.c.ends_at < change.now - POSITIONS_KEPT_FOR
    query = select(days.c.id).where(*is_old, ~days.c.is_open).limit(_PRUNED_AT_ONCE)
    if old := list(await change.tx.scalars(query)):
        wrong = daily_answers.c.puzzle_id.in_(old), ~daily_answers.c.is_right
        await change.tx.execute(delete(daily_answers).where(*wrong))
        await change.tx.execute(update(days).where(days.c.id.in_(old)).values(data=None))
    return len(old) == _PRUNED_AT_ONCE


def _key(position: Position) -> str:
    """Return a hash of the position that is the same from either player's side."""
    return hashlib.sha256(b"".join(sorted(position))).hexdigest()[:16]


async def _first(tx: Transaction, query: Select[*tuple[Any, ...]]) -> Day | None:
    row = (await tx.execute(query.limit(1))).first()
    return Day._make(row) if row else None
