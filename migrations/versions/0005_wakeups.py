"""Wake-ups for features, forgiven timeouts and vacations."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "wakeups",
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject", name=op.f("pk_wakeups")),
    )
    op.create_index(op.f("ix_wakeups_at"), "wakeups", ["at"], unique=False)
    op.add_column("matches", sa.Column("forgiven", sa.JSON(none_as_null=True)))
    op.add_column("matches", sa.Column("away_until", sa.JSON(none_as_null=True)))
    # Alembic would rebuild the table on SQLite, which resets the counter of its ids.
    op.execute(
        "ALTER TABLE notices ADD COLUMN player_id INTEGER "
        "CONSTRAINT fk_notices_player_id REFERENCES players (id)"
    )
    op.create_table(
        "vacations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("chat_id", sa.Integer(), nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name=op.f("fk_vacations_chat_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_vacations_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_vacations")),
    )
    op.create_index(op.f("ix_vacations_player_id"), "vacations", ["player_id"], unique=False)
