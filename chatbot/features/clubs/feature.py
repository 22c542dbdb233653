"""What `clubs` adds to the bot."""

from chatbot.features.clubs import commands, tables
from chatbot.features.clubs.joining import screens as joining_screens
from chatbot.features.clubs.joining import store as codes
from chatbot.match.store.notices import Kind
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import LANGUAGE, MATCH, Option, Takes

_OPTIONS = (
    Option("action", N_("What to do"), Takes.CHOICE, commands.ACTIONS),
    Option("member", N_("Whom to bar or unbar"), Takes.MEMBER),
    Option(MATCH.name, N_("The match to abort or void")),
    LANGUAGE,
    Option("options", N_("The rest, such as default terms, a code, a time zone or threads on")),
)

FEATURE = Feature(
    commands=[
        Command(
            "admin", N_("Tools for moderators"), commands.admin, _OPTIONS, Gives.PRIVATE, order=360
        )
    ],
    tables=[tables.club_codes, tables.digests],
    notices={
        Kind.CLUB_REQUEST: joining_screens.show_request,
        Kind.CLUB_CHANGE: joining_screens.show_change,
    },
    on_link=codes.drop_requests_of,
    on_forget=codes.drop_requests_of,
    on_club_merge=codes.merge_chats,
    on_prune=codes.prune,
)
