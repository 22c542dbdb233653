"""Changing a player's settings, linking two accounts, and deleting a player's data."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from chatbot.features.accounts import forgetting, store
from chatbot.features.accounts.vacations import store as vacations
from chatbot.identity import Origin, Person, PlayerId
from chatbot.match import merging
from chatbot.match.manager import Change, SessionManager
from chatbot.match.store import boards, match_lists
from chatbot.match.store.records import Status
from chatbot.people.codes import new_code, read_code
from chatbot.people.store import identities, players, preferences
from chatbot.ratings.store import ratings
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import MINUTE

LINK_LIFETIME = 10 * MINUTE
_SETTINGS_SHOWN_ON_BOARDS = {
    "language",
    "theme",
    "confirm",
    "pick_first",
    "text_board",
    "buttons",
    "flip",
}


class LinkRefused(Reason):
    IN_PUBLIC = N_("Ask me for that in a private chat: whoever sees the code can use it.")
    UNKNOWN = N_("That code is wrong, or has been used. /link gives a new one.")
    EXPIRED = N_("That code has expired. /link gives a new one.")
    SAME_PLATFORM = N_(
        "Send this code from your account on the other platform. You can link only one Discord "
        "account and one Telegram account."
    )
    ENTANGLED = N_("These two accounts share a match or a tournament. Link them when it is over.")
    ON_VACATION = N_("One of these accounts is on vacation. Link them when it is over.")
    NOT_YOURS = N_("That button is somebody else's.")


class PendingLink(NamedTuple):
    """A link that waits for confirmation: its code, and the person who asked for that code."""

    code: str
    owner: Person


async def issue_link_code(manager: SessionManager, origin: Origin) -> str:
    if not (origin.place.is_private or origin.has_private_reply):
        raise Refusal(LinkRefused.IN_PUBLIC)
    async with manager.request(origin) as (change, actor):
        code = new_code()
        await store.issue_code(change.tx, actor.player, code, change.now + LINK_LIFETIME)
    return code


async def propose_link(manager: SessionManager, origin: Origin, code: str) -> PendingLink:
    """Check a code, and reserve it for the sender to confirm. Nothing is linked yet."""
    async with manager.request(origin) as (change, actor):
        tx, code = change.tx, read_code(code)
        owner = await _owner_of(change, code, actor.player, claimants=(None, actor.player))
        await store.claim_code(tx, code, actor.player)
        [account, *_others] = await identities.accounts_of(tx, owner)
        name = (await players.named(tx, account.platform, owner))[owner].name
        return PendingLink(code, Person(account, name, await players.handle_of(tx, account)))


async def cancel_link(manager: SessionManager, origin: Origin, code: str) -> None:
    async with manager.request(origin) as (change, actor):
        issued = await store.find_code(change.tx, code)
        if issued and issued.claimant != actor.player:
            raise Refusal(LinkRefused.NOT_YOURS)
        await store.drop_code(change.tx, code)


async def confirm_link(manager: SessionManager, origin: Origin, code: str) -> None:
    """Merge the sender's accounts and history into the code's owner, whose settings are kept."""
    async with manager.request(origin) as (change, actor):
        tx, absorbed = change.tx, actor.player
        kept = await _owner_of(change, code, absorbed, claimants=(absorbed,))
        chosen = await players.preferences_of(tx, kept, absorbed)
        if chosen[absorbed].hidden:  # Linking must not put a hidden player on the leaderboard.
            await preferences.save_preferences(tx, kept, replace(chosen[kept], hidden=True))
        await store.drop_codes_of(tx, kept, absorbed)
        await merging.merge_players(change, kept, absorbed)
    await merging.MERGER.finish(manager, absorbed)


async def _owner_of(
    change: Change, code: str, sender: PlayerId, claimants: tuple[PlayerId | None, ...]
) -> PlayerId:
    """Return the player who owns a link code.

    Raises `Refusal` unless the two can be linked, and the code's claimant is among `claimants`.
    """
    tx, issued = change.tx, await store.find_code(change.tx, code)
    if issued is None or issued.claimant not in claimants:
        raise Refusal(LinkRefused.UNKNOWN)
    if change.now >= issued.expires_at:
        raise Refusal(LinkRefused.EXPIRED)
    owner = issued.player
    accounts = [each for one in (owner, sender) for each in await identities.accounts_of(tx, one)]
    if len({account.platform for account in accounts}) < len(accounts):
        raise Refusal(LinkRefused.SAME_PLATFORM)
    # Otherwise a new account's vacation could hold the clocks of one that has no days left.
    if await vacations.current(tx, owner) or await vacations.current(tx, sender):
        raise Refusal(LinkRefused.ON_VACATION)
    if await merging.are_entangled(change, owner, sender):
        raise Refusal(LinkRefused.ENTANGLED)
    return owner


async def forget(manager: SessionManager, origin: Origin, player: PlayerId) -> None:
    """Give up the sender's offers and matches, and erase their data. They must be `player`."""
    async with manager.request(origin) as (change, actor):
        if actor.player != player:
            raise Refusal(LinkRefused.NOT_YOURS)
        await forgetting.FORGETTING.begin(change, player)
    await forgetting.FORGETTING.finish(manager, player)


async def prune(change: Change) -> bool:
    return await store.prune(change.tx, change.now) or await vacations.prune(change.tx, change.now)


async def change_settings(
    manager: SessionManager, origin: Origin, changes: Mapping[str, Any]
) -> None:
    """Change the sender's preferences, and redraw their boards if the change affects them."""
    async with manager.request(origin) as (change, actor):
        before = (await players.preferences_of(change.tx, actor.player))[actor.player]
        after = replace(before, **changes)
        await preferences.save_preferences(change.tx, actor.player, after)
        if after.hidden != before.hidden:
            await ratings.relist(change.tx, actor.player)
        if after == before or _SETTINGS_SHOWN_ON_BOARDS.isdisjoint(changes):
            return
        for running in await match_lists.of_player(change.tx, actor.player, [Status.RUNNING]):
            stored = await change.save_and_show(await change.lock(running.id))
            if after.text_board != before.text_board:
                # Telegram cannot take the picture out of a message, so a new one is needed.
                for board in await change.boards(stored):
                    await boards.request_repost(
                        change.tx, board, stored.revision, board.topic, change.now
                    )
