"""What `webboard` adds to the bot."""

from chatbot.features.webboard import commands, store, tables
from chatbot.features.webboard.site import BoardSite
from chatbot.match.page_links import OPEN
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import MATCH

FEATURE = Feature(
    commands=[
        Command(
            "table", N_("Open the touch board"), commands.table, (MATCH,), Gives.PRIVATE, order=195
        ),
        Command("watch", N_("The live matches here"), commands.watch, (), Gives.PRIVATE, order=295),
    ],
    buttons={
        OPEN: Verb(commands.open_board),
        "draft": Verb(commands.draft),
        "finish": Verb(commands.finish),
    },
    start_links={OPEN: OPEN + " {}"},
    routes=BoardSite,
    tables=[tables.link_keys],
    on_link=store.end_links,
    on_forget=store.end_links,
)
