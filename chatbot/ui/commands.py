"""The command table. It drives Discord's slash commands, Telegram's menu and `/help`."""

from dataclasses import dataclass
from enum import Enum, auto

from chatbot.refusal import N_
from chatbot.rules.variants import VARIANTS
from chatbot.ui import terms
from chatbot.ui.call import Call, Handler
from chatbot.ui.handlers import challenges, learning, records, resigning, standings, tables, turns
from chatbot.ui.screen import Reply
from chatbot.ui.screens.help import help_screen


class Takes(Enum):
    WORDS = auto()
    MEMBER = auto()
    CHOICE = auto()
    """One of the option's `values`, which for the other kinds are only suggestions."""


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    takes: Takes = Takes.WORDS
    values: tuple[str, ...] = ()
    required: bool = False


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    handler: Handler
    options: tuple[Option, ...] = ()
    is_public: bool = False
    """Whether its answer is for the whole chat, on platforms that could keep it private."""
    shows_board: bool = True
    """Whether it leads to a board, which the bot must then be allowed to post."""

    @property
    def usage(self) -> str:
        names = [
            option.name.upper() if option.required else f"[{option.name}]"
            for option in self.options
            if option is not MATCH
        ]
        return " ".join([f"/{self.name}", *names])


MATCH = Option("match", N_("The match's number, if you are in several here"))
_VARIANT = Option("variant", N_("Which game"), Takes.CHOICE, tuple(VARIANTS))
_CHALLENGE = (
    Option("opponent", N_("Whom to challenge; leave it out to ask everyone"), Takes.MEMBER),
    Option(
        "length",
        N_("Points to win, 1 to 25, or a session"),
        values=("1", "3", "5", "7", "9", "11", "session"),
    ),
    _VARIANT,
    Option(
        "clock",
        N_("A named clock, or the time for each decision, from 5s to 7d"),
        values=(*terms.CLOCKS, "30s", "5m", "1h", "3d"),
    ),
    Option("options", N_("Other terms, separated by spaces"), values=terms.OPTIONS),
)
_PLAY = Option("play", N_("For example 8/5 6/5, bar/22 or 6/off"), required=True)
_AMOUNT = Option("amount", N_("How much; leave it out for a menu"), Takes.CHOICE, resigning.AMOUNTS)
_PLAYED = Option(MATCH.name, N_("The match's number; your last match if left out"))
_MEMBER = Option("member", N_("Whose profile; yours if left out"), Takes.MEMBER)


async def _help(call: Call) -> Reply:
    listed = [(command.usage, command.description) for command in COMMANDS.values()]
    return Reply(help_screen(call.translator, listed))


COMMANDS = {
    command.name: command
    for command in (
        Command("challenge", N_("Offer a match"), challenges.challenge, _CHALLENGE),
        Command("accept", N_("Accept a challenge or a resignation"), challenges.accept, (MATCH,)),
        Command("decline", N_("Decline one, or withdraw your own"), challenges.decline, (MATCH,)),
        Command("roll", N_("Roll the dice"), turns.roll, (MATCH,)),
        Command("move", N_("Make a play, or part of one"), turns.move, (_PLAY, MATCH)),
        Command("undo", N_("Take back a step"), turns.undo, (MATCH,)),
        Command("done", N_("End your turn"), turns.done, (MATCH,)),
        Command("double", N_("Offer to double the stake"), turns.double, (MATCH,)),
        Command("take", N_("Accept a double"), turns.take, (MATCH,)),
        Command("drop", N_("Refuse a double, and lose the game"), turns.drop, (MATCH,)),
        Command("beaver", N_("Take a double, and redouble at once"), turns.beaver, (MATCH,)),
        Command("resign", N_("Resign the game or the match"), resigning.resign, (_AMOUNT, MATCH)),
        Command("stop", N_("End a session, or give up the match"), resigning.stop, (MATCH,)),
        Command("board", N_("Bring the board to the bottom"), tables.board, (MATCH,)),
        Command("games", N_("List your running matches"), tables.games, shows_board=False),
        Command(
            "position",
            N_("Give this position as IDs and text"),
            records.position,
            (MATCH,),
            is_public=True,
            shows_board=False,
        ),
        Command("history", N_("List your past matches"), records.history, shows_board=False),
        Command(
            "export",
            N_("Get a match as a .mat file"),
            records.export,
            (_PLAYED,),
            shows_board=False,
        ),
        Command(
            "leaderboard",
            N_("Show the standings"),
            standings.leaderboard,
            (_VARIANT,),
            is_public=True,
            shows_board=False,
        ),
        Command(
            "profile",
            N_("Show a player's rating and record"),
            standings.profile,
            (_MEMBER,),
            is_public=True,
            shows_board=False,
        ),
        Command(
            "rules", N_("Learn one of the games"), learning.rules, (_VARIANT,), shows_board=False
        ),
        Command("help", N_("How to play here"), _help, shows_board=False),
    )
}

ALIASES = {"start": "help"}

BUTTON_VERBS: dict[str, Handler] = {
    **{name: command.handler for name, command in COMMANDS.items()},
    "step": turns.step,
    "pick": turns.pick,
    "rematch": challenges.rematch,
    "concede": resigning.concede,
}
