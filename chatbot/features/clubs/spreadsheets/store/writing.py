"""Storing an import, a step at a time.

Matches may end between the steps, so each change is added to the rating's current value.
"""

from collections.abc import Sequence
from math import isclose
from typing import Any

from sqlalchemy import Double, Integer, bindparam, func, select, update

from chatbot.db.database import Transaction
from chatbot.features.clubs.spreadsheets.steps import Step
from chatbot.features.clubs.spreadsheets.store.bulk import insert_rows, inserting
from chatbot.features.clubs.spreadsheets.store.running import Running
from chatbot.identity import MatchId, PlayerId
from chatbot.match.store import matches as match_store
from chatbot.match.store import snapshot
from chatbot.match.store.records import Offer, Report, Status, StoredMatch
from chatbot.match.tables import matches, seats
from chatbot.people.store import guests as guest_store
from chatbot.people.tables import guests, mergers, players
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store import ratings as rating_store
from chatbot.ratings.store.ratings import Kind
from chatbot.ratings.store.standings import Pool
from chatbot.ratings.tables import ledger, pools, ratings
from chatbot.routing.naming import name_key
from chatbot.rules.seats import Pair, Seat

_TOTALS = "points", "experience", "wins", "losses"
_MODEL = matches.alias()
_ADD_PLAYERS = inserting(players, ["name"])
_ADD_GUESTS = inserting(guests, ["player_id"], community_id=bindparam("community", type_=Integer))
_ADD_POOLS = inserting(pools, ["community_id", "variant", "season"])
_ADD_COPIES = inserting(
    matches,
    ["snapshot", "ended_at", "report"],
    **{
        each.name: select(each).where(_MODEL.c.id == bindparam("model")).scalar_subquery()
        for each in _MODEL.c
        if each.name != "id"
    },
)
_ADD_SEATS = inserting(seats, ["match_id", "seat", "player_id", "ended_at"])
_ADD_RATINGS = inserting(ratings, ["pool_id", "player_id", *_TOTALS])
_ADD_ENTRIES = inserting(
    ledger,
    ["rating_id", "kind", "change", "points_after", "match_id", "seat"],
    at=bindparam("now", type_=Double),
)
_RATINGS = select(*ratings.c["pool_id", "player_id", "id", *_TOTALS]).where(
    ratings.c.player_id.in_(bindparam("players")), (ratings.c.pool_id + 0).in_(bindparam("pools"))
)
_SAVE_RATING = update(ratings).where(ratings.c.id == bindparam("rating"))


async def keep_players(tx: Transaction, ids: Sequence[PlayerId]) -> bool:
    """Keep the guests among these players from being pruned soon.

    Returns False if any of the players has been deleted, or merged into another.
    """
    await tx.execute(update(guests).where(guests.c.player_id.in_(ids)).values(check_at=None))
    is_kept = players.c.id.in_(ids), players.c.id.not_in(select(mergers.c.absorbed_id))
    return bool(await tx.scalar(select(func.count()).where(*is_kept)) == len(ids))


async def pool_ids(tx: Transaction, wanted: Sequence[Pool]) -> list[int]:
    """Return the pools' ids, creating those that are new."""
    theirs = pools.c.community_id.in_({pool.community for pool in wanted})
    rows = await tx.execute(
        select(*pools.c["id", "community_id", "variant", "season"]).where(theirs)
    )
    known = {Pool(*pool): number for number, *pool in rows}
    new = [pool for pool in wanted if pool not in known]
    known.update(zip(new, await insert_rows(tx, _ADD_POOLS, new), strict=True))
    return [known[pool] for pool in wanted]


async def write_step(tx: Transaction, running: Running, step: Step) -> list[PlayerId]:
    """Store a step, and return the ids of the import's players, with the guests that it added."""
    new = await _add_guests(tx, running, step.guests) if step.guests else []
    running = running._replace(player_ids=running.player_ids + new)
    numbers = await _add_results(tx, running, step.results) if step.results else []
    if step.entries:
        await _add_entries(tx, running, step.entries, numbers)
    return running.player_ids


async def _add_guests(tx: Transaction, running: Running, names: list[str]) -> list[PlayerId]:
    """Create the guests and return their ids, reusing any created since the import began."""
    in_club = await guest_store.names_in_club(tx, running.community_id)
    others = {name_key(in_club[each]): each for each in in_club.keys() - running.player_ids}
    found = [others.pop(name_key(name), None) for name in names]
    missing = [[name] for name, player in zip(names, found, strict=True) if player is None]
    new = await insert_rows(tx, _ADD_PLAYERS, missing)
    await insert_rows(tx, _ADD_GUESTS, [[each] for each in new], community=running.community_id)
    return [player or new.pop(0) for player in found]


async def _add_results(tx: Transaction, running: Running, results: list[Any]) -> list[MatchId]:
    """Store the first result as any match is stored, and the others as altered copies of it."""
    (winner, loser, terms, ended_at, score), *others = results
    ids = running.player_ids
    stored = StoredMatch(
        MatchId(0),
        running.club_id,
        snapshot.decode(terms).terms,
        Pair(ids[winner], ids[loser]),
        seed=b"",
        created_at=running.confirmed_at,
        status=Status.RECORDED,
        offer=Offer.REPORT,
        ended_at=ended_at,
        report=_report(score),
    )
    stored = await match_store.create(tx, stored)
    rows = [(terms, at, _report(score)._asdict()) for *_players, terms, at, score in others]
    numbers = await insert_rows(tx, _ADD_COPIES, rows, model=stored.id)
    seated = [
        (number, seat, ids[player], at)
        for number, (*both, _terms, at, _score) in zip(numbers, others, strict=True)
        for seat, player in enumerate(both)
    ]
    await insert_rows(tx, _ADD_SEATS, seated)
    return [stored.id, *numbers]


def _report(score: tuple[int, int] | None) -> Report:
    return Report(Seat.FIRST, score, is_imported=True)


async def _add_entries(
    tx: Transaction, running: Running, entries: list[Any], numbers: list[MatchId]
) -> None:
    """Add the rows to the ledger, and their points and totals to the ratings."""
    owners = [(running.pool_ids[pool], running.player_ids[player]) for pool, player, *_ in entries]
    in_pools, of_players = (list(set(each)) for each in zip(*owners, strict=True))
    found = await tx.execute(_RATINGS, {"pools": in_pools, "players": of_players})
    stored = {(pool, player): values for pool, player, *values in found}
    ids = {owner: stored[owner][0] for owner in owners if owner in stored}
    totals = {each: stored.get(each, [0, INITIAL_RATING, 0, 0, 0])[1:] for each in owners}
    rows = []
    for owner, entry in zip(owners, entries, strict=True):
        _pool, _player, change, planned, gained, result, seat = entry
        points, *counts = totals[owner]
        # Store a starting rating exactly, so that importing the same file again recognises it.
        points = planned if isclose(points + change, planned, rel_tol=1e-13) else points + change
        totals[owner] = [points, *map(sum, zip(counts, gained, strict=True))]
        kind, match = (Kind.IMPORT, None) if result is None else (Kind.RESULT, numbers[result])
        rows.append((kind, change, points, match, seat))
    if ids:
        changed = [
            {"rating": ids[each], **dict(zip(_TOTALS, totals[each], strict=True))} for each in ids
        ]
        await tx.execute(_SAVE_RATING, changed)
    new = [owner for owner in totals if owner not in ids]
    added = await insert_rows(tx, _ADD_RATINGS, [(*owner, *totals[owner]) for owner in new])
    ids.update(zip(new, added, strict=True))
    owned = [(ids[owner], *row) for owner, row in zip(owners, rows, strict=True)]
    await insert_rows(tx, _ADD_ENTRIES, owned, now=running.confirmed_at)
    await rating_store.relist(tx, *of_players)
