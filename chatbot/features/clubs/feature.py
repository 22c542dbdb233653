"""What `clubs` adds to the bot."""

from chatbot.features.clubs import commands
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import LANGUAGE, MATCH, Option, Takes

_OPTIONS = (
    Option("action", N_("What to do"), Takes.CHOICE, commands.ACTIONS),
    Option("member", N_("Whom to bar or unbar"), Takes.MEMBER),
    Option(MATCH.name, N_("The match to abort or void")),
    LANGUAGE,
    Option("options", N_("The default terms, or threads on or off")),
)

FEATURE = Feature(
    commands=[
        Command(
            "admin", N_("Tools for moderators"), commands.admin, _OPTIONS, Gives.PRIVATE, order=360
        )
    ],
)
