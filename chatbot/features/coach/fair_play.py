"""The checks that keep the coach from helping in a rated match, or with a scored puzzle."""

from collections.abc import Iterable, Mapping

from chatbot.db.database import Transaction
from chatbot.identity import MatchId, Origin, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.match.store import match_lists
from chatbot.match.store.records import Status, StoredMatch
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.match import Match
from chatbot.rules.position import Position
from chatbot.tasks import in_thread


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
        at_stake = await rated_positions(tx, await players.find(tx, origin.sender.account))
    require_none_of(at_stake, asked)


async def require_open_to_analysis(
    manager: SessionManager, origin: Origin, position: Position
) -> None:
    """Raise `Refusal` if the position is in the sender's rated match, or a feature withholds it."""
    await require_no_rated_position(manager, origin, [position])
    await require_not_withheld(manager, position)


async def require_open_to_play(manager: SessionManager, origin: Origin, start: Match) -> None:
    """Raise `Refusal` if a match against the computer may not begin from `start`.

    That is so if `/analyse` would refuse the position, or if its roll can be played into a position
    of the sender's rated match. The computer would otherwise show what to do there.
    """
    if not start.is_before_opening:
        await require_open_to_analysis(manager, origin, start.game.position)
        if start.game.roll:
            reached = await in_thread(lambda: start.turn.plays)
            await require_no_rated_position(manager, origin, reached)


async def require_open_to_help(manager: SessionManager, stored: StoredMatch) -> None:
    """Raise `Refusal` if a game that was set up is now at a position that `/analyse` refuses."""
    game = stored.match.game
    if stored.is_from_position and game.number == 1 and game.turns:
        await require_not_playing(manager, stored.maker, [game.position])
        await require_not_withheld(manager, game.position)


async def require_not_withheld(manager: SessionManager, position: Position) -> None:
    async with manager.database.read() as tx:
        for feature in manager.features:
            if feature.on_analyse:
                await feature.on_analyse(tx, position, manager.now())


async def require_not_playing(
    manager: SessionManager, player: PlayerId, asked: Iterable[Position]
) -> None:
    """Do the same as `require_no_rated_position`, for a player who is known."""
    async with manager.database.read() as tx:
        at_stake = await rated_positions(tx, player)
    require_none_of(at_stake, asked)


async def rated_positions(tx: Transaction, player: PlayerId | None) -> dict[Position, MatchId]:
    """Return the positions that the player must get no help with, each with its match."""
    running = await match_lists.of_player(tx, player, [Status.RUNNING]) if player else []
    found: dict[Position, MatchId] = {}
    for stored in running:
        if stored.terms.rated:
            game = stored.match.game
            for position in (game.position, *(stored.match.turn.plays if game.roll else ())):
                found.setdefault(position, stored.id)
                found.setdefault(position.flipped(), stored.id)
    return found


def require_none_of(at_stake: Mapping[Position, MatchId], asked: Iterable[Position]) -> None:
    for position in asked:
        if position in at_stake:
            raise Refusal(CoachingRefused.POSITION, match=at_stake[position])
