"""What `computer` adds to the bot."""

from chatbot.analysis.levels import Level
from chatbot.features.computer import commands
from chatbot.features.computer.opponent import Computer
from chatbot.features.computer.practice import commands as practice
from chatbot.messages.position_buttons import PLAY_FROM
from chatbot.messages.term_names import SPARRING_NAMES
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Verb
from chatbot.routing.options import MATCH, TERMS, Option

_OPTIONS = (
    Option(
        "level", N_("How well it plays: a name, or pr2 to pr40"), values=(*SPARRING_NAMES, *Level)
    ),
    *(option for option in TERMS if option.name != "clock"),
    Option("position", N_("An XGID or a GNUbg ID to play from")),
)

FEATURE = Feature(
    commands=[
        Command(
            "computer", N_("Play the computer"), commands.start, _OPTIONS, order=30, posts=True
        ),
        Command(
            "takeback",
            N_("Take back a decision in practice"),
            practice.take_back,
            (MATCH,),
            order=125,
            cost=1,
        ),
    ],
    buttons={
        "levels": Verb(commands.levels),
        "retry": Verb(practice.try_again),
        "playon": Verb(practice.play_on),
        PLAY_FROM: Verb(practice.play_from, cost=4, posts=True),
    },
    tasks=[Computer],
)
