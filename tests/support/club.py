"""The whole bot short of its adapters, over real SQLite, with time and dice in the test's hands."""

import asyncio
import itertools
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace

from chatbot.db.opening import open_database
from chatbot.delivery.budget import Budget
from chatbot.delivery.club import Club
from chatbot.delivery.outlet import MessageGone, Outlet
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Pool
from chatbot.features.enabled import FEATURES
from chatbot.identity import Address, Origin, Person, Place, Platform, Upload
from chatbot.match.manager import SessionManager
from chatbot.match.page_links import PageLinks
from chatbot.match.restoring import renew_if_restored
from chatbot.match.store import matches
from chatbot.messages.screen import Layout, Screen, SlowResponse
from chatbot.messages.text import Mention, plain
from chatbot.people.authority import ModeratorRequired
from chatbot.refusal import Refusal
from chatbot.render.description import BoardPicture
from chatbot.roles import UNSHARDED
from chatbot.routing.sites import SiteContext
from chatbot.rules.dice import seeded_dice
from chatbot.rules.seats import Pair
from chatbot.server.site import listening
from chatbot.tasks import cancel
from tests.support.databases import Sql
from tests.support.games import scripted
from tests.support.limits import require_within_limits
from tests.support.process import eventually, free_port
from tests.support.telegram_standin import TelegramStandIn

PLATFORM = Platform.DISCORD
GROUP = Place(Address(PLATFORM, "group"), community="server")
WORKER = Pool(1)
"""Shared by every test of a process, and started by the first that needs it."""
OPENING = [(3, 1), (6, 5), (4, 2), (6, 4)]
_NEXT_ALARMS = """SELECT min(wake_at) FROM matches WHERE wake_at > ?
    UNION SELECT min(retry_at) FROM chats WHERE retry_at > ?
    UNION SELECT min(at) FROM wakeups WHERE at > ?"""


class Shown:
    """A screen, as a test wants to look at it."""

    screen: Screen

    @property
    def text(self):
        return plain(self.screen.text)

    @property
    def buttons(self):
        return {button.label: button.data for row in self.screen.keyboard for button in row}

    @property
    def pings(self):
        return [span.text for span in self.screen.text if isinstance(span, Mention)]

    @property
    def picture(self):
        return self.screen.picture

    @property
    def dice(self):
        return tuple(die.face for die in self.picture.dice)


@dataclass
class Answer(Shown):
    screen: Screen


@dataclass
class Message(Shown):
    id: str
    chat: str
    topic: str | None
    screen: Screen
    edits: int = 0


@dataclass
class MemoryOutlet(Outlet):
    messages: list[Message] = field(default_factory=list)
    room: Layout = field(default_factory=lambda: Layout(5, 5))
    failures: dict = field(default_factory=dict)
    """For each chat, the errors that its next writes raise."""
    refusing: dict = field(default_factory=dict)
    """For each chat, the error that all its writes raise."""
    screens: list[Screen] = field(default_factory=list)
    """Everything that was ever shown, replies included."""
    new_budget = Budget
    _ids = itertools.count(1)

    def budget(self, chat):
        return self.new_budget()

    def layout(self, chat):
        return self.room

    async def post(self, chat, topic, screen, *, key=None, reply_to=None):
        self._fail(chat)
        self.show(screen)
        self.messages.append(Message(str(next(self._ids)), chat, topic, screen))
        return self.messages[-1].id

    async def edit(self, chat, message, screen):
        self._fail(chat)
        self.show(screen)
        found = self._find(message)
        found.screen, found.edits = screen, found.edits + 1

    async def remove(self, chat, message):
        self.messages.remove(self._find(message))

    def show(self, screen):
        self.screens.append(screen)
        return screen

    def _find(self, message):
        if found := next((each for each in self.messages if each.id == message), None):
            return found
        raise MessageGone

    def _fail(self, chat):
        if chat in self.refusing:
            raise self.refusing[chat]
        if self.failures.get(chat):
            raise self.failures[chat].pop(0)


@dataclass
class Member:
    club: "TestClub"
    person: Person
    place: Place = GROUP
    language: str | None = None
    moderates: bool | None = False
    """None if the platform fails to say."""

    def at(self, place):
        return replace(self, place=place)

    @property
    def privately(self):
        return self.at(Place(self.person.account, community=None))

    def origin(self, **fields):
        fields.setdefault("event_id", str(next(self.club.event_ids)))
        fields["is_moderator"] = self._is_moderator
        return Origin(sender=self.person, place=self.place, language=self.language, **fields)

    async def _is_moderator(self):
        if self.moderates is None:
            raise Refusal(ModeratorRequired.UNCHECKED)
        return self.moderates

    async def says(self, text, to=None, *, replying=None, **fields):
        origin = self.origin(replies_to=replying and replying.id, **fields)
        member = to.person if isinstance(to, Member) else to
        return await self._answer(self.club.bot.router.typed(origin, text, member))

    async def uploads(self, data, text="/review", size=None, name=""):
        async def fetch():
            self.club.downloads += 1
            return data

        upload = Upload(len(data) if size is None else size, fetch, name)
        return await self.says(text, upload=upload)

    async def presses(self, message, label, times=1):
        data = message.buttons[label]
        for _ in range(times):
            answer = await self.sends(data)
        return answer

    async def link(self, match=""):
        """Their own link to the web board."""
        answer = await self.says(f"/table {match}", has_private_reply=True)
        return next(data for data in answer.buttons.values() if data.startswith("http"))

    async def gives_up(self, match=""):
        """As after some moves by both players, so that it counts."""
        await self.club.count_as_played()
        return await self.presses(await self.says(f"/stop {match}"), "Yes, give up the match")

    async def links(self, code):
        return await self.presses(await self.says(f"/link {code}"), "Yes, both are mine")

    async def sends(self, data, **fields):
        return await self._answer(self.club.bot.router.press(self.origin(**fields), data))

    async def _answer(self, handling):
        reply = await handling
        if isinstance(reply, SlowResponse):
            replies = [each async for each in reply.replies]
            self.club.outlet.screens += [each.screen for each in replies]
            reply = replies[-1] if replies else None
        await self.club.bot.drain()
        return reply and Answer(self.club.outlet.show(reply.screen))


def _never_nested(read):
    """On PostgreSQL, tasks that each wait for a second connection would block each other."""
    reading = set()

    @asynccontextmanager
    async def checked():
        task = asyncio.current_task()
        assert task not in reading, "a read was opened inside another"
        reading.add(task)
        try:
            async with read() as tx:
                yield tx
        finally:
            reading.discard(task)

    return checked


class TestClub:
    __test__ = False
    actions_per_minute = 100_000
    features = FEATURES
    port = None
    """Where the web board is served, if it is."""

    def __init__(self, url):
        self.url, self.sql = url, Sql(url)
        self.outlet = MemoryOutlet()
        self.engines = Engines(WORKER)
        self.now = 1_800_000_000.0
        self.dice = scripted(*OPENING)
        self.downloads = 0
        self.event_ids = itertools.count(1)
        self._running = AsyncExitStack()

    @classmethod
    @asynccontextmanager
    async def open(cls, url):
        club = cls(url)
        async with club._running:
            await club.restart()
            yield club
        club.sql.engine.dispose()
        for screen in club.outlet.screens:
            require_within_limits(screen, club.outlet.room)

    async def restart(self, *, after=0, connected=True):
        await self._running.aclose()
        self.now += after
        database = await self._running.enter_async_context(open_database(self.url))
        for kind in ("read", "long_read"):
            setattr(database, kind, _never_nested(getattr(database, kind)))
        manager = SessionManager(database, lambda: self.now, self.make_dice)
        self.bot = Club(manager, self.engines, self.features, self.actions_per_minute)
        if self.port:
            await self._running.enter_async_context(self._serving_pages())
        await renew_if_restored(manager)
        if connected:
            for platform in (PLATFORM, Platform.TELEGRAM):
                await self.bot.heartbeat.connected(platform)
                await self._running.enter_async_context(self.bot.serving(platform, self.outlet))
            await self._running.enter_async_context(self.bot.engine_tasks.following(UNSHARDED))
            await self.bot.drain()

    async def turn_on_pages(self, public_url=None):
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.public_url = public_url or self.address
        await self.restart()

    @asynccontextmanager
    async def _serving_pages(self):
        bot, manager = self.bot, self.bot.manager
        manager.page_links = await PageLinks.load(manager.database, self.public_url)
        limit, token = self.actions_per_minute, TelegramStandIn.token
        context = SiteContext(manager, bot.router, self.engines, manager.page_links, token, limit)
        bot.sites = [feature.routes(context) for feature in self.features if feature.routes]
        serving = asyncio.create_task(bot.serve_sites())
        try:
            await eventually(lambda: Platform.WEB in bot.heartbeat.connected_shards)
            routes = [route for site in bot.sites for route in site.routes()]
            async with listening("127.0.0.1", self.port, routes):
                yield
                await cancel(serving)
        finally:
            await cancel(serving)

    def member(self, name, handle=None):
        return Member(self, Person(Address(PLATFORM, name.lower()), name, handle))

    def on_telegram(self, name, account):
        """A member in their private chat on the other platform."""
        return Member(self, Person(Address(Platform.TELEGRAM, account), name)).privately

    def seen_by(self, member):
        return [message for message in self.messages if message.chat == member.place.chat.id]

    @property
    def messages(self):
        return self.outlet.messages

    @property
    def last(self):
        return self.messages[-1]

    @property
    def board(self):
        return next(
            message
            for message in reversed(self.messages)
            if isinstance(message.picture, BoardPicture)
        )

    def make_dice(self, seed, salt):
        """Scripted dice or, where `dice` is None, the real ones."""
        return self.dice or seeded_dice(seed, salt)

    def script(self, dice):
        self.dice = scripted(*dice)

    async def start_match(self, first, second, terms="", dice=OPENING):
        self.script(dice)
        await first.says(f"/challenge {terms}", second)
        await second.sends(next(iter(self.last.buttons.values())))
        return self.board

    async def arrange(self, position=None, *, match=1, score=(0, 0), **game):
        """Put a running match in some later state, in which both players have acted."""
        async with self.bot.manager.change() as change:
            stored = await change.lock(match)
            position = position or stored.match.game.position
            game = replace(stored.match.game, position=position, **game)
            state = replace(stored.match, score=Pair(*score), game=game)
            await change.save_and_show(replace(stored, state=state, has_acted=Pair(True, True)))
        await self.bot.drain()

    async def count_as_played(self):
        """Have both players count as having acted in every running match, so that it is rated."""
        async with self.bot.manager.change() as change:
            for (match,) in self.sql("SELECT id FROM matches WHERE status = 'running'"):
                acted = replace(await change.lock(match), has_acted=Pair(True, True))
                await matches.save(change.tx, acted)

    async def stored(self, match=1):
        async with self.bot.manager.database.read() as tx:
            return await matches.get(tx, match)

    async def wait(self, seconds):
        """Let time pass with the bot up, sweeping at each alarm on the way."""
        end = self.now + seconds
        while self.now < end:
            alarms = self.sql(_NEXT_ALARMS, *[self.now] * 3)
            self.now = min([end, *(alarm for (alarm,) in alarms if alarm)])
            self.sql("UPDATE heartbeats SET at = ?", self.now)
            await self.sweep()

    async def sweep(self):
        await self.bot.heartbeat.tick()
        await self.bot.sweeper.sweep()
        await self.bot.drain()

    def dump(self):
        """All that a refusal must leave as it was."""
        return self.sql.dump(besides=["receipts"])
