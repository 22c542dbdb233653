"""What `tournaments` adds to the bot."""

from chatbot.features.tournaments import actions, commands, rounds, store, tables
from chatbot.features.tournaments.store import Format
from chatbot.match.hooks import OfferHooks
from chatbot.match.store.notices import Kind
from chatbot.match.store.records import Offer
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import TERMS, Option, Takes

_OPTIONS = (
    Option("action", N_("What to do"), Takes.CHOICE, commands.ACTIONS),
    Option("format", N_("The format of a new tournament"), Takes.CHOICE, tuple(Format)),
    *TERMS,
)

FEATURE = Feature(
    commands=[
        Command(
            "tournament",
            N_("Create, join or follow a tournament"),
            commands.tournament,
            _OPTIONS,
            Gives.PUBLIC,
            order=220,
            cost=3,
            posts=True,
        )
    ],
    tables=[tables.tournaments, tables.entrants, tables.pairings, tables.event_log],
    offers={
        Offer.ROUND: OfferHooks(on_wake=rounds.wake_ready_check, on_no_show=rounds.decide_pairing)
    },
    notices={Kind.TOURNAMENT: commands.show_notice},
    on_result=rounds.record_result,
    blocks_link=store.share_a_tournament,
    on_link=store.merge_players,
    on_forget=actions.withdraw_everywhere,
    on_bar=actions.withdraw_in,
    on_club_merge=store.merge_chats,
)
