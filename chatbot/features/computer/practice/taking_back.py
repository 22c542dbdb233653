"""Taking back a player's last decision in a practice match, with all that followed it."""

from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.formats.matchfiles.proof import EarlierSeed
from chatbot.match import progress
from chatbot.match.manager import SessionManager
from chatbot.match.store import events, matches
from chatbot.match.store.records import COMPUTER, Remark, StoredMatch
from chatbot.match.turns import Attempt, load_for_player, lock_for_player
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.game import Game
from chatbot.rules.history import before_last_decision
from chatbot.rules.match import Match


class TakeBackRefused(Reason):
    NOT_PRACTICE = N_(
        "You can take back only in practice against the computer: in a match that began with the "
        "tutor on (see /settings), or from a position."
    )
    NOTHING = N_("You have no decision to take back.")
    MOVED_ON = N_("The game moved on just then. Look at the board, and try again.")


async def take_back(manager: SessionManager, attempt: Attempt) -> None:
    """Return to the player's last play or cube action. The events are replayed outside the lock."""
    seen, _seat = await load_for_player(manager, attempt)
    if seen.practice is None:
        raise Refusal(TakeBackRefused.NOT_PRACTICE)
    async with manager.database.read() as tx:
        earlier = await _before_last_decision(tx, seen)
    async with lock_for_player(manager, attempt) as locked:
        change, stored = locked.change, locked.stored
        if stored.decision != seen.decision:
            raise Refusal(TakeBackRefused.MOVED_ON)
        if stored.held:  # The tutor holds a decision that has no events yet, so keep them all.
            earlier = stored.event_count, stored.match
        if earlier is None:
            raise Refusal(TakeBackRefused.NOTHING)
        kept, state = earlier
        await events.keep_first(change.tx, stored.id, kept)
        count = seen.practice.take_backs + 1
        watch, wake_at = await progress.idle_expiry(change, stored)
        stored = replace(
            progress.with_new_decision(stored, change.now),
            state=state,
            event_count=kept,
            earlier_seeds=tuple(_used_up_to(each, state.game) for each in stored.earlier_seeds),
            practice=seen.practice._replace(take_backs=count, remark=Remark.TAKEN_BACK),
            watch=watch,
            wake_at=wake_at,
        )
        await matches.save_seeds(change.tx, stored)
        await locked.save_change(stored)


async def _before_last_decision(tx: Transaction, stored: StoredMatch) -> tuple[int, Match] | None:
    """Return how many events came before that decision, and the state after them."""
    end = stored.event_count
    while end:
        skipped = await events.before_game_of(tx, stored.id, end)
        happened = await events.since(tx, stored.id, skipped, up_to=end)
        if found := before_last_decision(stored.terms.rules, happened, COMPUTER.other):
            return skipped + found[0], found[1]
        end = skipped
    return None


def _used_up_to(replaced: EarlierSeed, game: Game) -> EarlierSeed:
    """End a replaced seed's throws no later than `game`, so that later dice use the next seed."""
    number, throws = min((replaced.game, replaced.throws), (game.number, game.throws))
    return replaced._replace(game=number, throws=throws)
