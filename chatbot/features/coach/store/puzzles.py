"""Each player's puzzles, and when each is next to be asked."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Label, Row, Select, case, delete, func, insert, select, update

from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.puzzles import Focus, Problem, topics_asked
from chatbot.analysis.topics import Stage, Topic
from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.coach.tables import puzzles
from chatbot.identity import MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store.analyses import decode_analysis, encode_analysis
from chatbot.rules.clock import HOUR
from chatbot.rules.match import Match
from chatbot.rules.variants import Variant

ERRORS_PER_MATCH = 8
NEW_KEPT = 500
"""How many unanswered puzzles a player keeps. Beyond that, the smallest errors are deleted."""
NEWEST_SPARED = 100
"""How many of the newest stay however small they are, so that the latest matches always count."""
ANSWERED_KEPT = 1000
"""How many answered puzzles a player keeps. Beyond that, the best known are deleted."""
MOVED_AT_ONCE = 100
REST = 12 * HOUR
"""How long after an answer a puzzle can be asked again before it is due."""

Source = MatchId | str
"""The id of a match that was played here, or the key of an uploaded one."""

_IS_NEW = puzzles.c.attempts == 0
_IS_OWN_ERROR = puzzles.c.match_id.is_not(None) | puzzles.c.upload.is_not(None)


class Memory(NamedTuple):
    """How well the player knows a puzzle, in the terms of FSRS."""

    stability: float
    difficulty: float
    answered_at: float


class Puzzle(NamedTuple):
    id: int
    player: PlayerId
    problem: Problem
    source: Source | None
    """Where the player made the error, or None for a generated puzzle."""
    was_played: bool
    """Whether the tempting choice is known to be the one that they made there."""
    attempts: int
    was_missed: bool
    """Whether the last answer was wrong."""
    memory: Memory | None


class Counts(NamedTuple):
    due: int
    """The puzzles that `/puzzle` would ask now: repeats, and those never answered."""
    total: int
    """Those, and the ones that will come back later."""


def position_key(match: Match) -> str:
    """Return a hash that identifies a puzzle. Only a cube decision's has the score and the cube."""
    game, rules = match.game, match.rules
    if game.roll:
        asked: tuple[int, ...] = game.roll.high, game.roll.low
    else:
        score = match.score[game.mover], match.score[game.mover.other]
        asked = int(game.doubled), game.cube.value, rules.length, *(score if rules.length else ())
    described = f"{rules.variant.name} {list(game.position.mine + game.position.theirs)} {asked}"
    return hashlib.sha256(described.encode()).hexdigest()[:16]


async def add_generated(tx: Transaction, player: PlayerId, problem: Problem, now: float) -> Puzzle:
    """Store a generated puzzle, or return the one that the player has of that position."""
    fields = _fields(player, problem, None, now)
    same = select(puzzles).filter_by(player_id=player, position=fields["position"])
    if row := (await tx.execute(same)).first():
        return _puzzle(row)
    row = (await tx.execute(insert(puzzles).values(fields).returning(puzzles))).one()
    await _trim_new(tx, player)
    return _puzzle(row)


def worst_errors(own: Iterable[Judgement]) -> list[Judgement]:
    """Return the errors that `add_errors` would keep. For a long match, call it before locking."""
    errors = [each for each in own if each.severity in (Severity.ERROR, Severity.BLUNDER)]
    worst: dict[str, Judgement] = {}
    for error in sorted(errors, key=lambda each: -each.loss):
        worst.setdefault(position_key(error.analysis.match), error)
        if len(worst) == ERRORS_PER_MATCH:
            break
    return list(worst.values())


async def add_errors(
    tx: Transaction, player: PlayerId, own: Iterable[Judgement], source: MatchId | str, now: float
) -> None:
    """Make puzzles of the player's worst errors in a match. `source` is its id or upload's key.

    Positions that the player already has are left as they are, so a second call adds nothing.
    """
    worst = {position_key(each.analysis.match): each for each in worst_errors(own)}
    theirs = select(puzzles.c.position).filter_by(player_id=player)
    known = set(await tx.scalars(theirs.where(puzzles.c.position.in_(list(worst)))))
    rows = [
        _fields(player, Problem(error.analysis, error.played, error.topic), source, now)
        for key, error in worst.items()
        if key not in known
    ]
    if rows:
        await tx.execute(insert(puzzles), rows)
        await _trim_new(tx, player)


async def remove_from_uploads(tx: Transaction, player: PlayerId, keys: Sequence[str]) -> None:
    """Delete the player's puzzles that come from these uploads."""
    await tx.execute(delete(puzzles).filter_by(player_id=player).where(puzzles.c.upload.in_(keys)))


async def counts_of(tx: Transaction, player: PlayerId, now: float) -> Counts:
    due, total = func.count(case((puzzles.c.due_at <= now, 1))), func.count(puzzles.c.due_at)
    return Counts(*(await tx.execute(select(due, total).where(_of(player)))).one())


async def next_up(
    tx: Transaction,
    player: PlayerId,
    focus: Focus | None,
    variant: Variant | None,
    now: float,
    most: int,
) -> list[int]:
    """Return the ids of the first puzzles to ask, in order.

    Repeats that are due come first, then new errors (the latest match's, and its worst, first),
    then generated puzzles that wait for an answer. With a focus, the player's errors that are not
    yet due follow, unless they were answered in the last `REST` seconds.
    """
    theirs = select(puzzles.c.id).where(_of(player))
    if variant:
        theirs = theirs.where(puzzles.c.variant == variant.name)
    if focus:
        theirs = theirs.where(_is_about(focus))
    due_at, answered_at = puzzles.c.due_at, puzzles.c.answered_at
    queries = [
        theirs.where(~_IS_NEW, due_at <= now).order_by(puzzles.c.missed.desc(), due_at),
        theirs.where(_IS_NEW).order_by(_IS_OWN_ERROR.desc(), due_at.desc(), puzzles.c.loss.desc()),
    ]
    if focus:
        is_later = due_at.is_(None) | (due_at > now)
        has_rested = answered_at.is_(None) | (answered_at <= now - REST)
        early = theirs.where(~_IS_NEW, _IS_OWN_ERROR, is_later, has_rested)
        queries.append(early.order_by(due_at.nulls_last()))
    found: list[int] = []
    for query in queries:
        if len(found) < most:
            found += await tx.scalars(query.order_by(puzzles.c.id).limit(most - len(found)))
    return found


async def get(tx: Transaction, puzzle: int) -> Puzzle | None:
    row = (await tx.execute(select(puzzles).where(puzzles.c.id == puzzle))).first()
    return _puzzle(row) if row else None


async def answered(
    tx: Transaction, puzzle: Puzzle, memory: Memory, *, missed: bool, due_at: float | None
) -> None:
    """Record an answer, and delete other copies of the position, which revision 0008 allowed."""
    copies = select(puzzles.c.id).where(_of(puzzle.player), puzzles.c.id != puzzle.id)
    await _delete(tx, copies.filter_by(position=position_key(puzzle.problem.analysis.match)))
    fields = {"attempts": puzzle.attempts + 1, "missed": missed, "due_at": due_at}
    await tx.execute(update(puzzles).filter_by(id=puzzle.id).values(fields | memory._asdict()))
    if not puzzle.attempts:
        await _trim_answered(tx, puzzle.player)


async def move_some(change: Change, kept: PlayerId, absorbed: PlayerId) -> bool:
    """Give `kept` a batch of the puzzles of `absorbed`. Returns whether more may remain.

    Of a position that both players have, the puzzle that was answered more often stays.
    """
    tx, some = change.tx, select(puzzles.c.id).where(_of(absorbed)).limit(MOVED_AT_ONCE)
    moving = update(puzzles).where(_of(absorbed), puzzles.c.id.in_(some.correlate(None)))
    moved = list(await tx.scalars(moving.values(player_id=kept).returning(puzzles.c.position)))
    if moved:
        order = puzzles.c.attempts.desc(), _IS_OWN_ERROR.desc(), puzzles.c.id
        rank = func.row_number().over(partition_by=puzzles.c.position, order_by=order)
        theirs = select(puzzles.c.id, Label("place", rank)).where(_of(kept))
        ranked = theirs.where(puzzles.c.position.in_(moved)).subquery()
        await _delete(tx, select(ranked.c.id).where(ranked.c.place > 1))
        await _trim_new(tx, kept)
        await _trim_answered(tx, kept)
    return len(moved) == MOVED_AT_ONCE


async def forget_player(change: Change, player: PlayerId) -> bool:
    return await delete_some(change.tx, puzzles, _of(player))


async def _trim_new(tx: Transaction, player: PlayerId) -> None:
    new = select(puzzles.c.id).where(_of(player), _IS_NEW).correlate(None)
    newest = new.order_by(puzzles.c.id.desc()).limit(NEWEST_SPARED)
    others = new.where(puzzles.c.id.not_in(newest))
    worst_first = others.order_by(puzzles.c.loss.desc(), puzzles.c.id.desc())
    await _delete(tx, worst_first.offset(NEW_KEPT - NEWEST_SPARED))


async def _trim_answered(tx: Transaction, player: PlayerId) -> None:
    """Keep `ANSWERED_KEPT` puzzles. Those never due again go first, then those due last."""
    seen = select(puzzles.c.id).where(_of(player), ~_IS_NEW).correlate(None)
    soonest_first = seen.order_by(puzzles.c.due_at.nulls_last(), puzzles.c.id.desc())
    await _delete(tx, soonest_first.offset(ANSWERED_KEPT))


async def _delete(tx: Transaction, ids: Select[Any]) -> None:
    await tx.execute(delete(puzzles).where(puzzles.c.id.in_(ids)))


def _of(player: PlayerId) -> ColumnElement[bool]:
    return puzzles.c.player_id == player


def _is_about(focus: Focus) -> ColumnElement[bool]:
    if isinstance(focus, Stage):
        return puzzles.c.stage == focus.value
    return puzzles.c.topic.in_([topic.value for topic in topics_asked(focus)])


def _fields(
    player: PlayerId, problem: Problem, source: Source | None, now: float
) -> dict[str, Any]:
    analysis, tempting, topic = problem
    return {
        "player_id": player,
        "match_id": None if isinstance(source, str) else source,
        "upload": source if isinstance(source, str) else None,
        "variant": analysis.match.rules.variant.name,
        "position": position_key(analysis.match),
        "stage": Stage.of(analysis.match).value,
        "topic": topic and topic.value,
        "tempting": analysis.options.index(analysis.option(tempting)),
        "loss": 0 if source is None else analysis.loss(tempting),
        "due_at": now,
        "data": encode_analysis(analysis),
    }


def _puzzle(row: Row[Any]) -> Puzzle:
    analysis, source = decode_analysis(row.data), row.match_id or row.upload
    if row.tempting is None:
        choices = [option.choice for option in analysis.options]
        tempting = next((each for each in choices if Severity.of(analysis.loss(each))), choices[-1])
    else:
        tempting = analysis.options[row.tempting].choice
    return Puzzle(
        id=row.id,
        player=row.player_id,
        problem=Problem(analysis, tempting, row.topic and Topic(row.topic)),
        source=source,
        was_played=source is not None and row.tempting is not None,
        attempts=row.attempts,
        was_missed=row.missed,
        memory=row.stability and Memory(row.stability, row.difficulty, row.answered_at),
    )
