"""Recognising an uploaded file as a copy of a match that was played here, or still is."""

import asyncio
import re
from collections.abc import Iterator

from chatbot.analysis.decisions import decisions_in
from chatbot.analysis.files import ReviewableMatch
from chatbot.analysis.fingerprints import PLAYS, fingerprint, first_plays
from chatbot.db.database import Transaction
from chatbot.features.coach import fair_play
from chatbot.features.reviews.store import reviews
from chatbot.identity import MatchId, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.match.store import events, match_lists, matches
from chatbot.match.store.records import Status, StoredMatch
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.history import replay_events
from chatbot.rules.plays import Play
from chatbot.rules.position import Position

_OPENING_TURNS = 6
"""The number of opening turns in which unrelated matches may well share a position."""
_FIRST_EVENTS = 10 * PLAYS
"""Enough events to hold the plays of a fingerprint, with their rolls, passes and cube actions."""
_OLD_REVIEWS = 200


class StillRunning(Reason):
    MATCH = N_("That is the rated match #{match}, which is still running. Ask me when it is over.")


async def require_not_running(
    manager: SessionManager, sender: PlayerId, read: ReviewableMatch
) -> None:
    """Raise `Refusal` if the file shows a running rated match.

    That is one of the sender's, or the one that the file's header names, whoever plays it. A file
    that begins from the position of an open puzzle is refused too.
    """
    await fair_play.require_not_playing(manager, sender, identifying_positions(read))
    await fair_play.require_not_withheld(manager, read.decisions[0].match.game.position)
    plays, number = first_plays(read.decisions), read.headers.get("match id", "")
    is_numbered = re.fullmatch("[0-9]{1,9}", number)
    async with manager.database.read() as tx:
        named = await matches.get(tx, MatchId(int(number))) if is_numbered else None
        suspects = [named] if named and named.status is Status.RUNNING else []
        if len(plays) >= _OPENING_TURNS:
            suspects += await match_lists.of_player(tx, sender, [Status.RUNNING])
        for stored in suspects:
            if stored.terms.rated and plays == (await first_plays_of(tx, stored))[: len(plays)]:
                raise Refusal(StillRunning.MATCH, match=stored.id)
            await asyncio.sleep(0)


async def fingerprint_old_reviews(manager: SessionManager, player: PlayerId) -> None:
    """Give fingerprints to the player's latest reviews from before they were stored."""
    async with manager.database.long_read() as tx:
        lacking = await reviews.without_fingerprint(tx, player, _OLD_REVIEWS)
    for match in lacking:
        async with manager.database.read() as tx:
            stored = await matches.get(tx, match)
            plays = await first_plays_of(tx, stored) if stored else []
        async with manager.change(shared=True, durable=False) as change:
            await reviews.set_fingerprint(change.tx, match, fingerprint(plays))


async def first_plays_of(tx: Transaction, stored: StoredMatch) -> list[str]:
    happened = await events.since(tx, stored.id, up_to=_FIRST_EVENTS)
    moments = replay_events(stored.terms.rules, happened)
    return first_plays(decisions_in((each.before, each.event) for each in moments))


def identifying_positions(read: ReviewableMatch) -> Iterator[Position]:
    """Yield the positions that would identify the file as a copy of a running match.

    That is all of them, except those that the opening turns of a game reach from the start.
    The last one always counts.
    """
    openings = {read.rules.variant.start}
    for decided in read.decisions:
        game, choice = decided.match.game, decided.choice
        after = [choice.after] if isinstance(choice, Play) else []
        is_opening = game.turns < _OPENING_TURNS and game.position in openings
        if is_opening and decided is not read.decisions[-1]:
            openings.update(position.flipped() for position in after)
        else:
            yield from (game.position, *after)
