"""Making two players one, when accounts are linked or a guest is claimed."""

from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.match.store import matches, ownership
from chatbot.match.store.records import Status
from chatbot.people.store import identities
from chatbot.ratings.store import ratings


async def are_entangled(change: Change, one: PlayerId, other: PlayerId) -> bool:
    """Return whether the two share an open match or event, so that they cannot be merged yet."""
    for feature in change.features:
        if feature.blocks_link and await feature.blocks_link(change, one, other):
            return True
    open_matches = await matches.of_player(change.tx, one, [Status.OFFERED, Status.RUNNING])
    return any(other in stored.players for stored in open_matches)


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    """Give `kept` all that `absorbed` has, and delete that player."""
    for feature in change.features:
        if feature.on_link:
            await feature.on_link(change, kept, absorbed)
    await ownership.merge_players(change.tx, kept, absorbed)
    await ratings.merge(change.tx, kept, absorbed, change.now)
    await identities.merge(change.tx, kept, absorbed)
    await ratings.relist(change.tx, kept)
