"""The matches that have pages open: what each shows, and whether its players are still there."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from chatbot.features.webboard import store
from chatbot.features.webboard.views.scene import Scene, load_scene
from chatbot.identity import MatchId
from chatbot.match import pages
from chatbot.match.manager import SessionManager
from chatbot.refusal import Refusal
from chatbot.rules.seats import Seat

AWAY_AFTER = 1.5
"""Seconds without a page in view after which a player is back in the chat. A reload takes less."""
UNSEEN_AFTER = 4
"""Seconds that a page has to show a position for which a clock waits. Then the chat shows it."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Viewer:
    """One open page."""

    seat: Seat | None
    is_attended: bool = False
    """Whether the page is in view, and has been used lately."""
    is_outdated: asyncio.Event = field(default_factory=asyncio.Event)


class Room:
    def __init__(self, manager: SessionManager, match: MatchId) -> None:
        self.viewers: set[Viewer] = set()
        self.last_scene: Scene | None = None
        self._manager, self._match = manager, match
        self._loading, self._is_outdated = asyncio.Lock(), True
        self._missing_since: dict[tuple[Seat, int | None], float] = {}
        """Since when each seat has had no page in view (None), or not been shown a decision."""

    def mark_outdated(self) -> None:
        self._is_outdated = True
        for viewer in self.viewers:
            viewer.is_outdated.set()

    async def scene(self) -> Scene:
        """Return the newest state. It is read once, however many pages ask."""
        async with self._loading:
            if self._is_outdated or self.last_scene is None:
                self._is_outdated = False
                try:
                    async with self._manager.database.read() as tx:
                        now = self._manager.now()
                        self.last_scene = await load_scene(tx, self._match, self.last_scene, now)
                except BaseException:
                    self._is_outdated = True
                    raise
            return self.last_scene

    async def send_absent_players_to_chat(self) -> None:
        stored, now = (await self.scene()).stored, time.monotonic()
        missing: list[tuple[Seat, int | None]] = []
        for seat in filter(stored.on_page.__getitem__, Seat):
            if not any(each.seat is seat and each.is_attended for each in self.viewers):
                missing.append((seat, None))
            if pages.awaits_showing(stored, seat):
                missing.append((seat, stored.decision))
        self._missing_since = {each: self._missing_since.get(each, now) for each in missing}
        for (seat, decision), since in self._missing_since.items():
            if now - since >= (AWAY_AFTER if decision is None else UNSEEN_AFTER):
                await pages.report_presence(self._manager, self._match, seat, is_on_page=False)

    @property
    def is_empty(self) -> bool:
        """Whether it has no page, and no player who has yet to be sent back to the chat."""
        is_settled = not self._is_outdated and not (
            self.last_scene and any(self.last_scene.stored.on_page)
        )
        return is_settled and not self.viewers


class Rooms:
    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._rooms: dict[MatchId, Room] = {}

    @contextmanager
    def entered(self, match: MatchId, viewer: Viewer) -> Iterator[Room]:
        room = self._rooms.setdefault(match, Room(self._manager, match))
        room.viewers.add(viewer)
        try:
            yield room
        finally:
            room.viewers.remove(viewer)

    def mark_outdated(self, matches: Iterable[MatchId]) -> None:
        for match in matches:
            if room := self._rooms.get(match):
                room.mark_outdated()

    async def catch_up(self) -> None:
        """Mark the rooms whose match has a revision or a deadline that they have not seen."""
        if self._rooms:
            async with self._manager.database.read() as tx:
                versions = await store.versions(tx, list(self._rooms))
            for match, version in versions.items():
                room = self._rooms.get(match)
                if room and room.last_scene and store.version_of(room.last_scene.stored) != version:
                    room.mark_outdated()

    async def check(self) -> None:
        """Send the players who have left back to the chat, and drop the rooms that are empty."""
        for match, room in list(self._rooms.items()):
            try:
                await room.send_absent_players_to_chat()
            except Refusal:  # Its record is damaged, so its pages have been closed.
                if not room.viewers:
                    del self._rooms[match]
            except Exception:
                log.exception("Cannot check who is on the page of match %d", match)
            else:
                if room.is_empty:
                    del self._rooms[match]
