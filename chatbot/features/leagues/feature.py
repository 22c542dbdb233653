"""What `leagues` adds to the bot."""

from functools import partial

from chatbot.features.leagues import commands, tables
from chatbot.features.leagues.ladder import challenging, rungs
from chatbot.features.leagues.ladder import screens as ladder_screens
from chatbot.features.leagues.league import deadlines, fixtures
from chatbot.features.leagues.league import screens as league_screens
from chatbot.features.tournaments.commands.dispatch import SUBCOMMANDS, dispatch, options_of
from chatbot.features.tournaments.commands.request import Family
from chatbot.features.tournaments.event import Format, Plan
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.match.hooks import OfferHooks, Wakeup
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import Option

_SHARED = {name: each for name, each in SUBCOMMANDS.items() if name != "checkin"} | {
    "play": commands.play,
    "end": commands.end,
}
_LEAGUES = Family(
    formats=(Format.LEAGUE,),
    usual_plan=Plan(period=fixtures.USUAL_PERIOD),
    keywords=("start", "otb", "divisions", "promote", "deadline"),
    subcommands=_SHARED | {"next": commands.next_season},
    standings=league_screens.table_page,
    introduction=league_screens.introduction,
    none_open=EventRefused.NO_LEAGUE,
    extend=deadlines.extend,
)
_LADDERS = Family(
    formats=(Format.LADDER,),
    usual_plan=Plan(period=rungs.USUAL_IDLE, reach=rungs.USUAL_REACH),
    keywords=("otb", "reach", "idle"),
    subcommands={name: each for name, each in _SHARED.items() if name != "start"}
    | {"challenge": commands.challenge},
    standings=ladder_screens.rungs_page,
    introduction=ladder_screens.introduction,
    none_open=EventRefused.NO_LADDER,
    extend=rungs.extend,
)


def _command(family: Family, description: str, order: int, *own: Option) -> Command:
    handler, options = partial(dispatch, family), options_of(family, *own)
    return Command(
        family.command, description, handler, options, Gives.PUBLIC, order=order, cost=3, posts=True
    )


FEATURE = Feature(
    commands=[
        _command(
            _LEAGUES,
            N_("Create, join or follow a league"),
            222,
            Option("divisions", N_("How many divisions a new league has")),
            Option("deadline", N_("When its fixtures are due, such as 4 weeks or 1 march")),
            Option("start", N_("When it starts, such as friday 19:00")),
        ),
        _command(
            _LADDERS,
            N_("Join a ladder, and challenge those above you"),
            224,
            Option("reach", N_("How many rungs up a challenge can reach")),
            Option("idle", N_("After how long without a match a player slides, such as 2 weeks")),
        ),
    ],
    tables=[tables.ladder_challenges],
    offers={
        Offer.FIXTURE: OfferHooks(
            on_no_show=challenging.release_offer, on_maker_blocked=challenging.note_attempt
        )
    },
    notices={
        Kind.LEAGUE: league_screens.show_division,
        Kind.FIXTURES: league_screens.show_reminder,
        Kind.LADDER: ladder_screens.show_ladder,
    },
    wakeups={_LEAGUES.command: Wakeup(fixtures.advance), _LADDERS.command: Wakeup(rungs.advance)},
    on_start=challenging.note_start,
)
