"""What a moderator can do, and only within their own community."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from chatbot.identity import Address, CommunityId, Handle, MatchId, Origin, Person, PlayerId
from chatbot.match import challenges, offers
from chatbot.match.manager import Change, SessionManager
from chatbot.match.progress import advance, referee_of
from chatbot.match.store import matches
from chatbot.match.store.records import Status, StoredMatch
from chatbot.people.authority import ModeratorRequired, require_moderator
from chatbot.people.store import bans, identities, players, preferences
from chatbot.people.store.preferences import HouseRules
from chatbot.ratings.store import ratings
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.events import Cause
from chatbot.rules.match import NotNow
from chatbot.rules.seats import Seat
from chatbot.rules.variants import BACKGAMMON


class ModerationRefused(Reason):
    FOREIGN = N_("Match #{match} is not one of this community's.")
    NOT_RATED = N_("Match #{match} has no rated result here to void.")
    STRANGER = N_("I have not met that member. Reply to one of their messages instead.")
    SEASON_BEGUN = N_("That season has already begun.")


async def change_house_rules(
    manager: SessionManager, origin: Origin, edit: Callable[[HouseRules], HouseRules]
) -> None:
    async with _moderator_request(manager, origin) as (change, community):
        before = await preferences.house_rules(change.tx, community)
        await preferences.save_house_rules(change.tx, community, edit(before))


async def abort(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    async with _moderator_request(manager, origin) as (change, community):
        stored = await _lock_community_match(change, community, match)
        if stored.status is not Status.RUNNING:
            raise Refusal(NotNow.MATCH_OVER)
        await advance(change, stored, referee_of(change, stored).end(None, Cause.MODERATOR))


async def void(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Reverse a result in the community's rating pool. Moderators cannot change the global one."""
    async with _moderator_request(manager, origin) as (change, community):
        stored = await _lock_community_match(change, community, match)
        length = stored.terms.rules.length
        if not await ratings.void(change.tx, match, community, length, change.now):
            raise Refusal(ModerationRefused.NOT_RATED, match=match)
        await ratings.relist(change.tx, *stored.seated)


async def bar(
    manager: SessionManager, origin: Origin, member: Person | Handle, *, barred: bool
) -> None:
    async with _moderator_request(manager, origin) as (change, community):
        account = await _account(change, origin, member)
        await bans.set_barred(change.tx, community, account, barred)
        if barred and (player := await players.find(change.tx, account)):
            await _withdraw_from_community(change, community, player)


async def begin_season(manager: SessionManager, origin: Origin, season: int) -> None:
    """Start a season with fresh ratings in the community. The earlier seasons' are kept."""
    async with _moderator_request(manager, origin) as (change, community):
        if (await ratings.current_pool(change.tx, community, BACKGAMMON.name)).season + 1 != season:
            raise Refusal(ModerationRefused.SEASON_BEGUN)
        await ratings.begin_season(change.tx, community, season)


@asynccontextmanager
async def _moderator_request(
    manager: SessionManager, origin: Origin
) -> AsyncIterator[tuple[Change, CommunityId]]:
    await require_moderator(origin)
    async with manager.request(origin) as (change, actor):
        if actor.chat.community is None:
            raise Refusal(ModeratorRequired.NO_COMMUNITY)
        yield change, actor.chat.community


async def _withdraw_from_community(
    change: Change, community: CommunityId, player: PlayerId
) -> None:
    """Take a player out of the community's tournaments and offers. Running matches go on."""
    for feature in change.features:
        if feature.on_bar:
            await feature.on_bar(change, community, player)
    local = []
    for stored in await matches.of_player(change.tx, player, [Status.OFFERED]):
        spots = await offers.spots_of(change, stored)
        if spots[stored.seat_of(player) or Seat.FIRST].chat.community == community:
            local.append(stored)
    await challenges.decline_offers(change, local, player)


async def _lock_community_match(
    change: Change, community: CommunityId, match: MatchId
) -> StoredMatch:
    stored = await matches.lock(change.tx, match)
    if stored is None or stored.state is None or stored.community != community:
        raise Refusal(ModerationRefused.FOREIGN, match=match)
    return stored


async def _account(change: Change, origin: Origin, member: Person | Handle) -> Address:
    if isinstance(member, Person):
        return member.account
    platform = origin.place.chat.platform
    player = await players.find_by_handle(change.tx, platform, member)
    if player is None:
        raise Refusal(ModerationRefused.STRANGER)
    accounts = await identities.accounts_of(change.tx, player)
    return next(account for account in accounts if account.platform is platform)
