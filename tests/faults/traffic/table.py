"""One match in a storm: two players, and a referee of their own to compare the bot with."""

import asyncio
import json
import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from chatbot.formats.notation import write_steps
from chatbot.match.store import events
from chatbot.rules.dice import seeded_dice
from chatbot.rules.events import Cause
from chatbot.rules.game import NOBODY, Phase
from chatbot.rules.referee import Habits, Referee
from chatbot.rules.seats import Pair, Seat
from tests.adapters.players import stored_match
from tests.faults import oracle
from tests.faults.oracle import Kind
from tests.faults.traffic.scene import Scene
from tests.faults.traffic.seating import Seating
from tests.faults.traffic.watch import Watch

_HABITS = Pair(Habits(), Habits())
_SKIPPED_BY_A_RESTORE = 100_000
_WITHOUT_CUBE = ("backgammon", 1), ("tavla", 1), ("narde", 1)
_WITH_CUBE = ("backgammon", 3), ("nackgammon", 2)


class Clock(NamedTuple):
    seconds: int
    reserve: int = 0

    def __str__(self):
        return f"{self.seconds}s+{self.reserve}s" if self.reserve else f"{self.seconds}s"


class Choice(NamedTuple):
    verb: str
    steps: tuple = ()


class Standing(NamedTuple):
    """The match at one decision, by the table's own reckoning."""

    referee: Referee
    reserves: Pair[float]
    has_acted: Pair[bool] = NOBODY
    spent: float = 0
    """The usable time that the decision had had before a restore."""
    is_restored: bool = False


class Table(Scene):
    may_be_abandoned = False

    def __init__(self, storm, chat, clock):
        super().__init__(storm, chat)
        self.clock = clock
        self.players = Pair(self.member("Left"), self.member("Right"))
        self.onlooker = self.member("Onlooker")
        self.watch = Watch(chat, self.faults)
        self.seating = Seating(self)
        self.match = self.decision = self.choice = None
        self._history = {}

    def __enter__(self):
        self.chat.watches |= dict.fromkeys(self.rooms, self.watch)
        return super().__enter__()

    def __exit__(self, *failure):
        for room in self.rooms:
            del self.chat.watches[room]
        super().__exit__(*failure)

    def suffer(self, fault):
        if fault.platform in (None, self.chat.name):
            super().suffer(fault)

    def story(self):
        where = f"Match {self.match} on {self.clock}, at decision {self.decision}"
        sight = self._history and self.sight
        pages = f"pages for {list(self.seating.pages)}"
        if self.match:
            where += f", stored {self._stored('allowance, deadline, wake_at, warned')}"
        return f"{where}, {pages}, at {time.monotonic():.1f}: {sight}\n{super().story()}"

    @property
    def standing(self):
        return self._history[self.decision]

    @property
    def state(self):
        return self.standing.referee.match

    @property
    def seat(self):
        return self.state.game.actor

    @property
    def sight(self):
        has_page = self.seat in self.seating.has_had_page
        return self.watch.sight(self.decision, self.players[self.seat], has_page=has_page)

    @property
    def allowance(self):
        """The least time that the player to act is owed."""
        return self.clock.seconds + self.standing.reserves[self.seat] - self.standing.spent

    @property
    def has_moved_on(self):
        return bool(self.watch.ending) or self.watch.decision > self.decision

    def time_used(self):
        until = min(self.watch.end_of(self.decision), time.monotonic())
        return oracle.usable_time(self.sight, self.faults, until)

    def data(self, verb, words=""):
        return f"{verb}:{self.match}:{self.decision}:{words}"

    def words_of(self, choice):
        return f"{self.seat} confirmed" if choice.verb == "concede" else write_steps(choice.steps)

    def any_choice(self):
        game = self.state.game
        if game.phase is Phase.PLAY:
            return Choice("move", self.choose.choice(list(self.state.turn.plays.values())).steps)
        verbs = ["take", "drop"] if game.doubled else ["roll"] * 5 + ["double"]
        return Choice(self.choose.choice(verbs))

    async def begin(self):
        if self.match:
            return
        left, right = self.players
        # With a reserve, a roll and its play would share one allowance.
        games = _WITHOUT_CUBE + _WITH_CUBE * (not self.clock.reserve)
        variant, length = self.choose.choice(games)
        terms = {"variant": variant, "length": length, "clock": str(self.clock)}
        offered = (
            "SELECT match_id FROM boards JOIN chats ON chats.id = chat_id WHERE external_id = ?"
        )
        challenge = partial(left.sends, "challenge", right, **terms)
        [(match,)] = await self.do(left, challenge, offered, str(self.room))
        offer = await self.until(lambda: right.newest(label="Accept"))
        begun = "SELECT seed, salt FROM matches WHERE id = ? AND status <> 'offered'"
        [seeds] = await self.do(right, partial(right.presses, offer, "Accept"), begun, match)
        rules = stored_match(self.storm.bot, match).rules
        referee = Referee.begin(rules, seeded_dice(*seeds)).settle(_HABITS)
        self.match, self.decision = match, 1
        self._history[1] = Standing(referee, Pair(self.clock.reserve, self.clock.reserve))

    async def idle(self, meanwhile=None):
        """Do nothing until the match ends on time."""
        most = self.clock.seconds + self.clock.reserve
        await self.until(lambda: self.has_moved_on or self.watch.decision == self.decision)
        while True:
            now = self.watch.ended_at or time.monotonic()
            overdue = oracle.judge_idling(self.sight, self.faults, now, most)
            if self.has_moved_on:
                break
            if meanwhile:
                await meanwhile()
            await asyncio.sleep(0.2)
        if overdue > 0:
            self.storm.figures["Idling in calm, beyond the allowance"].append(overdue)
        self.follow()

    def follow(self):
        """Apply what the bot has shown: the player's choice, or else an ending of its own."""
        ending = self.watch.ending or ""
        is_on_time = "ran out" in ending
        is_imposed = is_on_time or "could not write" in ending
        if not (is_imposed and self._stored("decision") == (self.decision + 1,)):
            assert self.choice, f"the match moved on by itself: {self.watch.decision} {ending}"
            self._apply_choice()
            return
        referee, winner = self.standing.referee, self.seat.other
        if is_on_time:
            self._judge_timeout()
            has_begun = all(self.standing.has_acted)
            ended = referee.end(*(winner, Cause.TIME) if has_begun else (None, Cause.NO_SHOW))
        else:
            assert any(fault.kind is Kind.REMOVAL for fault in self.faults)
            ended = referee.end(None, Cause.CHAT_LOST)
        self._advance(self.standing._replace(referee=ended))

    def _judge_timeout(self):
        spare = oracle.judge_timeout(self.sight, self.faults, self.watch.ended_at, self.allowance)
        self.storm.figures["Usable time before a timeout, beyond the allowance"].append(spare)
        since = self.sight.since
        kinds = {fault.kind for fault in self.faults if fault.settled > since}
        kinds -= {Kind.DELAY, Kind.QUEUE}
        how = "after acting too late" if self.choice else "after a fault" if kinds else "in calm"
        self.storm.counts["timeout", how] += 1

    def _apply_choice(self):
        standing, seat, (verb, steps) = self.standing, self.seat, self.choice
        referee, has_acted = standing.referee, standing.has_acted
        if standing.is_restored:  # The new dice get their salt from this decision.
            referee = replace(referee, dice=seeded_dice(*self._stored("seed, salt")))
        if verb == "concede":
            referee = referee.leave(seat) if all(has_acted) else referee.end(None, Cause.LEFT_EARLY)
        else:
            referee = referee.play(seat, steps) if verb == "move" else getattr(referee, verb)(seat)
            has_acted = has_acted.put(seat, True)
        used = standing.spent + self.time_used()
        left = oracle.reserve_after(standing.reserves[seat], self.clock.seconds, used)
        self._advance(
            Standing(referee.settle(_HABITS), standing.reserves.put(seat, left), has_acted)
        )
        self.storm.counts["played", "decisions"] += 1

    def _advance(self, standing):
        self.decision, self.choice = self.decision + 1, None
        self._history[self.decision] = standing

    def rewind(self, confirmed):
        """Go back to the restored database, and return whether the match is running in it.

        `confirmed` is the decision that had been shown before the backup began.
        """
        rows = self.sql("SELECT decision, status FROM matches WHERE id = ?", self.match or 0)
        decision, status = rows[0] if rows else (0, None)
        assert decision >= (confirmed or 0), self.story()
        if status != "running":
            return False
        if decision > self.decision:
            self._apply_choice()
        self.decision = decision
        self._check_moves()
        # The backup may be from before the bot noticed a deleted board or a removal.
        always_shown = oracle.Sight(private=[(self.sight.since, self.watch.end_of(decision))])
        spent = self.standing.spent + oracle.usable_time(
            always_shown, self.faults, time.monotonic()
        )
        restored = self.standing._replace(spent=spent, is_restored=True)
        self.decision, self.choice = decision + _SKIPPED_BY_A_RESTORE, None
        self._history[self.decision] = restored
        self.watch = Watch(self.chat, self.faults)
        self.seating = Seating(self, earlier=self.seating)
        return True

    async def check(self):
        """Check the finished match, its ratings and what its chat shows."""
        self._check_moves()
        winner, expected = self.state.ending.winner, []
        if winner is not None and all(self.standing.has_acted):  # Here, and globally.
            expected = [(seat, seat is winner) for seat in Seat] * 2
            assert f"{self.players[winner].name} wins the match" in self.watch.ending
        rated = self.sql("SELECT seat, change > 0 FROM ledger WHERE match_id = ?", self.match)
        assert sorted(rated) == sorted(expected)
        await self.until(lambda: self.onlooker.newest(label="Rematch"))
        shared = """SELECT id, message_id FROM boards
            WHERE match_id = ? AND purpose = 'table' AND viewpoint IS NULL AND shown = wanted"""
        [(board, message)] = await self.stored(shared, self.match)
        self.storm.final_pictures[self.match, board] = self.chat.find(self.room, message).picture
        self.storm.counts["played", "matches"] += 1

    def _check_moves(self):
        logged = "SELECT CAST(data AS text) FROM events WHERE match_id = ? ORDER BY number"
        happened = [events.decode(json.loads(data)) for (data,) in self.sql(logged, self.match)]
        assert tuple(happened) == self.standing.referee.events, (happened, self.story())
        assert stored_match(self.storm.bot, self.match) == self.state

    def _stored(self, columns):
        return self.sql(f"SELECT {columns} FROM matches WHERE id = ?", self.match)[0]
