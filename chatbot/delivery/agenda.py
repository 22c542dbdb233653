"""The writes that are pending for one chat, in order of priority."""

import hashlib
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from chatbot.db.database import Transaction
from chatbot.delivery import results
from chatbot.delivery.budget import WINDOW, Rank
from chatbot.delivery.cards import prepare_card
from chatbot.delivery.job import Job, Send, retry_until_saved
from chatbot.delivery.outlet import (
    CannotEdit,
    ChatGone,
    FilesRefused,
    MessageGone,
    Outlet,
    TopicClosed,
)
from chatbot.delivery.replies import Replies
from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.identity import Address, MatchId
from chatbot.match import delivered, refused_writes
from chatbot.match.manager import SessionManager
from chatbot.match.store import boards, notices
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.notices import Notice
from chatbot.match.store.records import Status
from chatbot.match.views.merged_results import draw_results
from chatbot.match.views.outgoing import draw_board, draw_notice, thread_for
from chatbot.people.store import chats

_KEY_LENGTH = 25
"""The length of a Discord nonce, which the key is sent as."""
_URGENT_REPOSTS = 2
"""Reposts of one board in a minute that get a board's priority. Further ones rank as replies."""


class Agenda:
    """Lists one chat's pending writes as jobs.

    Boards and notices are read from the database. Replies, and old messages to delete, are kept
    only in memory.
    """

    def __init__(self, manager: SessionManager, outlet: Outlet, chat: Address) -> None:
        self._manager, self._outlet, self._chat = manager, outlet, chat
        budget = outlet.budget(chat.id)
        self.replies = Replies(manager, outlet, chat, is_limited=budget.is_limited)
        self._merges_results = bool(budget.per_minute)
        self._layout = outlet.layout(chat.id)
        self._is_served = False
        self._to_delete: deque[str] = deque(maxlen=100)
        self._replaced: deque[tuple[str, Board, int]] = deque(maxlen=100)
        """The old messages of shared boards that were reposted while a decision's clock ran."""
        self._reposts: deque[tuple[int, float]] = deque(maxlen=100)
        self._text_only_notice: int | None = None

    @property
    def has_replies_or_removals(self) -> bool:
        """Whether any in-memory write is pending. No commit will wake the lane for those."""
        return bool(self.replies or self._to_delete or self._replaced)

    def clear(self) -> None:
        self.replies.clear()
        self._to_delete.clear()
        self._replaced.clear()

    async def jobs(self, tx: Transaction) -> Iterator[Job]:
        """Return a job for every pending write, the most urgent first."""
        behind = await boards.behind_in(tx, self._chat)
        waiting = await notices.waiting_in(tx, self._chat)
        if (behind or waiting) and not self._is_served:
            self._is_served = self._outlet.serves(await chats.server_of(tx, self._chat))
        return (
            self._in_priority_order(behind, waiting)
            if self._is_served
            else self._in_priority_order([], [])
        )

    def _in_priority_order(self, behind: list[Board], waiting: list[Notice]) -> Iterator[Job]:
        for replaced in self._replaced:  # Before any timeout, since the message may be gone.
            yield Job(f"removal of {replaced[0]}", partial(self._prepare_replaced, *replaced))
        urgent = [board for board in behind if self._is_urgent(board)]
        yield from self._notice_jobs([each for each in waiting if not each.kind.can_wait], urgent)
        yield from map(self._board_job, urgent)
        yield from self.replies.jobs()
        yield from (self._later_notice_job(each) for each in waiting if each.kind.can_wait)
        yield from (self._board_job(board) for board in behind if _is_offer_edit(board))
        for message in self._to_delete:
            yield Job(f"removal of {message}", partial(self._prepare_removal, message))
        for board in behind:
            if not (self._is_urgent(board) or _is_offer_edit(board)):
                yield self._board_job(board)._replace(rank=Rank.SPARE)

    def _notice_jobs(self, waiting: list[Notice], urgent: list[Board]) -> Iterator[Job]:
        """Yield a job for each notice. A result's job may post the next few results with it."""
        boards_of: defaultdict[MatchId | None, list[Board]] = defaultdict(list)
        for board in urgent:
            boards_of[board.match].append(board)
        mergeable = results.mergeable(waiting) if self._merges_results else {}
        for notice in waiting:
            together = mergeable.get(notice.id)
            # A result should not come before the play that led to it.
            for each in together or [notice]:
                yield from map(self._board_job, boards_of.pop(each.match, ()))
            yield Job(
                f"notice {notice.id} of match {notice.match}",
                partial(self._prepare_results, together)
                if together
                else partial(self._prepare_notice, notice),
            )

    def _later_notice_job(self, notice: Notice) -> Job:
        subject = f"notice {notice.id} of kind {notice.kind}"
        if notice.kind.is_card:
            prepare = partial(
                prepare_card, self._manager, self._outlet, notice, self._to_delete.append
            )
            return Job(subject, prepare, Rank.REPLY)
        return Job(subject, partial(self._prepare_notice, notice), Rank.REPLY)

    def _is_urgent(self, board: Board) -> bool:
        is_preview = (
            self._layout.has_few_edits and max(board.needed, board.repost_requested) <= board.shown
        )
        return not is_preview and not _is_offer_edit(board)

    def _board_job(self, board: Board) -> Job:
        subject = f"board {board.id} of match {board.match}"
        rank = Rank.FURTHER_REPLY if self._is_reposted_often(board) else Rank.NEEDED
        return Job(subject, partial(self._prepare_board, board), rank, board.repost_requested)

    def _is_reposted_often(self, board: Board) -> bool:
        """Whether the board only needs a repost, and had `_URGENT_REPOSTS` in the last minute.

        Anybody can ask for a board again and again, which must not use up the chat's budget.
        """
        if not board.needs_only_repost:
            return False
        since = time.monotonic() - WINDOW
        recent = sum(each == board.id and at > since for each, at in self._reposts)
        return recent >= _URGENT_REPOSTS

    async def _prepare_board(self, board: Board, tx: Transaction) -> Send:
        if board.wants_thread:
            return await self._prepare_thread(board, tx)
        manager = self._manager
        screen, drawn = await draw_board(
            tx, board, self._layout, manager.now(), manager.page_links, manager.features
        )

        deadline = drawn.timer.deadline if drawn.timer and board.viewpoint is None else None

        async def record(message: str) -> None:
            shown = partial(delivered.board_shown, has_picture=screen.picture is not None)
            await retry_until_saved(partial(shown, manager, board, drawn, message))

        async def post() -> None:
            key = self._idempotency_key("board", board.id, drawn.revision, seed_hash(drawn.seed))
            await record(await self._outlet.post(self._chat.id, board.topic, screen, key=key))
            if board.needs_only_repost:
                self._reposts.append((board.id, time.monotonic()))
            if board.message_id and deadline:
                self._replaced.append((board.message_id, board, drawn.decision))
            elif board.message_id:
                self._to_delete.append(board.message_id)

        async def edit(message: str) -> None:
            try:
                await self._outlet.edit(self._chat.id, message, screen)
            except MessageGone as failure:
                if isinstance(failure, CannotEdit):
                    self._to_delete.append(message)
                if board.purpose is Purpose.TABLE or drawn.status is Status.OFFERED:
                    return await delivered.message_gone(manager, board)
            return await record(message)

        async def send() -> None:
            try:
                # A timeout follows this write at once, and only an edit shows a deletion.
                is_overdue = deadline is not None and deadline <= manager.now()
                is_edit = board.repost_requested <= board.shown or is_overdue
                await (edit(board.message_id) if board.message_id and is_edit else post())
            except FilesRefused:
                await refused_writes.picture_refused(manager, board)
                raise
            except TopicClosed:
                await refused_writes.topic_closed(manager, board)
                raise

        return send

    async def _prepare_thread(self, board: Board, tx: Transaction) -> Send:
        name, offer = await thread_for(tx, board)

        async def send() -> None:
            thread = offer and await self._outlet.open_thread(self._chat.id, offer, name)
            await delivered.thread_opened(self._manager, board, thread)

        return send

    async def _prepare_notice(self, notice: Notice, tx: Transaction) -> Send:
        is_text_only = notice.id == self._text_only_notice
        manager = self._manager
        screen = await draw_notice(
            tx,
            notice,
            manager.now(),
            manager.features,
            manager.page_links,
            is_text_only=is_text_only,
        )

        async def send() -> None:
            if screen:
                key = self._idempotency_key("notice", notice.id, notice.expires_at)
                try:
                    await self._outlet.post(self._chat.id, notice.topic, screen, key=key)
                except FilesRefused:
                    self._text_only_notice = notice.id
                    raise
            done = partial(
                delivered.notice_handled, self._manager, notice, was_sent=screen is not None
            )
            await retry_until_saved(done)

        return send

    async def _prepare_results(self, waiting: list[Notice], tx: Transaction) -> Send:
        drawn = await draw_results(tx, waiting, self._manager.now())
        if drawn is None:
            return await self._prepare_notice(waiting[0], tx)
        screen, posted = drawn

        async def send() -> None:
            key = self._idempotency_key("results", *((each.id, each.expires_at) for each in posted))
            await self._outlet.post(self._chat.id, posted[0].topic, screen, key=key)
            await retry_until_saved(partial(delivered.results_posted, self._manager, posted))

        return send

    async def _prepare_removal(self, message: str, _tx: Transaction) -> Send:
        async def send() -> None:
            with suppress(ChatGone, MessageGone, TopicClosed):
                await self._outlet.remove(self._chat.id, message)
            self._to_delete.remove(message)

        return send

    async def _prepare_replaced(
        self, message: str, board: Board, decision: int, _tx: Transaction
    ) -> Send:
        async def send() -> None:
            try:
                with suppress(ChatGone, CannotEdit, TopicClosed):
                    await self._outlet.remove(self._chat.id, message)
            except MessageGone:
                await refused_writes.replaced_board_was_gone(self._manager, board, decision)
            self._replaced.remove((message, board, decision))

        return send

    def _idempotency_key(self, *parts: object) -> str:
        """Return a key that stays the same when a post is retried.

        Row ids repeat in a new or restored database, so `parts` must hold more than ids.
        """
        return hashlib.sha256(repr((self._chat.id, *parts)).encode()).hexdigest()[:_KEY_LENGTH]


def _is_offer_edit(board: Board) -> bool:
    """Whether the board is an offer that is already posted, and only needs an edit."""
    is_posted = board.message_id is not None and board.repost_requested <= board.shown
    return board.purpose is Purpose.OFFER and is_posted
