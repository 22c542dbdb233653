"""What `coach` adds to the bot."""

from chatbot.refusal import N_
from chatbot.store import puzzles, schema
from chatbot.ui.feature import Command, Feature, Gives, Verb
from chatbot.ui.handlers import coaching
from chatbot.ui.options import MATCH, VARIANT, Option

_POSITION = Option("id", N_("An XGID or a GNUbg ID"), required=True)

FEATURE = Feature(
    commands=[
        Command(
            "hint",
            N_("The best play, if unrated"),
            coaching.hint,
            (MATCH,),
            Gives.PRIVATE,
            order=260,
            cost=4,
        ),
        Command(
            "analyse",
            N_("Analyse a position"),
            coaching.analyse,
            (_POSITION, VARIANT),
            Gives.PRIVATE,
            order=270,
            cost=4,
            aliases=("analyze",),
        ),
        Command(
            "puzzle",
            N_("Learn from your errors"),
            coaching.puzzle,
            (VARIANT,),
            Gives.PRIVATE,
            order=280,
            cost=4,
        ),
    ],
    buttons={"solve": Verb(coaching.solve)},
    tables=[schema.puzzles],
    on_link=puzzles.merge_players,
    on_forget=puzzles.forget_player,
)
