"""The way out: the screen that a stored board or notice should show now."""

from chatbot.identity import MatchId, Platform
from chatbot.rules.seats import Seat
from chatbot.store import events, matches, players, ratings
from chatbot.store.boards import Board, Purpose
from chatbot.store.database import Transaction
from chatbot.store.notices import Kind, Notice
from chatbot.store.ratings import Pool
from chatbot.store.records import StoredMatch
from chatbot.ui.language import ENGLISH
from chatbot.ui.screen import Layout, Screen
from chatbot.ui.screens.board import board_screen
from chatbot.ui.screens.notices import result_screen, warning_screen
from chatbot.ui.screens.offer import offer_screen
from chatbot.ui.screens.table import Table

_RECENT_EVENTS = 64


async def show_board(
    tx: Transaction, board: Board, layout: Layout, now: float
) -> tuple[Screen, StoredMatch]:
    """The screen, and the state of the match that it was made from."""
    stored = await _load(tx, board.match)
    if board.purpose is Purpose.OFFER:
        people = await players.named(tx, board.chat.address.platform, *stored.players)
        return offer_screen(ENGLISH, stored, people), stored
    table = await load_table(tx, stored, board.chat.address.platform, now, board.viewpoint)
    return board_screen(ENGLISH, table, layout), stored


async def show_notice(tx: Transaction, notice: Notice, now: float) -> Screen | None:
    """None if events have overtaken the notice."""
    stored = await _load(tx, notice.match)
    table = await load_table(tx, stored, notice.chat.address.platform, now)
    if now > notice.expires_at:
        return None
    if notice.kind is Kind.RESULT and stored.match.ending:
        entries = await ratings.entries(tx, _pool(stored), stored.id)
        return result_screen(ENGLISH, table, stored.match.ending, entries)
    if notice.decision == stored.decision and stored.timer and stored.timer.deadline:
        return warning_screen(ENGLISH, table, stored.timer.deadline)
    return None


async def _load(tx: Transaction, match: MatchId) -> StoredMatch:
    stored = await matches.get(tx, match)
    if stored is None:
        raise LookupError(f"match {match} is not stored")
    return stored


async def load_table(
    tx: Transaction,
    stored: StoredMatch,
    platform: Platform,
    now: float,
    viewpoint: Seat | None = None,
) -> Table:
    return Table(
        stored=stored,
        people=await players.named(tx, platform, *stored.players),
        standings=await ratings.standings(tx, _pool(stored), *stored.seated),
        recent=await events.since(tx, stored.id, stored.event_count - _RECENT_EVENTS),
        viewpoint=viewpoint,
        now=now,
    )


def _pool(stored: StoredMatch) -> Pool:
    return Pool(stored.community, stored.terms.rules.variant.name)
