"""What `computer` adds to the bot."""

from chatbot.analysis.levels import Level
from chatbot.features.computer import commands
from chatbot.features.computer.opponent import Computer
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Verb
from chatbot.routing.options import TERMS, Option, Takes

_OPTIONS = (
    Option("level", N_("How well it plays"), Takes.CHOICE, tuple(Level)),
    *(option for option in TERMS if option.name != "clock"),
)

FEATURE = Feature(
    commands=[
        Command("computer", N_("Play the computer"), commands.start, _OPTIONS, order=30, posts=True)
    ],
    buttons={"levels": Verb(commands.levels)},
    tasks=[Computer],
)
