"""What `help` adds to the bot."""

from chatbot.features.help import commands
from chatbot.features.help.screens import ALL, TERMS
from chatbot.features.help.topics import TOPICS
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import VARIANT, Option

_TOPIC = Option("topic", N_("A topic, or a command"), values=(*TOPICS, TERMS, ALL))

FEATURE = Feature(
    commands=[
        Command(
            "rules",
            N_("Learn one of the games"),
            commands.rules,
            (VARIANT,),
            Gives.PRIVATE,
            order=370,
            cost=3,
            allows_anonymous=True,
        ),
        Command(
            "help",
            N_("How to play here"),
            commands.show_help,
            (_TOPIC,),
            Gives.PRIVATE,
            order=380,
            allows_anonymous=True,
        ),
    ],
)
