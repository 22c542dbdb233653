"""What `reviews` adds to the bot."""

from chatbot.play.reviewing import Reviewer
from chatbot.refusal import N_
from chatbot.store import reviews, schema
from chatbot.ui.feature import Command, Feature, Gives, Verb
from chatbot.ui.handlers import reviews as commands
from chatbot.ui.options import PAST_MATCH, VARIANT, Option, Takes

_FILE = Option("file", N_("A .mat, .txt, .sgf or .xg file to review instead"), Takes.FILE)

FEATURE = Feature(
    commands=[
        Command(
            "review",
            N_("Grade a match or a file"),
            commands.review,
            (PAST_MATCH, _FILE, VARIANT),
            Gives.PUBLIC,
            order=240,
            cost=8,
        )
    ],
    buttons={"errors": Verb(commands.errors, cost=3)},
    file_command="review",
    tables=[schema.judgements, schema.reviews, schema.uploads],
    tasks=[Reviewer],
    on_link=reviews.merge_players,
    on_forget=reviews.forget_player,
)
