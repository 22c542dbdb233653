"""The queries for tournaments, their entrants and their pairings."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.tournaments.tables import entrants, pairings, tournaments
from chatbot.identity import Address, ChatId, MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store import snapshot
from chatbot.people.store.chats import CHAT_COLUMNS, Chat, chat_from, chat_id_of
from chatbot.people.tables import chats
from chatbot.rules.game import NOBODY
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms


class Format(StrEnum):
    KNOCKOUT = auto()
    ROUNDROBIN = auto()


class Stage(StrEnum):
    SIGNUP = auto()
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


OPEN = (Stage.SIGNUP, Stage.RUNNING)


class Entrant(NamedTuple):
    id: int
    player: PlayerId
    has_left: bool


class Pairing(NamedTuple):
    """Two entrants who meet in a round.

    It names entrants, not players, so that linking two accounts cannot change a result.
    """

    round: int
    slot: int
    entrants: Pair[int | None]
    """The entrants' ids. A bye, or a place that nobody won, is None."""
    match: MatchId | None = None
    winner: int | None = None
    is_decided: bool = False


@dataclass(frozen=True)
class Tournament:
    id: int
    chat: Chat
    topic: str | None
    creator: PlayerId
    format: Format
    terms: Terms
    stage: Stage
    created_at: float
    entrants: tuple[Entrant, ...]
    """The entrants, with the best seed first once the tournament has begun."""
    pairings: tuple[Pairing, ...]

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    def in_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def entrant(self, player: PlayerId | None) -> Entrant | None:
        return next((each for each in self.entrants if each.player == player), None)


async def create(
    tx: Transaction,
    chat: ChatId,
    topic: str | None,
    creator: PlayerId,
    format: Format,
    terms: Terms,
    now: float,
) -> int:
    new = insert(tournaments).values(
        chat_id=chat,
        topic=topic,
        creator_id=creator,
        format=format,
        terms=snapshot.encode(snapshot.Snapshot(terms, None, NOBODY)),
        stage=Stage.SIGNUP,
        created_at=now,
    )
    return int((await tx.execute(new.returning(tournaments.c.id))).scalar_one())


async def get(tx: Transaction, tournament: int) -> Tournament:
    one = select(tournaments, *CHAT_COLUMNS).join(chats).where(tournaments.c.id == tournament)
    row = (await tx.execute(one)).one()
    entered = select(entrants).where(entrants.c.tournament_id == tournament)
    paired = select(pairings).where(pairings.c.tournament_id == tournament)
    return Tournament(
        id=row.id,
        chat=chat_from(row, row.chat_id),
        topic=row.topic,
        creator=row.creator_id,
        format=Format(row.format),
        terms=snapshot.decode(row.terms).terms,
        stage=Stage(row.stage),
        created_at=row.created_at,
        entrants=tuple(
            Entrant(each.id, each.player_id, each.has_left)
            for each in await tx.execute(entered.order_by(entrants.c.seed, entrants.c.id))
        ),
        pairings=tuple(
            Pairing(
                each.round,
                each.slot,
                Pair(each.first_id, each.second_id),
                each.match_id,
                each.winner_id,
                each.decided,
            )
            for each in await tx.execute(paired.order_by(pairings.c.round, pairings.c.slot))
        ),
    )


async def latest_in(tx: Transaction, chat: Address) -> Tournament | None:
    here = select(tournaments.c.id).where(tournaments.c.chat_id == chat_id_of(chat))
    latest = await tx.scalar(here.order_by(tournaments.c.id.desc()).limit(1))
    return await get(tx, latest) if latest else None


async def of_match(tx: Transaction, match: MatchId) -> Tournament | None:
    found = await tx.scalar(select(pairings.c.tournament_id).where(pairings.c.match_id == match))
    return await get(tx, found) if found else None


async def open_ids_of(tx: Transaction, player: PlayerId) -> set[int]:
    entered = select(tournaments.c.id).join(entrants).where(entrants.c.player_id == player)
    return set(await tx.scalars(entered.where(tournaments.c.stage.in_(OPEN))))


async def set_stage(tx: Transaction, tournament: int, stage: Stage) -> None:
    await tx.execute(update(tournaments).where(tournaments.c.id == tournament).values(stage=stage))


async def enter(tx: Transaction, tournament: int, player: PlayerId) -> None:
    await tx.execute(insert(entrants).values(tournament_id=tournament, player_id=player))


async def remove(tx: Transaction, entrant: Entrant) -> None:
    await tx.execute(delete(entrants).where(entrants.c.id == entrant.id))


async def mark_left(tx: Transaction, entrant: Entrant) -> None:
    await tx.execute(update(entrants).where(entrants.c.id == entrant.id).values(has_left=True))


async def seed(tx: Transaction, best_first: list[Entrant]) -> None:
    for number, entrant in enumerate(best_first, start=1):
        await tx.execute(update(entrants).where(entrants.c.id == entrant.id).values(seed=number))


async def save_pairing(tx: Transaction, tournament: int, pairing: Pairing) -> None:
    place = {"tournament_id": tournament, "round": pairing.round, "slot": pairing.slot}
    await tx.execute(delete(pairings).filter_by(**place))
    await tx.execute(
        insert(pairings).values(
            **place,
            first_id=pairing.entrants.first,
            second_id=pairing.entrants.second,
            match_id=pairing.match,
            winner_id=pairing.winner,
            decided=pairing.is_decided,
        )
    )


async def share_a_tournament(change: Change, one: PlayerId, other: PlayerId) -> bool:
    return bool(await open_ids_of(change.tx, one) & await open_ids_of(change.tx, other))


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await change.tx.repoint([tournaments.c.creator_id, entrants.c.player_id], absorbed, kept)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await change.tx.repoint([tournaments.c.chat_id], absorbed.id, kept.id)
