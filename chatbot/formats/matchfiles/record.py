"""The contents of a match file, parsed but not yet checked against the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from chatbot.formats.folding import excerpt, normalized, without_controls
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat

MAX_ENTRIES = 20_000
MAX_CUBE = 2**15
"""The highest cube that a position ID can hold."""


class BadFile(Reason):
    TOO_LARGE = N_("That file is too large for a match: the limit is {limit} MB.")
    TOO_LONG = N_("That file is too long for a match: the limit is {limit} turns.")
    TOO_MANY_LINES = N_("That file is too long for a match: the limit is {limit} lines.")
    LONG_ROW = N_("Line {line} is too long for a row of moves: the limit is {limit} characters.")
    TOO_MANY_ILLEGAL = N_(
        "That file has more than {limit} illegal plays. If it is not backgammon, name its game."
    )
    TOO_MANY_CHOICES = N_(
        "That match takes too long to check: its rolls have more than {limit} legal plays in all."
    )
    CUBE = N_("In game {game} the cube goes above {limit}, which is the most that I can follow.")
    NOT_UTF8 = N_("That file is not plain UTF-8 text. If it is a match, save it again as UTF-8.")
    PACKED = N_("That is a .rar, .7z or .gz file, which I cannot open. Use a .zip.")
    NO_LENGTH = N_('That is not a match file: it has no line such as "5 point match".')
    NO_GAMES = N_("That match file has no games in it.")
    SEVERAL = N_("Line {line} begins a second match: a file must hold just one.")
    NO_PLAYERS = N_("Line {line} should give both players' names and scores.")
    SWAPPED = N_("On line {line} the players have changed columns.")
    ROW = N_("I cannot read line {line}: {text}")
    SET_UP = N_("Line {line} sets up a position, which I can follow only at the start of a game.")
    IMPOSSIBLE_SET_UP = N_("Line {line} sets up a position that is not possible.")
    START = N_("I cannot read the position that this match is said to start from.")
    DAMAGED = N_("That .xg file is damaged, or holds no match.")
    POSITION = N_("That file holds one position, not a match. For a position, use analyse.")
    NO_POSITION = N_("That is not an .xgp position, or it is damaged. For a match, use review.")
    POSITION_DAMAGED = N_("That .xgp file is damaged.")
    SGF_DAMAGED = N_("That SGF file is damaged or cut short.")
    SGF_TOO_LONG = N_("That SGF file has too many properties for a match.")
    SGF_VALUE = N_("I cannot read {text} in game {game} of that SGF file.")
    SGF_SEVERAL = N_("Game {game} begins a second match: a file must hold just one.")
    VARIANT = N_("That match is {name}, which we do not play.")


class UnreadableFile(Refusal):
    """A file that cannot be read as a match."""


class UnknownVariant(UnreadableFile):
    """A match file of a game or variant that is not supported."""


def unreadable_line(line: int | None, text: str) -> UnreadableFile:
    return UnreadableFile(BadFile.ROW, line=line, text=excerpt(text))


def player_names(first: str, second: str) -> Pair[str]:
    """Return a file's names in a form that can be shown and compared."""
    return Pair(*(normalized("NFC", without_controls(name)) for name in (first, second)))


class Action(Enum):
    PLAY = auto()
    DOUBLE = auto()
    BEAVER = auto()
    TAKE = auto()
    DROP = auto()
    RESIGN = auto()
    SET_UP = auto()


class SetUp(NamedTuple):
    """A manual edit of the board or the cube. A field that is None is left unchanged."""

    position: Position | None = None
    """The new position, as the first seat sees it."""
    cube_value: int | None = None
    cube_owner: Seat | None = None
    centres_cube: bool = False
    turns: int | None = None
    """How many plays count as made before it. Only the start of one of our own matches says."""
    is_given: bool = False
    """Whether the roll or the double that follows is part of it."""


class Entry(NamedTuple):
    seat: Seat
    action: Action
    roll: Roll | None = None
    play: str | Position = ""
    """The play's text, or the resulting position as its player sees it. Empty for no play."""
    row: int | None = None
    line: int | None = None
    set_up: SetUp | None = None


class Result(NamedTuple):
    points: int
    """The points won, or 0 if the file does not give them."""
    winner: Seat | None
    """None if the file says that the game ended, but its columns do not show who won."""
    ends_match: bool = False


@dataclass
class RecordedGame:
    score: Pair[int]
    """The score before the game."""
    entries: list[Entry] = field(default_factory=list)
    result: Result | None = None
    is_crawford: bool | None = None
    """None if the file does not say, so that it must be worked out from the scores."""


class Record(NamedTuple):
    """A parsed match file. The first seat is the file's left column."""

    rules: Ruleset
    players: Pair[str]
    games: list[RecordedGame]
    headers: Mapping[str, str]
    """The file's headers, keyed by their names in lower case."""
