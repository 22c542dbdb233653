"""Each player's results, tallied once as their match ends, so that a profile reads no events."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, case, cast, select, update

from chatbot.analysis.levels import AnyLevel, stored_level
from chatbot.analysis.review import Performance
from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.store import match_lists, snapshot
from chatbot.match.tables import matches, seats
from chatbot.ranking.tallies import Tally
from chatbot.rules.seats import Seat
from chatbot.tasks import gradually

_OTHER = seats.alias()
_WAS_PLAYED = seats.c.tally.is_not(None) & matches.c.report.is_(None)
_CAREER = (
    select(seats.c.seat, cast(seats.c.tally, Text), cast(seats.c.performance, Text))
    .add_columns(_OTHER.c.player_id, *matches.c["winner", "community_id", "level"])
    # An imported result has no tally, so its game is read from its snapshot.
    .add_columns(case((seats.c.tally.is_(None), cast(matches.c.snapshot, Text))))
    .add_columns(match_lists.is_valid_report(), match_lists.is_forfeit())
    .join_from(seats, matches)
    .join(_OTHER, (_OTHER.c.match_id == seats.c.match_id) & (_OTHER.c.seat != seats.c.seat))
    .where(seats.c.player_id == bindparam("player"), _WAS_PLAYED | match_lists.is_valid_report())
    .order_by(matches.c.ended_at, matches.c.id)
)


class Outcome(NamedTuple):
    """One finished match, from one player's point of view."""

    variant: str
    community: CommunityId | None
    opponent: PlayerId
    won: bool | None
    """Whether the player won, or None for a session that ended even."""
    tally: Tally
    level: AnyLevel | None = None
    """The computer's level, if it was the opponent."""
    performance: Performance | None = None
    """How well the player played, or None until the match has been reviewed."""
    is_over_the_board: bool = False
    is_forfeit: bool = False


async def record(tx: Transaction, match: MatchId, seat: Seat, variant: str, tally: Tally) -> None:
    change = update(seats).where(seats.c.match_id == match, seats.c.seat == seat.value)
    await tx.execute(change.values(tally={"variant": variant, **tally._asdict()}))


async def of_player(tx: Transaction, player: PlayerId) -> list[Outcome]:
    """Return the outcome of each of the player's finished matches, oldest first.

    Results from over the board are among them, unless they are void. Use it in a `long_read`.
    """
    rows = await tx.execute(_CAREER, {"player": player})
    return list(filter(None, await gradually(map(_outcome, rows))))


def _outcome(row: Sequence[Any]) -> Outcome | None:
    """Return None for an imported result whose record is damaged."""
    seat, tally, performance, opponent, winner, community, level, terms, *flags = row
    counts = json.loads(tally) if tally else {"variant": _variant_in(terms)}
    if (variant := counts.pop("variant")) is None:
        return None
    return Outcome(
        variant,
        community,
        opponent,
        None if winner is None else winner == seat,
        Tally(**counts),
        level and stored_level(level),
        performance and Performance(**json.loads(performance)),
        *flags,
    )


@lru_cache(maxsize=64)
def _variant_in(stored: str) -> str | None:
    try:
        return snapshot.decode(json.loads(stored)).terms.rules.variant.name
    except (ValueError, LookupError, TypeError):
        return None
