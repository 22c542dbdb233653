"""Reading GNU Backgammon's `.sgf` files, whose syntax the sgfmill package parses.

A file has one tree for each game. White is the first seat. The letters `a` to `x` are White's
points 1 to 24, which are Black's 24 to 1; `y` is the bar, and `z` is off. `sgf_writer` describes
the properties that only we write.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_letters
from typing import NamedTuple

from sgfmill import sgf_grammar  # type: ignore[import-untyped]

from chatbot.formats.folding import excerpt
from chatbot.formats.matchfiles.record import (
    MAX_CUBE,
    MAX_ENTRIES,
    Action,
    BadFile,
    Entry,
    Record,
    RecordedGame,
    Result,
    SetUp,
    UnknownVariant,
    UnreadableFile,
    player_names,
)
from chatbot.formats.matchfiles.starts import apply_start
from chatbot.formats.validity import ImpossiblePosition, checked_position
from chatbot.rules.dice import Roll
from chatbot.rules.position import BAR, OFF, Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, TAVLA, Variant

MAX_TOKENS = 500_000
"""The most nodes, values and words in a file. 5 MB of gnubg's analysis has about 250,000."""

_START = re.compile(rb"\(\s*;\s*[A-Z]{1,2}\s*\[")
_MAX_PREAMBLE, _MAX_VALUE_LENGTH, _MAX_VALUES = 4096, 200, 30
_BACKGAMMON, _GO = "6", "1"
_SEATS = {"W": Seat.FIRST, "B": Seat.SECOND}
_MOVERS = _SEATS | {f"X{colour}": seat for colour, seat in _SEATS.items()}
_CUBE_ACTIONS = {"double": Action.DOUBLE, "take": Action.TAKE, "drop": Action.DROP}
# Turns each letter into "a", each mark that is or begins a token into ";", and the rest into " ".
_BYTE_CLASSES = bytes(
    ord("a" if chr(byte) in ascii_letters else ";" if chr(byte) in ";()[" else " ")
    for byte in range(256)
)


class _Node(NamedTuple):
    """The properties of one node, and the number of its game for error messages."""

    properties: dict[str, list[bytes]]
    game: int

    def values(self, name: str) -> Iterator[str]:
        for value in self.properties.get(name, [])[:_MAX_VALUES]:
            plain: bytes = sgf_grammar.simpletext_value(value[:_MAX_VALUE_LENGTH])
            yield plain.decode(errors="replace").strip()

    def text(self, name: str) -> str:
        return next(self.values(name), "")

    def parse(self, name: str, pattern: str, value: str | None = None) -> re.Match[str]:
        """Match `pattern` against `value` or the property's first value, ignoring spaces.

        Raises `UnreadableFile` if it does not match.
        """
        value = self.text(name) if value is None else value
        if found := re.fullmatch(pattern, value.replace(" ", ""), re.ASCII):
            return found
        raise self.unreadable(f"{name}[{value[:40]}]")

    def unreadable(self, text: str) -> UnreadableFile:
        return UnreadableFile(BadFile.SGF_VALUE, game=self.game, text=excerpt(text))


def is_sgf(data: bytes) -> bool:
    return bool(_START.search(data, 0, _MAX_PREAMBLE))


def read_sgf(data: bytes, variant: Variant) -> Record:
    """Parse an SGF file, skipping analysis, comments and variations. Raises `UnreadableFile`."""
    games = _main_lines(data)
    first = games[0][0]
    rules, players = _read_rules(first, variant), _players(first)
    recorded = []
    for root, *nodes in games:
        is_restart = root is not first and _match_info(root).get("game") == 0
        if (
            is_restart
            or _players(root) != players
            or _read_rules(root, variant).length != rules.length
        ):
            raise UnreadableFile(BadFile.SGF_SEVERAL, game=root.game)
        recorded.append(_read_game(root, nodes, rules.variant))
    if first.text("XI").startswith("XGID="):
        apply_start(recorded[0], first.text("XI"), first.text("XT"), rules.variant)
    actions = {entry.action for game in recorded for entry in game.entries}
    if not actions:
        raise UnreadableFile(BadFile.NO_GAMES)
    # gnubg does not say whether beavers were allowed, unless one was made.
    rules = replace(rules, beavers=rules.is_session and (rules.beavers or Action.BEAVER in actions))
    given = {"eventdate": first.text("DT").replace("-", "."), "match id": first.text("ID")}
    headers = {name: value for name, value in given.items() if value}
    return Record(rules, players, recorded, headers)


def _main_lines(data: bytes) -> list[list[_Node]]:
    _check_token_limit(data)
    try:
        trees = sgf_grammar.parse_sgf_collection(data)
    except ValueError as error:
        raise UnreadableFile(BadFile.SGF_DAMAGED) from error
    games = [
        [_Node(properties, number) for properties in sgf_grammar.main_sequence_iter(tree)]
        for number, tree in enumerate(trees, start=1)
    ]
    if sum(map(len, games)) > MAX_ENTRIES:
        raise UnreadableFile(BadFile.TOO_LONG, limit=MAX_ENTRIES)
    return games


def _check_token_limit(data: bytes) -> None:
    """Refuse a file with too many tokens, since sgfmill lists them all before checking any.

    Every word is counted, because it may be a token.
    """
    classes = data.translate(_BYTE_CLASSES)
    if classes.count(b";") + classes.count(b" a") > MAX_TOKENS:
        raise UnreadableFile(BadFile.SGF_TOO_LONG)


def _read_rules(root: _Node, default: Variant) -> Ruleset:
    if (kind := root.text("GM") or _GO) != _BACKGAMMON:
        name = "'Go'" if kind == _GO else f"GM[{excerpt(kind, 9)}]"
        raise UnknownVariant(BadFile.VARIANT, name=name)
    named, length = _rule_names(root), _match_info(root).get("length", 0)
    for name in named:
        if name.startswith("hypergammon"):
            raise UnknownVariant(BadFile.VARIANT, name="'Hypergammon'")
    rules = Ruleset(
        NACKGAMMON if "nackgammon" in named else default,
        length,
        crawford="crawford" in named or not length,
        max_cube=1 if "nocube" in named else None,
        jacoby="jacoby" in named and not length,
    )
    return _with_house_rules(rules, root) if "HR" in root.properties else rules


def _with_house_rules(rules: Ruleset, root: _Node) -> Ruleset:
    named = [value.lower() for value in root.values("HR")]
    limits = (root.parse("HR", r"\w+:(\d{1,9})", each) for each in named if "cubelimit" in each)
    limit = next((int(found[1]) for found in limits), rules.max_cube)
    variant = next((each for each in (BACKGAMMON, TAVLA) if each.name in named), rules.variant)
    return replace(
        rules,
        variant=variant,
        holland="holland" in named,
        max_cube=limit if limit and limit <= MAX_CUBE else None,
        beavers="beavers" in named,
        triples="notriples" not in named,
        hit_and_run=variant is not TAVLA or "nohitandrun" not in named,
    )


def _rule_names(root: _Node) -> list[str]:
    return root.text("RU").lower().replace(" ", "").split(":")


def _players(root: _Node) -> Pair[str]:
    return player_names(root.text("PW"), root.text("PB"))


def _match_info(root: _Node) -> dict[str, int]:
    """Return the match `length`, the `game` number from 0, and its starting scores `ws`, `bs`."""
    known = {}
    for value in root.values("MI"):
        if (name := value.partition(":")[0].strip().lower()) in ("length", "game", "ws", "bs"):
            known[name] = int(root.parse("MI", r"\w+:(\d{1,9})", value)[1])
    return known


def _read_game(root: _Node, nodes: list[_Node], variant: Variant) -> RecordedGame:
    info = _match_info(root)
    game = RecordedGame(
        Pair(info.get("ws", 0), info.get("bs", 0)),
        result=_read_result(root),
        is_crawford="crawfordgame" in _rule_names(root),
    )
    moves, previous = 0, None
    for node in (root, *nodes):
        if node.properties.keys() & {"AE", "AW", "AB", "CV", "CP"}:
            game.entries.append(
                Entry(Seat.FIRST, Action.SET_UP, set_up=_read_set_up(node, variant))
            )
        for colour in (colour for colour in node.properties if colour in _MOVERS):
            moves += 1
            entry = _read_move(node, colour)._replace(row=moves)
            # gnubg writes a beaver, and a raccoon, as a double in answer to a double.
            if entry.action is Action.DOUBLE and previous in (Action.DOUBLE, Action.BEAVER):
                entry = entry._replace(action=Action.BEAVER)
            game.entries.append(entry)
            previous = entry.action
    return game


def _read_result(root: _Node) -> Result | None:
    """Read a result: `W+2`, or `W+2R` for a resignation. `?`, `Void` or nothing gives None."""
    if root.text("RE").lower() in ("", "?", "0", "void", "draw"):
        return None
    colour, points = root.parse("RE", r"([WB])\+(\d{0,9})[A-Za-z]*").groups()
    return Result(int(points or 0), _SEATS[colour])


def _read_move(node: _Node, colour: str) -> Entry:
    seat = _MOVERS[colour]
    if action := _CUBE_ACTIONS.get(node.text(colour).replace(" ", "")):
        return Entry(seat, action)
    high, low, letters = node.parse(colour, r"([1-6])([1-6])((?:[a-y][a-xz]){0,8})").groups()
    points = [_point(letter, seat) for letter in letters]
    steps = zip(points[::2], points[1::2], strict=True)
    play = " ".join(f"{source}/{target}" for source, target in steps)
    return Entry(seat, Action.PLAY, Roll(int(high), int(low)), play)


def _point(letter: str, seat: Seat) -> int:
    """Convert an SGF point letter to `seat`'s own point number."""
    if letter in "yz":
        return BAR if letter == "y" else OFF
    whites = ord(letter) - ord("a") + 1
    return whites if seat is Seat.FIRST else BAR - whites


def _read_set_up(node: _Node, variant: Variant) -> SetUp:
    has_board = node.properties.keys() & {"AE", "AW", "AB"}
    value = int(node.parse("CV", r"[1-9]\d{0,8}")[0]) if "CV" in node.properties else None
    if value and value.bit_count() > 1:
        raise node.unreadable(f"CV[{value}]")
    holder = node.parse("CP", "[wbcn]?")[0].upper()
    return SetUp(
        _read_position(node, variant) if has_board else None,
        value,
        _SEATS.get(holder),
        centres_cube=holder in ("C", "N"),
    )


def _read_position(node: _Node, variant: Variant) -> Position:
    """Read a position set up by hand. gnubg clears the board, then lists each checker's point."""
    node.parse("AE", "a:y")
    sides = []
    for colour, seat in _SEATS.items():
        name = f"A{colour}"
        letters = (node.parse(name, "[a-z]", value)[0] for value in node.values(name))
        counts = Counter(_point(letter, seat) for letter in letters)
        sides.append([counts[point] for point in range(1, BAR + 1)])
    try:
        return checked_position(sides[0], sides[1], variant)
    except ImpossiblePosition as error:
        raise node.unreadable("AW[…]AB[…]") from error
