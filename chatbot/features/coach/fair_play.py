"""The checks that keep the coach from helping in a rated match."""

from collections.abc import Iterable

from chatbot.identity import Origin, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.match.store import matches
from chatbot.match.store.records import Status, StoredMatch
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.position import Position


class CoachingRefused(Reason):
    HINT = N_("There are no hints in a rated match. /review will judge it once it is over.")
    POSITION = N_("That position is from your rated match #{match}. Ask me when it is over.")


def require_unrated(stored: StoredMatch) -> None:
    if stored.terms.rated:
        raise Refusal(CoachingRefused.HINT)


async def require_no_rated_position(
    manager: SessionManager, origin: Origin, asked: Iterable[Position]
) -> None:
    """Raise `Refusal` if any position is the current one in a rated match of the sender's.

    Changing the dice, cube, score or side does not evade the check, nor does making a legal play.
    """
    async with manager.database.read() as tx:
        player = await players.find(tx, origin.sender.account)
    if player:
        await require_not_playing(manager, player, asked)


async def require_not_playing(
    manager: SessionManager, player: PlayerId, asked: Iterable[Position]
) -> None:
    """Do the same as `require_no_rated_position`, for a player who is known."""
    async with manager.database.read() as tx:
        running = await matches.of_player(tx, player, [Status.RUNNING])
    positions = {seen for position in asked for seen in (position, position.flipped())}
    for stored in running:
        game = stored.match.game
        at_stake = {game.position, *(stored.match.turn.plays if game.roll else ())}
        if stored.terms.rated and at_stake & positions:
            raise Refusal(CoachingRefused.POSITION, match=stored.id)
