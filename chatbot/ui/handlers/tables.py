"""Finding one's matches: `/board` and `/games`."""

from chatbot.play.sitting import bring_down
from chatbot.store import matches, players
from chatbot.store.records import Status
from chatbot.ui import choosing
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.games import games_screen


async def board(call: Call) -> None:
    """In a private chat it can mean any of the player's matches."""
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        if call.origin.place.is_private and player and not await choosing.named_match(tx, call):
            running = await matches.of_player(tx, player, [Status.RUNNING])
            match = await choosing.only(tx, call, running)
        else:
            match = await choosing.watched_match(tx, call)
    await bring_down(call.manager, call.origin, match)


async def games(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        running = await matches.of_player(tx, player, [Status.RUNNING]) if player else []
        near = running if call.origin.place.is_private else await choosing.own_matches(tx, call)
        here = {stored.id for stored in near}
        seated = [each for stored in running for each in stored.players]
        people = await players.named(tx, call.platform, *seated)
    return Reply(games_screen(call.translator, player, running, here, people))
