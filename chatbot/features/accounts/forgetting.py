"""Erasing a player, in several transactions.

Their accounts are deleted in the last one, so anything that they do meanwhile is erased too.
"""

from chatbot.features.accounts import store
from chatbot.identity import PlayerId
from chatbot.match import challenges, merging, offers
from chatbot.match.manager import Change, SessionManager
from chatbot.match.progress import give_up
from chatbot.match.store import match_lists, notices, ownership, wakeups
from chatbot.match.store.records import Status
from chatbot.match.timing.chores import Chore
from chatbot.people.store import chats, identities
from chatbot.ratings.store import ratings
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.seats import Seat


class ForgetRefused(Reason):
    UNFINISHED = N_("One of these accounts is being erased by /forget, so they cannot be joined.")


async def refuse_link_while_erasing(change: Change, *players: PlayerId) -> bool:
    for player in players:
        if await wakeups.is_scheduled(change.tx, FORGETTING.kind, player):
            raise Refusal(ForgetRefused.UNFINISHED)
    return False


async def _forget_some(change: Change, subject: int) -> bool:
    tx, player = change.tx, PlayerId(subject)
    if await merging.continue_merger_into(change, player):
        return True
    for feature in change.features:
        if feature.on_forget and await feature.on_forget(change, player):
            return True
    for match in await match_lists.offers_by_handle(tx, player):
        try:
            await offers.close(change, await change.lock(match), Status.DECLINED)
        except Refusal:  # Its record is damaged, and the handle must go all the same.
            await offers.withdraw_all(change, [match])
    offered = await match_lists.of_player(tx, player, [Status.OFFERED])
    await challenges.decline_offers(change, offered, player)
    if running := await match_lists.of_player(tx, player, [Status.RUNNING]):
        stored = await change.lock(running[0].id)
        await give_up(change, stored, stored.seat_of(player) or Seat.FIRST)
        return True
    for chat in await chats.private_chats_of(tx, player):
        if await ownership.clear_chat(tx, chat):
            return True
    await notices.remove_about(tx, player)
    await store.drop_codes_of(tx, player)
    await identities.erase(tx, player)
    await ratings.relist(tx, player)
    return False


async def _purge(manager: SessionManager) -> None:
    await manager.database.purge_deleted()


FORGETTING = Chore("forget", _forget_some, _purge)
