"""What `accounts` adds to the bot."""

from chatbot.features.accounts import actions, commands, tables
from chatbot.features.accounts.screens import SWITCHES
from chatbot.refusal import N_
from chatbot.render.themes import THEMES
from chatbot.routing.feature import Command, Feature, Gives
from chatbot.routing.options import CODE, LANGUAGE, Option, Takes

_SETTINGS = (
    LANGUAGE,
    Option("theme", N_("The board's colours"), Takes.CHOICE, tuple(THEMES)),
    Option("options", N_("A setting's name, then on or off"), values=(*SWITCHES, "on", "off")),
)

FEATURE = Feature(
    commands=[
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
    tables=[tables.link_codes],
    on_prune=actions.prune_codes,
)
