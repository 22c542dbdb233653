"""Members in chats of their own, who try again only where a fault gives them reason to."""

import asyncio
import random
import time
from dataclasses import dataclass, replace
from itertools import count

from chatbot.tasks import cancel
from tests.faults.oracle import Kind
from tests.support.discord_wire import GUILD
from tests.support.process import eventually
from tests.support.standin import StandIn, User

PATIENCE = 120
"""The seconds, outside outages, after which an effect that has not come is a fault."""
ENGINE_PATIENCE = 300
_OUTAGES = Kind.DOWN, Kind.DATABASE, Kind.PAGES, Kind.REMOVAL, Kind.WRITES
_SQL_PAUSE = 0.2
_EXPIRED_IN = """SELECT 1 FROM matches JOIN boards ON match_id = matches.id
    JOIN chats ON chats.id = chat_id WHERE status = 'expired' AND external_id = ?"""


class Abandoned(Exception):
    """An offer has expired, because the host's clock was set forward."""


class NoReply(Exception):
    """Replies are kept only in memory, so a fault can lose one."""


@dataclass(frozen=True)
class Member:
    user: User
    chat: StandIn
    room: int

    @property
    def name(self):
        return self.user.name

    @property
    def privately(self):
        return replace(self, room=self.user.id)

    async def sends(self, command, member=None, **options):
        """Returns the event, as do the other ways to act."""
        await self.chat.command(self.user, command, member and member.user, self.room, **options)
        return self.chat.last_event

    async def presses(self, message, label=None, data=None):
        await self.chat.press(self.user, message, label, data)
        return self.chat.last_event

    async def uploads(self, data, action=None):
        """Send a file to be reviewed, or with an action of `/admin`."""
        if self.chat.name == "Discord":
            options = {"command": "admin", "action": action} if action else {}
        else:
            options = {"caption": f"/admin {action}"} if action else {}
        await self.chat.upload(self.user, data, chat=self.room, **options)
        return self.chat.last_event

    def newest(self, words="", label=None):
        """Return the newest message in their chat with these words and that button, if any."""

        def fits(message):
            is_there = message.chat == self.room and message.private_to in (None, self.user.id)
            return (
                is_there and words in message.text and (label is None or label in message.buttons)
            )

        return self.chat.newest(fits)


class Scene:
    """While it is entered, its `faults` follow the storm's."""

    may_be_abandoned = True

    def __init__(self, storm, chat):
        self.storm, self.chat, self.sql = storm, chat, storm.sql
        self.number = next(storm.numbers)
        self.choose = random.Random(f"{storm.seed} {self.number}")
        self.room = self._room_on(chat)
        self.rooms, self.faults = {self.room}, []
        self._users = count(100 * self.number)

    def __enter__(self):
        self.storm.scenes.add(self)
        now = time.monotonic()
        for fault in self.storm.faults:
            if fault.settled > now and fault not in self.faults:
                self.suffer(fault)
        return self

    def __exit__(self, _kind, failure, _trace):
        self.storm.scenes.remove(self)
        if isinstance(failure, Exception):
            failure.add_note(self.story())
        for chat in self.storm.chats:
            chat.forget_chats(self.rooms.__contains__)

    def suffer(self, fault):
        self.faults.append(fault)

    def member(self, name, chat=None, *, moderates=False):
        chat = chat or self.chat
        member = Member(User(next(self._users), name), chat, self._room_on(chat))
        self.rooms |= {member.room, member.user.id}
        if moderates:
            chat.moderators.add(member.user.id)
        return member

    def count_fault(self, name):
        self.storm.counts["fault", name] += 1

    def is_in(self, *kinds):
        now = time.monotonic()
        return any(fault.settled > now and fault.kind in kinds for fault in self.faults)

    def story(self):
        now = time.monotonic()
        said = [m.text for c in self.storm.chats for m in c.messages if m.chat in self.rooms]
        faults = [
            (each.kind.name, *(round(at - now, 1) for at in (each.began, each.ended, each.settled)))
            for each in self.faults[-25:]
        ]
        where = f"Scene {self.number} on {self.chat.name}, at {time.strftime('%X')}"
        return f"{where}\nFaults, in seconds from now: {faults}\nMessages: {said[-8:]}"

    async def until(self, look, *, pause=0.05, patience=PATIENCE, meanwhile=None):
        """Wait for `look()` to give something, and return that."""
        waited = 0
        while not (found := look()):
            if meanwhile:
                await meanwhile()
            await asyncio.sleep(pause)
            waited += pause * (not self.is_in(*_OUTAGES))
            if waited > patience / 4 and self._has_lost_offer_to_step():
                raise Abandoned
            assert waited < patience, "waited in vain"
        return found

    async def together(self, coroutines):
        """Run them at the same time, and raise the first failure as it is."""
        tasks = list(map(asyncio.create_task, coroutines))
        try:
            await asyncio.gather(*tasks)
        finally:
            await cancel(*tasks)

    async def stored(self, query, *values, patience=PATIENCE):
        """Wait for the query to give rows, and return them."""
        return await self.until(
            lambda: self.sql(query, *values), pause=_SQL_PAUSE, patience=patience
        )

    async def do(self, member, act, query, *values, patience=PATIENCE):
        """Act, and wait for the query to give rows. If the event may be lost, it is sent again."""
        await self.until(lambda: not self.is_in(Kind.DOWN))
        sent, event = time.monotonic(), await act()
        needs_moderator = member.user.id in member.chat.moderators
        await self._perhaps_repeat(member.chat, event)

        async def send_again_if_lost():
            nonlocal sent
            if self.may_have_lost(member.chat, event, sent, needs_moderator=needs_moderator):
                sent = time.monotonic()
                await member.chat.repeat(event)

        return await self.until(
            lambda: self.sql(query, *values),
            pause=_SQL_PAUSE,
            patience=patience,
            meanwhile=send_again_if_lost,
        )

    def may_have_lost(self, chat, event, sent, *, needs_moderator=False):
        """Whether a fault that is now over can lose an event. `chat` is None for a page's.

        A page sends its own again. Telegram keeps events for the next process, except one that has
        waited long for its moderator check.
        """
        is_fragile = needs_moderator or chat is self.storm.discord
        kinds = [Kind.DATABASE, *(Kind.DOWN, Kind.GATEWAY) * is_fragile]
        if self.is_in(*kinds):
            return False
        has_failed = chat and time.monotonic() > sent + 4 and chat.has_failed(event)
        return has_failed or any(each.kind in kinds and each.settled > sent for each in self.faults)

    async def ask(self, member, act, words="", label=None, *, wait=4):
        """Act, and return the new or changed message that fits. Raises `NoReply`."""
        await self.until(lambda: not self.is_in(*_OUTAGES))
        known = member.newest(words, label)
        edits = known and known.edits
        await self._perhaps_repeat(member.chat, await act())

        def reply():
            found = member.newest(words, label)
            return found if found and (found is not known or found.edits > edits) else None

        try:
            return await eventually(reply, wait)
        except TimeoutError:
            raise NoReply from None

    async def await_steady_life(self):
        """Wait for a process that will live for long enough to start an engine."""
        await eventually(lambda: self.storm.is_steady, None, 0.2)

    async def converse(self, conversation, tries=25):
        """Hold a conversation again from its start, until it gets all its replies."""
        for _ in range(tries):
            try:
                return await conversation()
            except NoReply:
                self.storm.counts["played", "conversations begun again"] += 1
                await self.await_steady_life()
        raise AssertionError("got no reply")

    async def _perhaps_repeat(self, chat, event):
        if self.choose.random() < 0.5:
            self.count_fault("repeated event of a feature")
            await chat.repeat(event)

    def _has_lost_offer_to_step(self):
        has_leapt = any(fault.kind is Kind.STEP_FORWARD for fault in self.faults)
        may_have = self.may_be_abandoned and has_leapt
        return may_have and any(self.sql(_EXPIRED_IN, str(room)) for room in self.rooms)

    def _room_on(self, chat):
        """Each scene has a community of its own."""
        if chat is not self.storm.discord:
            return chat.group - self.number
        chat.guilds[chat.group + self.number] = GUILD + (self.number << 22)
        return chat.group + self.number
