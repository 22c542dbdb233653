"""Real positions and matches from the folder that SHESHBESH_DATA names, or else seeded play."""

import json
import os
import random
from collections.abc import Iterator
from pathlib import Path

from chatbot.analysis.decisions import PlayedDecision, decisions_in
from chatbot.api import (
    BACKGAMMON,
    Pair,
    Phase,
    Referee,
    Ruleset,
    Turn,
    read_match,
    read_position,
    seeded_dice,
    write_mat,
)
from chatbot.formats.matchfiles.replay import Replay
from chatbot.rules.variants import Variant

DATA = Path(folder) if (folder := os.environ.get("SHESHBESH_DATA")) else None
SOURCE = "the shared cases" if DATA else "seeded random play"


def turns(variant: Variant) -> list[Turn]:
    if DATA:
        lines = (DATA / f"{variant.name}-plays.jsonl").read_text(encoding="utf-8").splitlines()
        return [read_position(json.loads(line)["xgid"], variant).turn for line in lines]
    states = (
        referee.match for seed in range(20) for referee in random_match(Ruleset(variant), seed)
    )
    return [match.turn for match in states if match.game.phase is Phase.PLAY]


def match_files() -> dict[str, bytes]:
    if DATA:
        files = sorted(file for file in (DATA / "matches").iterdir() if file.suffix != ".jsonl")
        return {file.name: file.read_bytes() for file in files}
    played = (list(random_match(Ruleset(length=3), seed))[-1] for seed in range(10))
    return {
        f"seed-{seed}": write_mat(each.match.rules, Pair("A", "B"), each.events).encode()
        for seed, each in enumerate(played)
    }


def matches() -> list[Replay]:
    return list(map(read_match, match_files().values()))


def real_decisions(half: int | None = None) -> list[tuple[int, PlayedDecision]]:
    """Return the decisions in the matches of backgammon, each with an id for its player.

    A `half` of 0 takes only the even-numbered matches, and one of 1 the others.
    """
    return [
        (2 * number + decided.match.game.actor, decided)
        for number, replay in enumerate(matches())
        if half in (None, number % 2) and replay.rules.variant is BACKGAMMON
        for game in replay.games
        for decided in decisions_in(game.decisions)
    ]


def random_match(rules: Ruleset, seed: int) -> Iterator[Referee]:
    choose, referee = (
        random.Random(seed),
        Referee.begin(rules, seeded_dice(b"benchmark", str(seed))),
    )
    while not (match := referee.match).ending:
        yield referee
        if match.game.phase is Phase.ROLL:
            referee = referee.roll(match.game.mover)
        else:
            plays = list(match.turn.plays.values())
            referee = referee.play(match.game.mover, choose.choice(plays).steps if plays else ())
    yield referee
