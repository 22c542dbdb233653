"""What `playing` adds to the bot."""

from chatbot.refusal import N_
from chatbot.ui.feature import Command, Feature, Gives, Verb
from chatbot.ui.handlers import challenges, resigning, tables, turns
from chatbot.ui.options import MATCH, Option, Takes

_PLAY = Option("play", N_("For example 8/5 6/5, bar/22 or 6/off"), required=True)
_AMOUNT = Option("amount", N_("How much; leave it out for a menu"), Takes.CHOICE, resigning.AMOUNTS)

FEATURE = Feature(
    commands=[
        Command("accept", N_("Accept an offer"), challenges.accept, (MATCH,), order=70, posts=True),
        Command(
            "decline", N_("Decline or withdraw an offer"), challenges.decline, (MATCH,), order=80
        ),
        Command("roll", N_("Roll the dice"), turns.roll, (MATCH,), order=90),
        Command("move", N_("Make a play, or part of one"), turns.move, (_PLAY, MATCH), order=100),
        Command("undo", N_("Take back a step"), turns.undo, (MATCH,), order=110),
        Command("done", N_("End your turn"), turns.done, (MATCH,), order=120),
        Command("double", N_("Double the stake"), turns.double, (MATCH,), order=130),
        Command("take", N_("Accept a double"), turns.take, (MATCH,), order=140),
        Command("drop", N_("Refuse a double"), turns.drop, (MATCH,), order=150),
        Command("beaver", N_("Take, and redouble at once"), turns.beaver, (MATCH,), order=160),
        Command(
            "resign",
            N_("Resign the game or the match"),
            resigning.resign,
            (_AMOUNT, MATCH),
            order=170,
        ),
        Command("stop", N_("End a session or a match"), resigning.stop, (MATCH,), order=180),
        Command("board", N_("Bring the board down"), tables.board, (MATCH,), order=190, posts=True),
        Command("games", N_("Your running matches"), tables.games, (), Gives.PRIVATE, order=290),
    ],
    buttons={
        "step": Verb(turns.step),
        "pick": Verb(turns.pick),
        "concede": Verb(resigning.concede),
    },
    start_links={"board": "board #{}"},
    on_text=turns.remark,
)
