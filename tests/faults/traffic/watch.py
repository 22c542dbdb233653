"""What the players of one match were shown, and when."""

import time
from collections import defaultdict
from math import inf

from tests.faults.oracle import Fault, Kind, Sight

_LONGEST_RETRY = 35
"""The seconds within which the bot tries a refused write again, in outages as short as ours."""
_ENDINGS = "wins the match", "The match is aborted"


class Watch:
    def __init__(self, chat, faults):
        """Refused writes are added to `faults`."""
        self._chat, self._faults = chat, faults
        self.boards = {}
        """The newest board in each chat."""
        self.refused_at = -inf
        self.decision = 0
        """The latest that has been shown anywhere."""
        self.ending = self.ended_at = None
        self._opened = {}
        """When each decision was first shown anywhere."""
        self._spans = defaultdict(list)
        """For each chat and decision, when it had a board that was current."""
        self._last_spans, self._retries = {}, {}

    def sight(self, decision, player, *, has_page):
        """A page counts from when anybody was shown the position, since it may have been closed."""
        group, private = (self._spans[room, decision] for room in (player.room, player.user.id))
        return Sight(group, private, self._opened.get(decision, inf) if has_page else inf)

    def shows(self, room, decision):
        return any(ended == inf for _began, ended in self._spans[room, decision])

    def end_of(self, decision):
        """Return when anybody was first shown that the match had gone beyond this decision."""
        later = (at for number, at in self._opened.items() if number > decision)
        return min(later, default=self.ended_at or inf)

    def written(self, message, *, is_response_lost):
        now, room = time.monotonic(), message.chat
        if is_response_lost:
            self._await_retry(room, now)
        elif not message.private_to and room in self._retries:
            self._retries.pop(room).end(now)
        if not message.text.startswith("#"):
            return
        decision = _decision_of(message)
        self.shown(decision if message.picture else None, message.text)
        if message.picture:
            self.boards[room] = message
            self.hide(room, now)
            self._spans[room, decision].append(span := [now, inf])
            self._last_spans[room] = span

    def shown(self, decision, text):
        """Record a board, a result or a page's state."""
        if any(words in text for words in _ENDINGS):
            if not self.ending:
                self.ending, self.ended_at = text, time.monotonic()
        elif decision:
            self._opened.setdefault(decision, time.monotonic())
            self.decision = max(self.decision, decision)

    def refused(self, room, edited, status, *, is_optional):
        """A board whose edit is refused is out of date."""
        now, board = time.monotonic(), self.boards.get(room)
        if board is None and status == 403 and room not in self._chat.failing:
            return  # Telegram lets no bot write first to a player.
        self._await_retry(room, now)
        if status == 403 and room in self._chat.failing and not is_optional:
            self.refused_at = now
        if board and board.id == edited:
            self.hide(room, now + self._chat.slow_write * (status >= 500))

    def hide(self, room, since):
        if span := self._last_spans.get(room):
            span[1] = min(span[1], since)

    def _await_retry(self, room, now):
        if room not in self._retries or self._retries[room].settled < now:
            self._retries[room] = Fault(Kind.DELAY, now)
            self._faults.append(self._retries[room])
        self._retries[room].settled = now + _LONGEST_RETRY


def _decision_of(message):
    own = (data.split(":") for data in message.buttons.values() if "://" not in data)
    return next((int(parts[2]) for parts in own), None)
