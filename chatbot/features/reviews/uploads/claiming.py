"""Settling which player of an uploaded match its sender is, so that it counts for them.

The bot asks once for each name, and knows the name in later files.
"""

import logging
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from chatbot.analysis.judgements import Judgement, Severity
from chatbot.db.database import Transaction
from chatbot.features.coach.store import puzzles
from chatbot.features.reviews.store import claims, studies
from chatbot.features.reviews.store.claims import Claim
from chatbot.formats.folding import fold_accents
from chatbot.identity import PlayerId
from chatbot.match.manager import SessionManager
from chatbot.messages.language import in_every_language
from chatbot.roles import Shard
from chatbot.rules.seats import Pair, Seat
from chatbot.tasks import in_thread

_PLACEHOLDERS = "", "red", "o", "x", "left", "right", "player", "player1", "player2", "?"
"""What programs call a player who has no name. The same word is somebody else in the next file."""

log = logging.getLogger(__name__)


def known_seat(names: Pair[str], earlier: Iterable[Claim]) -> Seat | None:
    """Return the one seat whose name the sender has claimed before, if just one has."""
    known = {_folded(each.names[each.seat]) for each in earlier if each.seat is not None}
    fitting = [seat for seat in Seat if _folded(names[seat]) in known - _placeholders()]
    return fitting[0] if len(fitting) == 1 else None


def open_questions(all_claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in all_claims if not claim.is_answered]


def likely_players(unanswered: Sequence[Claim]) -> list[tuple[Claim, Seat, int]]:
    """Return each name in these uploads, as a claim and a seat, with its count, commonest first."""
    places = {_folded(claim.names[seat]): (claim, seat) for claim in unanswered for seat in Seat}
    counts = Counter(
        name for claim in unanswered for name in dict.fromkeys(map(_folded, claim.names))
    )
    return [(*places[name], count) for name, count in counts.most_common()]


async def claim_seat(tx: Transaction, claim: Claim, seat: Seat, *, everywhere: bool) -> None:
    """Record that the sender sat here, and in each unanswered upload that has the same name.

    A generic name, such as "White", applies to the other uploads only if `everywhere` is true.
    """
    await claims.answer(tx, [claim.upload], seat)
    name = _folded(claim.names[seat])
    if name in _placeholders() and not everywhere:
        return
    others = open_questions(await claims.of_player(tx, claim.player))
    for side in Seat:
        fitting = (
            each.upload
            for each in others
            if _folded(each.names[side]) == name != _folded(each.names[side.other])
        )
        await claims.answer(tx, list(fitting), side)


async def withdraw(tx: Transaction, claim: Claim) -> None:
    """Take back an answer, and those that followed from the same name, with their puzzles."""
    withdrawn = [claim]
    if claim.seat is not None and (name := _folded(claim.names[claim.seat])) not in _placeholders():
        withdrawn = [
            each
            for each in await claims.of_player(tx, claim.player)
            if each.seat is not None and _folded(each.names[each.seat]) == name
        ]
    await claims.answer(tx, [each.upload for each in withdrawn], None, is_answered=False)
    await puzzles.remove_from_uploads(tx, claim.player, [each.key for each in withdrawn])


async def make_puzzles(manager: SessionManager, whose: PlayerId | Shard) -> None:
    """Make the puzzles of the claimed uploads that lack them, in a transaction for each."""
    while True:
        async with manager.database.read() as tx:
            if (claim := await claims.next_needing_puzzles(tx, whose)) is None:
                return
            judged = await _errors_of(tx, claim)
        worst = await in_thread(puzzles.worst_errors, judged)
        async with manager.change(durable=False) as change:
            if await claims.mark_puzzles_made(change.tx, claim):
                await puzzles.add_errors(change.tx, claim.player, worst, claim.key, change.now)


async def _errors_of(tx: Transaction, claim: Claim) -> list[Judgement]:
    """Return the claimed seat's errors. A damaged study has none, so that it holds up no other."""
    try:
        errors = (
            at
            for at, mark in enumerate(await studies.outline(tx, claim.key))
            if mark.seat is claim.seat and mark.severity in (Severity.ERROR, Severity.BLUNDER)
        )
        return await studies.judgements(tx, claim.key, errors)
    except (zlib.error, LookupError, TypeError, ValueError):
        log.exception("The study of upload %d cannot be read, and gives no puzzles", claim.upload)
        return []


@lru_cache(maxsize=2000)
def _folded(name: str) -> str:
    return fold_accents("".join(name.split()))


@cache
def _placeholders() -> frozenset[str]:
    colours = in_every_language("White") | in_every_language("Black")
    return frozenset(map(_folded, [*_PLACEHOLDERS, *colours]))
