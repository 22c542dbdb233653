"""One chat's queue of replies. It is kept in memory, and duplicates are dropped."""

import logging
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.delivery.budget import WINDOW, Rank
from chatbot.delivery.job import Job, Send
from chatbot.delivery.outlet import ChatGone, FilesRefused, MessageGone, Outlet, TopicClosed
from chatbot.identity import Address, Origin
from chatbot.match.manager import SessionManager
from chatbot.messages.screen import Reply, Tone
from chatbot.messages.text_only import without_files
from chatbot.routing.call import load_reader

_WAITING_PER_USER = 5
_FAIR_SHARE = 2
"""How many replies a user gets in a minute before further ones rank lower."""
_LIFETIME = 120
_REPEAT_WINDOW = 30
"""Seconds for which a shared chat is not sent the same reply again."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class AnswerState:
    """The state of one event's answer. Each new reply to the event replaces the one before."""

    origin: Origin
    reply_to: str | None
    """The message that was typed, or the one whose button was pressed."""
    message: str | None = None
    """The id of the message that shows the last reply."""
    is_text_only: bool = False

    @property
    def asker(self) -> Address:
        return self.origin.sender.account


class _Entry(NamedTuple):
    answer: AnswerState
    reply: Reply
    since: float

    @property
    def target(self) -> str | None:
        """The message that the reply edits, or None if it posts a new one."""
        is_page = self.reply.tone is Tone.PAGE
        return (is_page and self.answer.reply_to) or self.answer.message

    def duplicates(self, other: "_Entry") -> bool:
        """Whether `other` is the same reply in the same topic, for the same readers.

        An answer is for everybody in its topic, and a refusal only for the user who asked.
        """
        mine, theirs = self.answer, other.answer
        is_for_them = self.reply.tone is Tone.ANSWER or mine.asker == theirs.asker
        is_same_topic = mine.origin.place.topic == theirs.origin.place.topic
        return is_for_them and is_same_topic and self.reply == other.reply


class Replies:
    def __init__(
        self, manager: SessionManager, outlet: Outlet, chat: Address, *, is_limited: bool
    ) -> None:
        self._manager, self._outlet, self._chat = manager, outlet, chat
        self._waiting: deque[_Entry] = deque(maxlen=30)
        self._sent: deque[_Entry] = deque(maxlen=30 if is_limited else 0)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, answer: AnswerState, reply: Reply) -> None:
        new = _Entry(answer, reply, time.monotonic())
        for old in list(self._waiting):
            if old.answer is answer or (new.target and old.target == new.target):
                self._waiting.remove(old)
        theirs = sum(each.answer.asker == answer.asker for each in self._waiting)
        if theirs < _WAITING_PER_USER and (new.target or not self._is_repeat(new)):
            self._waiting.append(new)

    def clear(self) -> None:
        self._waiting.clear()

    def jobs(self) -> Iterator[Job]:
        """Yield a job for each unexpired reply, first for users with the fewest recent replies."""
        now = time.monotonic()
        while self._waiting and self._waiting[0].since + _LIFETIME < now:
            self._waiting.popleft()
        received = Counter(each.answer.asker for each in self._sent if now < each.since + WINDOW)
        for entry in sorted(self._waiting, key=lambda each: received[each.answer.asker]):
            rank = Rank.REPLY if received[entry.answer.asker] < _FAIR_SHARE else Rank.FURTHER_REPLY
            yield Job(
                f"reply to {entry.answer.origin.event_id}",
                partial(self._prepare, entry),
                Rank.SPARE if entry.reply.tone is Tone.PROGRESS else rank,
            )

    def _is_repeat(self, new: _Entry) -> bool:
        newest = {each.target: each for each in self._sent}  # An edit hides what it replaced.
        in_view = [each for each in newest.values() if new.since < each.since + _REPEAT_WINDOW]
        earlier = [*self._waiting, *(() if new.answer.origin.place.is_private else in_view)]
        return any(map(new.duplicates, earlier))

    async def _prepare(self, entry: _Entry, _tx: Transaction) -> Send:
        return partial(self._send, entry)

    async def _send(self, entry: _Entry) -> None:
        """Send the reply and dequeue it. An early return or an error leaves it queued."""
        answer, screen, message = entry.answer, entry.reply.screen, entry.target
        if answer.is_text_only:
            reader = await load_reader(self._manager, answer.origin)
            screen = without_files(reader.translator, screen)
        try:
            if message:
                await self._outlet.edit(self._chat.id, message, screen)
            else:
                topic = answer.origin.place.topic
                answer.message = await self._outlet.post(
                    self._chat.id, topic, screen, reply_to=answer.reply_to
                )
            self._sent.append(entry._replace(since=time.monotonic()))
        except FilesRefused:
            answer.is_text_only = True
            raise
        except (ChatGone, TopicClosed) as refusal:  # Replies may need an extra permission.
            log.warning("Cannot reply in %s chat %s: %s", *self._chat, refusal)
        except MessageGone:
            if message:
                answer.message = answer.reply_to = None
                return
        with suppress(ValueError):
            self._waiting.remove(entry)
