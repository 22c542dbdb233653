"""The one routine through which every match ends."""

from dataclasses import replace

from chatbot.identity import Platform
from chatbot.play.manager import Change
from chatbot.ranking import fibs
from chatbot.rules.clock import DAY
from chatbot.rules.events import MatchEnded
from chatbot.rules.seats import Seat
from chatbot.store import notices, ratings
from chatbot.store.boards import Board
from chatbot.store.ratings import Pool
from chatbot.store.records import Status, StoredMatch

_RESULT_LIFETIME = 7 * DAY


async def finish(change: Change, stored: StoredMatch, ending: MatchEnded) -> StoredMatch:
    """Rate the match if it counts, and announce it wherever it is shown."""
    tables = await change.boards(stored)
    if ending.winner is not None and stored.terms.rated:
        for pool in _pools(stored, tables):
            await _rate(change, stored, ending.winner, pool)
    await change.notify(stored, notices.Kind.RESULT, tables, _RESULT_LIFETIME)
    status = Status.ABORTED if ending.is_abort else Status.FINISHED
    return replace(stored, status=status, ended_at=change.now)


def _pools(stored: StoredMatch, tables: list[Board]) -> list[Pool]:
    variant = stored.terms.rules.variant.name
    pools = [Pool(stored.community, variant)] if stored.community else []
    # In the terminal one person can be anybody, so its results stay there.
    if all(board.chat.address.platform is not Platform.CONSOLE for board in tables):
        pools.append(Pool(None, variant))
    return pools


async def _rate(change: Change, stored: StoredMatch, seat: Seat, pool: Pool) -> None:
    length = stored.terms.rules.length
    standings = await ratings.lock(change.tx, pool, *stored.seated)
    winner, loser = standings[stored.seated[seat]], standings[stored.seated[seat.other]]
    gain, loss = fibs.changes(winner.rating, loser.rating, length)
    for standing, points in ((winner, gain), (loser, loss)):
        await ratings.enter(
            change.tx,
            standing,
            points,
            match=stored.id,
            length=length,
            won=standing is winner,
            now=change.now,
        )
