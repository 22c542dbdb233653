"""What a moderator can do, and only within their own community and its club."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from chatbot.features.clubs.summaries import schedule
from chatbot.features.clubs.summaries.store import ended_seasons
from chatbot.identity import Address, CommunityId, Handle, MatchId, Origin, Person, PlayerId
from chatbot.match import challenges, offers, progress
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.progress import advance, referee_of
from chatbot.match.store import match_lists, matches
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Status, StoredMatch
from chatbot.people.authority import ModeratorRequired, require_moderator
from chatbot.people.store import bans, clubs, identities, players, preferences
from chatbot.people.store.preferences import HouseRules
from chatbot.ratings.store import ratings, seasons
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY
from chatbot.rules.events import Cause
from chatbot.rules.match import NotNow
from chatbot.rules.seats import Seat

_CHAMPIONS_LIFETIME = 7 * DAY


class ModerationRefused(Reason):
    FOREIGN = N_("Match #{match} is not one of this community's.")
    NOT_RATED = N_("Match #{match} has no rated result here to void.")
    STRANGER = N_("I have not met that member. Reply to one of their messages instead.")
    SEASON_BEGUN = N_("That season has already begun.")


async def change_house_rules(
    manager: SessionManager, origin: Origin, edit: Callable[[HouseRules], HouseRules]
) -> None:
    async with moderator_request(manager, origin) as (change, actor):
        before = await preferences.house_rules(change.tx, actor.chat.community)
        await preferences.save_house_rules(change.tx, actor.chat.shared_by, edit(before))
        await schedule.reschedule_club(change, actor.chat.shared_by)  # The zone may have changed.


async def abort(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    async with moderator_request(manager, origin) as (change, actor):
        stored = await _lock_club_match(change, actor, match)
        if stored.status is not Status.RUNNING:
            raise Refusal(NotNow.MATCH_OVER)
        await advance(change, stored, referee_of(change, stored).end(None, Cause.MODERATOR))


async def void(manager: SessionManager, origin: Origin, match: MatchId) -> None:
    """Reverse a result in the club's rating pool. Moderators cannot change the global one."""
    async with moderator_request(manager, origin) as (change, actor):
        stored = await _lock_club_match(change, actor, match)
        length = stored.terms.rules.length
        is_void = await ratings.void(change.tx, match, stored.community, length, change.now)
        if not (await progress.void_report(change, stored) or is_void):
            raise Refusal(ModerationRefused.NOT_RATED, match=match)
        await ratings.relist(change.tx, *stored.seated)


async def bar(
    manager: SessionManager, origin: Origin, member: Person | Handle, *, barred: bool
) -> bool:
    """Set or lift this community's bar, and return whether any in its club still holds."""
    async with moderator_request(manager, origin) as (change, actor):
        account, community = await _account(change, origin, member), actor.chat.shared_by
        await bans.set_barred(change.tx, community, account, barred)
        if barred and (player := await players.find(change.tx, account)):
            await _withdraw_from_club(change, community, player)
        return await bans.is_barred(change.tx, community, account)


async def begin_season(manager: SessionManager, origin: Origin, season: int, language: str) -> None:
    """Start a season with fresh ratings, and have the club's chats told the last one's champions.

    The earlier seasons' ratings are kept. `language` is for the chats that have set none.
    """
    async with moderator_request(manager, origin) as (change, actor):
        club = await clubs.host_of(change.tx, actor.chat.shared_by)
        so_far = await seasons.of_club(change.tx, club)
        if len(so_far) + 1 != season:
            raise Refusal(ModerationRefused.SEASON_BEGUN)
        await ratings.begin_season(change.tx, club, so_far[-1].own_number + 1)
        ended = await ended_seasons.add(change.tx, so_far[-1], change.now, language)
        spots = await offers.spots_in_club(change, Spot.of(actor))
        await change.announce(Kind.SEASON_OVER, None, spots, _CHAMPIONS_LIFETIME, ended)


@asynccontextmanager
async def moderator_request(
    manager: SessionManager, origin: Origin
) -> AsyncIterator[tuple[Change, Actor]]:
    await require_moderator(origin)
    async with manager.request(origin) as (change, actor):
        if actor.chat.is_private:
            raise Refusal(ModeratorRequired.NO_COMMUNITY)
        yield change, actor


async def _withdraw_from_club(change: Change, community: CommunityId, player: PlayerId) -> None:
    """Take a player out of the club's events and offers. Running matches go on."""
    for feature in change.features:
        if feature.on_bar:
            await feature.on_bar(change, community, player)
    club, local = await clubs.communities_of(change.tx, community), []
    for stored in await match_lists.of_player(change.tx, player, [Status.OFFERED]):
        spots = await offers.spots_of(change, stored)
        if spots[stored.seat_of(player) or Seat.FIRST].chat.community in club:
            local.append(stored)
    await challenges.decline_offers(change, local, player)


async def _lock_club_match(change: Change, actor: Actor, match: MatchId) -> StoredMatch:
    stored = await matches.lock(change.tx, match)
    club = await clubs.communities_of(change.tx, actor.chat.community)
    if not (
        stored and (stored.state or stored.status is Status.RECORDED) and stored.community in club
    ):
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
