"""The queries for members' answers, and the scores that they add up to."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Label, and_, case, delete, func, insert, select

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.daily.store.days import Day
from chatbot.features.daily.tables import daily_answers as answers
from chatbot.features.daily.tables import daily_puzzles as days
from chatbot.identity import PlayerId
from chatbot.match.manager import Change


class Tally(NamedTuple):
    answered: int
    solved: int


class Score(NamedTuple):
    player: PlayerId
    solved: int


async def add(
    tx: Transaction, day: Day, player: PlayerId, place: int, now: float, *, is_right: bool
) -> None:
    key = {"puzzle_id": day.id, "player_id": player}
    await tx.execute(insert(answers).values(**key, place=place, is_right=is_right, at=now))


async def place_chosen(tx: Transaction, day: Day, player: PlayerId) -> int | None:
    query = select(answers.c.place).filter_by(puzzle_id=day.id, player_id=player)
    place: int | None = await tx.scalar(query)
    return place


async def tally(tx: Transaction, day: Day) -> Tally:
    query = select(func.count(), func.count(case((answers.c.is_right, 1))))
    return Tally(*(await tx.execute(query.where(answers.c.puzzle_id == day.id))).one())


async def first_solvers(tx: Transaction, day: Day, most: int) -> list[PlayerId]:
    query = select(answers.c.player_id).filter_by(puzzle_id=day.id, is_right=True)
    return list(await tx.scalars(query.order_by(answers.c.at, answers.c.player_id).limit(most)))


async def scores(tx: Transaction, last: Day, since: float) -> list[Score]:
    """Count the solved puzzles that were posted from `since` up to `last`. The best is first."""
    solved = Label("solved", func.count())
    query = select(answers.c.player_id, solved).join(days).group_by(answers.c.player_id)
    query = query.where(_is_solved_up_to(last), days.c.posted_at >= since)
    rows = await tx.execute(query.order_by(solved.desc(), func.max(answers.c.at), "player_id"))
    return list(map(Score._make, rows))


async def streaks(tx: Transaction, last: Day, players: Collection[PlayerId]) -> dict[PlayerId, int]:
    """Return how many puzzles in a row each has solved, ending with `last`. Zeros are left out."""
    back = func.row_number().over(partition_by=answers.c.player_id, order_by=days.c.number.desc())
    # A solved puzzle is in the streak if the player has also solved every later one.
    solved = (
        select(answers.c.player_id, Label("reaches", days.c.number + back - 1))
        .join(days)
        .where(_is_solved_up_to(last), answers.c.player_id.in_(players))
        .subquery()
    )
    query = select(solved.c.player_id, func.count()).where(solved.c.reaches == last.number)
    return {player: count for player, count in await tx.execute(query.group_by("player_id"))}  # noqa: C416


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    """Where both answered a puzzle, the earlier answer stays: the later could learn from it."""
    other = answers.alias()
    is_same_puzzle = other.c.puzzle_id == answers.c.puzzle_id
    for loser, winner, is_earlier in (
        (kept, absorbed, other.c.at < answers.c.at),
        (absorbed, kept, other.c.at <= answers.c.at),
    ):
        earlier = select(other).where(is_same_puzzle, other.c.player_id == winner, is_earlier)
        later = answers.c.player_id == loser, earlier.exists()
        await change.tx.execute(delete(answers).where(*later))
    await change.tx.repoint([answers.c.player_id], absorbed, kept)


async def forget_player(change: Change, player: PlayerId) -> bool:
    return await delete_some(change.tx, answers, answers.c.player_id == player)


def _is_solved_up_to(last: Day) -> ColumnElement[bool]:
    return and_(
        days.c.community_id == last.community, days.c.number <= last.number, answers.c.is_right
    )
