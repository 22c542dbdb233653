"""Finding one's matches: `/board` and `/games`."""

from chatbot.play.reposting import bring_down
from chatbot.rules.seats import Seat
from chatbot.store import boards, matches, players
from chatbot.store.database import Transaction
from chatbot.store.records import Status, StoredMatch
from chatbot.ui import choosing
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.games import games_screen


async def board(call: Call) -> None:
    async with call.manager.database.read() as tx:
        own = [] if await choosing.named_match(tx, call) else await _playable_here(tx, call)
        match = await (choosing.only(tx, call, own) if own else choosing.watched_match(tx, call))
    await bring_down(call.manager, call.origin, match)


async def games(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        running = await matches.of_player(tx, player, [Status.RUNNING]) if player else []
        here = {stored.id for stored in await _playable_here(tx, call)}
        seated = [each for stored in running for each in stored.players]
        people = await players.named(tx, call.platform, *seated)
    return Reply(games_screen(call.translator, player, running, here, people))


async def _playable_here(tx: Transaction, call: Call) -> list[StoredMatch]:
    """The sender's matches in this chat, and those whose chat is lost. In private, all of them."""
    player = await players.find(tx, call.origin.sender.account)
    place, found = call.origin.place, []
    for stored in await matches.of_player(tx, player, [Status.RUNNING]) if player else []:
        shown = await boards.of_match(tx, stored.id)
        is_here = place.is_private or any(each.chat.address == place.chat for each in shown)
        if is_here or boards.is_stranded(shown, stored.seat_of(player) or Seat.FIRST):
            found.append(stored)
    return found
