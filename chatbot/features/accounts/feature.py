"""What `accounts` adds to the bot."""

from chatbot.features.accounts import actions, commands, forgetting, tables
from chatbot.features.accounts.screens import SWITCHES
from chatbot.features.accounts.vacations import actions as vacations
from chatbot.features.accounts.vacations import notices as vacation_notices
from chatbot.features.accounts.vacations.commands import vacation
from chatbot.match.hooks import Wakeup
from chatbot.match.merging import MERGER
from chatbot.match.store.notices import Kind
from chatbot.refusal import N_
from chatbot.render.themes import THEMES
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import CODE, LANGUAGE, Option, Takes

_SETTINGS = (
    LANGUAGE,
    Option("theme", N_("The board's colours"), Takes.CHOICE, tuple(THEMES)),
    Option("options", N_("A setting's name, then on or off"), values=(*SWITCHES, "on", "off")),
)
_DAYS = Option("days", N_("How many days, or off to come back"), values=("3d", "1w", "2w", "off"))

FEATURE = Feature(
    commands=[
        Command(
            "vacation",
            N_("Hold your slow clocks while you are away"),
            vacation,
            (_DAYS,),
            Gives.PRIVATE,
            order=355,
        ),
        Command(
            "link",
            N_("Link your Discord and Telegram accounts"),
            commands.link,
            (CODE,),
            Gives.PRIVATE,
            order=330,
        ),
        Command("forget", N_("Delete your data"), commands.forget, (), Gives.PRIVATE, order=340),
        Command(
            "settings", N_("Your settings"), commands.settings, _SETTINGS, Gives.PRIVATE, order=350
        ),
    ],
    tables=[tables.link_codes, tables.vacations],
    notices={
        Kind.VACATION: vacation_notices.show_start,
        Kind.VACATION_OVER: vacation_notices.show_end,
    },
    wakeups={
        vacations.WAKEUP: Wakeup(vacations.end_if_due),
        **forgetting.FORGETTING.wakeup,
        **MERGER.wakeup,
    },
    blocks_link=forgetting.refuse_link_while_erasing,
    on_start=vacations.hold_new_match,
    on_link=vacations.merge_players,
    on_forget=vacations.forget,
    on_club_merge=vacations.merge_chats,
    on_prune=actions.prune,
)
