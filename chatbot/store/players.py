"""Players and their accounts."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, insert, select, update

from chatbot.identity import Address, Handle, Person, Platform, PlayerId
from chatbot.store.database import Transaction
from chatbot.store.schema import accounts, players


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    account: str | None
    """Their id on the platform that was asked about, if they have one there."""


async def register(tx: Transaction, person: Person) -> PlayerId:
    """The player behind an account: created if new, and given the name they go by now."""
    handle = person.handle and person.handle.casefold()
    query = select(players, accounts.c.handle).join(accounts).where(_is(person.account))
    known = (await tx.execute(query)).first()
    if known is None:
        created = await tx.execute(insert(players).returning(players.c.id), {"name": person.name})
        player = PlayerId(created.scalar_one())
        platform, external_id = person.account
        await tx.execute(
            insert(accounts).values(
                platform=platform, external_id=external_id, player_id=player, handle=handle
            )
        )
        return player
    if known.name != person.name:
        await tx.execute(update(players).where(players.c.id == known.id).values(name=person.name))
    if known.handle != handle:
        await tx.execute(update(accounts).where(_is(person.account)).values(handle=handle))
    return PlayerId(known.id)


async def find(tx: Transaction, account: Address) -> PlayerId | None:
    player: PlayerId | None = await tx.scalar(select(accounts.c.player_id).where(_is(account)))
    return player


async def find_by_handle(tx: Transaction, platform: Platform, handle: Handle) -> PlayerId | None:
    """The newest player seen with this handle. Handles change hands: never seat anyone by this."""
    named = accounts.c.platform == platform, accounts.c.handle == handle.name.casefold()
    query = select(accounts.c.player_id).where(*named).order_by(accounts.c.player_id.desc())
    player: PlayerId | None = await tx.scalar(query)
    return player


async def named(
    tx: Transaction, platform: Platform, *ids: PlayerId | None
) -> dict[PlayerId | None, Player]:
    there = and_(accounts.c.player_id == players.c.id, accounts.c.platform == platform)
    query = select(players, accounts.c.external_id).outerjoin(accounts, there)
    rows = await tx.execute(query.where(players.c.id.in_([each for each in ids if each])))
    return {row.id: Player(row.id, row.name, row.external_id) for row in rows}


def _is(account: Address) -> ColumnElement[bool]:
    return and_(accounts.c.platform == account.platform, accounts.c.external_id == account.id)
