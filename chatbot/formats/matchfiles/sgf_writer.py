"""Writing a match as GNU Backgammon's `.sgf`, with the points lettered as `sgf_reader` describes.

gnubg ignores properties that it does not know. `HR` lists the rules that it has no word for, `XW`
or `XB` holds a last play that it would score wrongly, and `ID` is the match's number. In a match
from a position, `XI` and `XT` are the XGID and the turn that `starts` describes.
"""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from chatbot.formats.folding import without_controls
from chatbot.formats.matchfiles.record import UnknownVariant
from chatbot.formats.xgid import write_xgid
from chatbot.refusal import N_, Reason
from chatbot.rules import events
from chatbot.rules.events import Event, Victory
from chatbot.rules.history import unusual_start
from chatbot.rules.movement import move_checker
from chatbot.rules.position import BAR, HOME, OFF, Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import NACKGAMMON, NARDE, TAVLA, Margin

_COLOURS = Pair("W", "B")
_MAX_NAME_BYTES = 31
_UNCOUNTED_TRIPLE = "This win counts double, not triple, so it is recorded as a resigned gammon."
_FORFEIT = "The match was given up or lost on time, so this game is worth the rest of it."


class Unwritable(Reason):
    NARDE = N_("GNU Backgammon cannot play long narde, so it has no SGF. Use the .mat file.")


@dataclass
class _Game:
    began: events.GameBegan
    sides: Pair[Position]
    """The position as each seat sees it."""
    nodes: list[str] = field(default_factory=list)
    cube: int = 1
    result: str = ""
    comment: str = ""
    start: str = ""


def write_sgf(
    rules: Ruleset,
    players: Pair[str],
    happened: Iterable[Event],
    date: datetime.date | None = None,
    number: int | None = None,
) -> str:
    """Return the `.sgf` text of a match, finished or not, from all the events of its `Referee`.

    Save it as UTF-8. The first seat is White, and names are cut to gnubg's 31 bytes. A match that
    was given up or lost on time ends with a resignation that is worth the rest of it. Raises
    `UnknownVariant` for long narde.
    """
    if not has_sgf(rules):
        raise UnknownVariant(Unwritable.NARDE)
    names = "".join(f"P{_COLOURS[seat]}[{_escaped_name(players[seat], seat)}]" for seat in Seat)
    details = names + (f"DT[{date:%Y-%m-%d}]" if date else "") + (f"ID[{number}]" if number else "")
    happened = list(happened)
    games = _group_into_games(rules, happened)
    if (start := unusual_start(rules, happened)) and games[0].began.number == 1:
        games[0].start = f"XI[{write_xgid(start)}]XT[{start.game.turns + 1}]"
    return "".join(_write_game(rules, game, details) for game in games)


def has_sgf(rules: Ruleset) -> bool:
    return rules.variant is not NARDE


def _escaped_name(name: str, seat: Seat) -> str:
    """Escape a name. A backslash becomes a slash, since gnubg would show its escape too."""
    spaced = "".join(char if char >= " " else " " for char in name)
    line = " ".join(without_controls(spaced).replace("\\", "/").split())
    cut = line.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip()
    return cut.replace("]", "\\]") or f"Player {seat + 1}"


def _write_game(rules: Ruleset, game: _Game, details: str) -> str:
    number, (white, black) = game.began.number - 1, game.began.score
    properties = {
        "RU": ":".join(_rule_names(rules, game.began.crawford)),
        "HR": "][".join(_house_rules(rules)),
        "RE": game.result,
    }
    root = (
        f"FF[4]GM[6]CA[UTF-8]MI[length:{rules.length}][game:{number}][ws:{white}][bs:{black}]"
        + details
        + game.start
        + "".join(f"{name}[{value}]" for name, value in properties.items() if value)
        + (f"GC[{game.comment}]" if game.comment else "")
    )
    return "(;" + "\n;".join([root, *game.nodes]) + ")\n"


def _rule_names(rules: Ruleset, is_crawford_game: bool) -> Iterator[str]:
    named = {
        "NoCube": not rules.variant.has_cube or rules.max_cube == 1,
        "Crawford": rules.crawford and not rules.is_session,
        "CrawfordGame": is_crawford_game,
        "Jacoby": rules.jacoby,
        "Nackgammon": rules.variant is NACKGAMMON,
    }
    return filter(named.get, named)


def _house_rules(rules: Ruleset) -> Iterator[str]:
    named = {
        rules.variant.name.title(): True,
        "Holland": rules.holland,
        "Beavers": rules.beavers,
        "NoTriples": not rules.triples,
        "NoHitAndRun": rules.variant is TAVLA and not rules.hit_and_run,
        f"CubeLimit:{rules.max_cube or 0}": True,
    }
    return filter(named.get, named)


def _group_into_games(rules: Ruleset, happened: Iterable[Event]) -> list[_Game]:
    games: list[_Game] = []
    for event in happened:
        if isinstance(event, events.GameBegan):
            games.append(_begin_game(rules, event))
        else:
            _add_event(rules, games[-1], event)
    # gnubg complains of a game with nothing in it, as tavla's is before the first roll.
    return [game for game in games if game.nodes or game.result] or games


def _begin_game(rules: Ruleset, began: events.GameBegan) -> _Game:
    """Return a game without moves. One that is set up has the nodes that gnubg writes for that."""
    if began.start is None:
        return _Game(began, Pair(rules.variant.start, rules.variant.start))
    position, (value, owner) = began.start.position, began.start.cube
    sides = Pair(position, position).put(began.seat.other, position.flipped())
    checkers = "".join(f"A{_COLOURS[seat]}{_checkers(sides[seat].mine, seat)}" for seat in Seat)
    cube = [] if owner is None else [f"CV[{value}]", f"CP[{_COLOURS[owner].lower()}]"]
    return _Game(began, sides, [f"PL[{_COLOURS[began.seat]}]AE[a:y]{checkers}", *cube], value)


def _checkers(side: bytes, seat: Seat) -> str:
    return "".join(f"[{_letter(point, seat)}]" * side[point] for point in range(1, BAR + 1))


def _add_event(rules: Ruleset, game: _Game, event: Event) -> None:
    match event:
        case events.Rolled(seat, roll):
            game.nodes.append(f"PL[{_COLOURS[seat]}]DI[{roll.high}{roll.low}]")
        case events.Played():
            _add_play(rules, game, event)
        case events.Doubled(seat):
            game.nodes.append(f"{_COLOURS[seat]}[double]")
        case events.Took(seat):
            game.nodes.append(f"{_COLOURS[seat]}[take]")
            game.cube *= 2
        case events.Beavered(seat, value):
            game.nodes += [f"{_COLOURS[seat]}[double]", f"{_COLOURS[seat.other]}[take]"]
            game.cube = value
        case events.Dropped(seat):
            game.nodes.append(f"{_COLOURS[seat]}[drop]")
        case events.GameWon():
            _add_win(game, event)
        case events.MatchEnded(winner) if winner is not None:
            if not (game.result or rules.is_session):
                _add_forfeit(game, winner, rules.length - game.began.score[winner])


def _add_play(rules: Ruleset, game: _Game, played: events.Played) -> None:
    """Replace the node of the roll with the play."""
    seat, roll = played.seat, played.roll
    position, letters = game.sides[seat], ""
    for step in played.steps:
        letters += _letter(step.source, seat) + _letter(step.target, seat)
        position = move_checker(position, step.source, step.die, rules.variant.movement)
    game.sides = game.sides.put(seat, position).put(seat.other, position.flipped())
    game.nodes[-1] = f"{_COLOURS[seat]}[{roll.high}{roll.low}{letters}]"


def _add_win(game: _Game, won: events.GameWon) -> None:
    """Record the result. gnubg scores a bear-off itself, and always counts a backgammon triple."""
    is_resigned = won.victory is Victory.RESIGNED
    is_far_back = any(game.sides[won.seat].theirs[BAR - HOME :])
    if won.victory is Victory.BORNE_OFF and won.margin is Margin.GAMMON and is_far_back:
        game.nodes[-1] = "X" + game.nodes[-1]
        is_resigned, game.comment = True, _UNCOUNTED_TRIPLE
    game.result = f"{_COLOURS[won.seat]}+{won.points}{'R' * is_resigned}"


def _add_forfeit(game: _Game, winner: Seat, needed: int) -> None:
    """Record a resignation of `needed` points or more. In gnubg it is one to three cubes."""
    cube = game.cube
    while Margin.BACKGAMMON * cube < needed:
        cube *= 2
    if cube > game.cube:
        game.nodes.append(f"CV[{cube}]")
    points = next(margin * cube for margin in Margin if margin * cube >= needed)
    game.result, game.comment = f"{_COLOURS[winner]}+{points}R", _FORFEIT


def _letter(point: int, seat: Seat) -> str:
    if point in (BAR, OFF):
        return "y" if point == BAR else "z"
    return chr(ord("a") + (point if seat is Seat.FIRST else BAR - point) - 1)
