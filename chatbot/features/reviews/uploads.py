"""Reviews of match files that players send."""

import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

from chatbot.analysis.files import ReviewableMatch
from chatbot.analysis.review import build_review
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Busy, Priority
from chatbot.features.coach import fair_play
from chatbot.features.reviews.store import reviews as store
from chatbot.features.reviews.store import studies
from chatbot.features.reviews.store.reviews import UploadReview
from chatbot.formats.matchfiles import check_file_size
from chatbot.identity import Origin, PlayerId, Upload
from chatbot.match.manager import SessionManager
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.services import Service
from chatbot.rules.plays import Play
from chatbot.rules.position import Position
from chatbot.rules.variants import Variant

MOST_AT_ONCE = 4
_OPENING_TURNS = 6
"""The number of opening turns in which unrelated matches may well share a position."""


class UploadRefused(Reason):
    ONE_AT_A_TIME = N_("I am still reviewing your last file. Send this one when that is done.")


class Uploads(Service):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._senders: set[PlayerId] = set()

    async def review(
        self, origin: Origin, upload: Upload, variant: Variant
    ) -> AsyncIterator[float | UploadReview]:
        """Yield the share that is done, and finally the review. Raises `Refusal`."""
        check_file_size(upload.size)
        async with self._manager.request(origin) as (_change, actor):
            player = actor.player
        with self._reserve_slot(player):
            data = await upload.fetch()
            key = hashlib.sha256(variant.name.encode() + data).hexdigest()[: store.KEY_LENGTH]
            read = await self._engines.read(data, variant)
            await fair_play.require_no_rated_position(
                self._manager, origin, identifying_positions(read)
            )
            async with self._manager.database.read() as tx:
                result = await store.of_upload(tx, key)
            if result is None:
                judged = []
                for decided in read.decisions:
                    judged.append(await self._engines.judge(decided, Priority.REVIEW))
                    yield len(judged) / len(read.decisions)
                review = build_review(read.rules, judged, read.winner, read.lead)
                async with self._manager.change() as change:
                    await studies.save(change.tx, key, studies.pack(judged))
                result = UploadReview(key, read.players, read.skipped, review)
        async with self._manager.change() as change:
            # Meanwhile the sender may have linked their accounts, or asked to be forgotten.
            if owner := await players.find(change.tx, origin.sender.account):
                await store.save_upload(change.tx, owner, result, change.now)
        yield result

    @contextmanager
    def _reserve_slot(self, player: PlayerId) -> Iterator[None]:
        if player in self._senders:
            raise Refusal(UploadRefused.ONE_AT_A_TIME)
        if len(self._senders) >= MOST_AT_ONCE:
            raise Refusal(Busy.QUEUE)
        self._senders.add(player)
        try:
            yield
        finally:
            self._senders.remove(player)


def identifying_positions(read: ReviewableMatch) -> Iterator[Position]:
    """Yield the positions that would identify the file as a copy of a running match.

    That is all of them, except those that the opening turns of a game reach from the start.
    The last one always counts.
    """
    openings = {read.rules.variant.start}
    for decided in read.decisions:
        game, choice = decided.match.game, decided.choice
        after = [choice.after] if isinstance(choice, Play) else []
        is_opening = game.turns < _OPENING_TURNS and game.position in openings
        if is_opening and decided is not read.decisions[-1]:
            openings.update(position.flipped() for position in after)
        else:
            yield from (game.position, *after)
