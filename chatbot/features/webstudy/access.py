"""Checking a study's key, and loading what it gives: only ever a finished, reviewed match."""

import hmac
import re

from chatbot.analysis.judgements import Judgement
from chatbot.analysis.outlines import Outline
from chatbot.db.database import Transaction
from chatbot.features.reviews import finding
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.store import studies
from chatbot.identity import Platform, PlayerId
from chatbot.match.page_links import PageLinks
from chatbot.match.store import matches
from chatbot.match.store.records import StoredMatch
from chatbot.messages.language import Translator
from chatbot.refusal import N_, Reason, Refusal

_KEY = re.compile(rf"({finding.KEY})-[\w-]{{24}}", re.ASCII)

Subject = StoredMatch | str
"""What is studied: a match that was played here, or the upload with this key."""


class NoStudy(Reason):
    LINK = N_("This link is not a valid one. To get a new link, send me /review in the chat.")
    RUNNING = N_("Match #{match} is still running. Its review is secret until it ends.")
    NOT_YET = N_(
        "This match has not been reviewed yet. It will open here by itself once it has. To start "
        "the review, send /review {match} in the match's chat."
    )
    DELETED = N_("I no longer have that review. Send the file again.")
    ERRORS_ONLY = N_("Only the worst errors of this review were kept. /review shows them.")
    DECISION = N_("This match has no such decision.")


async def subject_of(tx: Transaction, links: PageLinks, key: str) -> Subject:
    """Return what a link's key is for. Raises `Refusal` if it is forged."""
    if found := _KEY.fullmatch(key):
        match = finding.match_of(found[1])
        subject = found[1] if match is None else await matches.get(tx, match)
        if subject and hmac.compare_digest(key, links.study_key(subject)):
            return subject
    raise Refusal(NoStudy.LINK)


async def review_of(
    tx: Transaction,
    _: Translator,
    platform: Platform,
    subject: Subject,
    reader: PlayerId | None = None,
) -> TitledReview:
    """Raises `Refusal` if the match is running or has no review, or the upload is deleted."""
    if isinstance(subject, str):
        key, missing = subject, Refusal(NoStudy.DELETED)
    elif subject.state and subject.match.ending:
        key, missing = str(subject.id), Refusal(NoStudy.NOT_YET, match=subject.id)
    else:
        raise Refusal(NoStudy.RUNNING, match=subject.id)
    if reviewed := await finding.load(tx, _, platform, key, reader):
        return reviewed
    raise missing


async def outline_of(tx: Transaction, reviewed: TitledReview) -> Outline:
    if outline := await studies.outline(tx, reviewed.key):
        return outline
    raise Refusal(NoStudy.ERRORS_ONLY)


async def decision_of(tx: Transaction, reviewed: TitledReview, index: int) -> Judgement:
    if found := await studies.judgements(tx, reviewed.key, [index]):
        return found[0]
    raise Refusal(NoStudy.DECISION)
