"""The changes that the installation's operator can make to ratings, from the command line."""

from collections.abc import Iterable

from chatbot.identity import MatchId, PlayerId
from chatbot.match import progress
from chatbot.match.manager import SessionManager
from chatbot.match.store import matches
from chatbot.match.store.records import Status
from chatbot.people.store import players
from chatbot.ratings.store import ratings
from chatbot.tasks import Pacer


class OperatorError(Exception):
    """A request was refused and nothing was changed. The message tells the operator why."""


async def find_player(manager: SessionManager, name: str) -> tuple[PlayerId, str]:
    """Return the id and name of the player with this display name, @username or `#number`.

    Raises `OperatorError` unless there is exactly one.
    """
    async with manager.database.long_read() as tx:
        found = await players.search(tx, name.strip())
        if len(found) == 1:
            return found.popitem()
        if not found:
            raise OperatorError(f"No player has the name, @username or #number {name!r}.")
        counts = {player: len(await ratings.rated_matches(tx, player)) for player in found}
    listed = ", ".join(f"#{player} (rated matches: {count})" for player, count in counts.items())
    raise OperatorError(f"Several players are called {name!r}. Give one's number: {listed}.")


async def rated_matches(manager: SessionManager, player: PlayerId) -> list[MatchId]:
    async with manager.database.read() as tx:
        return await ratings.rated_matches(tx, player)


async def void_all(manager: SessionManager, ids: Iterable[MatchId]) -> set[MatchId]:
    """Void each match, and return those that counted. The lock is left free half of the time.

    A running bot can only poll for SQLite's lock, and would miss the gaps between transactions.
    """
    pacer, voided = Pacer(share=0.5), set()
    for match in ids:
        async with pacer.turn():
            if await void(manager, match):
                voided.add(match)
    return voided


async def void(manager: SessionManager, match: MatchId) -> bool:
    """Reverse a result in every rating pool. Returns False if it counts in none."""
    async with manager.change() as change:
        stored = await matches.lock(change.tx, match)
        if stored is None or not (stored.state or stored.status is Status.RECORDED):
            return False
        voided = [
            await ratings.void(change.tx, match, community, stored.terms.rules.length, change.now)
            for community in {stored.community, None}
        ]
        voided.append(await progress.void_report(change, stored))
        await ratings.relist(change.tx, *stored.seated)
    return any(voided)


async def set_delisted(manager: SessionManager, player: PlayerId, delisted: bool) -> None:
    async with manager.change() as change:
        await ratings.set_delisted(change.tx, player, delisted)
