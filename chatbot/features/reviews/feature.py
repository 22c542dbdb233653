"""What `reviews` adds to the bot."""

from chatbot.features.reviews import commands, exporting, tables
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.reviews.store import reviews as store
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import PAST_MATCH, VARIANT, Option, Takes

_FILE = Option("file", N_("A .mat, .txt, .sgf or .xg file to review instead"), Takes.FILE)

FEATURE = Feature(
    commands=[
        Command(
            "review",
            N_("Review a match or a match file"),
            commands.review,
            (PAST_MATCH, _FILE, VARIANT),
            Gives.PUBLIC,
            order=240,
            cost=8,
        )
    ],
    buttons={
        "errors": Verb(commands.errors, cost=3),
        "deck": Verb(exporting.deck, cost=20),
        "xgids": Verb(exporting.xgids, cost=8),
    },
    forms=exporting.FORMS,
    file_command="review",
    tables=[
        tables.judgements,
        tables.reviews,
        tables.studies,
        tables.uploads,
        tables.claims,
        tables.archives,
        tables.archive_files,
    ],
    tasks=[Reviewer],
    on_link=store.merge_players,
    on_forget=store.forget_player,
)
