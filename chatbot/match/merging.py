"""Making two players one, when accounts are linked or a guest is claimed."""

from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.match.store import match_lists, ownership
from chatbot.match.store.records import Status
from chatbot.match.timing.chores import Chore
from chatbot.people.store import identities
from chatbot.ratings.store import merged_ratings, ratings

ROWS_AT_ONCE = 200


async def are_entangled(change: Change, one: PlayerId, other: PlayerId) -> bool:
    """Return whether the two share an open match or event, so that they cannot be merged yet."""
    for feature in change.features:
        if feature.blocks_link and await feature.blocks_link(change, one, other):
            return True
    open_matches = await match_lists.of_player(change.tx, one, [Status.OFFERED, Status.RUNNING])
    return any(other in stored.players for stored in open_matches)


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    """Merge `absorbed` into `kept`. After the commit, call `MERGER.finish` for `absorbed`.

    Accounts, open matches, ratings and events move in this transaction. Uploads, puzzles, past
    matches and ledger rows can be many, so they move in batches. The absorbed player is deleted
    with the last batch.
    """
    for feature in change.features:
        if feature.on_link:
            await feature.on_link(change, kept, absorbed)
    await ownership.move_open_seats(change.tx, kept, absorbed)
    await merged_ratings.hand_over(change.tx, kept, absorbed)
    await identities.begin_merger(change.tx, kept, absorbed)
    await ratings.relist(change.tx, kept, absorbed)
    await MERGER.begin(change, absorbed)


async def continue_merger_into(change: Change, kept: PlayerId) -> bool:
    """Move the next batch of an unfinished merge into `kept`. Returns False if there is none."""
    if absorbed := await identities.being_merged_into(change.tx, kept):
        await MERGER.begin(change, absorbed)
    return absorbed is not None


async def _move_past(change: Change, subject: int) -> bool:
    tx, absorbed = change.tx, PlayerId(subject)
    if (kept := await identities.merged_into(tx, absorbed)) is None:
        return False
    for feature in change.features:
        if feature.after_link and await feature.after_link(change, kept, absorbed):
            return True
    room = ROWS_AT_ONCE - await ownership.move_seats(tx, kept, absorbed, ROWS_AT_ONCE)
    has_more = room <= 0 or await merged_ratings.absorb(tx, kept, absorbed, room, change.now)
    await ratings.relist(tx, kept, absorbed)
    if not has_more:
        await identities.end_merger(tx, absorbed)
    return has_more


MERGER = Chore("merger", _move_past)
