"""What goes wrong around a table. None of it may change the match."""

import time

from chatbot.formats.notation import write_steps
from tests.support import discord_wire, telegram_standin

_VERBS = ("move", "step", "pick", "undo", "done", "roll", "double", "take", "drop", "beaver")
_JUNK = (":", "::::", "move", "MOVE:1:1:", "move:-1:1:", "done:1e3:0:", "\0", "🎲:1:1:", "'; --")


class Noise:
    def __init__(self, table):
        self._table, self._chat, self._choose = table, table.chat, table.choose
        self.events, self._buttons = [], []

    def note(self, data):
        self._buttons.append(data)
        self.events.append(self._chat.last_event)

    async def make(self):
        own = {self._dropped_gateway: 0.1} if self._table.is_discord else {self._late_move: 3}
        weights = own | {
            self._repeated_event: 10,
            self._stale_button: 6,
            self._press_out_of_turn: 6,
            self._made_up_button: 8,
            self._edited_command: 3,
            self._refused_write: 0.4,
            self._lost_response: 0.4,
            self._deleted_board: 0.6,
        }
        count = self._choose.randint(0, 5)
        for fault in self._choose.choices(list(weights), list(weights.values()), k=count):
            if await fault() is not False:
                self._table.storm.counts["fault", fault.__name__[1:].replace("_", " ")] += 1

    async def _repeated_event(self):
        return bool(self.events) and await self._chat.repeat(self._choose.choice(self.events))

    async def _stale_button(self):
        user = self._choose.choice(self._table.players)
        return bool(self._buttons) and await self._press(user, self._choose.choice(self._buttons))

    async def _press_out_of_turn(self):
        table = self._table
        [waiting] = set(table.players) - {table.actor}
        data = table.data(self._choose.choice(_VERBS), self._a_play())
        await self._press(self._choose.choice([waiting, table.onlooker]), data)

    async def _made_up_button(self):
        table, choose = self._table, self._choose
        decision = choose.choice([0, table.decision + 5000, 10**9 - 1, 10**12])
        plausible = f"{choose.choice(_VERBS)}:{table.match}:{decision}:{self._a_play()}"
        await self._press(table.actor, choose.choice([plausible, choose.choice(_JUNK)]))

    async def _edited_command(self):
        table = self._table
        await self._chat.edit(table.actor, f"/move {self._a_play()}", chat=table.room)

    async def _late_move(self):
        table, long_ago = self._table, int(time.time()) - 3600
        await self._chat.say(table.actor, f"/move {self._a_play()}", chat=table.room, date=long_ago)

    async def _refused_write(self):
        if self._table.is_discord:
            refusal = discord_wire.error(503, 0, "Service Unavailable", is_expected=True)
        else:
            flood = telegram_standin.error(429, "Too Many", is_expected=True, retry_after=1)
            down = telegram_standin.error(502, "Bad Gateway", is_expected=True)
            refusal = self._choose.choice([flood, down])
        self._chat.refusals[self._table.room] = [refusal]

    async def _lost_response(self):
        self._chat.responses_to_lose += 1

    async def _deleted_board(self):
        is_there = self._table.board in self._chat.messages
        return is_there and self._chat.messages.remove(self._table.board)

    async def _dropped_gateway(self):
        await self._chat.drop()

    async def _press(self, user, data):
        await self._chat.press(user, self._table.board, data=data)

    def _a_play(self):
        match = self._table.referee.match
        plays = list(match.turn.plays.values()) if match.game.roll else []
        return write_steps(self._choose.choice(plays).steps) if plays else "8/5"
