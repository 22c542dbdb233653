"""`/link`, which makes one player of two accounts, and `/forget`, which leaves none."""

from dataclasses import replace

from chatbot.identity import Origin, PlayerId
from chatbot.play import challenges, offers
from chatbot.play.codes import new_code, read_code
from chatbot.play.manager import SessionManager
from chatbot.play.progress import advance, referee_of
from chatbot.play.tournaments import withdraw
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import MINUTE
from chatbot.rules.seats import Seat
from chatbot.store import identities, matches, players, preferences, ratings, tournaments
from chatbot.store.records import Status

LINK_LIFETIME = 10 * MINUTE


class NoLink(Reason):
    IN_PUBLIC = N_("Ask me for that in a private chat: whoever sees the code can use it.")
    UNKNOWN = N_("That code is wrong, or has been used. /link gives a new one.")
    EXPIRED = N_("That code has expired. /link gives a new one.")
    SAME_PLATFORM = N_(
        "Use the code from your account on the other platform. A player has one on each."
    )
    ENTANGLED = N_("These two accounts share a match or a tournament. Link them when it is over.")
    NOT_YOURS = N_("That button is somebody else's.")


async def issue_link_code(manager: SessionManager, origin: Origin) -> str:
    if not (origin.place.is_private or origin.has_private_reply):
        raise Refusal(NoLink.IN_PUBLIC)
    async with manager.request(origin) as (change, actor):
        code = new_code()
        await identities.issue_code(change.tx, actor.player, code, change.now + LINK_LIFETIME)
    return code


async def link(manager: SessionManager, origin: Origin, code: str) -> None:
    """The code's owner keeps their settings, and takes in the sender's accounts and history."""
    async with manager.request(origin) as (change, actor):
        tx, issued = change.tx, await identities.find_code(change.tx, read_code(code))
        if issued is None:
            raise Refusal(NoLink.UNKNOWN)
        if change.now >= issued.expires_at:
            raise Refusal(NoLink.EXPIRED)
        kept, absorbed = both = issued.player, actor.player
        accounts = [each for player in both for each in await identities.accounts_of(tx, player)]
        if len({account.platform for account in accounts}) < len(accounts):
            raise Refusal(NoLink.SAME_PLATFORM)
        entered = await tournaments.open_for(tx, kept) & await tournaments.open_for(tx, absorbed)
        open_matches = await matches.of_player(tx, kept, [Status.OFFERED, Status.RUNNING])
        if entered or any(absorbed in stored.players for stored in open_matches):
            raise Refusal(NoLink.ENTANGLED)
        chosen = await players.preferences_of(tx, *both)
        if chosen[absorbed].hidden:  # Linking must not put anybody on show.
            await preferences.save_preferences(tx, kept, replace(chosen[kept], hidden=True))
        await ratings.merge(tx, kept, absorbed, change.now)
        await identities.merge(tx, kept, absorbed)
        await ratings.relist(tx, kept)


async def forget(manager: SessionManager, origin: Origin, player: PlayerId) -> None:
    """Give up whatever is open, and erase the sender, who must be the `player` that asked."""
    async with manager.request(origin) as (change, actor):
        tx = change.tx
        if actor.player != player:
            raise Refusal(NoLink.NOT_YOURS)
        for tournament in await tournaments.open_for(tx, player):
            await withdraw(change, await tournaments.get(tx, tournament), player)
        for match in await identities.offers_by_handle(tx, player):
            await offers.close(change, await change.lock(match), Status.DECLINED)
        offered = await matches.of_player(tx, player, [Status.OFFERED])
        await challenges.turn_down_all(change, offered, player)
        for running in await matches.of_player(tx, player, [Status.RUNNING]):
            stored = await change.lock(running.id)
            seat = stored.seat_of(player) or Seat.FIRST
            await advance(change, stored, referee_of(change, stored).leave(seat))
        await identities.erase(tx, player)
        await ratings.relist(tx, player)
    await manager.database.scrub()
