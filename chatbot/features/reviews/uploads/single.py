"""Taking in a file that a player sends, while they wait for the answer."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

from chatbot.engine.engines import Engines
from chatbot.engine.pool import Busy, Priority
from chatbot.features.reviews.uploads import claiming, copies, judging
from chatbot.features.reviews.uploads.judging import JudgedUpload
from chatbot.identity import Origin, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.services import Service
from chatbot.rules.variants import Variant

MOST_AT_ONCE = 4


class UploadRefused(Reason):
    ONE_AT_A_TIME = N_("I am still reviewing your last file. Send this one when that is done.")


class Uploads(Service):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._senders: set[PlayerId] = set()

    @contextmanager
    def slot(self, player: PlayerId) -> Iterator[None]:
        """Hold one of the few places for a file during the block. Raises `Refusal`."""
        if player in self._senders:
            raise Refusal(UploadRefused.ONE_AT_A_TIME)
        if len(self._senders) >= MOST_AT_ONCE:
            raise Refusal(Busy.QUEUE)
        self._senders.add(player)
        try:
            yield
        finally:
            self._senders.remove(player)

    async def review(
        self, origin: Origin, player: PlayerId, data: bytes, variant: Variant
    ) -> AsyncIterator[float | JudgedUpload]:
        """Yield the share that is done, and finally the review. Raises `Refusal`."""
        manager, key = self._manager, judging.key_of(data, variant)
        read = await self._engines.read(data, variant)
        await copies.require_not_running(manager, player, read)
        await copies.fingerprint_old_reviews(manager, player)
        async for step in judging.judge(manager, self._engines, key, read, Priority.REVIEW):
            if isinstance(step, JudgedUpload):
                async with manager.change() as change:
                    # Meanwhile the sender may have linked their accounts, or been forgotten.
                    if owner := await players.find(change.tx, origin.sender.account):
                        identity = judging.identity_of(read, change.now)
                        await judging.keep(change, owner, step, identity)
                if owner:
                    await claiming.make_puzzles(manager, owner)
            yield step
