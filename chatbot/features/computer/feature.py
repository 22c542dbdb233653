"""What `computer` adds to the bot."""

from chatbot.analysis.levels import Level
from chatbot.play.computer import Computer
from chatbot.refusal import N_
from chatbot.ui.feature import Command, Feature, Verb
from chatbot.ui.handlers import computer
from chatbot.ui.options import TERMS, Option, Takes

_OPTIONS = (
    Option("level", N_("How well it plays"), Takes.CHOICE, tuple(Level)),
    *(option for option in TERMS if option.name != "clock"),
)

FEATURE = Feature(
    commands=[
        Command("computer", N_("Play the computer"), computer.start, _OPTIONS, order=30, posts=True)
    ],
    buttons={"levels": Verb(computer.levels)},
    tasks=[Computer],
)
