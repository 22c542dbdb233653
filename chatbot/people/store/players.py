"""Players and their accounts."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, and_, bindparam, insert, select, update

from chatbot.analysis.levels import AnyLevel, PrLevel
from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import Address, Handle, Person, Platform, PlayerId
from chatbot.people.store.chats import at_given_address
from chatbot.people.store.preferences import Preferences, decode
from chatbot.people.tables import accounts, players

_WITH_NAMES = select(players, accounts.c.external_id, accounts.c.shown_as, accounts.c.handle)
_BY_ACCOUNT = Prepared(_WITH_NAMES.join(accounts).where(at_given_address(accounts)))
_HAS_ID = players.c.id.in_(bindparam("ids"))
_NAMED = Prepared(
    _WITH_NAMES.where(_HAS_ID).outerjoin(
        accounts,
        and_(accounts.c.player_id == players.c.id, accounts.c.platform == bindparam("platform")),
    ),
    "ids",
)
_NAMES = (
    select(players.c.id, players.c.name, accounts.c.shown_as)
    .outerjoin(
        accounts,
        (accounts.c.player_id == players.c.id) & (accounts.c.platform == bindparam("platform")),
    )
    .where(_HAS_ID)
)
_SETTINGS = Prepared(select(players.c.id, players.c.settings).where(_HAS_ID), "ids")
_INVISIBLE = "Cc", "Cf", "Cs", "Zs", "Zl", "Zp"
"""The Unicode categories of control characters and spaces."""


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    """Their name on the platform that was asked about, or their latest name if not there.

    It is `Player 12`, in every language, for one who is forgotten or whose name is invisible.
    """
    account: str | None
    """Their id on the platform that was asked about, if they have one there."""
    preferences: Preferences
    client_language: str | None
    is_forgotten: bool = False


async def register(tx: Transaction, person: Person, language: str | None = None) -> PlayerId:
    """Return the account's player, creating one if needed, and update their name and language."""
    handle = person.handle and person.handle.casefold()
    known = await tx.first(_BY_ACCOUNT, person.account._asdict())
    if known is None:
        created = await tx.execute(
            insert(players).returning(players.c.id),
            {"name": person.name, "client_language": language},
        )
        player = PlayerId(created.scalar_one())
        platform, external_id = person.account
        await tx.execute(
            insert(accounts).values(
                platform=platform,
                external_id=external_id,
                player_id=player,
                handle=handle,
                shown_as=person.name,
            )
        )
        return player
    language = language or known.client_language
    if (known.name, known.client_language) != (person.name, language):
        change = update(players).where(players.c.id == known.id)
        await tx.execute(change.values(name=person.name, client_language=language))
    if (known.handle, known.shown_as) != (handle, person.name):
        change = update(accounts).where(_is_account(person.account))
        await tx.execute(change.values(handle=handle, shown_as=person.name))
    return PlayerId(known.id)


async def computer(tx: Transaction, level: AnyLevel) -> PlayerId:
    """Return the computer's player for this level, creating it if needed.

    It has no account, and the same name for every reader.
    """
    if isinstance(level, PrLevel):
        level = PrLevel.of(level.pr)  # An adaptive one has the name of the level that it plays at.
    known = await tx.scalar(select(players.c.id).where(players.c.level == level))
    created = insert(players).values(name=f"Sheshbesh ({level})", level=level)
    return PlayerId(known or (await tx.execute(created.returning(players.c.id))).scalar_one())


async def find(tx: Transaction, account: Address) -> PlayerId | None:
    player: PlayerId | None = await tx.scalar(
        select(accounts.c.player_id).where(_is_account(account))
    )
    return player


async def handle_of(tx: Transaction, account: Address) -> str | None:
    handle: str | None = await tx.scalar(select(accounts.c.handle).where(_is_account(account)))
    return handle


async def find_by_handle(tx: Transaction, platform: Platform, handle: Handle) -> PlayerId | None:
    """Return the newest player seen with this handle.

    A handle can pass to another person, so never use this to seat a player in a match.
    """
    named = accounts.c.platform == platform, accounts.c.handle == handle.name.casefold()
    query = select(accounts.c.player_id).where(*named).order_by(accounts.c.player_id.desc())
    player: PlayerId | None = await tx.scalar(query)
    return player


async def search(tx: Transaction, name: str) -> dict[PlayerId, str]:
    """Return the names, by id, of the players with this display name, @username or `#number`."""
    if name.startswith("#") and name[1:].isdecimal() and len(name) < 11:
        fits = players.c.id == int(name[1:])
    else:
        fits = (players.c.name == name) | (accounts.c.shown_as == name)
        fits |= accounts.c.handle == name.removeprefix("@").casefold()
    query = select(players.c.id, players.c.name).outerjoin(accounts).where(fits)
    rows = await tx.execute(query.order_by(players.c.id))
    return {row.id: _name_or_number(row.name, row.id) for row in rows}


async def named(
    tx: Transaction, platform: Platform, *ids: PlayerId | None
) -> dict[PlayerId | None, Player]:
    """Return the players with these ids, with their names and accounts on this platform."""
    rows = await tx.run(_NAMED, {"platform": platform, "ids": [each for each in ids if each]})
    return {row.id: _player(row) for row in rows}


async def names(
    tx: Transaction, platform: Platform, ids: Sequence[PlayerId]
) -> Iterator[tuple[PlayerId, str]]:
    """Return each player's id with the name that `named` would give them, and nothing else."""
    rows = await tx.execute(_NAMES, {"platform": platform, "ids": ids})
    return ((player, _name_or_number(shown or name, player)) for player, name, shown in rows)


async def forgotten_among(tx: Transaction, ids: Sequence[PlayerId]) -> set[PlayerId]:
    nameless = select(players.c.id).where(_HAS_ID, players.c.name == "")
    return set(await tx.scalars(nameless, {"ids": ids}))


async def with_account(tx: Transaction, account: Address) -> Player | None:
    row = await tx.first(_BY_ACCOUNT, account._asdict())
    return _player(row) if row else None


async def preferences_of(tx: Transaction, *ids: PlayerId) -> dict[PlayerId, Preferences]:
    rows = await tx.run(_SETTINGS, {"ids": ids})
    return {player: decode(Preferences, settings) for player, settings in rows}


def _player(row: Row[Any]) -> Player:
    chosen = decode(Preferences, row.settings)
    name = _name_or_number(row.shown_as or row.name, row.id)
    return Player(row.id, name, row.external_id, chosen, row.client_language, not row.name)


def _name_or_number(name: str, player: PlayerId) -> str:
    is_visible = any(unicodedata.category(char) not in _INVISIBLE for char in name)
    return name if is_visible else f"Player {player}"


def _is_account(account: Address) -> ColumnElement[bool]:
    return and_(accounts.c.platform == account.platform, accounts.c.external_id == account.id)
