"""Who is playing on a page, and the keys that sign players' links."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("matches", sa.Column("on_page", sa.JSON(none_as_null=True)))
    has_page = sa.text("on_page IS NOT NULL")
    op.create_index(
        "ix_matches_on_page", "matches", ["id"], sqlite_where=has_page, postgresql_where=has_page
    )
    op.create_table(
        "link_keys",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("secret", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_link_keys_player_id")),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_link_keys")),
    )
