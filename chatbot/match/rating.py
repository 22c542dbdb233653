"""Rating a finished match in each rating pool that it counts in."""

from chatbot.identity import Platform
from chatbot.match.manager import Change
from chatbot.match.store import gains
from chatbot.match.store.boards import Board
from chatbot.match.store.records import StoredMatch
from chatbot.ranking import fibs, limits
from chatbot.ratings.store import ratings
from chatbot.ratings.store.standings import Pool
from chatbot.rules.seats import Seat


async def rate(
    change: Change, stored: StoredMatch, winner: Seat, match_boards: list[Board]
) -> None:
    for pool in await _pools(change, stored, match_boards):
        await _rate_in(change, stored, winner, pool)
    await ratings.relist(change.tx, *stored.seated)


async def rate_in_club(change: Change, stored: StoredMatch, winner: Seat) -> None:
    if stored.community:
        variant = stored.terms.rules.variant.name
        await _rate_in(
            change, stored, winner, await ratings.current_pool(change.tx, stored.community, variant)
        )
        await ratings.relist(change.tx, *stored.seated)


async def _pools(change: Change, stored: StoredMatch, match_boards: list[Board]) -> list[Pool]:
    variant = stored.terms.rules.variant.name
    pools = []
    if stored.community:
        pools.append(await ratings.current_pool(change.tx, stored.community, variant))
    # In the terminal one person can play as anybody, so its results stay out of the global pool.
    if all(board.chat.address.platform is not Platform.CONSOLE for board in match_boards):
        pools.append(Pool(None, variant))
    return pools


async def _rate_in(change: Change, stored: StoredMatch, winner: Seat, pool: Pool) -> None:
    length, seats = stored.terms.rules.length, (winner, winner.other)
    locked = await ratings.lock(change.tx, pool, *stored.seated)
    won, lost = (locked[stored.seated[seat]] for seat in seats)
    changes = fibs.rating_changes(won.rating, lost.rating, length)
    share, against_newcomer = 1.0, dict.fromkeys(seats, False)
    if pool.community is None:  # Only the global pool limits gains: moderators police the others.
        for seat in seats:
            opponent = stored.seated[seat.other]
            against_newcomer[seat] = await gains.is_newcomer(change.tx, opponent, change.now)
        gained = await gains.of(change.tx, won, lost.player)
        share = limits.share_counted(changes[0], gained, against_newcomer=against_newcomer[winner])
    if not share:
        return
    for seat, standing, points in zip(seats, (won, lost), changes, strict=True):
        await ratings.apply_result(
            change.tx,
            standing,
            points * share,
            stored.id,
            seat,
            length=length,
            won=seat is winner,
            now=change.now,
            against_newcomer=against_newcomer[seat],
        )
