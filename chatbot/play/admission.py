"""Who may start something where, and how much, so that nobody floods a chat or a member."""

from chatbot.identity import CommunityId, Handle, PlayerId
from chatbot.play.manager import Actor, Change
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import MINUTE
from chatbot.store import bans, identities, matches, preferences
from chatbot.store.records import Offer, Status

MOST_RUNNING = 20
MOST_OPEN_OFFERS = 5
MOST_UNTAKEN = 10
MOST_UNTAKEN_BY_ONE = 3
"""Offers that were made in the last `_LATELY`, and not accepted: in all, and by one member."""
_LATELY = 10 * MINUTE


class Unwelcome(Reason):
    BARRED = N_("A moderator has barred you from playing in this community.")
    ELSEWHERE = N_("The moderators allow matches only in other channels or topics.")
    RUNNING = N_("You have {limit} matches running, which is the most. Finish one first.")
    OPEN_OFFERS = N_("You have {limit} offers open, which is the most. /decline withdraws one.")
    UNTAKEN = N_("Too many of your last offers went unaccepted. Try again in ten minutes.")


async def require_unbarred(change: Change, player: PlayerId, community: CommunityId | None) -> None:
    for account in await identities.accounts_of(change.tx, player):
        if community and await bans.is_barred(change.tx, community, account):
            raise Refusal(Unwelcome.BARRED)


async def require_welcome(change: Change, actor: Actor) -> None:
    """The actor may take up a match here."""
    community = actor.chat.community
    await require_unbarred(change, actor.player, community)
    allowed = (await preferences.house_rules(change.tx, community)).channels
    if allowed and actor.origin.place.channel not in allowed:
        raise Refusal(Unwelcome.ELSEWHERE)
    if len(await matches.of_player(change.tx, actor.player, [Status.RUNNING])) >= MOST_RUNNING:
        raise Refusal(Unwelcome.RUNNING, limit=MOST_RUNNING)


async def require_may_offer(
    change: Change, actor: Actor, rival: PlayerId | Handle | None = None
) -> None:
    await require_welcome(change, actor)
    untaken = [Status.OFFERED, Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED]
    made = [
        stored
        for stored in await matches.of_player(change.tx, actor.player, untaken)
        if stored.players.first == actor.player and stored.offer is not Offer.ROUND
    ]
    if sum(stored.status is Status.OFFERED for stored in made) >= MOST_OPEN_OFFERS:
        raise Refusal(Unwelcome.OPEN_OFFERS, limit=MOST_OPEN_OFFERS)
    lately = [stored for stored in made if stored.created_at > change.now - _LATELY]
    # A closed offer no longer says whose handle it named, so any without a second seat may have.
    second = None if isinstance(rival, Handle) else rival
    to_rival = [stored for stored in lately if rival and stored.players.second == second]
    if len(lately) >= MOST_UNTAKEN or len(to_rival) >= MOST_UNTAKEN_BY_ONE:
        raise Refusal(Unwelcome.UNTAKEN)
