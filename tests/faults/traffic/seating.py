"""Where a table's players are, in the chat or on pages, and how their decisions reach the bot."""

import asyncio
import time
from contextlib import asynccontextmanager
from functools import partial

from chatbot.formats.notation import write_steps
from chatbot.tasks import cancel
from tests.faults.oracle import Kind
from tests.faults.traffic.noise import Noise
from tests.faults.traffic.page import Page

_TYPED_AFTER_A_STEP = 60
"""Until the bot has learnt Telegram's time again, it may take a typed move for an old one."""


class Seating:
    def __init__(self, table, earlier=None):
        """`earlier` is the seating from before a restore."""
        self._table, self._choose = table, table.choose
        self.noise = Noise(table, earlier and earlier.noise)
        self.pages = {}
        self.has_had_page = set()
        self.drafted_at = None
        self._tasks = {}

    @asynccontextmanager
    async def running(self):
        """Let pages and mishaps run beside the players during the block."""
        async with asyncio.TaskGroup() as self._group:
            try:
                yield
            finally:
                await cancel(*self._tasks.values())

    def start(self, coroutine):
        """Run something beside the players. The block of `running` waits for it."""
        return self._group.create_task(coroutine)

    def open_page_soon(self, seat):
        self._tasks[seat] = self.start(self.open_page(seat))

    async def open_page(self, seat):
        table = self._table
        player = table.players[seat]
        player = player if table.chat is table.storm.discord else player.privately
        ask = partial(player.sends, "table", match=f"#{table.match}")
        answer = await table.converse(
            partial(table.ask, player, ask, "your seat", wait=2), tries=60
        )
        player.chat.messages.remove(answer)
        self.pages[seat] = self.add_page(answer.buttons["Open board"])
        self.has_had_page.add(seat)
        table.storm.counts["played", "seats on pages"] += 1

    def add_page(self, link):
        page = Page(link, self._table.watch, self._table.storm)
        self._tasks[page] = self.start(page.run())
        return page

    def close_page(self, page):
        self._tasks.pop(page).cancel()
        self.pages = {seat: each for seat, each in self.pages.items() if each is not page}

    def page_of(self, seat):
        """Return the player's page, unless they have none or have gone to the chat."""
        return None if self._table.is_in(Kind.PAGES) else self.pages.get(seat)

    @property
    def can_act(self):
        """Whether the player to act has the position before them, where they can move."""
        table = self._table
        if page := self.page_of(table.seat):
            return page.decision == table.decision
        return table.watch.shows(table.room, table.decision) and not table.is_in(Kind.REMOVAL)

    async def await_position(self):
        await self._table.until(lambda: self._table.has_moved_on or self.can_act)

    async def press(self, seat, data):
        """Press on the page or in the chat. Returns the chat and its event, or None for each."""
        table = self._table
        if page := self.page_of(seat):
            self.noise.note_press(data, page, await page.press(data))
            return None, None
        event = await table.players[seat].presses(table.watch.boards[table.room], data=data)
        self.noise.note_event(data, event)
        return table.chat, event

    async def begin_draft(self, choice):
        """Make the first step of a play, so that the board must be redrawn."""
        table, step = self._table, choice.steps[0]
        on_page = table.data("draft", f"{step.source}-{step.die}")
        in_chat = table.data("step", write_steps([step]))
        self.drafted_at = table.decision
        await self.press(table.seat, on_page if self.page_of(table.seat) else in_chat)

    async def decide(self, choice, *, is_one_press=False):
        """Make the decision, and wait for its effect. It is sent again only if it may be lost."""
        table = self._table
        table.choice, sent = choice, time.monotonic()
        way = self._press_whole if is_one_press else self._choose_way(choice)
        chat, event = await way(choice)
        typed = event if way == self._type else None

        async def send_again_if_lost():
            nonlocal sent, chat, event, typed
            is_stuck_on_page = chat is None and not self.page_of(table.seat)
            if (is_stuck_on_page or table.may_have_lost(chat, event, sent)) and self._can_retry():
                sent, typed = time.monotonic(), None
                chat, event = await self._press_whole(choice)

        await table.until(lambda: table.has_moved_on, pause=0.03, meanwhile=send_again_if_lost)
        self.noise.end_decision(typed, sent)
        table.follow()

    def _can_retry(self):
        table = self._table
        is_in_group = table.room in table.watch.boards and not table.is_in(Kind.REMOVAL)
        return self.page_of(table.seat) or is_in_group

    def _choose_way(self, choice):
        table, luck = self._table, self._choose.random()
        may_have_draft = self.drafted_at == table.decision or table.standing.is_restored
        if may_have_draft or choice.verb == "concede":
            return self._press_whole
        if self.page_of(table.seat):
            return partial(self.noise.press_on_bad_connection, self._press_whole)
        if luck < 0.25 and time.monotonic() > table.storm.stepped_at + _TYPED_AFTER_A_STEP:
            return self._type
        return self._step_by_step if choice.steps and luck > 0.6 else self._press_button

    async def _press_button(self, choice):
        table = self._table
        return await self.press(table.seat, table.data(choice.verb, table.words_of(choice)))

    async def _press_whole(self, choice):
        """A play is sent as a page sends it, which replaces any draft."""
        if not choice.steps:
            return await self._press_button(choice)
        moves = " ".join(f"{step.source}-{step.die}" for step in choice.steps)
        return await self.press(self._table.seat, self._table.data("finish", moves))

    async def _type(self, choice):
        table = self._table
        options = {"play": table.words_of(choice)} if choice.steps else {}
        return table.chat, await table.players[table.seat].sends(choice.verb, **options)

    async def _step_by_step(self, choice):
        table, choose = self._table, self._choose
        early = choose.randrange(3 * len(choice.steps))
        verb = "hop" if choose.random() < 0.15 else "step"  # A hop's turn ends by itself.
        for number, step in enumerate(choice.steps):
            if number == early:
                table.count_fault("Done ahead of its steps")
                await self.press(table.seat, table.data("done"))
            chat, event = await self.press(table.seat, table.data(verb, write_steps([step])))
            if chat and choose.random() < 0.5:  # Only its receipt can tell this from a second tap.
                table.count_fault("repeated step")
                await chat.repeat(event)
        return (chat, event) if verb == "hop" else await self.press(table.seat, table.data("done"))
