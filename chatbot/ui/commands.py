"""The command table. It drives Discord's slash commands, Telegram's menu and `/help`."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from chatbot.analysis.levels import Level
from chatbot.identity import Platform
from chatbot.play import invitations
from chatbot.refusal import N_
from chatbot.render.themes import THEMES
from chatbot.rules.variants import VARIANTS
from chatbot.store.tournaments import Format
from chatbot.ui import terms
from chatbot.ui.call import Call, Handler
from chatbot.ui.handlers import (
    accounts,
    admin,
    challenges,
    coaching,
    computer,
    learning,
    meeting,
    records,
    resigning,
    reviews,
    settings,
    standings,
    tables,
    tournaments,
    turns,
)
from chatbot.ui.language import LANGUAGES
from chatbot.ui.screen import Reply
from chatbot.ui.screens.help import help_screen, terms_screen
from chatbot.ui.screens.settings import SWITCHES


class Takes(Enum):
    WORDS = auto()
    MEMBER = auto()
    FILE = auto()
    CHOICE = auto()
    """One of the option's `values`, which for the other kinds are only suggestions."""


class Gives(Enum):
    BOARD = auto()
    """It leads to a board, which the bot must then be allowed to post."""
    PRIVATE = auto()
    """An answer for the asker alone, on platforms that can keep it so."""
    PUBLIC = auto()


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
    gives: Gives = Gives.BOARD


MATCH = Option("match", N_("The match's number, if you are in several here"))
_VARIANT = Option("variant", N_("Which game"), Takes.CHOICE, tuple(VARIANTS))
_OPPONENT = Option("opponent", N_("Whom to challenge; leave it out to ask everyone"), Takes.MEMBER)
_TERMS = (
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
_LEVEL = Option("level", N_("How well it plays"), Takes.CHOICE, tuple(Level))
_UNTIMED = (_LEVEL, *(option for option in _TERMS if option.name != "clock"))
_POSITION = Option("id", N_("An XGID or a GNUbg ID"), required=True)
_FILE = Option("file", N_("A .mat, .txt, .sgf or .xg file to review instead"), Takes.FILE)
_PLAY = Option("play", N_("For example 8/5 6/5, bar/22 or 6/off"), required=True)
_AMOUNT = Option("amount", N_("How much; leave it out for a menu"), Takes.CHOICE, resigning.AMOUNTS)
_PLAYED = Option(MATCH.name, N_("The match's number; your last match if left out"))
_GAME = Option("game", N_("Which of its games; the last if left out"))
_LANGUAGE = Option("language", N_("The language that I speak"), Takes.CHOICE, ("auto", *LANGUAGES))
_SWITCH = N_("A switch, and then on or off")
_SETTINGS = (
    _LANGUAGE,
    Option("theme", N_("The board's colours"), Takes.CHOICE, tuple(THEMES)),
    Option("options", _SWITCH, values=(*SWITCHES, "on", "off")),
)
_ACTION = N_("What to do")
_ADMIN = (
    Option("action", _ACTION, Takes.CHOICE, admin.ACTIONS),
    Option("member", N_("Whom to bar or unbar"), Takes.MEMBER),
    Option(MATCH.name, N_("The match to abort or void")),
    _LANGUAGE,
    Option("options", N_("The default terms, or threads on or off")),
)
_TOURNAMENT = (
    Option("action", _ACTION, Takes.CHOICE, tournaments.ACTIONS),
    Option("format", N_("The format of a new tournament"), Takes.CHOICE, tuple(Format)),
    *_TERMS,
)
_LEADERBOARD = (
    _VARIANT,
    Option(
        "scope",
        N_("This community, or the whole installation"),
        Takes.CHOICE,
        ("here", "everywhere"),
    ),
    Option("page", N_("Which page")),
    Option("season", N_("An earlier season's number")),
)
_CODE = Option("code", N_("The code that you were given"))
_MEMBER = Option("member", N_("Whose profile; yours if left out"), Takes.MEMBER)


async def _help(call: Call) -> Reply:
    if call.all_words == "terms":
        return Reply(terms_screen(call.translator))
    listed = [(command.name, command.description) for command in COMMANDS.values()]
    bot = None
    if call.platform is Platform.TELEGRAM and not call.origin.place.is_private:
        async with call.manager.database.read() as tx:
            bot = await invitations.bot_username(tx, call.manager.now())
    return Reply(help_screen(call.translator, listed, bot))


_PLAYING = (
    Command("challenge", N_("Offer a match"), challenges.challenge, (_OPPONENT, *_TERMS)),
    Command("computer", N_("Play the computer"), computer.start, _UNTIMED),
    Command("invite", N_("Invite a friend anywhere"), meeting.invite, _TERMS),
    Command("join", N_("Take up an invitation"), meeting.join, (replace(_CODE, required=True),)),
    Command("find", N_("Find an opponent"), meeting.find, _TERMS),
    Command("accept", N_("Accept an offer"), challenges.accept, (MATCH,)),
    Command("decline", N_("Decline or withdraw an offer"), challenges.decline, (MATCH,)),
    Command("roll", N_("Roll the dice"), turns.roll, (MATCH,)),
    Command("move", N_("Make a play, or part of one"), turns.move, (_PLAY, MATCH)),
    Command("undo", N_("Take back a step"), turns.undo, (MATCH,)),
    Command("done", N_("End your turn"), turns.done, (MATCH,)),
    Command("double", N_("Double the stake"), turns.double, (MATCH,)),
    Command("take", N_("Accept a double"), turns.take, (MATCH,)),
    Command("drop", N_("Refuse a double"), turns.drop, (MATCH,)),
    Command("beaver", N_("Take, and redouble at once"), turns.beaver, (MATCH,)),
    Command("resign", N_("Resign the game or the match"), resigning.resign, (_AMOUNT, MATCH)),
    Command("stop", N_("End a session or a match"), resigning.stop, (MATCH,)),
    Command("board", N_("Bring the board down"), tables.board, (MATCH,)),
)
_PRIVATE = (
    Command("hint", N_("The best play, if unrated"), coaching.hint, (MATCH,)),
    Command("analyse", N_("Analyse a position"), coaching.analyse, (_POSITION, _VARIANT)),
    Command("puzzle", N_("Learn from your errors"), coaching.puzzle, (_VARIANT,)),
    Command("games", N_("Your running matches"), tables.games),
    Command("history", N_("Your past matches"), records.history),
    Command("export", N_("A match as a .mat file"), records.export, (_PLAYED,)),
    Command("verify", N_("The proof of a match's dice"), records.verify, (_PLAYED,)),
    Command("link", N_("Be one player on both platforms"), accounts.link, (_CODE,)),
    Command("forget", N_("Delete your data"), accounts.forget),
    Command("settings", N_("Your settings"), settings.settings, _SETTINGS),
    Command("admin", N_("Tools for moderators"), admin.admin, _ADMIN),
    Command("rules", N_("Learn one of the games"), learning.rules, (_VARIANT,)),
    Command("help", N_("How to play here"), _help),
)
_PUBLIC = (
    Command("leaderboard", N_("The standings"), standings.leaderboard, _LEADERBOARD),
    Command("profile", N_("A player's rating and record"), standings.profile, (_MEMBER, _VARIANT)),
    Command("tournament", N_("Create, join or follow one"), tournaments.tournament, _TOURNAMENT),
    Command("position", N_("This position as IDs and text"), records.position, (MATCH,)),
    Command("review", N_("Grade a match or a file"), reviews.review, (_PLAYED, _FILE, _VARIANT)),
    Command("replay", N_("A game as an animation"), records.replay, (_PLAYED, _GAME)),
)
_CARD = (Command("play", N_("Start here"), meeting.play, _TERMS),)

COMMANDS = {
    command.name: replace(command, gives=gives)
    for gives, commands in (
        (Gives.PRIVATE, _CARD),
        (Gives.BOARD, _PLAYING),
        (Gives.PUBLIC, _PUBLIC),
        (Gives.PRIVATE, _PRIVATE),
    )
    for command in commands
}

POSTING_VERBS = {
    "challenge",
    "computer",
    "invite",
    "find",
    "accept",
    "rematch",
    "board",
    "tournament",
}
"""Buttons that lead to a new message, where the others only redraw their own."""

COSTS = {
    "replay": 20,
    **dict.fromkeys(("export", "verify", "review"), 8),
    **dict.fromkeys(("analyse", "hint", "puzzle", "profile"), 4),
    **dict.fromkeys(("leaderboard", "tournament", "errors", "rules"), 3),
}
"""For verbs that take much work. Each user has a budget for these, apart from that for moves."""

BUTTON_VERBS: dict[str, Handler] = {
    **{name: command.handler for name, command in COMMANDS.items()},
    "step": turns.step,
    "pick": turns.pick,
    "rematch": challenges.rematch,
    "levels": computer.levels,
    "errors": reviews.errors,
    "solve": coaching.solve,
    "concede": resigning.concede,
}
