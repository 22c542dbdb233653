"""What `records` adds to the bot."""

from chatbot.features.records import actions, commands, leaderboard_commands, profile_commands
from chatbot.match.hooks import Wakeup
from chatbot.refusal import N_
from chatbot.routing.feature import Command, Feature, Gives, Verb
from chatbot.routing.options import MATCH, PAST_MATCH, VARIANT, Option, Takes

_GAME = Option("game", N_("Which of its games; the last if left out"))
_FORMAT = Option("format", N_("What to export; a .mat file if left out"), Takes.CHOICE)
_MEMBER = Option("member", N_("Whose profile; yours if left out"), Takes.MEMBER)
_NAME = Option("name", N_("The name of a guest, or of a member in another chat of the club"))
_LEADERBOARD = (
    VARIANT,
    Option(
        "scope",
        N_("This server or group, or all chats"),
        Takes.CHOICE,
        ("here", "everywhere"),
    ),
    Option("page", N_("Which page")),
    Option("season", N_("An earlier season's number")),
)

FEATURE = Feature(
    commands=[
        Command(
            "leaderboard",
            N_("The standings"),
            leaderboard_commands.leaderboard,
            _LEADERBOARD,
            Gives.PUBLIC,
            order=200,
            cost=3,
            allows_anonymous=True,
        ),
        Command(
            "profile",
            N_("A player's rating and record"),
            profile_commands.profile,
            (_MEMBER, VARIANT, _NAME),
            Gives.PUBLIC,
            order=210,
            cost=4,
        ),
        Command(
            "position",
            N_("This position as IDs and text"),
            commands.position,
            (MATCH,),
            Gives.PUBLIC,
            order=230,
        ),
        Command(
            "replay",
            N_("A game as an animation"),
            commands.replay,
            (PAST_MATCH, _GAME),
            Gives.PUBLIC,
            order=250,
            cost=20,
        ),
        Command("history", N_("Your past matches"), commands.history, (), Gives.PRIVATE, order=300),
        Command(
            "export",
            N_("A match, or your errors, as a file"),
            commands.export,
            (PAST_MATCH, _FORMAT),
            Gives.PRIVATE,
            order=310,
            cost=8,
        ),
        Command(
            "verify",
            N_("Check that a match's dice were fair"),
            commands.verify,
            (PAST_MATCH,),
            Gives.PRIVATE,
            order=320,
            cost=8,
        ),
    ],
    buttons={"sgf": Verb(commands.export_sgf, cost=8)},
    forms=[commands.MAT, commands.SGF],
    wakeups={actions.TALLY: Wakeup.outside_lock(actions.tally_long_match)},
    on_result=actions.tally_result,
)
