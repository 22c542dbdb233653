"""The limits on the pages' connections and messages."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from chatbot.features.webboard.visitors import Visitor
from chatbot.identity import Address, MatchId, Platform, PlayerId
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.flood import FloodGate, Verdict
from chatbot.tasks import Pacer

MESSAGE_BYTES = 8192
GREETING_SECONDS = 5
MOST_UNIDENTIFIED = 200
"""Connections that have yet to send their first message."""
MOST_PAGES = 3800
MOST_PAGES_OF_A_PLAYER = 8
MOST_SPECTATORS = 1000
MOST_SPECTATORS_OF_A_MATCH = 100
_UNSEATED_SHARE = 0.2
_ARRIVAL_COST = 4
"""Opening a page counts as this many messages, since it is sent the whole move list."""
_MESSAGES_PER_ACTION = 4
"""A page may send this many messages for each action that a chat allows."""
_SPECTATOR_MESSAGES_PER_MINUTE = 60
_SPECTATOR_ARRIVALS_PER_MINUTE = 300


class Limited(Reason):
    FULL = N_("Too many people are on the web board just now. The match goes on in the chat.")
    TOO_FAST = N_("This page is sending too much. It will try again shortly.")
    REPLACED = N_("You have opened too many boards, so this one was closed. Reload it to go on.")


class Limits:
    def __init__(self, actions_per_minute: int) -> None:
        self.unseated = Pacer(_UNSEATED_SHARE)
        """Limits the time spent on spectators' pages and match lists, which need no seat."""
        self._unidentified: list[asyncio.Event] = []
        self._pages_of: dict[PlayerId, list[asyncio.Event]] = {}
        self._spectators: Counter[MatchId | None] = Counter()
        self._open = 0
        self._player_messages = FloodGate(actions_per_minute * _MESSAGES_PER_ACTION)
        self._spectator_messages = FloodGate(_SPECTATOR_MESSAGES_PER_MINUTE)
        self._spectator_arrivals = FloodGate(_SPECTATOR_ARRIVALS_PER_MINUTE)

    @contextmanager
    def greeting(self) -> Iterator[asyncio.Event]:
        """Count a connection until its first message. The event is set if it must be closed.

        Past the limit the oldest is closed, so that idle connections cannot keep a player out.
        """
        with _queued(self._unidentified, MOST_UNIDENTIFIED) as must_close:
            yield must_close

    @contextmanager
    def page(self, visitor: Visitor, now: float) -> Iterator[asyncio.Event]:
        """Count an open page, or raise `Refusal`. The event is set if a newer one replaces it."""
        holder, match = visitor.holder, visitor.match
        is_watching = match is not None and visitor.seat is None
        if self._open >= MOST_PAGES or (is_watching and not self._has_room_to_watch(match)):
            raise Refusal(Limited.FULL)
        if holder:
            _spend(self._player_messages, holder.player, now, _ARRIVAL_COST)
        else:
            _spend(self._spectator_arrivals, match, now)
        theirs = self._pages_of.setdefault(holder.player, []) if holder else []
        self._open += 1
        self._spectators[match] += is_watching
        try:
            with _queued(theirs, MOST_PAGES_OF_A_PLAYER) as must_close:
                yield must_close
        finally:
            self._open -= 1
            self._spectators[match] -= is_watching
            if not self._spectators[match]:
                del self._spectators[match]
            if holder and not self._pages_of.get(holder.player):
                self._pages_of.pop(holder.player, None)

    def count_message(self, visitor: Visitor, connection: int, now: float) -> None:
        """Raises `Refusal` past the limit, which all of a player's pages share."""
        if visitor.holder:
            _spend(self._player_messages, visitor.holder.player, now)
        else:
            _spend(self._spectator_messages, connection, now)

    def _has_room_to_watch(self, match: MatchId | None) -> bool:
        is_full = self._spectators.total() >= MOST_SPECTATORS
        return not is_full and self._spectators[match] < MOST_SPECTATORS_OF_A_MATCH


def _spend(gate: FloodGate, sender: int | None, now: float, cost: int = 1) -> None:
    if gate.admit(Address(Platform.WEB, str(sender)), now, cost) is not Verdict.ALLOW:
        raise Refusal(Limited.TOO_FAST)


@contextmanager
def _queued(queue: list[asyncio.Event], most: int) -> Iterator[asyncio.Event]:
    queue.append(own := asyncio.Event())
    if len(queue) > most:
        queue.pop(0).set()
    try:
        yield own
    finally:
        if own in queue:
            queue.remove(own)
