"""Making a restored backup safe to play on: its dice seeds may have been published since."""

import logging
import secrets
from dataclasses import replace

from chatbot.db import keys
from chatbot.formats.matchfiles.proof import EarlierSeed
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import alarms, boards, match_lists, matches
from chatbot.match.store.boards import Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.refusal import Refusal

RENEWED_AT_ONCE = 5
_RENEWED_UP_TO = b"renewed up to "
_SKIPPED_DECISIONS = 100_000
"""Decision numbers jump by this much, so that no button made after the backup is valid again."""

log = logging.getLogger(__name__)


async def renew_if_restored(manager: SessionManager) -> None:
    """After a restore, give every open match a new seed and a new board, a few at a time.

    Every process calls this before it serves, and it returns only when all have been renewed.
    """
    async with manager.database.read() as tx:
        if not await keys.get(tx, keys.RESTORED):
            return
        count = len(await match_lists.open_ids(tx))
    has_more = True
    while has_more:
        async with manager.change() as change:
            has_more = await _renew_some(change)
    log.info("The club was restored. Its %d open matches and offers have new dice.", count)


async def _renew_some(change: Change) -> bool:
    """Renew the next few matches, and return whether more remain.

    The `RESTORED` key stores the id of the last one that was renewed, so a restart can resume.
    """
    if not (mark := await keys.get(change.tx, keys.RESTORED)):
        return False  # Another process has just finished.
    after = int(mark.removeprefix(_RENEWED_UP_TO)) if mark.startswith(_RENEWED_UP_TO) else 0
    age = change.now - await alarms.newest_heartbeat(change.tx)
    for match in (some := await match_lists.open_ids(change.tx, after, RENEWED_AT_ONCE)):
        try:
            stored = await change.lock(match)
        except Refusal:
            continue  # It is damaged, so it cannot be played either.
        if stored.status is Status.RUNNING:
            await _renew_match(change, stored, age)
        else:
            await _repost(change, replace(stored, seed=secrets.token_bytes(32)), Purpose.OFFER)
    if len(some) == RENEWED_AT_ONCE:
        await keys.put(change.tx, keys.RESTORED, b"%s%d" % (_RENEWED_UP_TO, some[-1]))
        return True
    for feature in change.features:
        if feature.on_restore:
            await feature.on_restore(change)
    await keys.remove(change.tx, keys.RESTORED)
    return False


async def _renew_match(change: Change, stored: StoredMatch, age: float) -> None:
    """Give a running match a new seed, stop its clock and repost its boards.

    The salt is cleared, so that a player's next action supplies a new one. A match against the
    computer keeps its salt, because the computer could roll before the player acts.
    """
    game = stored.match.game
    used = EarlierSeed(stored.seed, stored.salt, game.number, game.throws)
    stored = replace(
        stored,
        seed=secrets.token_bytes(32),
        salt=stored.salt if stored.level else "",
        earlier_seeds=(*stored.earlier_seeds, used),
        decision=stored.decision + _SKIPPED_DECISIONS,
        opened_at=change.now,
    )
    if stored.timer and not stored.is_adjourned:
        timer = await clocks.paused_timer(change, stored.timer, stored.watch, change.now)
        stored = adjourning.after_break(replace(stored, timer=timer), age)
    stored = await _repost(change, stored, Purpose.TABLE)
    await change.notify(stored, Kind.RESTORED, await change.boards(stored), adjourning.WEEK)
    await adjourning.start_or_adjourn_if_unreachable(change, stored)


async def _repost(change: Change, stored: StoredMatch, purpose: Purpose) -> StoredMatch:
    await matches.save_seeds(change.tx, stored)
    stored = await change.save_and_show(stored, purpose)
    for board in await change.boards(stored, purpose):
        await boards.request_repost(change.tx, board, stored.revision, board.topic, change.now)
    return stored
