"""Creating, joining, leaving, starting and cancelling a tournament."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chatbot.features.tournaments import rounds, store
from chatbot.features.tournaments.store import OPEN, Entrant, Format, Pairing, Stage, Tournament
from chatbot.identity import CommunityId, Origin, PlayerId
from chatbot.match import admission, challenges, offers
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.store.records import Status, StoredMatch
from chatbot.people.authority import ModeratorRequired
from chatbot.people.store import players
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store import ratings, standings
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY
from chatbot.rules.terms import Terms

MOST_ENTRANTS = {Format.KNOCKOUT: 32, Format.ROUNDROBIN: 12}
_SIGNUP_LIFETIME = 7 * DAY
"""After this long, a new tournament may replace one that nobody has started."""


class TournamentRefused(Reason):
    NONE = N_("There is no tournament open here. /tournament create starts one.")
    ANOTHER = N_("This chat already has a tournament. /tournament shows it.")
    SESSION = N_("A tournament needs matches with a length, not sessions.")
    BEGUN = N_("The tournament has already begun.")
    ENTERED = N_("You have already signed up.")
    NOT_ENTERED = N_("You are not in this tournament.")
    FULL = N_("The tournament is full, at {limit} players.")
    TOO_FEW = N_("A tournament needs at least two players.")
    NOT_YOURS = N_("Only the tournament's creator or a moderator can do that.")


async def create(manager: SessionManager, origin: Origin, format: Format, terms: Terms) -> None:
    if origin.place.is_private:
        raise Refusal(ModeratorRequired.NO_COMMUNITY)
    if terms.rules.is_session:
        raise Refusal(TournamentRefused.SESSION)
    async with manager.request(origin) as (change, actor):
        await admission.require_may_play(change, actor)
        last = await store.latest_in(change.tx, actor.chat.address)
        if last and last.stage in OPEN:
            if last.stage is Stage.RUNNING or change.now < last.created_at + _SIGNUP_LIFETIME:
                raise Refusal(TournamentRefused.ANOTHER)
            await store.set_stage(change.tx, last.id, Stage.CANCELLED)
        await store.create(
            change.tx, actor.chat.id, origin.place.topic, actor.player, format, terms, change.now
        )


async def join(manager: SessionManager, origin: Origin, number: int | None) -> None:
    async with _lock_open(manager, origin, number) as (change, actor, tournament):
        if tournament.stage is not Stage.SIGNUP:
            raise Refusal(TournamentRefused.BEGUN)
        if tournament.entrant(actor.player):
            raise Refusal(TournamentRefused.ENTERED)
        if len(tournament.entrants) >= (limit := MOST_ENTRANTS[tournament.format]):
            raise Refusal(TournamentRefused.FULL, limit=limit)
        await admission.require_may_play(change, actor)
        await store.enter(change.tx, tournament.id, actor.player)


async def leave(manager: SessionManager, origin: Origin, number: int | None) -> None:
    """Take the sender out of the tournament.

    If it has begun, their opponents win their later matches by walkover. A match in progress goes
    on.
    """
    async with _lock_open(manager, origin, number) as (change, actor, tournament):
        entrant = tournament.entrant(actor.player)
        if entrant is None or entrant.has_left:
            raise Refusal(TournamentRefused.NOT_ENTERED)
        if tournament.stage is Stage.RUNNING and number:  # A stray tap on the old Leave button.
            raise Refusal(TournamentRefused.BEGUN)
        await withdraw(change, tournament, actor.player)


async def withdraw(change: Change, tournament: Tournament, player: PlayerId) -> None:
    if entrant := tournament.entrant(player):
        is_early = tournament.stage is Stage.SIGNUP
        await (store.remove if is_early else store.mark_left)(change.tx, entrant)
        for pairing in tournament.in_round(tournament.round):
            if entrant.id in pairing.entrants and (
                check := await _open_ready_check(change, pairing)
            ):
                await challenges.decline_offer(change, check, player)


async def withdraw_everywhere(change: Change, player: PlayerId) -> None:
    for number in await store.open_ids_of(change.tx, player):
        await withdraw(change, await store.get(change.tx, number), player)


async def withdraw_in(change: Change, community: CommunityId, player: PlayerId) -> None:
    for number in await store.open_ids_of(change.tx, player):
        tournament = await store.get(change.tx, number)
        if tournament.chat.community == community:
            await withdraw(change, tournament, player)


async def start(manager: SessionManager, origin: Origin, number: int | None) -> None:
    async with _lock_for_organiser(manager, origin, number) as (change, tournament):
        if tournament.stage is not Stage.SIGNUP:
            raise Refusal(TournamentRefused.BEGUN)
        if len(tournament.entrants) < 2:
            raise Refusal(TournamentRefused.TOO_FEW)
        variant = tournament.terms.rules.variant.name
        pool = await ratings.current_pool(change.tx, tournament.chat.community, variant)
        entered = (entrant.player for entrant in tournament.entrants)
        rated = await standings.standings(change.tx, pool, *entered)

        def strength(entrant: Entrant) -> float:
            return (
                rated[entrant.player].rating.points if entrant.player in rated else INITIAL_RATING
            )

        await store.seed(change.tx, sorted(tournament.entrants, key=strength, reverse=True))
        await store.set_stage(change.tx, tournament.id, Stage.RUNNING)
        await rounds.advance_rounds(change, tournament.id)


async def cancel(manager: SessionManager, origin: Origin, number: int | None) -> None:
    """Cancel the tournament and its ready checks. Running matches go on as ordinary ones."""
    async with _lock_for_organiser(manager, origin, number) as (change, tournament):
        await store.set_stage(change.tx, tournament.id, Stage.CANCELLED)
        for pairing in tournament.in_round(tournament.round):
            if check := await _open_ready_check(change, pairing):
                await offers.close(change, check, Status.WITHDRAWN)


async def _open_ready_check(change: Change, pairing: Pairing) -> StoredMatch | None:
    """Lock and return a pairing's ready check, if it still waits for its players."""
    check = await change.lock(pairing.match) if pairing.match else None
    return check if check and check.status is Status.OFFERED else None


@asynccontextmanager
async def _lock_open(
    manager: SessionManager, origin: Origin, number: int | None
) -> AsyncIterator[tuple[Change, Actor, Tournament]]:
    """Open a change on the chat's open tournament, or raise `Refusal`.

    A button gives the `number` of the tournament that it was made for, which must be this one.
    """
    async with manager.request(origin) as (change, actor):
        latest = await store.latest_in(change.tx, actor.chat.address)
        if latest is None or latest.stage not in OPEN or number not in (None, latest.id):
            raise Refusal(TournamentRefused.NONE)
        yield change, actor, latest


@asynccontextmanager
async def _lock_for_organiser(
    manager: SessionManager, origin: Origin, number: int | None
) -> AsyncIterator[tuple[Change, Tournament]]:
    """Act as `_lock_open`, but only for the tournament's creator or a moderator.

    The platform is asked who is a moderator before the lock is taken.
    """
    async with manager.database.read() as tx:
        latest = await store.latest_in(tx, origin.place.chat)
        player = await players.find(tx, origin.sender.account)
    is_allowed = latest and (latest.creator == player or await origin.is_moderator())
    number = number or (latest.id if latest else 0)
    async with _lock_open(manager, origin, number) as (change, _actor, tournament):
        if not is_allowed:
            raise Refusal(TournamentRefused.NOT_YOURS)
        yield change, tournament
