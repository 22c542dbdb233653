"""What `coach` adds to the bot."""

from chatbot.features.coach import commands, tables
from chatbot.features.coach.puzzles import commands as puzzle_commands
from chatbot.features.coach.puzzles.selections import FOCUSES
from chatbot.features.coach.store import puzzles
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import MATCH, VARIANT, Option, Takes

_TOPIC = Option("topic", N_("What to practise"), Takes.CHOICE, tuple(map(str, FOCUSES)))
_POSITION = Option("id", N_("An XGID or a GNUbg ID"))
_FILE = Option("file", N_("An .xgp file to analyse instead"), Takes.FILE)

FEATURE = Feature(
    commands=[
        Command(
            "hint",
            N_("Show the best move (unrated matches)"),
            commands.hint,
            (MATCH,),
            Gives.PRIVATE,
            order=260,
            cost=4,
        ),
        Command(
            "analyse",
            N_("Analyse a position"),
            commands.analyse,
            (_POSITION, VARIANT, _FILE),
            Gives.PRIVATE,
            order=270,
            cost=4,
            aliases=("analyze",),
        ),
        Command(
            "puzzle",
            N_("Practise your errors, or a topic such as the cube"),
            puzzle_commands.puzzle,
            (VARIANT, _TOPIC),
            Gives.PRIVATE,
            order=280,
            cost=4,
        ),
    ],
    buttons={"solve": Verb(puzzle_commands.solve)},
    tables=[tables.puzzles],
    after_link=puzzles.move_some,
    on_forget=puzzles.forget_player,
)
