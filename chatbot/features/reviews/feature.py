"""What `reviews` adds to the bot."""

from chatbot.features.reviews import commands, exporting, hooks, tables
from chatbot.features.reviews.progress.commands import progress
from chatbot.features.reviews.reviewer import CLEARING, Reviewer
from chatbot.features.reviews.store import careers
from chatbot.features.reviews.uploads import archiving, screens
from chatbot.features.reviews.uploads import commands as uploading
from chatbot.features.reviews.uploads.archive_reviewer import ArchiveReviewer
from chatbot.match.store.notices import Kind
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import PAST_MATCH, VARIANT, Option, Takes

_FILE = Option(
    "file", N_("A .mat, .txt, .sgf or .xg file, or a .zip of them, to review instead"), Takes.FILE
)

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
        ),
        Command(
            "progress",
            N_("How you are improving, and what to work on"),
            progress,
            (VARIANT,),
            Gives.PRIVATE,
            order=275,
            cost=4,
        ),
    ],
    buttons={
        "errors": Verb(commands.errors, cost=3),
        "study": Verb(commands.study, cost=1),
        "iam": Verb(uploading.answer, cost=3),
        "who": Verb(uploading.who, cost=1),
        "stopzip": Verb(uploading.stop_archive),
        "deck": Verb(exporting.deck, cost=20),
        "xgids": Verb(exporting.xgids, cost=12),
    },
    forms=exporting.FORMS,
    notices={Kind.ARCHIVE: screens.progress_card, Kind.ARCHIVE_REPORT: screens.report},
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
    tasks=[Reviewer, ArchiveReviewer],
    wakeups=CLEARING.wakeup | archiving.STOPPING.wakeup,
    recent_play=careers.recent_play,
    on_link=hooks.merge_players,
    after_link=hooks.move_uploads,
    on_forget=hooks.forget_player,
    on_club_merge=hooks.merge_chats,
    on_prune=archiving.prune,
)
