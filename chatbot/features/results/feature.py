"""What `results` adds to the bot."""

from chatbot.features.results import actions, commands, screens
from chatbot.match.hooks import OfferHooks
from chatbot.match.merging import MERGER
from chatbot.match.store.records import Offer
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import VARIANT, Option, Takes

_OPTIONS = (
    Option("winner", N_("Who won"), Takes.MEMBER),
    Option("loser", N_("Who lost"), Takes.MEMBER),
    Option("length", N_("How many points the match was to")),
    Option("score", N_("The score, such as 7-3")),
    VARIANT,
    Option("guest", N_("The name of a winner or a loser who has no account")),
    Option("options", N_("Other words, such as players' names, unrated or an event's #number")),
    Option("claim", N_("The name of a guest who now has an account")),
    Option("member", N_("Whose account that is, if it is not yours"), Takes.MEMBER),
)

FEATURE = Feature(
    commands=[
        Command(
            "result",
            N_("Record a match that was played over the board"),
            commands.result,
            _OPTIONS,
            Gives.PUBLIC,
            order=226,
            cost=3,
        )
    ],
    offers={Offer.REPORT: OfferHooks(on_accept=actions.record, view=screens.report_screen)},
    wakeups=MERGER.wakeup,
)
