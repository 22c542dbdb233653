"""The queries for events."""

import asyncio
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import (
    OPEN,
    Event,
    Format,
    Heading,
    Plan,
    Schedule,
    Setup,
    Stage,
    Summary,
)
from chatbot.features.tournaments.store import entrants as entrant_store
from chatbot.features.tournaments.store import pairings as pairing_store
from chatbot.features.tournaments.tables import entrants, event_log, pairings, tournaments
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.match.store import snapshot
from chatbot.people.store.chats import CHAT_COLUMNS, Chat, chat_from
from chatbot.people.store.clubs import communities_with
from chatbot.people.tables import chats
from chatbot.rules.game import NOBODY
from chatbot.rules.seats import Pair

_IS_OPEN = tournaments.c.stage.in_(OPEN)
_MOST_PAST = 10
_WITH_CHAT = select(tournaments, *CHAT_COLUMNS).join(chats)
_ONE = _WITH_CHAT.where(tournaments.c.id == bindparam("event"))


async def create(tx: Transaction, spot: Spot, creator: PlayerId, setup: Setup, now: float) -> int:
    new = insert(tournaments).values(
        chat_id=spot.chat.id,
        topic=spot.topic,
        creator_id=creator,
        format=setup.format,
        terms=snapshot.encode(snapshot.Snapshot(setup.terms, None, NOBODY)),
        name=setup.name,
        plan=setup.plan._asdict(),
        schedule=setup.schedule and setup.schedule._asdict(),
        stage=Stage.SIGNUP,
        created_at=now,
    )
    return int((await tx.execute(new.returning(tournaments.c.id))).scalar_one())


async def get(tx: Transaction, number: int) -> Event:
    summary = await summary_of(tx, number)
    paired, offered, playing = await pairing_store.of_event(tx, number)
    return Event(**vars(summary), pairings=paired, offered=offered, playing=playing)


async def summary_of(tx: Transaction, number: int) -> Summary:
    return await _with_entrants(tx, _heading((await tx.execute(_ONE, {"event": number})).one()))


async def seen_from(
    tx: Transaction,
    community: CommunityId | None,
    player: PlayerId | None,
    formats: Collection[Format],
    number: int | None = None,
) -> list[Summary]:
    """Return the event with this number, or else the open and the last past ones, oldest first.

    A community sees its club's. A private chat sees those that the player created or entered.
    """
    if community:
        is_seen = _is_in_club(community)
    else:
        is_seen = _has_entrant(player) | (tournaments.c.creator_id == player)
    if number is not None:
        return await _summaries(tx, is_seen & (tournaments.c.id == number))
    is_seen &= tournaments.c.format.in_(list(formats))
    past = await _summaries(tx, is_seen & ~_IS_OPEN, _MOST_PAST)
    return sorted(past + await _summaries(tx, is_seen & _IS_OPEN), key=lambda each: each.id)


async def open_in_club(tx: Transaction, community: CommunityId | None) -> list[Heading]:
    return await _headings(tx, _is_in_club(community) & _IS_OPEN)


async def entered_in_club(
    tx: Transaction, community: CommunityId | None, player: PlayerId
) -> list[Heading]:
    """Return the club's open events that the player is in, and has not left."""
    is_present = _has_entrant(player, ~entrants.c.has_left)
    return await _headings(tx, _is_in_club(community) & _IS_OPEN & is_present)


async def pairing_in_club(
    tx: Transaction, community: CommunityId | None, players: Pair[PlayerId]
) -> list[Heading]:
    """Return the club's running events in which these two have a pairing to play."""
    theirs = select(entrants.c.id).where(entrants.c.player_id.in_(players), ~entrants.c.has_left)
    is_theirs = pairings.c.first_id.in_(theirs), (pairings.c.second_id + 0).in_(theirs)
    paired = select(pairings.c.tournament_id).where(*is_theirs, ~pairings.c.decided)
    is_running = _is_in_club(community) & (tournaments.c.stage == Stage.RUNNING)
    return await _headings(tx, is_running & tournaments.c.id.in_(paired))


async def with_ids(tx: Transaction, ids: Collection[int]) -> dict[int, Heading]:
    return {each.id: each for each in await _headings(tx, tournaments.c.id.in_(ids))}


async def open_of(tx: Transaction, player: PlayerId) -> list[Heading]:
    """Return the open events that the player is in, and has not left."""
    return await _headings(tx, _has_entrant(player, ~entrants.c.has_left) & _IS_OPEN)


async def next_season_of(tx: Transaction, league: Heading) -> int | None:
    later = _is_in_club(league.spot.chat.community) & (tournaments.c.id > league.id)
    query = select(tournaments.c.id, tournaments.c.plan).join(chats).where(later)
    query = query.where(tournaments.c.format == league.format)
    rows = await tx.execute(query.where(tournaments.c.stage != Stage.CANCELLED))
    return next((number for number, plan in rows if plan["follows"] == league.id), None)


async def set_stage(tx: Transaction, event: Heading, stage: Stage) -> None:
    await _change(tx, event, stage=stage, paused_at=None)


async def set_plan(tx: Transaction, event: Heading, plan: Plan) -> None:
    await _change(tx, event, plan=plan._asdict())


async def set_schedule(tx: Transaction, event: Heading, schedule: Schedule | None) -> None:
    await _change(tx, event, schedule=schedule and schedule._asdict())


async def set_paused(tx: Transaction, event: Heading, since: float | None) -> None:
    await _change(tx, event, paused_at=since)


async def share_an_event(change: Change, one: PlayerId, other: PlayerId) -> bool:
    """Return whether both are entrants of one open event, even if one of them has left it."""
    return bool(await _headings(change.tx, _has_entrant(one) & _has_entrant(other) & _IS_OPEN))


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    logged = event_log.c["actor_id", "player_id", "other_id"]
    columns = [tournaments.c.creator_id, entrants.c.player_id, *logged]
    await change.tx.repoint(columns, absorbed, kept)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await change.tx.repoint([tournaments.c.chat_id, entrants.c.chat_id], absorbed.id, kept.id)


async def players_in_club(tx: Transaction, community: CommunityId) -> list[PlayerId]:
    held = select(tournaments.c.id).join(chats).where(_is_in_club(community))
    entered = select(entrants.c.player_id).where(entrants.c.tournament_id.in_(held))
    return list(await tx.scalars(entered.distinct()))


def _is_in_club(community: CommunityId | None) -> ColumnElement[bool]:
    return chats.c.community_id.in_(communities_with(community))


def _has_entrant(player: PlayerId | None, *only: ColumnElement[bool]) -> ColumnElement[bool]:
    entered = select(entrants.c.tournament_id).where(entrants.c.player_id == player, *only)
    return tournaments.c.id.in_(entered)


async def _summaries(
    tx: Transaction, wanted: ColumnElement[bool], most: int | None = None
) -> list[Summary]:
    found = []
    for heading in await _headings(tx, wanted, most):
        found.append(await _with_entrants(tx, heading))
        await asyncio.sleep(0)
    return found


async def _headings(
    tx: Transaction, wanted: ColumnElement[bool], most: int | None = None
) -> list[Heading]:
    query = _WITH_CHAT.where(wanted).order_by(tournaments.c.id.desc()).limit(most)
    return list(map(_heading, await tx.execute(query)))[::-1]


async def _with_entrants(tx: Transaction, heading: Heading) -> Summary:
    return Summary(**vars(heading), entrants=await entrant_store.of_event(tx, heading.id))


def _heading(row: Row[Any]) -> Heading:
    return Heading(
        id=row.id,
        spot=Spot(chat_from(row, row.chat_id), row.topic),
        creator=row.creator_id,
        format=Format(row.format),
        terms=snapshot.decode(row.terms).terms,
        name=row.name,
        plan=Plan(**row.plan or {}),
        schedule=row.schedule and Schedule(**row.schedule),
        stage=Stage(row.stage),
        created_at=row.created_at,
        paused_at=row.paused_at,
    )


async def _change(tx: Transaction, event: Heading, **values: Any) -> None:
    await tx.execute(update(tournaments).where(tournaments.c.id == event.id).values(**values))
