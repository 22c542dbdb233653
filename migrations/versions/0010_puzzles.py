"""Puzzles by topic and stage, repeated at growing intervals, and the daily puzzle."""

import hashlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_NEW_COLUMNS: dict[str, type[sa.types.TypeEngine[Any]]] = {
    "upload": sa.String,
    "position": sa.String,
    "stage": sa.String,
    "topic": sa.String,
    "tempting": sa.Integer,
    "stability": sa.Double,
    "difficulty": sa.Double,
    "answered_at": sa.Double,
}
_TOPIC_BY_BEST_ACTION = {
    "double": "missed_double",
    "no_double": "wrong_double",
    "take": "wrong_drop",
    "beaver": "wrong_drop",
    "drop": "wrong_take",
}
_HOUR, _DAY = 3600, 86400
_STABILITY_AFTER_MISS, _DIFFICULTY_AFTER_MISS = 0.212, 6.4133
_ROWS_AT_ONCE = 1000


def upgrade() -> None:
    for name, kind in _NEW_COLUMNS.items():
        op.add_column("puzzles", sa.Column(name, kind()))
    op.add_column("puzzles", sa.Column("loss", sa.Double(), nullable=False, server_default="0"))
    _describe_stored_puzzles()
    op.create_index(op.f("ix_puzzles_player_id_position"), "puzzles", ["player_id", "position"])
    _create_daily_tables()


def _describe_stored_puzzles() -> None:
    puzzles = sa.table(
        "puzzles",
        sa.column("id", sa.Integer),
        sa.column("data", sa.JSON),
        sa.column("attempts", sa.Integer),
        sa.column("missed", sa.Boolean),
        sa.column("due_at", sa.Double),
        *(sa.column(name, kind) for name, kind in _NEW_COLUMNS.items()),
    )
    connection, last = op.get_bind(), 0
    query = sa.select(puzzles).order_by(puzzles.c.id).limit(_ROWS_AT_ONCE)
    while rows := connection.execute(query.where(puzzles.c.id > last)).all():
        fields = [{"row": row.id, **_description(row.data), **_memory(row)} for row in rows]
        connection.execute(sa.update(puzzles).where(puzzles.c.id == sa.bindparam("row")), fields)
        last = rows[-1].id


def _description(data: dict[str, Any]) -> dict[str, str | None]:
    """Return a puzzle's key, stage and topic. A checker play's topic is not known."""
    rules, state = data["rules"], data["state"]
    if state["roll"]:
        asked = tuple(state["roll"])
    else:
        score = state["score"][state["mover"]], state["score"][1 - state["mover"]]
        length = rules["length"]
        asked = int(state["doubled"]), state["cube"], length, *(score if length else ())
    described = f"{rules['variant']} {state['mine'] + state['theirs']} {asked}"
    return {
        "position": hashlib.sha256(described.encode()).hexdigest()[:16],
        "stage": _stage(rules["variant"], state),
        "topic": None if state["roll"] else _TOPIC_BY_BEST_ACTION[data["options"][0][0]],
    }


def _stage(variant: str, state: dict[str, Any]) -> str:
    rearmost = [len(bytes(state[side]).rstrip(b"\0")) - 1 for side in ("mine", "theirs")]
    if not (max(rearmost) > 12 if variant == "narde" else sum(rearmost) > 25):
        return "race"
    if min(rearmost) <= 12:
        return "late"
    return "opening" if state["turns"] < 8 else "middle"


def _memory(row: sa.Row[Any]) -> dict[str, float | None]:
    """An answered puzzle that is due was missed an hour before, or corrected three days before."""
    if not row.attempts or row.due_at is None:
        return dict.fromkeys(["stability", "difficulty", "answered_at"])
    return {
        "stability": _STABILITY_AFTER_MISS if row.missed else 3,
        "difficulty": _DIFFICULTY_AFTER_MISS,
        "answered_at": row.due_at - (_HOUR if row.missed else 3 * _DAY),
    }


def _create_daily_tables() -> None:
    op.create_table(
        "daily_schedules",
        sa.Column("community_id", sa.Integer(), sa.ForeignKey("communities.id"), primary_key=True),
        sa.Column("chat_id", sa.Integer(), sa.ForeignKey("chats.id"), nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("minute", sa.Integer(), nullable=False),
        sa.Column("prepared", sa.JSON(none_as_null=True)),
    )
    op.create_table(
        "daily_puzzles",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("community_id", sa.Integer(), sa.ForeignKey("communities.id"), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("posted_at", sa.Double(), nullable=False),
        sa.Column("ends_at", sa.Double(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("data", sa.JSON(none_as_null=True)),
        sa.UniqueConstraint("community_id", "number"),
        sqlite_autoincrement=True,
    )
    has_data = sa.text("data IS NOT NULL")
    op.create_index(
        op.f("ix_daily_puzzles_ends_at"),
        "daily_puzzles",
        ["ends_at"],
        sqlite_where=has_data,
        postgresql_where=has_data,
    )
    op.create_table(
        "daily_answers",
        sa.Column("puzzle_id", sa.Integer(), sa.ForeignKey("daily_puzzles.id"), primary_key=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.create_index(op.f("ix_daily_answers_player_id"), "daily_answers", ["player_id"])
