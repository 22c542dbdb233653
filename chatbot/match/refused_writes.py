"""Handling a chat that fails or refuses the bot's messages, and deciding when to retry it."""

from contextlib import suppress

from chatbot.identity import Address, MatchId
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import boards, match_lists, notices
from chatbot.match.store.boards import Board
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Status
from chatbot.match.timing import adjourning, clocks
from chatbot.match.timing.chores import ForEachMatch
from chatbot.people.store import chats
from chatbot.people.store.chats import Chat
from chatbot.refusal import Refusal
from chatbot.rules.clock import DAY, HOUR, MINUTE

_REFUSALS_UNTIL_LOST = 3
_SECONDS_UNTIL_LOST = 10
"""At most this long passes from the first of those refusals to the last."""
_MOST_REFUSALS = 200
"""Hourly retries stop after this many: over a week's worth, which outlasts an adjournment."""
_TEXT_ONLY_PERIOD = 10 * MINUTE


async def pause_clocks_awaiting_boards(
    manager: SessionManager, address: Address, since: float
) -> None:
    """Pause the clock of each player who is waiting for a board in this chat to be redrawn."""
    async with manager.database.read() as tx:
        behind = await boards.behind_with_clock(tx, address)
    for match, behind_since in behind.items():
        with suppress(Refusal):  # Its record is damaged.
            async with manager.change(shared=True) as change:
                await _pause_if_waiting(change, match, address, max(since, behind_since))


async def _pause_if_waiting(change: Change, match: MatchId, address: Address, since: float) -> None:
    stored = await change.lock(match)
    theirs = await change.boards_to_act(stored)
    is_here = any(board.chat.address == address for board in theirs)
    is_waiting = is_here and not stored.is_actor_on_page
    if is_waiting and all(board.is_behind and not board.is_lost for board in theirs):
        await clocks.pause(change, stored, since)


async def chat_refused(manager: SessionManager, address: Address) -> None:
    """Stop writing to a chat for a time that doubles with each refusal. The third marks it lost."""
    async with manager.change() as change:
        if chat := await chats.find(change.tx, address):
            await record_refusal(change, chat, lost=chat.refusals + 1 >= _REFUSALS_UNTIL_LOST)


async def record_refusal(change: Change, chat: Chat, *, lost: bool) -> None:
    wait = min(2 ** (chat.refusals + 1), HOUR) if chat.refusals < _MOST_REFUSALS else 365 * DAY
    await chats.record_refusal(change.tx, chat, change.now + wait, lost=lost or chat.is_lost)
    if chat.text_until is not None:  # It refuses text too, so pictures were not the cause.
        await chats.set_text_until(change.tx, chat.id, None)
        await notices.remove_all_in(change.tx, chat.id, Kind.NO_PICTURES)
    if not chat.refusals:
        await RENEWING.begin(
            change, await match_lists.ids_shown_in(change.tx, chat.address, Status.RUNNING)
        )
    if lost and not chat.is_lost:
        await LOSING.begin(
            change, await match_lists.ids_shown_in(change.tx, chat.address, Status.RUNNING)
        )


async def _lose_board(change: Change, match: int) -> None:
    if (stored := await change.lock(MatchId(match))).status is Status.RUNNING:
        # The redraw moves a player who loses a private board back to the shared one.
        await adjourning.start_or_adjourn_if_unreachable(change, await change.save_and_show(stored))


LOSING = ForEachMatch("lost chat", _lose_board)


async def _renew_shared_clock(change: Change, match: int) -> None:
    """Give the player to act their full time again, if their shared board's chat refuses writes.

    The opponent may have removed the bot from the chat, at any time since its last write.
    """
    stored = await change.lock(MatchId(match))
    if stored.status is Status.RUNNING and stored.has_actor_relied_on_chat:
        theirs = await change.boards_to_act(stored)
        if any(board.viewpoint is None and board.chat.is_refusing for board in theirs):
            await clocks.renew(change, stored, _SECONDS_UNTIL_LOST)


RENEWING = ForEachMatch("refusing chat", _renew_shared_clock)


async def replaced_board_was_gone(manager: SessionManager, board: Board, decision: int) -> None:
    """Renew a decision's time, because somebody had deleted the message that a repost replaced."""
    async with manager.change(shared=True) as change:
        stored = await change.lock(board.match)
        if (
            stored.decision != decision
            or stored.time_renewed
            or not stored.has_actor_relied_on_chat
        ):
            return
        if board.id in {each.id for each in await change.boards_to_act(stored)}:
            await change.save_and_show(await clocks.renew(change, stored))


async def retry_due_chats(manager: SessionManager) -> None:
    """Allow writes again to each refusing chat whose wait is over."""
    async with manager.database.read() as tx:
        is_due = await chats.due_for_retry(tx, manager.now())
    if is_due:
        async with manager.change() as change:
            for chat in await chats.due_for_retry(change.tx, change.now):
                await chats.allow_retry(change.tx, chat.id)
                change.touched.add(chat.address)


async def retry_chat_now(manager: SessionManager, chat: Chat) -> None:
    """Retry a refusing chat at once, because somebody has just written in it."""
    async with manager.change() as change:
        await chats.allow_retry(change.tx, chat.id)
        change.touched.add(chat.address)


async def topic_closed(manager: SessionManager, board: Board) -> None:
    """Record that a board's forum topic is closed. Matches in other topics are not affected."""
    async with manager.change() as change:
        stored = await change.lock(board.match)
        await boards.mark_topic_closed(change.tx, board)
        if stored.status not in (Status.OFFERED, Status.RUNNING):
            await boards.stop_redrawing(change.tx, board)
        elif stored.status is Status.RUNNING and not board.is_topic_closed:
            await adjourning.start_or_adjourn_if_unreachable(
                change, await change.save_and_show(stored)
            )


async def picture_refused(manager: SessionManager, board: Board) -> None:
    """Switch the chat to text boards for a while, and say once which permission is missing."""
    async with manager.change() as change:
        await chats.set_text_until(change.tx, board.chat.id, change.now + _TEXT_ONLY_PERIOD)
        if board.chat.text_until is None:
            await change.notify(await change.lock(board.match), Kind.NO_PICTURES, [board], DAY)
