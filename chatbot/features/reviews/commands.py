"""`/review`, of a match played here or of a file, and the pages of its errors."""

import re
import time
from collections.abc import AsyncIterator

from chatbot.analysis.files import Unreviewable
from chatbot.features.reviews import finding
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.reviews.screens import (
    mistake_screen,
    progress_screen,
    summary_screen,
)
from chatbot.features.reviews.store.reviews import UploadReview
from chatbot.features.reviews.uploads import Uploads
from chatbot.identity import Upload
from chatbot.match.store.records import StoredMatch
from chatbot.messages.screen import Reply, SlowResponse, Tone
from chatbot.messages.terms import read_variant
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call
from chatbot.rules.variants import BACKGAMMON

_FIRST_PROGRESS, _PROGRESS_EVERY = 1, 4
_PAGE = re.compile(r"(?:(\d{1,9})|([0-9a-f]{24})) (\d{1,3}) ?(.*)")


class ReviewRefused(Reason):
    RUNNING = N_("Match #{match} is still running. Its review is secret until it ends.")
    GONE = N_("I no longer have that review. Send the file again.")


async def review(call: Call) -> Reply | SlowResponse:
    if call.origin.upload:
        return SlowResponse(_review_upload(call, call.origin.upload))
    read_variant(call.all_words)  # Only a file needs a variant, but unknown words are refused.
    async with call.manager.database.read() as tx:
        stored = await which_match.named_or_last_match(tx, call)
    if not stored.match.ending:
        raise Refusal(ReviewRefused.RUNNING, match=stored.id)
    if reviewed := await _find_review(call, str(stored.id)):
        return _summary(call, reviewed)
    return SlowResponse(_review_match(call, stored))


async def errors(call: Call) -> Reply:
    """Handle a button that turns to another page of a review."""
    page = _PAGE.fullmatch(call.words)
    reviewed = await _find_review(call, page[1] or page[2]) if page else None
    if not (page and reviewed):
        raise Refusal(ReviewRefused.GONE)
    position_view, number = call.position_view(reviewed.names), int(page[3])
    if 1 <= number <= len(reviewed.review.mistakes):
        return call.page(mistake_screen(position_view, reviewed, number, page[4]))
    return call.page(summary_screen(position_view, reviewed))


async def _review_match(call: Call, stored: StoredMatch) -> AsyncIterator[Reply]:
    throttle = _ProgressThrottle(call)
    async for done in call.services.get(Reviewer).finish(stored.id):
        if progress := throttle.progress(done):
            yield progress
    reviewed = await _find_review(call, str(stored.id))
    if reviewed is None:
        raise Refusal(Unreviewable.EMPTY)
    yield _summary(call, reviewed)


async def _review_upload(call: Call, upload: Upload) -> AsyncIterator[Reply]:
    throttle, variant = _ProgressThrottle(call), read_variant(call.all_words) or BACKGAMMON
    async for step in call.services.get(Uploads).review(call.origin, upload, variant):
        if isinstance(step, UploadReview):
            yield _summary(call, finding.titled_upload(call.translator, step))
        elif progress := throttle.progress(step):
            yield progress


class _ProgressThrottle:
    """Shows progress only for a review that takes a while, and then only now and then."""

    def __init__(self, call: Call) -> None:
        self._translator = call.translator
        self._next = time.monotonic() + _FIRST_PROGRESS

    def progress(self, done: float) -> Reply | None:
        if time.monotonic() < self._next:
            return None
        self._next = time.monotonic() + _PROGRESS_EVERY
        return Reply(progress_screen(self._translator, done), Tone.PROGRESS)


def _summary(call: Call, reviewed: TitledReview) -> Reply:
    return Reply(summary_screen(call.position_view(reviewed.names), reviewed))


async def _find_review(call: Call, key: str) -> TitledReview | None:
    async with call.manager.database.read() as tx:
        if (match := finding.match_of(key)) is not None:
            await which_match.visible(tx, call, match)
        reader = await players.find(tx, call.origin.sender.account)
        return await finding.load(tx, call.translator, call.platform, key, reader)
