"""Building the screen that a stored board or notice should show now, for the publisher to send."""

from collections.abc import Sequence
from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.identity import MatchId, Platform
from chatbot.match.hooks import Hooks
from chatbot.match.page_links import PageLinks
from chatbot.match.start_links import start_link
from chatbot.match.store import boards, events, matches
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.notices import Kind, Notice
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board import board_screen
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.notices import (
    adjourned_screen,
    crowded_screen,
    forgiven_screen,
    restored_screen,
    result_screen,
    resumed_screen,
    warning_screen,
    your_turn_screen,
)
from chatbot.match.views.offer import offer_screen
from chatbot.match.views.people import short_title
from chatbot.messages.language import Translator, translator_for
from chatbot.messages.screen import Layout, Screen
from chatbot.messages.text_only import no_pictures_screen, without_files
from chatbot.people.store import chats, players, preferences
from chatbot.people.store.chats import Chat
from chatbot.people.store.players import Player
from chatbot.ratings.store import ratings, standings
from chatbot.rules.seats import Seat

_USUAL_EVENTS, _MOST_EVENTS = 10, 64
"""How many recent events are loaded at first, and at most. The latter overfills a caption."""


async def draw_board(
    tx: Transaction,
    board: Board,
    layout: Layout,
    now: float,
    links: PageLinks | None = None,
    features: Sequence[Hooks] = (),
) -> tuple[Screen, StoredMatch]:
    """Return the board's screen, and the state of the match that it was drawn from."""
    stored, platform = await _load(tx, board.match), board.chat.address.platform
    if board.purpose is Purpose.OFFER:
        people = await players.named(tx, platform, *stored.players)
        readers = [people[player] for player in reversed(stored.players) if player]
        # An open challenge is shown in the club's other chats while its second seat is empty.
        viewer = None if board.viewpoint is None else stored.players[board.viewpoint]
        _ = await translator_in(tx, board.chat, *[people[viewer]] if viewer else readers)
        for feature in features:
            if (hooks := feature.offers.get(stored.offer)) and hooks.view:
                return await hooks.view(tx, _, stored, board), stored
        return offer_screen(_, stored, people, board.viewpoint, await start_link(tx, now)), stored
    view = await load_board_view(tx, stored, platform, now, board.viewpoint, links)
    reader = view.player(stored.match.game.actor if board.viewpoint is None else board.viewpoint)
    _, is_text_only = (
        await translator_in(tx, board.chat, reader),
        now < (board.chat.text_until or 0),
    )
    return board_screen(_, view, layout, is_text_only=is_text_only), stored


async def draw_notice(
    tx: Transaction,
    notice: Notice,
    now: float,
    features: Sequence[Hooks],
    links: PageLinks | None = None,
    *,
    is_text_only: bool = False,
) -> Screen | None:
    """Return the notice's screen, or None if it is out of date."""
    if now > notice.expires_at:
        return None
    if view := next((f.notices[notice.kind] for f in features if notice.kind in f.notices), None):
        drawn = await view(tx, notice)
        return drawn and (without_files(*drawn) if is_text_only else drawn[1])
    if summary := next(filter(None, (f.summaries.get(notice.kind) for f in features)), None):
        drawn = await summary(tx, notice, [f.event_lines for f in features if f.event_lines])
        return drawn and drawn[1]
    stored = await _load(tx, notice.match) if notice.match else None
    if not (stored and stored.state):
        return None
    return await _show_match_notice(tx, notice, stored, now, links)


async def _show_match_notice(
    tx: Transaction, notice: Notice, stored: StoredMatch, now: float, links: PageLinks | None
) -> Screen | None:
    match, timer = stored.match, stored.timer
    _, view = await load_notice_view(tx, notice, stored, now, links)
    seat, addressee = view.viewpoint, _addressee(notice, stored)
    if notice.kind is Kind.NO_PICTURES:
        return no_pictures_screen(_)
    if match.ending:
        if notice.kind is not Kind.RESULT:
            return None
        entries = await ratings.entries(tx, stored.id, stored.community)
        return result_screen(_, view, match.ending, entries)
    if notice.kind is Kind.CROWDED:
        is_over = stored.is_played_on_pages
        return None if is_over else crowded_screen(_, view, await start_link(tx, now))
    if notice.kind is Kind.RESTORED:
        return restored_screen(_, view)
    if notice.kind is Kind.ADJOURNED:
        return adjourned_screen(_, view, seat) if stored.is_adjourned and seat is not None else None
    if notice.kind is Kind.RESUMED:
        return None if stored.is_adjourned else resumed_screen(_, view)
    if notice.kind is Kind.FORGIVEN:
        return forgiven_screen(_, view, addressee, has_moved=notice.decision != stored.decision)
    if notice.decision != stored.decision:
        return None
    if notice.kind is Kind.YOUR_TURN:
        return your_turn_screen(_, view)
    return warning_screen(_, view, timer) if timer and timer.deadline else None


async def load_notice_view(
    tx: Transaction, notice: Notice, stored: StoredMatch, now: float, links: PageLinks | None = None
) -> tuple[Translator, BoardView]:
    """Return the notice's language, and the match as the notice's chat sees it."""
    seat = await _own_seat(tx, stored, notice.chat)
    view = await load_board_view(tx, stored, notice.chat.address.platform, now, links=links)
    reader = view.player(_addressee(notice, stored) if seat is None else seat)
    return await translator_in(tx, notice.chat, reader), replace(view, viewpoint=seat)


def _addressee(notice: Notice, stored: StoredMatch) -> Seat:
    subject = stored.seat_of(notice.player)
    return stored.match.game.actor if subject is None else subject


async def _own_seat(tx: Transaction, stored: StoredMatch, chat: Chat) -> Seat | None:
    """Return the seat of the player whose private chat this is, or who alone has a board in it."""
    if chat.is_private:
        return stored.seat_of(await chats.owner_of(tx, chat.id))
    shown = await boards.of_match(tx, stored.id)
    return next((board.viewpoint for board in reversed(shown) if board.chat.id == chat.id), None)


async def thread_for(tx: Transaction, board: Board) -> tuple[str, str | None]:
    """Return the name for a board's thread, and the id of the offer message that it starts from."""
    stored = await _load(tx, board.match)
    people = await players.named(tx, board.chat.address.platform, *stored.players)
    shown = await boards.of_match(tx, stored.id)
    offer = next(each for each in shown if each.purpose is Purpose.OFFER)
    return short_title(stored, people), offer.message_id


async def translator_in(tx: Transaction, chat: Chat, *readers: Player) -> Translator:
    """Return a translator for the community's language, or else the first reader's who has one."""
    house_rules = await preferences.house_rules(tx, chat.community)
    theirs = (tag for each in readers for tag in (each.preferences.language, each.client_language))
    return translator_for(house_rules.language, *theirs)


async def _load(tx: Transaction, match: MatchId) -> StoredMatch:
    stored = await matches.get(tx, match)
    if stored is None:
        raise LookupError(f"match {match} is not stored")
    return stored


async def load_board_view(
    tx: Transaction,
    stored: StoredMatch,
    platform: Platform,
    now: float,
    viewpoint: Seat | None = None,
    links: PageLinks | None = None,
) -> BoardView:
    pool = await ratings.current_pool(tx, stored.community, stored.terms.rules.variant.name)
    view = BoardView(
        stored=stored,
        people=await players.named(tx, platform, *stored.players),
        standings=await standings.standings(tx, pool, *stored.seated),
        recent=await events.since(tx, stored.id, stored.event_count - _USUAL_EVENTS),
        viewpoint=viewpoint,
        now=now,
        page_key=links.key(stored) if links else None,
    )
    if len(view.unseen_events) < _USUAL_EVENTS:
        return view
    earlier = await events.since(tx, stored.id, stored.event_count - _MOST_EVENTS)
    return replace(view, recent=earlier)
