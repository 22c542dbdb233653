"""The two stand-ins, with outages, and with reports to the storm of all that members could see."""

import asyncio
import time
from collections import Counter
from functools import partial
from math import inf

from tests.faults.oracle import Kind, without
from tests.support import discord_wire, telegram_standin
from tests.support.discord_standin import DiscordStandIn
from tests.support.process import eventually
from tests.support.standin import Refused
from tests.support.telegram_standin import TelegramStandIn

_SLOW_POLL = 0.9
"""The bot gives itself a second for a batch of updates. Beyond that it counts as disconnected."""
_ANSWER_WITHIN = 3
_SLOW_ANSWER = 1
"""The bot acknowledges before it does anything else, so a slower one shows a busy machine."""
_SLOW_REFUSAL = 0.5
_REFUSALS = "You are not playing in that match.", "It is not your turn.", "out of date"
"""These need a write transaction, as a move does, and no other work."""


class _Watched:
    name: str

    def __init__(self, storm):
        super().__init__()
        self.hurry()
        self.waits = False
        self.watches = {}
        """For each chat, the `Watch` that is told of its messages."""
        self.is_refusing_all = False
        self.delays = {}
        """For each chat, the seconds that its next write takes."""
        self.counts = Counter()
        self._storm = storm

    def forget_chats(self, is_unused):
        self.messages[:] = [each for each in self.messages if not is_unused(each.chat)]

    def check(self):
        """Calls that a busy machine has delayed or bunched are counted, and are no fault."""
        for fault in self.faults:
            _method, _path, body = fault
            is_late = body.get("code") == 10062
            assert is_late or "retry_after" in body.get("parameters", body), fault
            self.counts["answered late" if is_late else "rate-limited"] += 1

    def _note(self, kind, began):
        self._storm.note(kind, began, self.name)

    async def _write(self, chat, edited, attempt, *, is_optional):
        """If a reply or a deletion is refused, the bot gives it up and concludes nothing."""
        if chat in self.delays:
            await asyncio.sleep(self.delays.pop(chat))
        try:
            if self.is_refusing_all:
                raise self.refusal(503)
            if chat in self.failing:
                raise self.failing[chat]
            return await attempt()
        except Refused as refusal:
            if (watch := self.watches.get(chat)) and "not modified" not in str(refusal.body):
                watch.refused(chat, edited, refusal.status, is_optional=is_optional)
            raise

    def _written(self, message):
        self._storm.hear(message.text)
        if watch := self.watches.get(message.chat):
            watch.written(message, is_response_lost=bool(self.responses_to_lose))


class Discord(_Watched, DiscordStandIn):
    name = "Discord"
    slow_write = 7
    """The library retries a refused edit unseen, and the bot allows a write 6 s and a tick."""

    def __init__(self, storm):
        super().__init__(storm)
        self._answered, self._slow_at = set(), -inf

    def refusal(self, status):
        return discord_wire.error(status, 50001 * (status == 403), "Refused", is_expected=True)

    def has_failed(self, event):
        """Whether the member has been shown "This interaction failed"."""
        interaction = self.interactions[event[1]["token"]]
        is_overdue = time.monotonic() > interaction.created + _ANSWER_WITHIN + 1
        return is_overdue and not interaction.acknowledged

    def check_answers(self, faults):
        """Each interaction must have been answered, unless a fault came near its three seconds."""
        kinds = Kind.DOWN, Kind.DATABASE, Kind.GATEWAY, Kind.DELAY
        gaps = [
            (fault.began - 2 * _ANSWER_WITHIN, fault.settled + _ANSWER_WITHIN)
            for fault in faults
            if fault.kind in kinds
        ]
        owed = without([(-inf, inf)], gaps)
        for token, interaction in self.interactions.items():
            if token in self._answered:
                self.counts["answered"] += 1
            else:
                assert not any(began < interaction.created < ended for began, ended in owed), token

    def _route(self, handler):
        route = super()._route(handler)

        async def watched(request):
            named = request.match_info
            interaction = self.interactions.get(named.get("token"))
            chat = interaction.chat if interaction else int(named.get("chat", 0))
            if self.is_write(request) or (request.method == "DELETE" and not interaction):
                edited = int(named.get("message", 0)) if request.method == "PATCH" else None
                is_optional = bool(interaction) or request.method == "DELETE"
                attempt = partial(route, request)
                return await self._write(chat, edited, attempt, is_optional=is_optional)
            return await route(request)

        return watched

    async def _acknowledge(self, request):
        token, now = request.match_info["token"], time.monotonic()
        created = self.interactions[token].created
        if token not in self._answered and now - max(created, self._slow_at) > _SLOW_ANSWER:
            self._note(Kind.DELAY, created)
            self._slow_at = now
        self._answered.add(token)
        return await super()._acknowledge(request)

    async def _follow_up(self, request):
        message = await super()._follow_up(request)
        created = self.interactions[request.match_info["token"]].created
        is_refusal = any(words in message["content"] for words in _REFUSALS)
        if is_refusal and time.monotonic() - created > _SLOW_REFUSAL:
            self._storm.note(Kind.QUEUE, created)
            self.counts["refusals that took over 0.5 s"] += 1
        return message

    async def _greet(self, socket, identity):
        await super()._greet(socket, identity)
        self._note(Kind.GATEWAY, time.monotonic())

    async def _resume(self, socket, asked):
        await super()._resume(socket, asked)
        self._note(Kind.GATEWAY, time.monotonic())

    def _fill(self, message, payload, files):
        super()._fill(message, payload, files)
        self._written(message)


class Telegram(_Watched, TelegramStandIn):
    name = "Telegram"
    slow_write = 0

    def __init__(self, storm):
        super().__init__(storm)
        self._fetched_at = time.monotonic()
        self._excused = set()
        """The presses of slow batches, which are confirmed before they have been answered."""

    def refusal(self, status):
        waiting = {"retry_after": 1} if status == 429 else {}
        return telegram_standin.error(status, "Refused", is_expected=True, **waiting)

    def has_failed(self, event):
        return False

    async def await_backlog(self):
        """Wait until the bot has confirmed the updates that it has been sent so far."""
        last = next(self._ids)
        await eventually(lambda: not self._updates or self._updates[0]["update_id"] > last, 120)

    def check_answers(self, faults):
        """Telegram keeps a press for the next process, so each must have been answered."""
        assert set(self.presses) - set(self.toasts) <= self._excused
        self.counts["answered"] = len(self.toasts)

    async def getUpdates(self, form):
        if time.monotonic() - self._fetched_at > _SLOW_POLL:
            self._note(Kind.DELAY, self._fetched_at)
            offset = int(form.get("offset", 0))
            confirmed = (each for each in self._updates if each["update_id"] < offset)
            self._excused.update(each.get("callback_query", {}).get("id") for each in confirmed)
        updates = await super().getUpdates(form)
        self._fetched_at = time.monotonic()
        return updates

    async def answerCallbackQuery(self, form):
        self._storm.hear(form.get("text", ""))
        return await super().answerCallbackQuery(form)

    async def _call(self, request):
        method, attempt = request.match_info["method"], partial(super()._call, request)
        if not (self.is_write(request) or method == "deleteMessage"):
            return await attempt()
        form = await request.post()
        edited = int(form["message_id"]) if method.startswith("edit") else None
        is_optional = method == "deleteMessage" or "reply_parameters" in form
        return await self._write(int(form["chat_id"]), edited, attempt, is_optional=is_optional)

    def _post(self, form, raw, picture):
        sent = super()._post(form, raw, picture)
        self._written(self.messages[-1])
        return sent

    def _edit(self, message, form, raw, picture):
        try:
            return super()._edit(message, form, raw, picture)
        finally:  # Also if it is "not modified", which shows that the message is current.
            self._written(message)
