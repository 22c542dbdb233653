"""Tracking which players are on the web board (a *page*), and its effect on clocks and chats."""

from contextlib import suppress
from dataclasses import replace

from chatbot.identity import MatchId, Platform
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import alarms, boards, matches, presence
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.match.timing.heartbeat import LONGEST_GAP
from chatbot.refusal import Refusal
from chatbot.rules.clock import MINUTE
from chatbot.rules.game import NOBODY
from chatbot.rules.seats import Seat

REDRAW_INTERVAL = MINUTE
_REDRAWS_PER_CHAT = 2


async def report_presence(
    manager: SessionManager, match: MatchId, seat: Seat, *, is_on_page: bool
) -> None:
    """Record that a player has opened the match's page, or has left it.

    An arrival is ignored while the player's clock waits for them to be shown the position. They
    could otherwise stop the chat's board from being redrawn, and so think without a clock.
    """
    async with manager.change(shared=True, durable=False) as change:
        stored = await change.lock(match)
        if is_on_page and awaits_showing(stored, seat):
            return
        if stored.status is Status.RUNNING and stored.on_page[seat] != is_on_page:
            stored = await set_presence(change, stored, seat, is_on_page=is_on_page)
            if not is_on_page and seat is stored.match.game.actor:
                await _send_skipped_notice(change, stored)
            await adjourning.start_or_adjourn_if_unreachable(change, stored)


async def set_presence(
    change: Change, stored: StoredMatch, seat: Seat, *, is_on_page: bool
) -> StoredMatch:
    """Save whether a player is on the page, and redraw the chat's boards if they are used again.

    If the player to act leaves because the web server is down, their clock is paused as of its last
    heartbeat.
    """
    is_actor = seat is stored.match.game.actor
    is_actor_leaving = is_actor and stored.is_actor_on_page and not is_on_page
    if is_actor and is_on_page and not stored.is_actor_on_page:
        stored = replace(stored, came_late_to_page=True)
    was_on_pages = stored.is_played_on_pages
    stored = replace(stored, on_page=stored.on_page.put(seat, is_on_page))
    await matches.save(change.tx, stored)
    change.mark_revised(stored)
    was_warned = stored.timer is not None and stored.timer.warned
    if stored.is_played_on_pages and not was_warned:
        for board in await change.boards(stored):
            if board.is_behind and board.message_id:
                await boards.mark_not_needed(change.tx, board)
    elif was_on_pages and not stored.is_played_on_pages:
        await _bring_boards_up_to_date(change, stored)
    return await _pause_if_unserved(change, stored) if is_actor_leaving else stored


async def _pause_if_unserved(change: Change, stored: StoredMatch) -> StoredMatch:
    beat = await alarms.last_beat(change.tx, Platform.WEB)
    if not change.has_uncounted_outage(Platform.WEB, beat):
        return stored
    await clocks.pause(change, stored, beat)
    return await change.lock(stored.id)


async def _send_skipped_notice(change: Change, stored: StoredMatch) -> None:
    """Send the notice that was skipped while the player to act was on the page, which they left.

    On a slow clock that is the notice of their turn. Otherwise it is the time warning, but only if
    the chat has not shown the position: the operator's proxy may have failed, and a busy group may
    take minutes. The warning extends the deadline, so it is repeated once at most.
    """
    timer, clock, theirs = stored.timer, stored.terms.clock, await change.boards_to_act(stored)
    if clock.is_slow:
        if awaits_showing(stored, stored.match.game.actor):
            await change.notify(stored, Kind.YOUR_TURN, theirs, clock.seconds)
        return
    is_unshown = all(board.shown < stored.needed_revision and not board.is_lost for board in theirs)
    if timer and timer.warned and is_unshown and not stored.warning_repeated:
        await matches.save(change.tx, replace(stored, warning_repeated=True))
        await clocks.send_warning(change, stored, timer)


def awaits_showing(stored: StoredMatch, seat: Seat) -> bool:
    """Whether the match waits to hear that this player has been shown the position."""
    if stored.status is not Status.RUNNING:
        return False
    if stored.adjournment and stored.is_adjourned:
        return not stored.adjournment.came_back[seat]
    is_stopped = stored.timer is not None and stored.timer.deadline is None
    return is_stopped and stored.match.game.actor is seat and stored.held_until is None


async def position_shown(
    manager: SessionManager, match: MatchId, seat: Seat, decision: int
) -> None:
    async with manager.change(shared=True, durable=False) as change:
        stored = await change.lock(match)
        if stored.decision == decision and awaits_showing(stored, seat):
            await record_shown(change, stored, seat)


async def record_shown(change: Change, stored: StoredMatch, seat: Seat) -> None:
    """Start the clock of a player whose page has shown the position, or count them as back."""
    if stored.is_adjourned:
        stored = await set_presence(change, stored, seat, is_on_page=True)
        await adjourning.resume_if_both_are_back(change, stored)
    else:
        # The player may go on in the chat, so its outages must be added to the clock.
        [board, *_others] = await change.boards_to_act(stored)
        await clocks.start(change, stored, board.chat.address.platform)


async def redraw_some_boards(manager: SessionManager) -> None:
    """Redraw a few boards in each chat: the most outdated of those whose players are on a page."""
    async with manager.database.read() as tx:
        outdated = await presence.most_outdated(tx, _REDRAWS_PER_CHAT)
    for match in outdated:
        with suppress(Refusal):  # Its record is damaged.
            async with manager.change(shared=True, durable=False) as change:
                await _bring_boards_up_to_date(change, await change.lock(match))


async def return_to_chats_if_unserved(manager: SessionManager) -> None:
    """Do `return_to_chats` if no process is serving the pages that players are said to be on."""
    async with manager.database.read() as tx:
        if not await presence.is_anybody_on_a_page(tx):
            return
        beat = await alarms.last_beat(tx, Platform.WEB)
    if abs(manager.now() - beat) > LONGEST_GAP:
        await return_to_chats(manager)


async def return_to_chats(manager: SessionManager) -> None:
    """Record that all pages were cut off, at the last heartbeat of the process that served them.

    A clock that ran on a page is paused from then, until the position has been shown again.
    """
    async with manager.database.read() as tx:
        since = await alarms.last_beat(tx, Platform.WEB)
        cut_off = await presence.matches_with_pages(tx)
    for match in cut_off:
        async with manager.change(shared=True, durable=False) as change:
            try:
                before = await change.lock(match)
            except Refusal:  # Its record is damaged.
                await presence.clear(change.tx, match)
                continue
            await matches.save(change.tx, stored := replace(before, on_page=NOBODY))
            await _bring_boards_up_to_date(change, stored)
            if before.is_actor_on_page:
                if stored.terms.clock.is_slow:
                    await _send_skipped_notice(change, stored)
                await clocks.pause(change, stored, since)
            await adjourning.start_or_adjourn_if_unreachable(change, await change.lock(match))


async def _bring_boards_up_to_date(change: Change, stored: StoredMatch) -> None:
    """Mark the match's outdated boards for redrawing.

    A redraw has priority (is `needed`) only if more than a draft has changed. So a player who keeps
    leaving the page cannot use up the chat's rate limit.
    """
    shown = await change.boards(stored)
    in_chat = () if stored.is_played_on_pages else Seat
    used = [board for seat in in_chat for board in boards.played_on(shown, seat)]
    for board in shown:
        if board.shown < stored.revision:
            is_needed = board in used and board.shown < stored.needed_revision
            await boards.mark_behind(
                change.tx, board, stored.revision, change.now, needed=is_needed
            )
            change.touched.add(board.chat.address)
