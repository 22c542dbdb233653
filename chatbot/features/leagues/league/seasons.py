"""Ending a league's season early, and opening the next from its tables."""

from chatbot.features.leagues.league import deadlines
from chatbot.features.leagues.league.standings import tables_of
from chatbot.features.tournaments import announcing, deciding, entering, starting
from chatbot.features.tournaments.directing.session import Director
from chatbot.features.tournaments.event import Entrant, Event, Setup, Stage
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import entrants, events
from chatbot.features.tournaments.store.log import Act
from chatbot.match import admission
from chatbot.messages.text import Code
from chatbot.people.store import clubs, players
from chatbot.ranking import divisions
from chatbot.refusal import N_, Reason, Refusal


class SeasonRefused(Reason):
    NOT_OVER = N_("This season is not over yet. {command} ends it now.")
    FOLLOWED = N_("The next season has already been opened, as #{number}.")


async def end_early(director: Director) -> None:
    """Bring the deadline forward to now."""
    change, event = director.change, director.event
    if event.is_paused:
        raise Refusal(EventRefused.PAUSED)
    if event.plan.is_unannounced:
        raise Refusal(EventRefused.NOT_BEGUN)
    plan = event.plan._replace(deadline=change.now, seen_at=change.now)
    await events.set_plan(change.tx, event, plan)
    await deadlines.close_unplayed(change, event)
    await director.record(Act.ENDED)
    await deciding.move_on_unless_large(change, event)


def setup_after(last: Event) -> Setup:
    plan = last.plan.asked._replace(season=last.plan.season + 1, follows=last.id, divisions=None)
    return last.setup._replace(plan=plan, schedule=None)


async def open_next(director: Director, setup: Setup) -> None:
    """Open a sign-up that has last season's players, after promotion and relegation."""
    change, last = director.change, director.event
    if last.stage is not Stage.FINISHED:
        raise Refusal(SeasonRefused.NOT_OVER, command=Code("/league end"))
    if number := await events.next_season_of(change.tx, last):
        raise Refusal(SeasonRefused.FOLLOWED, number=number)
    await entering.require_room(change, director.actor, setup, is_moderator=director.is_moderator)
    event = await starting.open_signup(change, last.spot, last.creator, setup)
    tables = [[place.entrant for place in table] for table in tables_of(last)]
    staying, carried = await _staying(director), list[Entrant]()
    for division, members in enumerate(divisions.next_season(tables, last.plan.promoted), start=1):
        for each in (last.by_id[member] for member in members if member in staying):
            carried.append(Entrant(0, each.player, each.spot, len(carried) + 1, division=division))
    await entrants.add(change.tx, event.id, *carried)
    await announcing.refresh_cards(change, event)


async def _staying(director: Director) -> set[int]:
    """Return the entrants who have not left the league or its club, or been forgotten or barred.

    A player who has two places, after a link or a claim, keeps the higher.
    """
    change, last = director.change, director.event
    club = await clubs.communities_of(change.tx, last.spot.chat.community)
    present = [each.player for each in last.present]
    gone = await players.forgotten_among(change.tx, present)
    gone |= await admission.barred_among(change, present, last.spot)
    places = {
        each.player: each.id
        for each in reversed(last.present)
        if (each.spot or last.spot).chat.community in club and each.player not in gone
    }
    return set(places.values())
