"""Joining a community to another's club, and leaving it."""

from enum import IntEnum

from chatbot.features.clubs.actions import moderator_request
from chatbot.features.clubs.joining import store
from chatbot.features.clubs.joining.store import ClubCode, Request
from chatbot.identity import CommunityId, Origin
from chatbot.match import offers
from chatbot.match.manager import Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import match_lists, ownership
from chatbot.match.store.boards import Purpose
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer, Status
from chatbot.people.codes import new_code, read_code
from chatbot.people.store import clubs
from chatbot.people.store.clubs import Home
from chatbot.ratings.store import seasons
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY, HOUR

CODE_LIFETIME = HOUR
MOST_COMMUNITIES = 8


class JoinRefused(Reason):
    CODE = N_("That code is wrong, used or expired. /admin club in the other chat gives a new one.")
    SAME = N_("That code is from this club. Send it in the server or group that is to join.")
    IN_A_CLUB = N_("The joining chat already shares a club. It must send /admin club leave first.")
    FULL = N_("A club can have at most {limit} servers and groups.")
    ALONE = N_("This chat shares no club with another. /admin club shows how to join one.")
    NO_REQUEST = N_("That request is no longer open.")


class ClubChange(IntEnum):
    """What a `CLUB_CHANGE` notice says. The numbers are stored."""

    JOINED = 1
    WAS_JOINED = 2
    LEFT = 3
    WAS_LEFT = 4
    DECLINED = 5


async def issue_code(manager: SessionManager, origin: Origin) -> str:
    """Return a code for this chat and topic, reusing an unused one with half its time left."""
    async with moderator_request(manager, origin) as (change, actor):
        here = Spot.of(actor)
        code = await store.unused_code_at(change.tx, here, change.now + CODE_LIFETIME / 2)
        if code is None:
            await store.issue(change.tx, code := new_code(), here, change.now + CODE_LIFETIME)
    return code


async def ask_to_join(manager: SessionManager, origin: Origin, code: str) -> None:
    """Use a code. The moderators of the chat that it came from are asked to confirm."""
    async with moderator_request(manager, origin) as (change, actor):
        issued = await store.with_code(change.tx, read_code(code))
        if issued is None or issued.request or change.now >= issued.expires_at:
            raise Refusal(JoinRefused.CODE)
        await _require_joinable(change, issued, actor.chat.shared_by)
        await store.claim(change.tx, issued.id, Request(Spot.of(actor), actor.player))
        await change.announce(Kind.CLUB_REQUEST, None, [issued.spot], CODE_LIFETIME, issued.id)


async def answer(manager: SessionManager, origin: Origin, number: int, *, accepts: bool) -> None:
    async with moderator_request(manager, origin) as (change, actor):
        issued = await store.get(change.tx, number)
        is_here = issued and issued.spot.chat.community == actor.chat.community
        if not (issued and is_here and issued.request) or change.now >= issued.expires_at:
            raise Refusal(JoinRefused.NO_REQUEST)
        await store.drop(change.tx, number)
        if accepts:
            await _join(change, issued, issued.request.spot)
        else:
            await _tell(change, [issued.request.spot], ClubChange.DECLINED)


async def move_home(manager: SessionManager, origin: Origin) -> None:
    """Have the club's events and open challenges shown here, and no longer where they were."""
    async with moderator_request(manager, origin) as (change, actor):
        home = await _own_home(change, actor.chat.shared_by)
        moved = home._replace(chat=actor.chat, topic=origin.place.topic)
        await clubs.save(change.tx, await clubs.host_of(change.tx, home.community), moved)


async def leave(manager: SessionManager, origin: Origin) -> None:
    """Leave the club. If its host leaves, every community is by itself again."""
    async with moderator_request(manager, origin) as (change, actor):
        tx, own = change.tx, await _own_home(change, actor.chat.shared_by)
        host, homes = await clubs.host_of(tx, own.community), await clubs.homes(tx, own.community)
        leaving = [h for h in homes if h.community != host] if own.community == host else [own]
        is_dissolved = len(leaving) == len(homes) - 1
        await clubs.remove(tx, *(home.community for home in (homes if is_dissolved else leaving)))
        await store.drop_all_of(tx, own.community)
        await _tell_features(change, [home.community for home in homes])
        await _close_offers_between_clubs(change, host)
        for home in leaving:
            await ownership.return_running_matches(tx, host, home.community)
        for home in homes:
            said = ClubChange.LEFT if home in leaving else ClubChange.WAS_LEFT
            await _tell(change, [Spot(home.chat, home.topic)], said)


async def _join(change: Change, issued: ClubCode, joining: Spot) -> None:
    tx, inviting, community = change.tx, issued.spot.chat.shared_by, joining.chat.shared_by
    await _require_joinable(change, issued, community)
    host = await clubs.host_of(tx, inviting)
    season = (await seasons.of_club(tx, host))[-1].own_number
    if not await clubs.homes(tx, host):
        await clubs.save(tx, host, Home(host, *issued.spot, season, joined_at=0))
    others = await offers.spots_in_club(change, issued.spot)
    await clubs.save(tx, host, Home(community, *joining, season, change.now))
    await ownership.move_open_matches(tx, community, host)
    await _tell(change, others[1:], ClubChange.WAS_JOINED)
    await _tell(change, [joining], ClubChange.JOINED)
    await _tell_features(change, sorted(await clubs.communities_of(tx, host)))


async def _require_joinable(change: Change, issued: ClubCode, joining: CommunityId) -> None:
    club = await clubs.communities_of(change.tx, issued.spot.chat.community)
    if joining in club:
        raise Refusal(JoinRefused.SAME)
    if await clubs.homes(change.tx, joining):
        raise Refusal(JoinRefused.IN_A_CLUB)
    if len(club) >= MOST_COMMUNITIES:
        raise Refusal(JoinRefused.FULL, limit=MOST_COMMUNITIES)


async def _own_home(change: Change, community: CommunityId) -> Home:
    for home in await clubs.homes(change.tx, community):
        if home.community == community:
            return home
    raise Refusal(JoinRefused.ALONE)


async def _close_offers_between_clubs(change: Change, host: CommunityId) -> None:
    """Withdraw the offers that are shown outside the club, except tournaments' ready checks."""
    staying = await clubs.communities_of(change.tx, host)
    for stored in await match_lists.offered_outside(change.tx, host, staying):
        shown_in = {board.chat.community for board in await change.boards(stored, Purpose.OFFER)}
        if len(shown_in) > 1 or stored.offer is Offer.REPORT:
            await offers.close(change, await change.lock(stored.id), Status.WITHDRAWN)


async def _tell_features(change: Change, communities: list[CommunityId]) -> None:
    for feature in change.features:
        if feature.on_club_change:
            for community in communities:
                await feature.on_club_change(change, community)


async def _tell(change: Change, spots: list[Spot], said: ClubChange) -> None:
    await change.announce(Kind.CLUB_CHANGE, None, spots, DAY, said)
