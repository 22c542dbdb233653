"""Handling the publisher's reports: a board or notice was delivered, or a chat has changed."""

from collections.abc import Sequence

from chatbot.identity import Address, MatchId
from chatbot.match import challenges, offers, refused_writes
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import boards, cards, match_lists, notices, ownership
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.notices import Kind, Notice
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.match.timing.chores import Chore, ForEachMatch
from chatbot.people.store import chats, clubs
from chatbot.people.store.chats import Chat
from chatbot.ratings.store import ratings


async def board_shown(
    manager: SessionManager, board: Board, drawn: StoredMatch, message_id: str, *, has_picture: bool
) -> None:
    """Record that a board now shows `drawn`, the state that it was drawn from.

    If the player to act uses this board, their clock starts, or they time out if they are overdue.
    """
    await _record_shown(manager, board, drawn, message_id, has_picture)
    if board.viewpoint is None and board.message_id not in (None, message_id):
        return  # Deleting the old message may yet show that the board was hidden.
    if drawn.timer and drawn.timer.deadline and drawn.timer.deadline <= manager.now():
        await clocks.time_out_if_overdue(manager, board.match)


async def _record_shown(
    manager: SessionManager, board: Board, drawn: StoredMatch, message_id: str, has_picture: bool
) -> None:
    is_round_check = drawn.status is Status.OFFERED and drawn.offer is Offer.ROUND
    async with manager.change(shared=not is_round_check, durable=False) as change:
        awaits_board = is_round_check or _has_stopped_clock(drawn)
        stored = await change.lock(board.match) if awaits_board else None
        await boards.mark_shown(change.tx, board, drawn.revision, message_id)
        if board.chat.is_refusing:
            await chats.clear_refusals(change.tx, board.chat.id)
        if has_picture and board.chat.text_until is not None:
            await chats.set_text_until(change.tx, board.chat.id, None)
        if stored is None:
            return
        if stored.status is Status.OFFERED:
            was_missing = message_id != board.message_id or board.chat.is_refusing
            await _ready_check_shown(change, stored, board, was_missing or board.is_topic_closed)
        elif stored.is_adjourned:
            await adjourning.resume_if_both_are_back(change, stored)
        elif stored.decision == drawn.decision and _has_stopped_clock(stored):
            their_boards = await change.boards_to_act(stored)
            if board.id in {each.id for each in their_boards}:
                await clocks.start(change, stored, board.chat.address.platform)


def _has_stopped_clock(stored: StoredMatch) -> bool:
    return stored.timer is not None and stored.timer.deadline is None


async def _ready_check_shown(
    change: Change, check: StoredMatch, board: Board, was_missing: bool
) -> None:
    """Renew or expire a tournament's ready check, now that one of its messages has been shown.

    If the message was missing, the check gets its full time again. Otherwise, if its time is up (it
    has no `watch`), it expires once it has been redrawn for every player who is not ready.
    """
    if was_missing:
        await offers.renew(change, check, board.chat.address.platform)
    elif check.watch is None:
        shown = await change.boards(check, Purpose.OFFER)
        awaited = (
            each for each in shown if each.viewpoint is None or not check.ready[each.viewpoint]
        )
        if not any(each.is_behind for each in awaited):
            await challenges.expire(change, check)


async def message_gone(manager: SessionManager, board: Board) -> None:
    """Repost a board whose message was deleted.

    If both players share the board, the opponent may have deleted it. So if the player to act uses
    it, they get the decision's full time again, starting when the new message is shown. On a
    page, it starts at once.
    """
    async with manager.change() as change:
        await boards.forget_messages(change.tx, chat=board.chat.id, board=board.id)
        stored = await change.save_and_show(await change.lock(board.match), board.purpose)
        their_boards = await change.boards_to_act(stored) if stored.state else []
        is_used = board.id in {each.id for each in their_boards} and stored.has_actor_relied_on_chat
        if board.viewpoint is None and is_used:
            stored = await clocks.renew(change, stored)
            if not stored.is_actor_on_page:
                await clocks.pause(change, stored, change.now)


async def notice_handled(manager: SessionManager, notice: Notice, *, was_sent: bool) -> None:
    """Delete a notice that has been sent or is out of date, and record its delivery."""
    async with manager.change(shared=True) as change:
        needs_match = was_sent and notice.kind in (Kind.WARNING, Kind.ADJOURNED)
        stored = await change.lock(notice.match) if needs_match and notice.match else None
        await notices.remove(change.tx, notice)
        if was_sent and notice.chat.is_refusing:
            await chats.clear_refusals(change.tx, notice.chat.id)
        if stored and notice.kind is Kind.ADJOURNED:
            await adjourning.record_notified(change, stored, notice.chat)
        elif stored and notice.decision == stored.decision:
            await clocks.warning_delivered(change, stored)


async def card_shown(manager: SessionManager, notice: Notice, message_id: str | None) -> None:
    """Record which message shows a card (a notice that is edited in place).

    A `message_id` of None means that the card will not be edited again.
    """
    async with manager.change(shared=True) as change:
        await cards.remember(change.tx, notice, message_id)
        await notices.remove(change.tx, notice)
        if notice.chat.is_refusing:
            await chats.clear_refusals(change.tx, notice.chat.id)


async def results_posted(manager: SessionManager, posted: Sequence[Notice]) -> None:
    """Delete the notices of results that were posted in one message, all together."""
    chat = posted[0].chat
    async with manager.change(shared=True) as change:
        await notices.remove(change.tx, *posted)
        if chat.is_refusing:
            await chats.clear_refusals(change.tx, chat.id)


async def thread_opened(manager: SessionManager, board: Board, thread: str | None) -> None:
    """Move a board into its thread. If none could be opened, it stays in the channel."""
    async with manager.change() as change:
        chat = board.chat
        if thread:
            chat = await chats.register_thread(change.tx, chat, thread)
        await boards.set_chat(change.tx, board, chat.id)
        change.touched.add(chat.address)


async def chat_moved(manager: SessionManager, old: Address, new: Address) -> None:
    """Move a chat's matches and ratings to its new id. Its old messages are lost."""
    async with manager.change() as change:
        chat = await chats.find(change.tx, old)
        if chat is None:
            return
        await _forget_messages(change, chat)
        await cards.forget_messages(change.tx, chat.id)
        existing = await chats.find(change.tx, new)  # Somebody may have written there already.
        if existing and await _has_history(change, existing):
            await refused_writes.record_refusal(change, chat, lost=True)
            return
        if existing:
            await _merge_chats(change, chat, existing)
        await chats.readdress(change.tx, old, new)
        await chats.clear_refusals(change.tx, chat.id)
        await _repost_open_matches(change, new)


async def chat_emptied(manager: SessionManager, address: Address) -> None:
    """Repost the open offers and running matches of a chat whose messages are all gone."""
    async with manager.change() as change:
        if chat := await chats.find(change.tx, address):
            await _forget_messages(change, chat)
            await _repost_open_matches(change, address)


async def _has_history(change: Change, chat: Chat) -> bool:
    """Whether the chat's community has ratings or shares a club, so that it cannot be merged."""
    if chat.community is None:
        return False
    is_in_club = await clubs.homes(change.tx, chat.community)
    return bool(is_in_club) or await ratings.has_pools(change.tx, chat.community)


async def _merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    for feature in change.features:
        if feature.on_club_merge:
            await feature.on_club_merge(change, kept, absorbed)
    await ownership.merge_chats(change.tx, kept, absorbed)
    await chats.merge(change.tx, kept, absorbed)


async def _repost_open_matches(change: Change, address: Address) -> None:
    for status in (Status.OFFERED, Status.RUNNING):
        await REPOSTING.begin(change, await match_lists.ids_shown_in(change.tx, address, status))
    change.touched.add(address)


async def _repost(change: Change, match: int) -> None:
    stored = await change.lock(MatchId(match))
    if stored.status in (Status.OFFERED, Status.RUNNING):
        await change.save_and_show(stored, Purpose.TABLE if stored.state else Purpose.OFFER)


async def _forget_messages(change: Change, chat: Chat) -> None:
    await boards.forget_messages(change.tx, chat=chat.id)
    await OLD_MESSAGES.begin(change, chat.id)


async def _forget_old_messages(change: Change, chat: int) -> bool:
    return await boards.forget_old_messages(change.tx, chat)


REPOSTING = ForEachMatch("repost", _repost)
OLD_MESSAGES = Chore("old messages", _forget_old_messages)
