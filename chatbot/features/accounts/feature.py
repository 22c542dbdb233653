"""What `accounts` adds to the bot."""

from chatbot.play import accounts as actions
from chatbot.refusal import N_
from chatbot.render.themes import THEMES
from chatbot.store import schema
from chatbot.ui.feature import Command, Feature, Gives
from chatbot.ui.handlers import accounts, settings
from chatbot.ui.options import CODE, LANGUAGE, Option, Takes
from chatbot.ui.screens.settings import SWITCHES

_SETTINGS = (
    LANGUAGE,
    Option("theme", N_("The board's colours"), Takes.CHOICE, tuple(THEMES)),
    Option("options", N_("A switch, and then on or off"), values=(*SWITCHES, "on", "off")),
)

FEATURE = Feature(
    commands=[
        Command(
            "link",
            N_("Be one player on both platforms"),
            accounts.link,
            (CODE,),
            Gives.PRIVATE,
            order=330,
        ),
        Command("forget", N_("Delete your data"), accounts.forget, (), Gives.PRIVATE, order=340),
        Command(
            "settings", N_("Your settings"), settings.settings, _SETTINGS, Gives.PRIVATE, order=350
        ),
    ],
    tables=[schema.link_codes],
    on_prune=actions.prune_codes,
)
