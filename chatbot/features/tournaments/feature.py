"""What `tournaments` adds to the bot."""

from chatbot.play import rounds
from chatbot.play import tournaments as actions
from chatbot.play.hooks import OfferHooks
from chatbot.refusal import N_
from chatbot.store import schema, tournaments
from chatbot.store.notices import Kind
from chatbot.store.records import Offer
from chatbot.store.tournaments import Format
from chatbot.ui.feature import Command, Feature, Gives
from chatbot.ui.handlers import tournaments as commands
from chatbot.ui.options import TERMS, Option, Takes

_OPTIONS = (
    Option("action", N_("What to do"), Takes.CHOICE, commands.ACTIONS),
    Option("format", N_("The format of a new tournament"), Takes.CHOICE, tuple(Format)),
    *TERMS,
)

FEATURE = Feature(
    commands=[
        Command(
            "tournament",
            N_("Create, join or follow one"),
            commands.tournament,
            _OPTIONS,
            Gives.PUBLIC,
            order=220,
            cost=3,
            posts=True,
        )
    ],
    tables=[schema.tournaments, schema.entrants, schema.pairings],
    offers={Offer.ROUND: OfferHooks(on_wake=rounds.wake_ready_check, on_no_show=rounds.report)},
    notices={Kind.TOURNAMENT: commands.show_notice},
    on_result=rounds.record_result,
    blocks_link=tournaments.share_a_tournament,
    on_link=tournaments.merge_players,
    on_forget=actions.withdraw_everywhere,
    on_bar=actions.withdraw_in,
    on_club_merge=tournaments.merge_chats,
)
