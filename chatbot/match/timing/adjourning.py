"""Adjourning and resuming a match whose player cannot be shown its board."""

from dataclasses import replace

from chatbot.match.manager import Change
from chatbot.match.progress import advance, referee_of
from chatbot.match.store import boards, matches, notices
from chatbot.match.store.boards import Board, Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Adjournment, OutageWatch, StoredMatch
from chatbot.match.timing import clocks
from chatbot.people.store import chats
from chatbot.people.store.chats import Chat
from chatbot.rules.clock import DAILY, DAY, MINUTE
from chatbot.rules.events import Cause
from chatbot.rules.seats import Pair, Seat

WEEK = 7 * DAY
_MOST_ADJOURNMENTS = 3
"""A moderator who mutes and unmutes the bot must not be able to put off a result for ever."""
_SHORT_BREAK = 10 * MINUTE
"""After a longer break, the players of a live match cannot be expected to be online."""


async def start_or_adjourn_if_unreachable(change: Change, stored: StoredMatch) -> None:
    """If every board of the player to act is lost, run their clock or adjourn the match.

    The clock runs if the chat was theirs alone. The match is adjourned if both used it. A player
    on a page needs no chat.
    """
    if stored.timer is None or stored.is_adjourned or stored.is_actor_on_page:
        return
    match_boards, actor = await change.boards(stored), stored.match.game.actor
    theirs = boards.played_on(match_boards, actor)
    if not all(board.is_lost for board in theirs):
        return
    platform = theirs[0].chat.address.platform
    has_moved_away = stored.adjournment and any(board.viewpoint is actor for board in match_boards)
    if has_moved_away or all(board.viewpoint is actor for board in theirs):
        await clocks.start(change, stored, platform)
        return
    number = stored.adjournment.number + 1 if stored.adjournment else 1
    if number > _MOST_ADJOURNMENTS:
        await advance(change, stored, referee_of(change, stored).end(None, Cause.CHAT_LOST))
        return
    adjourned = replace(
        stored,
        adjournment=Adjournment(change.now, number=number),
        timer=await clocks.paused_timer(change, stored.timer, stored.watch, change.now),
        watch=OutageWatch(platform, change.now),
        wake_at=change.now + WEEK,
    )
    await change.save_and_show(adjourned)
    for seat in Seat:  # Whoever is told has at least a day left.
        await change.notify_in_private(adjourned, Kind.ADJOURNED, seat, WEEK - DAY)


async def record_notified(change: Change, stored: StoredMatch, private_chat: Chat) -> None:
    """Record that the adjournment notice has reached the owner of this private chat.

    If the match has been adjourned before, they get a board here without asking for it.
    """
    seat = stored.seat_of(await chats.owner_of(change.tx, private_chat.id))
    if seat is None or not (stored.is_adjourned and (adjournment := stored.adjournment)):
        return
    told = adjournment._replace(told=adjournment.told.put(seat, True))
    await matches.save(change.tx, replace(stored, adjournment=told))
    has_board = any(board.chat.id == private_chat.id for board in await change.boards(stored))
    if adjournment.number > 1 and not has_board:
        await boards.create(
            change.tx, stored, private_chat.id, None, Purpose.TABLE, change.now, seat
        )
        change.touched.add(private_chat.address)


async def resume_if_both_are_back(change: Change, stored: StoredMatch) -> None:
    """Record who has come back, and resume the match if both players have.

    The clock starts when the next board is delivered.
    """
    if not stored.adjournment:
        return
    match_boards = await change.boards(stored)
    working = {board.viewpoint for board in match_boards if _is_working(board)}
    working |= {seat for seat in Seat if stored.on_page[seat]}
    came_back = Pair(*(stored.adjournment.came_back[seat] or seat in working for seat in Seat))
    adjournment = stored.adjournment._replace(came_back=came_back)
    if len(_seats_back(match_boards, adjournment)) < len(Seat):
        await matches.save(change.tx, replace(stored, adjournment=adjournment))
        return
    resumed = after_break(stored, change.now - adjournment.since)
    resumed = await change.save_and_show(
        replace(resumed, adjournment=adjournment._replace(is_over=True))
    )
    await notices.remove_all(change.tx, stored.id, Kind.ADJOURNED)
    await change.notify(resumed, Kind.RESUMED, filter(_is_working, match_boards), DAY)
    await change.notify_unreachable(resumed, Kind.RESUMED, DAY)
    await start_or_adjourn_if_unreachable(change, resumed)


def after_break(stored: StoredMatch, seconds: float) -> StoredMatch:
    """Return the match with its clock stopped and, after a long break, at least a day per turn.

    On a live clock, the player who chose when to come back could win on time against an absent one.
    """
    stopped = replace(stored, watch=None, wake_at=None)
    if seconds <= _SHORT_BREAK:
        return stopped
    if stored.timer and stored.terms.clock.is_slow:
        return replace(stopped, timer=stored.terms.clock.timer(stored.match, stored.timer.reserves))
    return replace(
        stopped, terms=replace(stored.terms, clock=DAILY), timer=DAILY.timer(stored.match)
    )


async def end(change: Change, stored: StoredMatch, adjournment: Adjournment) -> None:
    """End an adjournment whose week is over.

    If both players are back, the match resumes. If one is, they win, provided that the other was
    told and both had acted. Otherwise the match is aborted. While a missing player is away, it
    waits another day instead.
    """
    back = _seats_back(await change.boards(stored), adjournment)
    winner = next((seat for seat in back if adjournment.told[seat.other]), None)
    referee = referee_of(change, stored)
    if len(back) == len(Seat):
        await resume_if_both_are_back(change, stored)
    elif any(stored.away_until[seat] for seat in Seat if seat not in back):
        await matches.save_clock(change.tx, replace(stored, wake_at=change.now + DAY))
    elif winner is not None and all(stored.has_acted):
        await advance(change, stored, referee.end(winner, Cause.ABANDONED))
    else:
        await advance(change, stored, referee.end(None, Cause.CHAT_LOST), walkover=winner)


def _seats_back(match_boards: list[Board], adjournment: Adjournment) -> list[Seat]:
    """Return the seats that came back, or have a board in a chat that the bot can write to."""
    working = list(filter(_is_working, match_boards))
    return [
        seat
        for seat in Seat
        if adjournment.came_back[seat] or any(board.serves(seat) for board in working)
    ]


def _is_working(board: Board) -> bool:
    return board.shown > 0 and not (board.chat.is_refusing or board.is_topic_closed)
