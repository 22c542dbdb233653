"""What `tournaments` adds to the bot."""

from functools import partial

from chatbot.features.tournaments import (
    deciding,
    digest,
    entering,
    ready_checks,
    rounds,
    starting,
    tables,
    timetable,
)
from chatbot.features.tournaments.commands.dispatch import SUBCOMMANDS, dispatch, options_of
from chatbot.features.tournaments.commands.request import Family
from chatbot.features.tournaments.event import SYSTEMS, Plan
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.screens import card, log, pairings, standings
from chatbot.features.tournaments.store import events, pruning
from chatbot.match.hooks import OfferHooks, Wakeup
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import Option, Takes

_TOURNAMENTS = Family(
    formats=tuple(SYSTEMS),
    usual_plan=Plan(),
    keywords=("start", "weekly", "otb", "rounds", "final", "ready"),
    subcommands=SUBCOMMANDS,
    standings=standings.standings_screen,
    introduction=standings.introduction,
    none_open=EventRefused.NO_TOURNAMENT,
    extend=ready_checks.extend,
)
_OPTIONS = options_of(
    _TOURNAMENTS,
    Option("format", N_("The format of a new tournament"), Takes.CHOICE, tuple(SYSTEMS)),
    Option("rounds", N_("How many rounds a Swiss tournament has")),
    Option("final", N_("The length of the final")),
    Option("start", N_("When it starts, such as friday 19:00, or friday 19:00 weekly")),
)

FEATURE = Feature(
    commands=[
        Command(
            "tournament",
            N_("Create, join or follow a tournament"),
            partial(dispatch, _TOURNAMENTS),
            _OPTIONS,
            Gives.PUBLIC,
            order=220,
            cost=3,
            posts=True,
        )
    ],
    tables=[tables.tournaments, tables.entrants, tables.pairings, tables.event_log],
    offers={Offer.ROUND: OfferHooks(on_wake=ready_checks.wake, on_no_show=deciding.record_no_show)},
    notices={
        Kind.SIGNUP: card.show_card,
        Kind.REMINDER: card.show_reminder,
        Kind.TOURNAMENT: standings.show_round,
        Kind.PAIRINGS: pairings.show_tables,
        Kind.EVENT_LOG: log.show_entry,
    },
    wakeups={
        entering.CLUB_CHANGE: Wakeup(entering.withdraw_outsiders),
        starting.SIGNUP: Wakeup(timetable.wake),
        _TOURNAMENTS.command: Wakeup(rounds.advance, prepare=rounds.pair_swiss_round),
    },
    on_result=deciding.record_result,
    on_void=deciding.reopen_voided,
    blocks_link=events.share_an_event,
    on_link=events.merge_players,
    on_forget=entering.withdraw_from_next,
    on_bar=entering.withdraw_in_club,
    on_club_merge=events.merge_chats,
    on_club_change=entering.follow_club_change,
    on_prune=pruning.prune,
    members=events.players_in_club,
    event_lines=digest.EVENT_LINES,
)
