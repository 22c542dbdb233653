"""Opening an event's sign-up, starting it, and cancelling it."""

from chatbot.features.tournaments import announcing, deciding
from chatbot.features.tournaments.event import Entrant, Event, Format, Setup, Stage, Summary
from chatbot.features.tournaments.store import entrants, events
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.match.store import wakeups
from chatbot.people.store import clubs
from chatbot.ranking import pairings
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store import ratings, standings

SIGNUP = "signup"
"""The kind of the wake-up that reminds, opens check-in and starts on time."""


async def open_signup(change: Change, spot: Spot, creator: PlayerId, setup: Setup) -> Event:
    number = await events.create(change.tx, spot, creator, setup, change.now)
    await change.run_wakeup(SIGNUP, number)
    event = await events.get(change.tx, number)
    await announcing.refresh_cards(change, event)
    return event


async def start(change: Change, event: Event, director: PlayerId | None) -> None:
    """Seed the entrants and begin. A weekly event opens next week's sign-up."""
    await entrants.seed(change.tx, await _best_first(change, event))
    if event.format is Format.SWISS and not event.plan.rounds:  # A latecomer must not add a round.
        rounds = pairings.knockout_rounds(len(event.entrants))
        await events.set_plan(change.tx, event, event.plan._replace(rounds=rounds))
    await _leave_signup(change, event, Stage.RUNNING)
    await announcing.record(change, event, Entry(Act.STARTED, actor=director), is_quiet=True)
    await deciding.move_on(change, event)
    if event.schedule and event.schedule.is_weekly:
        next_week = event.setup._replace(schedule=event.schedule.next_week(change.now))
        await open_signup(change, event.spot, event.creator, next_week)


async def cancel(change: Change, event: Event, director: PlayerId | None) -> None:
    """Cancel the event and its offers. Running matches go on as ordinary ones."""
    await deciding.close_offers(change, event)
    await wakeups.cancel(change.tx, event.format.command, event.id)
    await _leave_signup(change, event, Stage.CANCELLED)
    await announcing.record(change, event, Entry(Act.CANCELLED, actor=director))


async def _leave_signup(change: Change, event: Summary, stage: Stage) -> None:
    await events.set_stage(change.tx, event, stage)
    if event.stage is Stage.SIGNUP:
        await wakeups.cancel(change.tx, SIGNUP, event.id)
        await announcing.refresh_cards(change, event)


async def _best_first(change: Change, event: Summary) -> list[Entrant]:
    """Return those who have a seed already, and then the others by their rating in the club."""
    club = await clubs.club_of(change.tx, event.spot.chat.community)
    pool = await ratings.current_pool(change.tx, club, event.terms.rules.variant.name)
    rated = await standings.standings(change.tx, pool, *(each.player for each in event.entrants))

    def rank(entrant: Entrant) -> tuple[bool, float]:
        points = rated[entrant.player].rating.points if entrant.player in rated else INITIAL_RATING
        return entrant.seed is None, entrant.seed or -points

    return sorted(event.entrants, key=rank)
