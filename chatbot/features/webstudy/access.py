"""Checking a study link's key, and loading its match, which must be finished and reviewed."""

import hmac
import re
from collections.abc import Iterable
from typing import NamedTuple

from chatbot.analysis.judgements import Judgement
from chatbot.analysis.outlines import Outline
from chatbot.db.database import Transaction
from chatbot.features.coach import fair_play
from chatbot.features.reviews import finding
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.store import studies
from chatbot.features.webstudy import store
from chatbot.identity import Platform, PlayerId
from chatbot.match.page_links import PageLinks
from chatbot.match.store import matches
from chatbot.match.store.records import StoredMatch
from chatbot.messages.language import Translator
from chatbot.people.store import identities
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.position import Position

_KEY = re.compile(rf"({finding.KEY})-([0-9]{{1,9}})-[\w-]{{24}}", re.ASCII)

Subject = StoredMatch | str
"""What is studied: a match that was played here, or the upload with this key."""


class Link(NamedTuple):
    subject: Subject
    asker: PlayerId | None
    """Who asked for it, unless the bot did not know them, or no longer does."""


class NotJudged(Reason):
    RATED = N_(
        "That position is also in a rated match that is still running. Try it when that is over."
    )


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


async def link_of(tx: Transaction, links: PageLinks, key: str) -> Link:
    """Return what a link's key is for. Raises `Refusal` if it is forged."""
    if found := _KEY.fullmatch(key):
        match, asker = finding.match_of(found[1]), PlayerId(int(found[2]))
        subject = found[1] if match is None else await matches.get(tx, match)
        if subject and hmac.compare_digest(key, links.study_key(subject, asker)):
            return Link(subject, asker if await identities.accounts_of(tx, asker) else None)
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


async def require_not_at_stake(tx: Transaction, link: Link, tried: Iterable[Position]) -> None:
    """Raise `Refusal` if `/analyse` would refuse a position to the link's asker or the owners.

    Anybody may hold a link, so the owners are checked too: only they can have chosen its moves.
    """
    subject, positions = link.subject, set(tried)
    owners: Iterable[PlayerId | None]
    if isinstance(subject, str):
        owners = await store.senders_of(tx, subject)
    else:  # The computer has no rated match, and any number of others.
        owners = [subject.maker] if subject.level else subject.players
    for player in {link.asker, *owners}:
        if not positions.isdisjoint(await fair_play.rated_positions(tx, player)):
            raise Refusal(NotJudged.RATED)
