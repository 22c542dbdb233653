"""Runs migrations on the connection that the bot passes in.

Alembic's own command line, which is for writing new revisions, gets a connection to DATABASE_URL.
"""

from alembic import context
from sqlalchemy import Connection

from chatbot.db.opening import Location, connected
from chatbot.db.tables import metadata
from chatbot.settings import Settings


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    import chatbot.features.enabled  # noqa: F401  A new revision is compared with their tables too.

    with connected(Location.of(Settings().database_url), writes=True) as own:
        migrate(own)
