"""What the publisher reports back: a board has arrived, or a chat is gone or has moved."""

from chatbot.identity import Address
from chatbot.play import clocks, offers
from chatbot.play.manager import Change, SessionManager
from chatbot.store import boards, chats, matches, notices
from chatbot.store.boards import Board, Purpose
from chatbot.store.chats import Chat
from chatbot.store.notices import Notice
from chatbot.store.records import Offer, Status, StoredMatch


async def delivered(
    manager: SessionManager, board: Board, drawn: StoredMatch, message_id: str
) -> None:
    """Record that a board shows `drawn`. If its player is to act, their clock starts."""
    async with manager.change(shared=True, durable=False) as change:
        awaits_board = drawn.status is Status.OFFERED or _has_stopped_clock(drawn)
        stored = await change.lock(board.match) if awaits_board else None
        await boards.mark_shown(change.tx, board, drawn.revision, message_id)
        if stored is None:
            return
        platform = board.chat.address.platform
        if stored.decision == drawn.decision and _has_stopped_clock(stored):
            if board.id in {each.id for each in await change.actors_boards(stored)}:
                await clocks.start(change, stored, platform)
        elif stored.status is Status.OFFERED and stored.offer is Offer.ROUND and not board.shown:
            await offers.renew(change, stored, platform)


def _has_stopped_clock(stored: StoredMatch) -> bool:
    return stored.timer is not None and stored.timer.deadline is None


async def message_gone(manager: SessionManager, board: Board) -> None:
    """Have a board posted afresh."""
    async with manager.change() as change:
        await boards.forget_messages(change.tx, chat=board.chat.id, board=board.id)
        await change.show(await change.lock(board.match))


async def notice_done(manager: SessionManager, notice: Notice) -> None:
    async with manager.change(shared=True) as change:
        await notices.remove(change.tx, notice)
        if notice.kind is notices.Kind.WARNING and notice.match:
            stored = await change.lock(notice.match)
            if notice.decision == stored.decision:
                await clocks.warning_delivered(change, stored)


async def thread_opened(manager: SessionManager, board: Board, thread: str | None) -> None:
    """Move a board into its thread. If none could be opened, it stays in the channel."""
    async with manager.change() as change:
        chat = board.chat
        if thread:
            chat = await chats.register_beside(change.tx, chat, thread)
        await boards.settle_in(change.tx, board, chat.id)
        change.touched.add(chat.address)


async def chat_lost(manager: SessionManager, address: Address) -> None:
    """Stop writing to a chat, and if it is shared, pause the matches that are played there."""
    async with manager.change() as change:
        if chat := await chats.find(change.tx, address):
            await _lose(change, chat)


async def chat_heard(manager: SessionManager, chat: Chat) -> None:
    """Somebody has spoken in a lost chat, so try again what it is owed."""
    async with manager.change() as change:
        await chats.mark_lost(change.tx, chat.id, False)
        change.touched.add(chat.address)


async def chat_moved(manager: SessionManager, old: Address, new: Address) -> None:
    """Keep a group's matches and ratings when its id changes. Its messages do not come along."""
    async with manager.change() as change:
        chat = await chats.find(change.tx, old)
        if chat is None:
            return
        await boards.forget_messages(change.tx, chat=chat.id)
        newcomer = await chats.find(change.tx, new)  # Somebody spoke there before we heard of it.
        if newcomer and not await chats.absorb(change.tx, chat, newcomer):
            await _lose(change, chat)
            return
        await chats.readdress(change.tx, old, new)
        await chats.mark_lost(change.tx, chat.id, False)
        await _show_again(change, new)


async def chat_emptied(manager: SessionManager, address: Address) -> None:
    """Post afresh what is open in a chat whose messages are all gone."""
    async with manager.change() as change:
        if chat := await chats.find(change.tx, address):
            await boards.forget_messages(change.tx, chat=chat.id)
            await _show_again(change, address)


async def _show_again(change: Change, address: Address) -> None:
    for status, purpose in ((Status.OFFERED, Purpose.OFFER), (Status.RUNNING, Purpose.TABLE)):
        for stored in await matches.shown_in(change.tx, address, status):
            await change.show(await change.lock(stored.id), purpose)
    change.touched.add(address)


async def _lose(change: Change, chat: Chat) -> None:
    await chats.mark_lost(change.tx, chat.id, True)
    for running in await matches.shown_in(change.tx, chat.address, Status.RUNNING):
        await clocks.mind_unreachable(change, await change.show(await change.lock(running.id)))
