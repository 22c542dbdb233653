"""What the bot writes in the group, as the Telegram stand-in receives it."""

import re
import time
from collections import Counter
from typing import Any

_EDITS = {"editMessageMedia": "board edits", "editMessageText": "offer edits"}
_NUMBER = re.compile(r"^#(\d+) ", re.MULTILINE)


class Group:
    def __init__(self, telegram: Any) -> None:
        self.worst_minute = 0
        """The most writes that Telegram's limit counted at any one time."""
        self.results: dict[int, float] = {}
        """When each match's result was posted, in monotonic time."""
        self.boards: dict[int, float] = {}
        """When each new match's board was posted."""
        self._writes: list[tuple[float, str]] = []
        self._telegram = telegram
        telegram.after_write = self._note

    def kinds_since(self, start: float) -> Counter[str]:
        return Counter(kind for at, kind in self._writes if at >= start)

    def _note(self, request: Any) -> None:
        telegram, now = self._telegram, time.monotonic()
        self.worst_minute = max(self.worst_minute, telegram.windows.used(("group", telegram.group)))
        kind = _EDITS.get(request.match_info["method"]) or self._note_post(now)
        self._writes.append((now, kind))

    def _note_post(self, now: float) -> str:
        message = self._telegram.messages[-1]
        matches = [int(number) for number in _NUMBER.findall(message.text)]
        if message.picture:
            self.boards.setdefault(matches[0], now)
            return "new boards"
        if "Dice seed" in message.text:
            self.results = dict.fromkeys(matches, now) | self.results
            return "merged results" if len(matches) > 1 else "single results"
        return "offers" if "Dice hash" in message.text else "other notices"
