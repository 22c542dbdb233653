"""What `help` adds to the bot."""

from chatbot.refusal import N_
from chatbot.ui.feature import Command, Feature, Gives
from chatbot.ui.handlers import learning
from chatbot.ui.options import VARIANT

FEATURE = Feature(
    commands=[
        Command(
            "rules",
            N_("Learn one of the games"),
            learning.rules,
            (VARIANT,),
            Gives.PRIVATE,
            order=370,
            cost=3,
            allows_anonymous=True,
        ),
        Command(
            "help",
            N_("How to play here"),
            learning.show_help,
            (),
            Gives.PRIVATE,
            order=380,
            allows_anonymous=True,
        ),
    ],
)
