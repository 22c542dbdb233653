"""One match in a storm: two players, and a referee of their own to compare the bot with."""

import asyncio
import json
import random
import time

from chatbot.db.opening import open_database
from chatbot.formats.notation import write_steps
from chatbot.match.store import boards, events
from chatbot.match.views.outgoing import draw_board
from chatbot.messages.screen import Layout
from chatbot.render.board import render
from chatbot.rules.dice import seeded_dice
from chatbot.rules.game import Phase
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.seats import Pair
from tests.adapters.players import decision_of, stored_match
from tests.faults.noise import Noise
from tests.support.process import eventually
from tests.support.standin import User

_HABITS = Pair(Habits(), Habits())
_PATIENCE = 120
_TERMS = (
    {"variant": "backgammon", "length": 1},
    {"variant": "backgammon", "length": 3},
    {"variant": "nackgammon", "length": 2},
    {"variant": "tavla", "length": 1},
    {"variant": "narde", "length": 1},
)


class Table:
    def __init__(self, storm, chat, number):
        self.storm, self.chat, self.sql = storm, chat, storm.bot.sql
        self.choose = random.Random(f"{storm.seed} {number}")
        self.is_discord = chat is storm.discord
        self.room = chat.group + number * (1 if self.is_discord else -1)
        self.players = Pair(User(10 * number, "Left"), User(10 * number + 1, "Right"))
        self.onlooker = User(10 * number + 2, "Onlooker")
        self.noise = Noise(self)
        self.match = self.decision = self.referee = self.board = None

    async def play(self):
        await self._begin()
        turns, most = 0, self.choose.choice([4, 4, 6, 12, 1000])
        while not self.referee.match.ending:
            is_enough = turns >= most or (self.storm.is_over and turns >= 4)
            await (self._give_up() if is_enough else self._take_turn())
            turns += 1
        await self._check()
        self.storm.counts["played", "decisions"] += turns
        self.storm.counts["played", "matches"] += 1
        self.chat.messages[:] = [each for each in self.chat.messages if each.chat != self.room]

    @property
    def actor(self):
        return self.players[self.referee.match.game.actor]

    def data(self, verb, words=""):
        return f"{verb}:{self.match}:{self.decision}:{words}"

    async def press(self, user, data):
        await self.chat.press(user, self.board, data=data)
        self.noise.note(data)
        return self.chat.last_event

    async def _begin(self):
        (left, right), terms = self.players, self.choose.choice(_TERMS)

        async def challenge():
            await self.chat.command(left, "challenge", right, self.room, **terms, clock="10m")

        offered = f"""SELECT match_id FROM boards JOIN chats ON chats.id = chat_id
            WHERE external_id = '{self.room}'"""
        [(self.match,)] = await self._insist(challenge, challenge, lambda: self.sql(offered))
        offer = await self._see(lambda message: "Accept" in message.buttons)
        acceptance = offer.buttons["Accept"]

        async def accept():
            await self.chat.press(right, offer, data=acceptance)

        self.board = await self._insist(accept, accept, lambda: self._newest(self._is_board))
        [(seed, salt)] = self.sql("SELECT seed, salt FROM matches WHERE id = ?", self.match)
        rules = stored_match(self.storm.bot, self.match).rules
        self.referee = Referee.begin(rules, seeded_dice(seed, salt)).settle(_HABITS)
        self.decision = decision_of(self.board)

    async def _take_turn(self):
        match, seat = self.referee.match, self.referee.match.game.actor
        if match.game.phase is Phase.PLAY:
            assert f"to play {match.game.roll}" in self.board.text
            steps = self.choose.choice(list(match.turn.plays.values())).steps
            await self._decide(self.referee.play(seat, steps), "move", steps)
        else:
            verbs = ["take", "drop"] if match.game.doubled else ["roll"] * 5 + ["double"]
            verb = self.choose.choice(verbs)
            await self._decide(getattr(self.referee, verb)(seat), verb)

    async def _give_up(self):
        await self._decide(self.referee.leave(self.referee.match.game.actor), "concede")

    async def _decide(self, decided, verb, steps=()):
        await self.noise.make()
        user, life, seat = self.actor, self.storm.life, self.referee.match.game.actor
        words = f"{seat} confirmed" if verb == "concede" else write_steps(steps)
        is_typed = verb != "concede" and self.choose.random() < 0.25

        async def press():
            await self.press(user, self.data(verb, words))

        async def first_try():
            if is_typed:
                await self.chat.command(
                    user, verb, chat=self.room, **{"play": words} if steps else {}
                )
                typed.append(self.chat.last_event)
            elif steps and self.choose.random() < 0.5:
                await self._step_by_step(user, steps)
            else:
                await press()

        def is_next(message):
            wanted = None if decided.match.ending else self.decision + 1
            is_final = wanted or " wins" in message.text
            return self._is_board(message) and decision_of(message) == wanted and is_final

        typed, decided = [], decided.settle(_HABITS)
        self.board = await self._insist(first_try, press, lambda: self._newest(is_next))
        self.referee, self.decision = decided, self.decision + 1
        if life and life == self.storm.life:  # Discord repeats only what it has delivered.
            self.noise.events += typed

    async def _step_by_step(self, user, steps):
        early = self.choose.randrange(3 * len(steps))
        verb = "hop" if self.choose.random() < 0.1 else "step"  # A hop's turn ends by itself.
        for number, step in enumerate(steps):
            if number == early:
                self.storm.counts["fault", "Done ahead of its steps"] += 1
                await self.press(user, self.data("done"))
            event = await self.press(user, self.data(verb, write_steps([step])))
            if self.choose.random() < 0.5:  # Only its receipt can tell this from a second tap.
                self.storm.counts["fault", "repeated step"] += 1
                await self.chat.repeat(event)
        if verb == "step":
            await self.press(user, self.data("done"))

    async def _insist(self, first_try, try_again, look):
        """Act, and wait for the effect. Only Discord, and only at a restart, may lose an event."""
        if self.is_discord:
            await eventually(lambda: self.storm.life, _PATIENCE)
        life, since = self.storm.life, time.monotonic()
        await first_try()
        while not (found := look()):
            assert time.monotonic() < since + _PATIENCE, self._story()
            if self.is_discord and self.storm.life not in (None, life):
                life = self.storm.life
                await try_again()
            await asyncio.sleep(0.03)
        return found

    async def _check(self):
        logged = "SELECT CAST(data AS text) FROM events WHERE match_id = ? ORDER BY number"
        happened = [events.decode(json.loads(data)) for (data,) in self.sql(logged, self.match)]
        assert tuple(happened) == self.referee.events, self._story()
        assert stored_match(self.storm.bot, self.match) == self.referee.match

        await self._see(lambda message: "Rematch" in message.buttons)
        winner = self.referee.match.ending.winner
        rated = "SELECT seat, change > 0 FROM ledger WHERE match_id = ?"
        expected = [(winner, True), (winner.other, False)] * 2  # Here, and in the whole club.
        assert sorted(self.sql(rated, self.match)) == sorted(expected), self._story()

        behind = "SELECT 1 FROM boards WHERE match_id = ? AND shown < wanted"
        await eventually(lambda: not self.sql(behind, self.match), _PATIENCE)
        async with open_database(self.storm.bot.url) as database, database.read() as tx:
            board = (await boards.of_match(tx, self.match))[-1]
            screen, _stored = await draw_board(tx, board, Layout(5, 5), time.time())
        assert self.chat.find(self.room, board.message_id).picture == render(screen.picture)

    def _is_board(self, message):
        return message.picture and message.text.startswith(f"#{self.match} ")

    def _newest(self, fits):
        return self.chat.newest(lambda message: message.chat == self.room and fits(message))

    async def _see(self, fits):
        return await eventually(lambda: self._newest(fits), _PATIENCE)

    def _story(self):
        seen = [each.text for each in self.chat.messages if each.chat == self.room]
        return f"match {self.match} at decision {self.decision}, after {seen[-4:]}"
