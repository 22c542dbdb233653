"""The queries for vacations."""

from sqlalchemy import delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.accounts.tables import vacations
from chatbot.features.accounts.vacations.allowance import YEAR, Vacation
from chatbot.identity import ChatId, PlayerId
from chatbot.people.store.chats import CHAT_COLUMNS, chat_from
from chatbot.people.tables import chats
from chatbot.rules.clock import DAY

_WITH_CHAT = select(vacations, *CHAT_COLUMNS).join(chats)


async def add(tx: Transaction, player: PlayerId, vacation: Vacation) -> None:
    await tx.execute(
        insert(vacations).values(
            player_id=player,
            chat_id=vacation.chat.id,
            topic=vacation.topic,
            started_at=vacation.started_at,
            days=vacation.days,
            is_over=vacation.is_over,
        )
    )


async def of_player(tx: Transaction, player: PlayerId) -> list[Vacation]:
    return [
        Vacation(row.started_at, row.days, row.is_over, chat_from(row, row.chat_id), row.topic)
        for row in await tx.execute(_WITH_CHAT.where(vacations.c.player_id == player))
    ]


async def current(tx: Transaction, player: PlayerId) -> Vacation | None:
    return next((each for each in await of_player(tx, player) if not each.is_over), None)


async def end_current(tx: Transaction, player: PlayerId, days_used: int) -> None:
    running = update(vacations).where(vacations.c.player_id == player, ~vacations.c.is_over)
    await tx.execute(running.values(days=days_used, is_over=True))


async def merge_players(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    await tx.repoint([vacations.c.player_id], absorbed, kept)


async def merge_chats(tx: Transaction, kept: ChatId, absorbed: ChatId) -> None:
    await tx.repoint([vacations.c.chat_id], absorbed, kept)


async def remove_all(tx: Transaction, player: PlayerId) -> None:
    await tx.execute(delete(vacations).where(vacations.c.player_id == player))


async def prune(tx: Transaction, now: float) -> bool:
    """Delete the vacations that no longer count against their players' allowances."""
    is_old = vacations.c.started_at + vacations.c.days * DAY <= now - YEAR
    return await delete_some(tx, vacations, vacations.c.is_over, is_old)
