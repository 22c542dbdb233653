"""Runs migrations on the connection that the bot passes in.

Alembic's own command line, which is for writing new revisions, gets a connection to DATABASE_URL.
"""

from alembic import context
from sqlalchemy import Connection

from chatbot.settings import Settings
from chatbot.store.opening import Location, connected
from chatbot.store.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with connected(Location.of(Settings().database_url), writes=True) as own:
        migrate(own)
