"""`/review`, of a match played here or of a file, and the buttons that lead through it."""

import re
from collections.abc import AsyncIterator

from chatbot.analysis.files import Unreviewable
from chatbot.features.reviews import finding, showing
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.screens.buttons import Place
from chatbot.features.reviews.screens.decisions import mistake_screen, step_screen
from chatbot.features.reviews.showing import ReviewRefused
from chatbot.features.reviews.store import studies
from chatbot.features.reviews.uploads.commands import review_upload
from chatbot.identity import MatchId
from chatbot.messages.screen import Reply, Screen, SlowResponse
from chatbot.messages.terms import read_variant
from chatbot.refusal import Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call

_PAGE = re.compile(rf"({finding.KEY}) ([0-9]{{1,3}}) ?(.*)")


async def review(call: Call) -> Reply | SlowResponse:
    if call.origin.upload:
        return SlowResponse(review_upload(call, call.origin.upload))
    read_variant(call.all_words)  # Only a file needs a variant, but unknown words are refused.
    async with call.manager.database.read() as tx:
        stored = await which_match.named_or_last_match(tx, call)
    if reviewed := await showing.find_if_ready(call, str(stored.id)):
        return Reply(await showing.summary(call, reviewed))
    return SlowResponse(_review_match(call, stored.id))


async def errors(call: Call) -> Reply:
    """Handle a button that turns to a review's summary, or to one of its worst errors."""
    if not (page := _PAGE.fullmatch(call.words)):
        raise Refusal(ReviewRefused.GONE)
    reviewed, number = await showing.find(call, page[1]), int(page[2])
    if 1 <= number <= len(reviewed.review.mistakes):
        position_view = call.position_view(reviewed.names)
        return call.page(mistake_screen(position_view, reviewed, number, page[3]))
    return call.page(await showing.summary(call, reviewed))


async def study(call: Call) -> Reply | SlowResponse:
    """Handle a button that steps through a match. Each reader steps in a message of their own."""
    if (place := Place.read(call.words)) is None:
        raise Refusal(ReviewRefused.GONE)
    reviewed = await showing.find(call, place.key)
    if screen := await _step(call, reviewed, place):
        return Reply(screen) if place.index is None else call.page(screen)
    if (match := finding.match_of(place.key)) is None:
        raise Refusal(ReviewRefused.OLD)
    return SlowResponse(_study_old_match(call, match, place))


async def _review_match(call: Call, match: MatchId) -> AsyncIterator[Reply]:
    async for progress in showing.finish_judging(call, match):
        yield progress
    if (reviewed := await showing.find_if_ready(call, str(match))) is None:
        raise Refusal(Unreviewable.EMPTY)
    yield Reply(await showing.summary(call, reviewed))


async def _study_old_match(call: Call, match: MatchId, place: Place) -> AsyncIterator[Reply]:
    """Judge a match again, because its review is from before every decision was kept."""
    async for progress in showing.finish_judging(call, match):
        yield progress
    if (screen := await _step(call, await showing.find(call, place.key), place)) is None:
        raise Refusal(Unreviewable.EMPTY)
    yield Reply(screen)


async def _step(call: Call, reviewed: TitledReview, place: Place) -> Screen | None:
    async with call.manager.database.read() as tx:
        if not (outline := await studies.outline(tx, place.key)):
            return None
        place = place.within(outline)
        found = await studies.judgements(tx, place.key, [place.index or 0])
    if not found:
        return None
    position_view, has_pages = call.position_view(reviewed.names), showing.has_study_pages(call)
    return call.personal(
        step_screen(position_view, reviewed, outline, place, found[0], has_pages=has_pages)
    )
