"""What the commands of reviews share: finding one, summing it up, and showing progress."""

import time
from collections.abc import AsyncIterator
from dataclasses import replace

from chatbot.features.reviews import finding
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.reviews.screens.summary import progress_screen, summary_screen
from chatbot.features.reviews.store import careers, claims
from chatbot.features.reviews.uploads.screens import question
from chatbot.identity import MatchId
from chatbot.match.page_links import OPEN_STUDY
from chatbot.messages.screen import Reply, Screen, Tone
from chatbot.messages.text import lines
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call

_FIRST_PROGRESS, _PROGRESS_EVERY = 1, 4


class ReviewRefused(Reason):
    RUNNING = N_("Match #{match} is still running. Its review is secret until it ends.")
    GONE = N_("I no longer have that review. Send the file again.")
    OLD = N_("I kept only the worst errors of that file. Send it again to see every decision.")


class ProgressThrottle:
    """Shows progress only for a review that takes a while, and then only now and then."""

    def __init__(self, call: Call) -> None:
        self._translator = call.translator
        self._next = time.monotonic() + _FIRST_PROGRESS

    def progress(self, done: float) -> Reply | None:
        if time.monotonic() < self._next:
            return None
        self._next = time.monotonic() + _PROGRESS_EVERY
        return Reply(progress_screen(self._translator, done), Tone.PROGRESS)


async def find_if_ready(call: Call, key: str) -> TitledReview | None:
    """Load a review, or return None if there is none. Raises `Refusal` if it may not be seen."""
    async with call.manager.database.read() as tx:
        match = finding.match_of(key)
        if match is not None and not (await which_match.visible(tx, call, match)).match.ending:
            raise Refusal(ReviewRefused.RUNNING, match=match)
        reader = await players.find(tx, call.origin.sender.account)
        return await finding.load(tx, call.translator, call.platform, key, reader)


async def find(call: Call, key: str) -> TitledReview:
    if (reviewed := await find_if_ready(call, key)) is None:
        raise Refusal(ReviewRefused.GONE)
    return reviewed


async def finish_judging(call: Call, match: MatchId) -> AsyncIterator[Reply]:
    throttle = ProgressThrottle(call)
    async for done in call.services.get(Reviewer).finish(match):
        if progress := throttle.progress(done):
            yield progress


def has_study_pages(call: Call) -> bool:
    return call.manager.page_links is not None and OPEN_STUDY in call.known_verbs


async def summary(call: Call, reviewed: TitledReview) -> Screen:
    """Draw a review's summary. The sender of a file is also asked which player they are."""
    has_pages = has_study_pages(call)
    screen = summary_screen(call.position_view(reviewed.names), reviewed, has_pages=has_pages)
    if finding.match_of(reviewed.key) is not None:
        return screen
    async with call.manager.database.long_read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        theirs = await claims.of_player(tx, player, reviewed.key) if player else []
        if not theirs:
            return screen
        is_repeat = await careers.counts_otherwise(tx, theirs[-1])
    line, buttons = question(call.translator, theirs[-1], reviewed.names, is_repeat=is_repeat)
    return replace(screen, text=lines(screen.text, line), keyboard=(*buttons, *screen.keyboard))
