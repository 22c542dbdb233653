"""What `clubs` adds to the bot."""

from chatbot.features.clubs import commands, tables
from chatbot.features.clubs.joining import screens as joining_screens
from chatbot.features.clubs.joining import store as codes
from chatbot.features.clubs.spreadsheets.actions import IMPORTING, refuse_link_during_import
from chatbot.features.clubs.spreadsheets.store import pending, running
from chatbot.features.clubs.summaries import champions, digest, schedule
from chatbot.features.clubs.summaries.store import ended_seasons
from chatbot.identity import PlayerId
from chatbot.match.hooks import Wakeup
from chatbot.match.manager import Change
from chatbot.match.store.notices import Kind
from chatbot.people.store.chats import Chat
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import LANGUAGE, MATCH, Option, Takes

_OPTIONS = (
    Option("action", N_("What to do"), Takes.CHOICE, commands.ACTIONS),
    Option("member", N_("Whom to bar or unbar"), Takes.MEMBER),
    Option(MATCH.name, N_("The match to abort or void")),
    Option("file", N_("The CSV file to import"), Takes.FILE),
    LANGUAGE,
    Option("options", N_("The rest, such as default terms, a code, a time zone or threads on")),
)


async def _on_link(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await codes.drop_requests_of(change, kept, absorbed)
    await pending.merge_players(change, kept, absorbed)


async def _on_forget(change: Change, player: PlayerId) -> None:
    await codes.drop_requests_of(change, player)
    await pending.forget_player(change, player)


async def _on_club_merge(change: Change, kept: Chat, absorbed: Chat) -> None:
    await codes.merge_chats(change, kept, absorbed)
    await pending.merge_chats(change, kept, absorbed)
    await running.merge_chats(change, kept, absorbed)
    await schedule.merge_chats(change, kept, absorbed)
    await ended_seasons.drop_absorbed(change, absorbed)


async def _on_prune(change: Change) -> bool:
    return await codes.prune(change) or await pending.prune(change)


FEATURE = Feature(
    commands=[
        Command(
            "admin", N_("Tools for moderators"), commands.admin, _OPTIONS, Gives.PRIVATE, order=360
        )
    ],
    tables=[
        tables.club_codes,
        tables.digests,
        tables.ended_seasons,
        tables.pending_imports,
        tables.running_imports,
        tables.import_steps,
    ],
    notices={
        Kind.CLUB_REQUEST: joining_screens.show_request,
        Kind.CLUB_CHANGE: joining_screens.show_change,
    },
    summaries={Kind.SEASON_OVER: champions.show_season_end, Kind.DIGEST: digest.show_digest},
    wakeups={schedule.WAKEUP: Wakeup(schedule.post_if_due), **IMPORTING.wakeup},
    blocks_link=refuse_link_during_import,
    on_link=_on_link,
    on_forget=_on_forget,
    on_club_merge=_on_club_merge,
    on_club_change=schedule.reschedule,
    on_prune=_on_prune,
)
