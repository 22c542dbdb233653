"""What one chat is owed, and which of it goes first."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from chatbot.delivery.outlet import ChatGone, MessageGone, Outlet
from chatbot.identity import Address, Origin
from chatbot.play import showing
from chatbot.play.manager import SessionManager
from chatbot.store import boards, chats, notices
from chatbot.store.boards import Board, Purpose
from chatbot.store.database import Transaction
from chatbot.store.errors import DatabaseUnavailable
from chatbot.store.notices import Notice
from chatbot.ui.outgoing import show_board, show_notice, thread_for
from chatbot.ui.screen import Reply, Tone

_REPLIES_PER_USER = 5
_REPLY_PATIENCE = 15
"""An answer that has waited this long goes ahead of the boards. A refusal never does."""
_REPLY_LIFETIME = 120

Send = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


class Job(NamedTuple):
    subject: Hashable
    """Names the job in the log, and is the same when it is tried again."""
    prepare: Callable[[Transaction], Awaitable[Send]]
    """Reads what to show, and returns the call that shows it."""
    is_optional: bool = False


@dataclass(eq=False)
class Answering:
    """One event's answer, which several replies may give in turn."""

    origin: Origin
    reply_to: str | None
    """The message that was typed, or the one whose button was pressed."""
    message: str | None = None
    """Where its last reply stands."""


class _Waiting(NamedTuple):
    answering: Answering
    reply: Reply
    since: float


class Agenda:
    """Boards and notices are owed by the database. Replies and tidying are kept only here."""

    def __init__(self, manager: SessionManager, outlet: Outlet, chat: Address) -> None:
        self._manager, self._outlet, self._chat = manager, outlet, chat
        self._layout = outlet.layout(chat.id)
        self._is_served = False
        self._replies: deque[_Waiting] = deque(maxlen=30)
        self._retired: deque[str] = deque(maxlen=100)

    def add_reply(self, answering: Answering, reply: Reply) -> None:
        for outdated in [each for each in self._replies if each.answering is answering]:
            self._replies.remove(outdated)
        senders = [each.answering.origin.sender for each in self._replies]
        if senders.count(answering.origin.sender) < _REPLIES_PER_USER:
            self._replies.append(_Waiting(answering, reply, time.monotonic()))

    @property
    def has_errands(self) -> bool:
        """Whether anything is owed that no commit will announce."""
        return bool(self._replies or self._retired)

    def forget(self) -> None:
        self._replies.clear()
        self._retired.clear()

    async def jobs(self, tx: Transaction) -> Iterator[Job]:
        """Everything that is owed, the most urgent first."""
        behind = await boards.behind_in(tx, self._chat)
        waiting = await notices.waiting_in(tx, self._chat)
        if (behind or waiting) and not self._is_served:
            self._is_served = self._outlet.serves(await chats.server_of(tx, self._chat))
        return self._ranked(behind, waiting) if self._is_served else self._ranked([], [])

    def _ranked(self, behind: list[Board], waiting: list[Notice]) -> Iterator[Job]:
        now = time.monotonic()
        while self._replies and self._replies[0].since + _REPLY_LIFETIME < now:
            self._replies.popleft()
        urgent = [board for board in behind if self._is_urgent(board)]
        for notice in waiting:
            # A result should not come before the play that led to it.
            yield from (self._board(board) for board in urgent if board.match == notice.match)
            yield Job(
                f"notice {notice.id} of match {notice.match}", partial(self._prepare_notice, notice)
            )
        for each in self._replies:
            if each.reply.tone is not Tone.REFUSAL and each.since + _REPLY_PATIENCE < now:
                yield self._reply(each)
        yield from map(self._board, urgent)
        yield from map(self._reply, self._replies)
        yield from (self._board(board) for board in behind if _is_closing(board))
        for message in self._retired:
            yield Job(f"removal of {message}", partial(self._prepare_removal, message))
        for board in behind:
            if board not in urgent and not _is_closing(board):
                yield self._board(board)._replace(is_optional=True)

    def _is_urgent(self, board: Board) -> bool:
        is_preview = self._layout.is_steady and board.needed <= board.shown
        return not is_preview and not _is_closing(board)

    def _board(self, board: Board) -> Job:
        return Job(f"board {board.id} of match {board.match}", partial(self._prepare_board, board))

    def _reply(self, waiting: _Waiting) -> Job:
        subject = f"reply to {waiting.answering.origin.event_id}"
        is_progress = waiting.reply.tone is Tone.PROGRESS
        return Job(subject, partial(self._prepare_reply, waiting), is_optional=is_progress)

    async def _prepare_board(self, board: Board, tx: Transaction) -> Send:
        if board.wants_thread:
            return await self._prepare_thread(board, tx)
        screen, drawn = await show_board(tx, board, self._layout, self._manager.now())

        async def post() -> None:
            key = f"b{board.id}r{drawn.revision}"
            message = await self._outlet.post(self._chat.id, board.topic, screen, key=key)
            await _surely(partial(showing.delivered, self._manager, board, drawn, message))
            if board.message_id:
                self._retired.append(board.message_id)

        async def edit(message: str) -> None:
            try:
                await self._outlet.edit(self._chat.id, message, screen)
            except MessageGone:
                if not _is_closing(board):
                    return await showing.message_gone(self._manager, board)
            return await _surely(partial(showing.delivered, self._manager, board, drawn, message))

        if board.message_id and board.lowered <= board.shown:
            return partial(edit, board.message_id)
        return post

    async def _prepare_thread(self, board: Board, tx: Transaction) -> Send:
        name, offer = await thread_for(tx, board)

        async def send() -> None:
            thread = offer and await self._outlet.open_thread(self._chat.id, offer, name)
            await showing.thread_opened(self._manager, board, thread)

        return send

    async def _prepare_notice(self, notice: Notice, tx: Transaction) -> Send:
        screen = await show_notice(tx, notice, self._manager.now())

        async def send() -> None:
            if screen:
                await self._outlet.post(self._chat.id, notice.topic, screen, key=f"n{notice.id}")
            await _surely(partial(showing.notice_done, self._manager, notice))

        return send

    async def _prepare_reply(self, waiting: _Waiting, _tx: Transaction) -> Send:
        answering, (screen, tone) = waiting.answering, waiting.reply

        async def send() -> None:
            message = answering.reply_to if tone is Tone.PAGE else answering.message
            try:
                if message:
                    await self._outlet.edit(self._chat.id, message, screen)
                else:
                    topic = answering.origin.place.topic
                    answering.message = await self._outlet.post(
                        self._chat.id, topic, screen, reply_to=answering.reply_to
                    )
            except ChatGone as refusal:  # A reply can need a permission that boards do not.
                log.warning("Cannot reply in %s chat %s: %s", *self._chat, refusal)
            except MessageGone:
                if message:  # The next try posts it.
                    answering.message = answering.reply_to = None
                    return
            with suppress(ValueError):
                self._replies.remove(waiting)

        return send

    async def _prepare_removal(self, message: str, _tx: Transaction) -> Send:
        async def send() -> None:
            with suppress(ChatGone, MessageGone):
                await self._outlet.remove(self._chat.id, message)
            self._retired.remove(message)

        return send


async def _surely(record: Send) -> None:
    """Note that something was sent, however long that takes, or it would be sent again."""
    while True:
        with suppress(DatabaseUnavailable):
            return await record()
        await asyncio.sleep(1)


def _is_closing(board: Board) -> bool:
    """Whether the board is an offer that only has to show its answer, and drop its buttons."""
    return board.purpose is Purpose.OFFER and board.shown > 0
