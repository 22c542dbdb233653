"""The faulty events around a table. None of them may change the match."""

import asyncio
import time

from chatbot.formats.notation import write_steps
from tests.faults.oracle import Kind

_VERBS = ("move", "step", "pick", "undo", "done", "roll", "double", "take", "drop", "beaver")
_JUNK = (":", "::::", "move", "MOVE:1:1:", "move:-1:1:", "done:1e3:0:", "\0", "🎲:1:1:", "'; --")
_LONG_AGO = 12 * 3600
_GAP = 0.05
"""The seconds between one table's events, so that they do not come all at once."""


class Noise:
    def __init__(self, table, earlier=None):
        """After a restore, `earlier` gives buttons that must all be out of date."""
        self._table, self._chat, self._choose = table, table.chat, table.choose
        self._buttons = list(earlier._buttons) if earlier else []
        self._events, self._presses = [], []
        self._current = []
        """What has been sent at this decision, and would still count if it were sent again."""
        self._decided_at = time.monotonic()

    @property
    def is_heard(self):
        """Whether a press in the group would reach the bot."""
        table = self._table
        return table.room in table.watch.boards and not table.is_in(Kind.DOWN, Kind.REMOVAL)

    def note_event(self, data, event):
        self._current.append((data, self._events, event))

    def note_press(self, data, page, id):
        self._current.append((data, self._presses, (page, data, id)))

    def end_decision(self, typed, sent):
        """`typed` is the command that made it, if any. A refused one would have no receipt."""
        for data, kept, event in self._current:
            if not data.startswith("concede"):  # That is valid at any decision.
                self._buttons.append(data)
                kept.append(event)
        if typed and not any(fault.settled > sent for fault in self._table.faults):
            self._events.append(typed)
        self._current, self._decided_at = [], sent

    async def make(self, count):
        table = self._table
        weights = {self._stale_button: 6, self.press_out_of_turn: 6, self._made_up_button: 8}
        if table.seating.pages:
            weights[self._repeated_press] = 8
        if len(table.seating.pages) < 2:
            weights |= {self._repeated_event: 10, self._edited_command: 3}
            weights |= {self._refused_write: 0.1, self._lost_response: 0.1}
            weights[self._deleted_board] = 0.1
            weights[self._late_move] = 3 * (self._chat is table.storm.telegram)
        for fault in self._choose.choices(list(weights), list(weights.values()), k=count):
            await asyncio.sleep(_GAP)
            await table.until(lambda: self.is_heard)
            if await fault() is not False:
                table.count_fault(fault.__name__.strip("_").replace("_", " "))

    async def press_on_bad_connection(self, press, choice):
        """Make a decision on a page, which may be cut off before the answer or be open twice."""
        table, luck = self._table, self._choose.random()
        page, sent = table.seating.pages[table.seat], await press(choice)
        data = self._current[-1][0]
        if luck < 0.15 and page.is_connected:
            table.count_fault("dropped page")
            page.drop(self._choose.choice([0, 0, 3]))
        elif luck < 0.3:
            table.count_fault("doubled page")
            table.seating.start(self._press_on_second_page(page.link, data))
        return sent

    async def _press_on_second_page(self, link, data):
        seating = self._table.seating
        second = seating.add_page(link)
        await second.press(data)
        await asyncio.sleep(1)
        seating.close_page(second)

    async def press_out_of_turn(self):
        table = self._table
        data = table.data(self._choose.choice(_VERBS), self._a_play())
        if self._choose.random() < 0.5:
            await table.onlooker.presses(table.watch.boards[table.room], data=data)
        else:
            await self._press(table.seat.other, data)

    async def _repeated_event(self):
        return bool(self._events) and await self._chat.repeat(self._choose.choice(self._events))

    async def _repeated_press(self):
        if not self._presses:
            return False
        page, data, id = self._choose.choice(self._presses)
        return await page.press(data, id)

    async def _stale_button(self):
        seat = self._choose.choice([self._table.seat, self._table.seat.other])
        return bool(self._buttons) and await self._press(seat, self._choose.choice(self._buttons))

    async def _made_up_button(self):
        table, choose = self._table, self._choose
        decision = choose.choice([0, table.decision + 5000, 10**9 - 1, 10**12])
        plausible = f"{choose.choice(_VERBS)}:{table.match}:{decision}:{self._a_play()}"
        await self._press(table.seat, choose.choice([plausible, choose.choice(_JUNK)]))

    async def _edited_command(self):
        table = self._table
        await self._chat.edit(self._actor, f"/move {self._a_play()}", chat=table.room)

    async def _late_move(self):
        """In a decision that opened before the clock was set back, the bot cannot tell."""
        table, date = self._table, int(time.time()) - _LONG_AGO
        if table.storm.stepped_at > self._decided_at or table.decision == 1:
            return False
        return await self._chat.say(
            self._actor, f"/move {self._a_play()}", chat=table.room, date=date
        )

    async def _refused_write(self):
        status = (
            self._choose.choice([429, 502]) if self._chat is self._table.storm.telegram else 503
        )
        self._chat.refusals[self._table.room] = [self._chat.refusal(status)]

    async def _lost_response(self):
        self._chat.responses_to_lose += 1

    async def _deleted_board(self):
        board = self._table.watch.boards[self._table.room]
        return board in self._chat.messages and self._chat.messages.remove(board)

    @property
    def _actor(self):
        return self._table.players[self._table.seat].user

    async def _press(self, seat, data):
        table = self._table
        if page := table.seating.page_of(seat):
            await page.press(data)
        else:
            await table.players[seat].presses(table.watch.boards[table.room], data=data)

    def _a_play(self):
        match = self._table.state
        plays = list(match.turn.plays.values()) if match.game.roll else []
        return write_steps(self._choose.choice(plays).steps) if plays else "8/5"
