"""What `playing` adds to the bot."""

from chatbot.features.playing import commands
from chatbot.match import delivered, refused_writes, turns
from chatbot.match.hooks import Wakeup
from chatbot.match.store.wakeups import PLAY_DRAFT
from chatbot.messages.buttons import CANCEL
from chatbot.refusal import N_
from chatbot.routing import confirming
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import MATCH, Option, Takes

_PLAY = Option("play", N_("For example 8/5 6/5, bar/22 or 6/off"), required=True)
_AMOUNT = Option("amount", N_("How much; leave it out for a menu"), Takes.CHOICE, commands.AMOUNTS)

FEATURE = Feature(
    commands=[
        Command("accept", N_("Accept an offer"), commands.accept, (MATCH,), order=70, posts=True),
        Command(
            "decline", N_("Decline or withdraw an offer"), commands.decline, (MATCH,), order=80
        ),
        Command("roll", N_("Roll the dice"), commands.roll, (MATCH,), order=90),
        Command(
            "move", N_("Type a move, or part of one"), commands.move, (_PLAY, MATCH), order=100
        ),
        Command("undo", N_("Take back a step"), commands.undo, (MATCH,), order=110),
        Command("done", N_("End your turn"), commands.done, (MATCH,), order=120),
        Command("double", N_("Double the stake"), commands.double, (MATCH,), order=130),
        Command("take", N_("Accept a double"), commands.take, (MATCH,), order=140),
        Command("drop", N_("Refuse a double"), commands.drop, (MATCH,), order=150),
        Command("beaver", N_("Take, and redouble at once"), commands.beaver, (MATCH,), order=160),
        Command(
            "resign",
            N_("Resign the game or the match"),
            commands.resign,
            (_AMOUNT, MATCH),
            order=170,
        ),
        Command("stop", N_("End a session or a match"), commands.stop, (MATCH,), order=180),
        Command(
            "board", N_("Show the board again"), commands.board, (MATCH,), order=190, posts=True
        ),
        Command("games", N_("Your running matches"), commands.games, (), Gives.PRIVATE, order=290),
    ],
    buttons={
        "tap": Verb(commands.tap),
        "hop": Verb(commands.step),
        "step": Verb(commands.step),
        CANCEL: Verb(confirming.cancel),
        "pick": Verb(commands.pick),
        "concede": Verb(commands.concede),
    },
    start_links={"board": "board #{}"},
    wakeups={
        PLAY_DRAFT: Wakeup(turns.play_completed_draft, keeps_to_match=True),
        **delivered.REPOSTING.wakeup,
        **delivered.OLD_MESSAGES.wakeup,
        **refused_writes.LOSING.wakeup,
        **refused_writes.RENEWING.wakeup,
    },
    on_text=commands.plain_text,
)
