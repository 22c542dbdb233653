"""What any member can do: create an event, join it, check in, and leave."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from chatbot.features.tournaments import announcing, deciding, starting
from chatbot.features.tournaments.event import (
    MOST_ENTRANTS,
    OPEN,
    Entrant,
    Format,
    Schedule,
    Setup,
    Stage,
    Summary,
)
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import entrants, events
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.identity import CommunityId, Origin, PlayerId
from chatbot.match import admission
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.offers import Spot
from chatbot.match.store import wakeups
from chatbot.people.authority import ModeratorRequired, check_moderator, require_checked
from chatbot.people.store import clubs
from chatbot.refusal import Refusal

_MOST_OPEN_IN_A_CLUB = 20
_MOST_OPEN_BY_A_MEMBER = 3
_MOST_TOLD_SINGLY = 3
_FEW_EVENTS = 4
CLUB_CHANGE = "club change"
"""The kind of the wake-up that runs `withdraw_outsiders`."""


async def create(manager: SessionManager, origin: Origin, setup: Setup) -> None:
    """Open a sign-up. A ladder has none: it runs from the start, and members join at any time."""
    if origin.place.is_private:
        raise Refusal(ModeratorRequired.NO_COMMUNITY)
    if setup.terms.rules.is_session:
        raise Refusal(EventRefused.SESSION)
    async with manager.database.read() as tx:
        held = await events.open_in_club(tx, await clubs.find(tx, origin.place))
    is_moderator = len(held) >= _MOST_OPEN_BY_A_MEMBER and await check_moderator(origin)
    async with manager.request(origin) as (change, actor):
        spot = Spot.of(actor)
        await admission.require_allowed_at(change, actor.player, spot)
        await require_room(change, actor, setup, is_moderator=is_moderator)
        if setup.format is Format.LADDER:
            number = await events.create(change.tx, spot, actor.player, setup, change.now)
            ladder = await events.get(change.tx, number)
            await events.set_stage(change.tx, ladder, Stage.RUNNING)
            await deciding.move_on(change, ladder)
        else:
            await starting.open_signup(change, spot, actor.player, setup)


async def require_room(
    change: Change, actor: Actor, setup: Setup, *, is_moderator: bool | None
) -> None:
    """Raise `Refusal` if the club or the member has too many open events, or this very one."""
    held = await events.open_in_club(change.tx, actor.chat.community)
    for each in held:
        is_joinable = each.stage is Stage.SIGNUP or each.format is Format.LADDER
        if is_joinable and each.spot.chat.id == actor.chat.id and _is_same(each.setup, setup):
            raise Refusal(EventRefused.SAME, number=each.id)
    own = sum(each.creator == actor.player for each in held)
    if own >= _MOST_OPEN_BY_A_MEMBER or len(held) >= _MOST_OPEN_IN_A_CLUB:
        require_checked(is_moderator)
    if own >= _MOST_OPEN_BY_A_MEMBER and not is_moderator:
        raise Refusal(EventRefused.OWN_LIMIT, limit=_MOST_OPEN_BY_A_MEMBER)
    if len(held) >= _MOST_OPEN_IN_A_CLUB and not is_moderator:
        raise Refusal(EventRefused.CLUB_LIMIT, limit=_MOST_OPEN_IN_A_CLUB)
    if len(held) >= 2 * _MOST_OPEN_IN_A_CLUB:
        raise Refusal(EventRefused.CLUB_LIMIT, limit=2 * _MOST_OPEN_IN_A_CLUB)


async def join(
    manager: SessionManager, origin: Origin, number: int, *, is_check_in: bool = False
) -> None:
    """Sign the sender up. While check-in is open, this also checks them in."""
    async with lock_open(manager, origin, number) as (change, actor, event):
        entrant = event.entrant(actor.player)
        if event.stage is Stage.RUNNING and event.format is not Format.LADDER:
            is_in = event.has_present(actor.player)
            raise Refusal(EventRefused.BEGUN if is_in else EventRefused.TOO_LATE)
        if is_check_in and not event.is_checking_in:
            raise Refusal(EventRefused.NO_CHECK_IN)
        if entrant and event.is_checking_in:
            await entrants.save(change.tx, entrant._replace(is_checked_in=True))
        elif event.has_present(actor.player):
            raise Refusal(EventRefused.ENTERED)
        elif actor.chat.is_private:
            raise Refusal(ModeratorRequired.NO_COMMUNITY)
        else:
            await admission.require_allowed_at(change, actor.player, Spot.of(actor))
            await enter(change, event, {actor.player: Spot.of(actor)})
        await show_entrants(change, event)


async def enter(
    change: Change, event: Summary, spots: Mapping[PlayerId, Spot], division: int | None = None
) -> None:
    """Add these players below all others, in order, or bring back those who had left."""
    is_ladder = event.format is Format.LADDER
    last = max((each.seed or 0 for each in event.entrants), default=0)
    entered = []
    for player, spot in spots.items():
        earlier = event.entrant(player)
        entrant = (earlier or Entrant(0, player, division=division))._replace(
            spot=None if spot.chat.id == event.spot.chat.id else spot,
            has_left=False,
            is_checked_in=event.is_checking_in,
            active_at=change.now,
        )
        if event.stage is Stage.RUNNING and (is_ladder or not earlier):
            entrant = entrant._replace(seed=(last := last + 1))
        entered.append(entrant)
    new = [each for each in entered if not each.id]
    count = len(event.present) + len(entered) if is_ladder else len(event.entrants) + len(new)
    if count > event.most_entrants:
        raise Refusal(EventRefused.FULL, limit=event.most_entrants)
    await entrants.add(change.tx, event.id, *new)
    await entrants.save(change.tx, *(each for each in entered if each.id))


async def leave(
    manager: SessionManager, origin: Origin, number: int, *, is_confirmed: bool
) -> None:
    async with lock_open(manager, origin, number) as (change, actor, event):
        entrant = event.entrant(actor.player)
        if entrant is None or entrant.has_left:
            raise Refusal(EventRefused.NOT_ENTERED)
        if event.stage is Stage.RUNNING and not is_confirmed:  # It began just now.
            raise Refusal(EventRefused.BEGUN)
        await _take_out_with_notice(change, event, [actor.player])
        await show_entrants(change, event)


async def take_out(change: Change, event: Summary, *leaving: Entrant) -> None:
    """Remove entrants from a sign-up, or mark them as having left an event that has begun.

    Call `show_entrants` afterwards, which gives their open pairings to their opponents.
    """
    if event.stage is Stage.SIGNUP:
        await entrants.remove(change.tx, *leaving)
    else:
        await entrants.save(change.tx, *(each._replace(has_left=True) for each in leaving))


async def show_entrants(change: Change, event: Summary, *, among_others: bool = False) -> None:
    """Update an event whose entrants have changed: redraw its sign-up card, or advance it.

    Set `among_others` if the transaction changes other events too. A large event is then advanced
    in the next sweep.
    """
    if event.stage is Stage.SIGNUP:
        await announcing.refresh_cards(change, event)
    elif among_others:
        await deciding.move_on_unless_large(change, event)
    else:
        await deciding.move_on(change, event)


async def withdraw_from_next(change: Change, player: PlayerId) -> bool:
    """Take the player out of one of their open events. Returns False if they are in none."""
    for heading in (theirs := await events.open_of(change.tx, player))[:1]:
        event = await events.summary_of(change.tx, heading.id)
        await _take_out_with_notice(change, event, [player])
        await show_entrants(change, event)
    return bool(theirs)


async def withdraw_in_club(change: Change, community: CommunityId, player: PlayerId) -> None:
    for heading in await events.entered_in_club(change.tx, community, player):
        event = await events.summary_of(change.tx, heading.id)
        await _take_out_with_notice(change, event, [player])
        await show_entrants(change, event, among_others=True)


async def follow_club_change(change: Change, community: CommunityId) -> None:
    """Run `withdraw_outsiders` for a community's events: now or, if they are large, in a sweep."""
    held = await events.open_in_club(change.tx, community)
    own = [each.id for each in held if each.spot.chat.community == community]
    is_quick = len(own) <= _FEW_EVENTS and await entrants.count(change.tx, own) <= MOST_ENTRANTS
    for number in own:
        if is_quick:
            await withdraw_outsiders(change, number)
        else:
            await wakeups.schedule(change.tx, CLUB_CHANGE, number, change.now)


async def withdraw_outsiders(change: Change, number: int) -> None:
    """Withdraw from an event those who are now outside its club, or barred in it."""
    event = await events.summary_of(change.tx, number)
    if event.stage not in OPEN:
        return
    club = await clubs.communities_of(change.tx, event.spot.chat.community)
    present = [each.player for each in event.present]
    leaving = await admission.barred_among(change, present, event.spot)
    leaving |= {e.player for e in event.present if e.spot and e.spot.chat.community not in club}
    await _take_out_with_notice(change, event, [each for each in present if each in leaving])
    await show_entrants(change, event, among_others=True)


@asynccontextmanager
async def lock_open(
    manager: SessionManager, origin: Origin, number: int
) -> AsyncIterator[tuple[Change, Actor, Summary]]:
    async with manager.request(origin) as (change, actor):
        event = await events.summary_of(change.tx, number)
        if event.stage not in OPEN:
            raise Refusal(EventRefused.OVER)
        yield change, actor, event


async def _take_out_with_notice(change: Change, event: Summary, players: list[PlayerId]) -> None:
    """Take out players who are present. If they are many, one entry of the log names them all."""
    entries = [Entry(Act.LEFT, [player]) for player in players]
    if event.stage is Stage.RUNNING:
        for entry in (
            entries if len(entries) <= _MOST_TOLD_SINGLY else [Entry(Act.REMOVED, players)]
        ):
            await announcing.record(change, event, entry)
    leaving = set(players)
    await take_out(change, event, *(each for each in event.present if each.player in leaving))


def _is_same(one: Setup, other: Setup) -> bool:
    def compared(setup: Setup) -> Setup:
        schedule = setup.schedule and Schedule(setup.schedule.zone, setup.schedule.local)
        return setup._replace(plan=setup.plan.asked, schedule=schedule)

    return compared(one) == compared(other)
