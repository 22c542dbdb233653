"""Starting a match whose offer has been accepted."""

from dataclasses import replace

from chatbot.identity import Origin
from chatbot.match import offers
from chatbot.match.manager import Actor, Change
from chatbot.match.offers import Spot
from chatbot.match.progress import advance
from chatbot.match.store import boards, match_lists, matches
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import COMPUTER, Status, StoredMatch
from chatbot.match.timing import adjourning
from chatbot.people.store import preferences
from chatbot.rules.clock import MINUTE
from chatbot.rules.match import Match
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Pair, Seat

_IDLE_AFTER = 3 * MINUTE
"""After this long without a move, a match against the computer no longer counts as live."""
_MOST_NOT_LIVE = 50
"""Extra matches to load when counting a chat's live ones, as some are slow, idle or on pages."""


async def start_match(
    change: Change,
    stored: StoredMatch,
    accepter: Actor,
    spots: Pair[Spot],
    start: Match | None = None,
) -> None:
    """Seat the accepter, create the match's boards and begin the first game, at `start` if given.

    The accepting event's id salts the dice, because the bot published the seed's hash before it
    could know that id.
    """
    if stored.players.second is None:
        await matches.take_seat(change.tx, stored.id, Seat.SECOND, accepter.player)
        stored = replace(stored, players=stored.players.put(Seat.SECOND, accepter.player))
    stored = replace(
        stored,
        status=Status.RUNNING,
        community=await offers.club_of(change, spots),
        invited=None,
        watch=None,
        salt=salt_of(accepter.origin),
    )
    # The board is a new message, because the offer may have scrolled away and edits ping nobody.
    threads = (await preferences.house_rules(change.tx, spots.first.chat.community)).threads
    for (chat, topic), viewpoint in offers.board_placements(spots):
        await boards.create(
            change.tx,
            stored,
            chat.id,
            topic,
            Purpose.TABLE,
            change.now,
            COMPUTER.other if stored.level else viewpoint,
            wants_thread=threads and viewpoint is None,
        )
    dice = change.make_dice(stored.seed, stored.salt)
    begun = Referee.begin_at(start, dice) if start else Referee.begin(stored.terms.rules, dice)
    stored = await advance(change, stored, begun)
    stored = await change.save_and_show(stored, Purpose.OFFER)
    await adjourning.start_or_adjourn_if_unreachable(change, stored)
    for board in await change.boards(stored):
        await _warn_if_crowded(change, stored, board)
    for feature in change.features:
        if feature.on_start:
            await feature.on_start(change, stored.id)


def salt_of(origin: Origin) -> str:
    """Return the event's id without its chat's id, which the dice proof must not reveal."""
    return origin.event_id.rpartition(":")[2]


async def _warn_if_crowded(change: Change, stored: StoredMatch, board: Board) -> None:
    """Queue a warning if the chat now has more live matches than its rate limit can carry."""
    capacity = change.capacity(board.chat.address)
    if capacity is None or stored.terms.clock.is_slow:
        return
    live, most = 0, capacity + _MOST_NOT_LIVE
    for running in await match_lists.last_played_in(change.tx, board.chat.address, most):
        is_idle = running.level and running.opened_at < change.now - _IDLE_AFTER
        if not (running.terms.clock.is_slow or running.is_played_on_pages or is_idle):
            live += board.chat.id in boards.chats_played_in(await change.boards(running))
        if live > capacity:
            await change.notify(stored, Kind.CROWDED, [board], 10 * MINUTE)
            return
