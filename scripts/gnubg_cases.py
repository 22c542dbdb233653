"""Write `tests/rules/gnubg_cases.jsonl`: seeded positions, with GNU Backgammon's answers for each.

Run it as `python -m scripts.gnubg_cases`, with `gnubg` installed. The same gnubg and the same rules
always give the same file. Our rules only choose the positions. gnubg lists the plays, makes each
one, and reports what it led to.

Each line is one case:

- `mine`, `theirs`: each side's checkers as `{point: count}`, in its own numbers. 25 is the bar.
- `roll`: the dice that `mine` has to play.
- `id`: gnubg's ID for that position and roll, in a session without the Jacoby rule.
- `plays`: every legal play in gnubg's notation, with the ID of the position that the opponent then
  has to play from.
- `wins`: the points won by each play that ends the game. It is left out if none does.
"""

import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from pathlib import Path

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal
from chatbot.rules.plays import occupied_points
from chatbot.rules.position import BAR, CHECKERS, HOME, OFF, Position
from chatbot.rules.turn import Turn
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON

CASES = Path(__file__).parents[1] / "tests" / "rules" / "gnubg_cases.jsonl"

_SEED = 1
_CASES_PER_KIND = 16
_ORDINARY_CASES_PER_START = 10
_MOST_PLAYS = 12
"""The most plays that a hard case may have. It keeps the file small."""

_SETTINGS = [
    "set confirm new off",
    "set player 0 human",
    "set player 1 human",
    "set automatic game off",
    "set automatic roll off",
    "set jacoby off",
    "set evaluation chequerplay evaluation plies 0",
]
_SEPARATOR = "show jacoby"
"""A command that changes nothing. Its reply marks where the next answer begins."""
_SEPARATOR_REPLY = "New money sessions are played without the Jacoby rule."


class Kind(StrEnum):
    """What makes a turn hard to get right. One turn can be of several kinds."""

    ENTERING = auto()
    ENTERING_ONLY_SOME = auto()
    CLOSED_BOARD = auto()
    NO_ENTRY_TO_AN_OPEN_BOARD = auto()
    NO_PLAY_WITH_AN_EMPTY_BAR = auto()
    HIGHER_DIE_OF_TWO_PLAYABLE = auto()
    ONLY_THE_HIGHER_DIE_PLAYABLE = auto()
    ONLY_THE_LOWER_DIE_PLAYABLE = auto()
    HIGHER_DIE_FIRST = auto()
    LOWER_DIE_FIRST = auto()
    STEP_THAT_WASTES_THE_OTHER_DIE = auto()
    DOUBLE_PARTLY_PLAYABLE = auto()
    HIT_IN_PASSING = auto()
    COMING_HOME_AND_BEARING_OFF = auto()
    BEARING_OFF_WITH_CONTACT = auto()
    BEARING_OFF_WITHOUT_CONTACT = auto()
    OVERSIZED_DIE = auto()
    OVERSIZED_DIE_UNDER_A_BLOCKED_CHECKER = auto()
    SINGLE_WIN = auto()
    GAMMON_BY_ONE_POINT = auto()
    """The loser's rearmost checker is on the point just outside the winner's home."""
    BACKGAMMON_BY_ONE_POINT = auto()
    """The loser's rearmost checker is on the point just inside the winner's home."""
    BACKGAMMON_FROM_THE_BAR = auto()


def kinds_of(turn: Turn) -> set[Kind]:
    """The kinds that the turn belongs to, as our own rules see it."""
    (mine, theirs), roll, draft = turn.start, turn.roll, turn.draft()
    plays, length = turn.plays.values(), turn.length
    steps = [step for play in plays for step in play.steps]
    first_steps = list(draft.open_steps())
    first_dice = {step.die for step in first_steps}
    uses_one, uses_both = (not roll.is_double and length == count for count in (1, 2))
    is_closed = min(theirs[1 : HOME + 1]) > 1
    my_last = max(occupied_points(turn.start))
    has_contact = my_last + max(occupied_points(turn.start.flipped())) > BAR
    bears_off = any(step.target == OFF for step in steps)
    wins = [play.after for play in plays if play.after.is_won]
    losers_last = {max(occupied_points(won.flipped())) for won in wins if not won.theirs[OFF]}
    holds = {
        Kind.ENTERING: mine[BAR] and plays,
        Kind.ENTERING_ONLY_SOME: any(play.after.mine[BAR] for play in plays),
        Kind.CLOSED_BOARD: mine[BAR] and is_closed,
        Kind.NO_ENTRY_TO_AN_OPEN_BOARD: mine[BAR] and not is_closed and not plays,
        Kind.NO_PLAY_WITH_AN_EMPTY_BAR: not mine[BAR] and not plays,
        Kind.HIGHER_DIE_OF_TWO_PLAYABLE: uses_one and len(first_dice) == 2 and not wins,
        Kind.ONLY_THE_HIGHER_DIE_PLAYABLE: uses_one and first_dice == {roll.high},
        Kind.ONLY_THE_LOWER_DIE_PLAYABLE: uses_one and first_dice == {roll.low},
        Kind.HIGHER_DIE_FIRST: uses_both and first_dice == {roll.high},
        Kind.LOWER_DIE_FIRST: uses_both and first_dice == {roll.low},
        Kind.STEP_THAT_WASTES_THE_OTHER_DIE: (
            uses_both and any(not draft.then(step).can_complete for step in first_steps)
        ),
        Kind.DOUBLE_PARTLY_PLAYABLE: roll.is_double and 0 < length < 4 and not wins,
        Kind.HIT_IN_PASSING: any(
            step.hits and not play.after.mine[step.target] for play in plays for step in play.steps
        ),
        Kind.COMING_HOME_AND_BEARING_OFF: bears_off and my_last > HOME,
        Kind.BEARING_OFF_WITH_CONTACT: bears_off and has_contact,
        Kind.BEARING_OFF_WITHOUT_CONTACT: bears_off and not has_contact,
        Kind.OVERSIZED_DIE: any(step.die > step.source for step in steps),
        Kind.OVERSIZED_DIE_UNDER_A_BLOCKED_CHECKER: my_last <= HOME
        and any(
            draft.obstacle(my_last, die) is Illegal.BLOCKED and any(mine[1:die])
            for die in roll.dice
        ),
        Kind.SINGLE_WIN: wins and theirs[OFF],
        Kind.GAMMON_BY_ONE_POINT: BAR - HOME - 1 in losers_last,
        Kind.BACKGAMMON_BY_ONE_POINT: BAR - HOME in losers_last,
        Kind.BACKGAMMON_FROM_THE_BAR: BAR in losers_last,
    }
    return {kind for kind in Kind if holds[kind]}


def chosen_turns() -> list[Turn]:
    """Some ordinary turns from each start, and then the same number of turns for every kind."""
    chance = random.Random(_SEED)
    ordinary = []
    for variant in (BACKGAMMON, NACKGAMMON):
        game = list(_random_game(variant.start, chance))
        ordinary += [game[0], *chance.sample(game[1:], _ORDINARY_CASES_PER_START - 1)]

    hard: dict[Kind, list[Turn]] = {kind: [] for kind in Kind}
    seen = set(ordinary)
    while wanted := [kind for kind in Kind if len(hard[kind]) < _CASES_PER_KIND]:
        played = list(_random_game(chance.choice([BACKGAMMON, NACKGAMMON]).start, chance))
        scattered = [Turn(_scattered_position(chance), _roll(chance)) for _ in played]
        candidates = played + scattered
        chance.shuffle(candidates)
        for turn in candidates:
            if turn in seen or len(turn.plays) > _MOST_PLAYS:
                continue
            # One turn of a kind from each batch, so that no single game supplies them all.
            if fitting := kinds_of(turn).intersection(wanted):
                kind = min(fitting, key=lambda each: (len(hard[each]), each))
                hard[kind].append(turn)
                wanted.remove(kind)
                seen.add(turn)
    return ordinary + [turn for turns in hard.values() for turn in turns]


def _roll(chance: random.Random) -> Roll:
    return Roll(chance.randint(1, 6), chance.randint(1, 6))


def _random_game(position: Position, chance: random.Random) -> Iterator[Turn]:
    while position.theirs[OFF] < CHECKERS:
        turn = Turn(position, _roll(chance))
        yield turn
        position = chance.choice(sorted(turn.plays) or [position]).flipped()


def _scattered_position(chance: random.Random) -> Position:
    """The mover's checkers on a few points, and the opponent's mostly in pairs that block them."""
    reach = range(1, chance.choice([HOME, HOME, HOME + 3, BAR - 1]) + 1)
    points = chance.sample(reach, chance.randint(1, 5))
    mine = Counter(chance.choices(points, k=chance.choice([1, 2, 3, 8, CHECKERS - 2])))
    mine[BAR] = chance.choice([0, 0, 0, 0, 1, 2])

    free = [point for point in range(1, BAR) if not mine[BAR - point]]
    chance.shuffle(free)
    if chance.random() < 0.3:
        free.sort(key=lambda point: point > HOME)
    theirs = Counter({BAR: chance.choice([0, 0, 0, 1])})
    total = chance.choice([CHECKERS, CHECKERS, CHECKERS - 1, 8])
    for point in free:
        theirs[point] = min(chance.choice([1, 2, 2, 2, 2, 3]), total - theirs.total())
    return Position.of(mine, theirs)


def refereed(turns: list[Turn]) -> Iterator[dict[str, object]]:
    """Each turn as a case, with the answers that gnubg gives for it."""
    hints = _ask_gnubg([[*_setting_up(turn), "show board", "hint 9999"] for turn in turns])
    listed = [_listed_plays(hint) for hint in hints]
    scripts = [
        [*_setting_up(turn), f"move {play}", "show board"]
        for turn, plays in zip(turns, listed, strict=True)
        for play in plays
    ]
    replies = iter(_ask_gnubg(scripts))
    for turn, hint, plays in zip(turns, hints, listed, strict=True):
        yield _case(turn, hint, {play: next(replies) for play in plays})


def _case(turn: Turn, hint: str, replies: dict[str, str]) -> dict[str, object]:
    before, match_id = _last_ids(hint)
    plays = {play: _last_ids(reply)[0] for play, reply in replies.items()}
    if len({before, *plays.values()}) != len(plays) + 1 or "Illegal" in "".join(replies.values()):
        raise SystemExit(f"gnubg did not make each play that it listed:\n{hint}")
    wins = {
        play: int(won[1])
        for play, reply in replies.items()
        if (won := re.search(r"wins a [a-z ]+ and (\d) point", reply))
    }
    mine, theirs = ({p: n for p, n in enumerate(side) if p and n} for side in turn.start)
    return {
        "mine": mine,
        "theirs": theirs,
        "roll": [turn.roll.high, turn.roll.low],
        "id": f"{before}:{match_id}",
        "plays": plays,
        **({"wins": wins} if wins else {}),
    }


def _setting_up(turn: Turn) -> list[str]:
    mine, theirs = turn.start
    points = [mine[point] - theirs[BAR - point] for point in range(1, BAR)]
    return [
        "new session",
        "set turn 1",
        "set board simple " + " ".join(map(str, [mine[BAR], *points, theirs[BAR]])),
        f"set dice {turn.roll.high} {turn.roll.low}",
    ]


def _listed_plays(hint: str) -> list[str]:
    """Sorted as text, so that the file does not depend on how gnubg ranks them."""
    plays = re.findall(r"^ *\d+\. Cubeful \d-ply +(.+?) +Eq\.:", hint, re.MULTILINE)
    if not plays and "There are no legal moves." not in hint:
        raise SystemExit(f"gnubg's hint could not be read:\n{hint}")
    return sorted(plays)


def _last_ids(reply: str) -> tuple[str, str]:
    """The position ID and the match ID of the last board that gnubg drew."""
    position, match = re.findall(r"Position ID: (\S+)\s+Match ID *: (\S+)", reply)[-1]
    return position, match


def _ask_gnubg(scripts: list[list[str]]) -> list[str]:
    """Run the lists of commands in one gnubg process, and return what each list printed."""
    program = shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if program is None:
        raise SystemExit("GNU Backgammon (gnubg) is not installed.")
    commands = _SETTINGS + [command for script in scripts for command in (_SEPARATOR, *script)]
    with tempfile.TemporaryDirectory() as home:
        output = subprocess.run(
            [program, "--tty", "--quiet", "--no-rc"],
            input="\n".join(commands) + "\n",
            env={"HOME": home, "LANG": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=True,
        ).stdout
    _greeting, *replies = output.split(_SEPARATOR_REPLY)
    if len(replies) != len(scripts):
        raise SystemExit(f"gnubg answered {len(replies)} of {len(scripts)} questions.")
    return replies


def main() -> None:
    turns = chosen_turns()
    lines = [json.dumps(case, separators=(",", ":")) + "\n" for case in refereed(turns)]
    CASES.write_text("".join(lines), encoding="utf-8", newline="\n")
    counts = Counter(kind for turn in turns for kind in kinds_of(turn))
    for kind in Kind:
        print(f"{counts[kind]:4} {kind}")
    print(f"{len(lines):4} cases in {CASES.name}")


if __name__ == "__main__":
    main()
