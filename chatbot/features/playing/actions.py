"""`/board`: reposting a match's board, or giving a player one in another chat."""

from dataclasses import replace

from chatbot.identity import MatchId, Origin
from chatbot.match import admission
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import boards, matches
from chatbot.match.store.boards import Board, Purpose, is_unreachable
from chatbot.match.store.records import StoredMatch
from chatbot.match.turns import TurnRefused, request_repost, require_running
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.seats import Seat


class BoardRefused(Reason):
    IN_THREAD = N_("Match #{match} is played in its own thread.")


async def repost_board(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Repost a running match's board at the bottom of the chat. Anybody in its chat may ask.

    A player gets a board of their own in a private chat, or in any chat once theirs is lost.
    """
    async with manager.request(origin) as (change, actor):
        stored = await change.lock(match)
        seat, tables = stored.seat_of(actor.player), await change.boards(stored)
        here = [board for board in tables if board.chat.id == actor.chat.id]
        if seat is not None and (actor.chat.is_private or is_unreachable(tables, seat)):
            require_running(stored)
            await _give_board(change, actor, stored, seat, here)
        elif actor.chat.is_private:
            raise Refusal(TurnRefused.NOT_PLAYING)
        else:
            require_running(await change.lock(match, actor.chat))
            if not here:
                raise Refusal(BoardRefused.IN_THREAD, match=match)
        if await change.boards(stored) == tables:  # No other board has to change.
            await matches.save(change.tx, stored := replace(stored, revision=stored.revision + 1))
        else:
            stored = await change.save_and_show(stored)
        await request_repost(change, actor, stored)


async def _give_board(
    change: Change, actor: Actor, stored: StoredMatch, seat: Seat, here: list[Board]
) -> None:
    if not here:
        await admission.require_allowed_at(change, actor.player, Spot.of(actor))
        topic = actor.origin.place.topic
        await boards.create(
            change.tx, stored, actor.chat.id, topic, Purpose.TABLE, change.now, seat
        )
    elif not here[0].serves(seat):
        await boards.share(change.tx, here[0])
