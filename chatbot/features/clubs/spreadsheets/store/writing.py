"""Writing all that an import adds."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import bindparam, select, update

from chatbot.db.database import Transaction
from chatbot.features.clubs.spreadsheets.matching import Entrant, NewGuest
from chatbot.features.clubs.spreadsheets.plan import NewResult, Plan
from chatbot.features.clubs.spreadsheets.store.bulk import insert_rows
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.store import matches as match_store
from chatbot.match.store import snapshot
from chatbot.match.store.records import Offer, Report, Status, StoredMatch
from chatbot.match.tables import matches, seats
from chatbot.people.tables import guests, players
from chatbot.ratings.store import ratings as rating_store
from chatbot.ratings.store.ratings import Kind
from chatbot.ratings.store.standings import Pool, pool_id
from chatbot.ratings.tables import ledger, ratings
from chatbot.rules.game import NOBODY
from chatbot.rules.seats import Pair, Seat

_Players = Mapping[Entrant, PlayerId]
_TOTALS = "points", "experience", "wins", "losses"


async def write_plan(
    tx: Transaction, plan: Plan, community: CommunityId, now: float
) -> list[MatchId]:
    """Store the plan, and return its results' match numbers. New guests are the community's."""
    await rating_store.begin_season(tx, *plan.season)
    new = await _add_guests(tx, plan.guests, community)
    ids = {each: new[each] if isinstance(each, NewGuest) else each for each in plan.entrants}
    numbers = await _add_results(tx, plan, ids, now)
    rating_ids = await _save_standings(tx, plan, ids)
    starts, changes = [], []
    for standing, change, points, result, seat in plan.entries:
        if result is None:
            starts.append((rating_ids[standing], change, points))
        else:
            changes.append((rating_ids[standing], change, points, numbers[result], seat))
    names = "rating_id", "change", "points_after"
    await insert_rows(tx, ledger, names, starts, {"kind": Kind.IMPORT, "at": now})
    shared = {"kind": Kind.RESULT, "at": now}
    await insert_rows(tx, ledger, (*names, "match_id", "seat"), changes, shared)
    await rating_store.relist(tx, *{ids[entrant] for _pool, entrant in plan.standings})
    return numbers


async def _add_guests(
    tx: Transaction, new: list[NewGuest], community: CommunityId
) -> dict[NewGuest, PlayerId]:
    ids = await insert_rows(tx, players, ["name"], [[guest.name] for guest in new])
    rows = [[player] for player in ids]
    await insert_rows(tx, guests, ["player_id"], rows, {"community_id": community})
    return dict(zip(new, map(PlayerId, ids), strict=True))


async def _add_results(tx: Transaction, plan: Plan, ids: _Players, now: float) -> list[MatchId]:
    """Store the first result as any match is stored, and the others as altered copies of it."""
    if not plan.results:
        return []
    first, *others = plan.results
    stored = StoredMatch(
        MatchId(0),
        plan.season.community,
        plan.terms[first.terms],
        Pair(ids[first.winner], ids[first.loser]),
        seed=b"",
        created_at=now,
        status=Status.RECORDED,
        offer=Offer.REPORT,
        ended_at=first.ended_at,
        report=_report(first),
    )
    stored = await match_store.create(tx, stored)
    model = (await tx.execute(select(matches).where(matches.c.id == stored.id))).one()._asdict()
    del model["id"]
    snapshots = [snapshot.encode(snapshot.Snapshot(terms, None, NOBODY)) for terms in plan.terms]
    reports = {each.score: each for each in others}
    encoded = {score: _report(each)._asdict() for score, each in reports.items()}
    rows = [(each.terms, each.ended_at, encoded[each.score]) for each in others]
    names = "snapshot", "ended_at", "report"
    numbers = await insert_rows(tx, matches, names, rows, model, {"snapshot": snapshots})
    seated = [
        row
        for number, each in zip(numbers, others, strict=True)
        for row in ((number, 0, ids[each.winner]), (number, 1, ids[each.loser]))
    ]
    await insert_rows(tx, seats, ("match_id", "seat", "player_id"), seated)
    return [stored.id, *map(MatchId, numbers)]


def _report(result: NewResult) -> Report:
    return Report(Seat.FIRST, result.score, is_imported=True)


async def _save_standings(
    tx: Transaction, plan: Plan, ids: _Players
) -> dict[tuple[Pool, Entrant], int]:
    """Set each rating and its totals, and return its id."""
    numbers: dict[Pool, int] = {}
    for pool in dict.fromkeys(pool for pool, _entrant in plan.standings):
        await rating_store.lock(tx, pool)
        numbers[pool] = await tx.scalar(select(pool_id(pool)))
    theirs = select(*ratings.c["pool_id", "player_id", "id"])
    found = await tx.execute(theirs.where(ratings.c.pool_id.in_(numbers.values())))
    known = {(pool, player): rating for pool, player, rating in found}
    saved: dict[tuple[Pool, Entrant], int] = {}
    new: dict[tuple[Pool, Entrant], tuple[Any, ...]] = {}
    changed = []
    for key, totals in plan.standings.items():
        owner, values = (numbers[key[0]], ids[key[1]]), (*totals.rating, totals.wins, totals.losses)
        if owner in known:
            saved[key] = known[owner]
            changed.append({"rating": known[owner], **dict(zip(_TOTALS, values, strict=True))})
        else:
            new[key] = (*owner, *values)
    if changed:
        await tx.execute(update(ratings).where(ratings.c.id == bindparam("rating")), changed)
    added = await insert_rows(tx, ratings, ("pool_id", "player_id", *_TOTALS), list(new.values()))
    return saved | dict(zip(new, added, strict=True))
