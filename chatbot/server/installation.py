"""A random id for the installation, by which `doctor` tells where an address leads.

It is stored, so every process on one database gives the same one. It grants nothing.
"""

import secrets

from aiohttp import web

from chatbot.db import keys
from chatbot.db.database import Database
from chatbot.match.page_links import PATH

ID_PATH = f"/{PATH}/installation"
"""It is in the board's folder, since a proxy may pass on nothing else."""
ID_FIELD = "sheshbesh"

_KEY = "installation id"


def new_id() -> str:
    return secrets.token_hex(16)


async def stored_id(database: Database) -> str | None:
    async with database.read() as tx:
        stored = await keys.get(tx, _KEY)
    return stored.decode() if stored else None


async def load_id(database: Database) -> str:
    """Return the id, creating it the first time."""
    async with database.write() as tx:
        if not (stored := await keys.get(tx, _KEY)):
            await keys.put(tx, _KEY, stored := new_id().encode())
    return stored.decode()


def id_route(installation: str) -> web.RouteDef:
    async def answer(_request: web.Request) -> web.Response:
        return web.json_response({ID_FIELD: installation}, headers={"Cache-Control": "no-store"})

    return web.get(ID_PATH, answer)
