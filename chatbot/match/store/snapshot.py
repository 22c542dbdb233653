"""The stored form of a match's terms and state.

Each field is named here, apart from the classes, so that renaming an attribute cannot change what
is stored. A change of meaning takes a new `FORMAT`, and every older one stays readable.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from chatbot.rules.clock import Clock, Per
from chatbot.rules.dice import Roll
from chatbot.rules.events import Cause, MatchEnded
from chatbot.rules.game import NOBODY, Cube, Game, Resignation
from chatbot.rules.match import Match
from chatbot.rules.movement import Step
from chatbot.rules.position import Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.terms import Terms
from chatbot.rules.variants import VARIANTS, Margin

FORMAT = 1

Json = dict[str, Any]


class Snapshot(NamedTuple):
    terms: Terms
    state: Match | None
    has_acted: Pair[bool]
    ready: Pair[bool] = NOBODY


def encode(snapshot: Snapshot) -> Json:
    terms, state, has_acted, ready = snapshot
    return {
        "format": FORMAT,
        "rules": encode_rules(terms.rules),
        "clock": {
            "seconds": terms.clock.seconds,
            "per": terms.clock.per.value,
            "reserve": terms.clock.reserve,
            "fixed_reserve": terms.clock.fixed_reserve,
            "warns_first": terms.clock.warns_first,
        },
        "rated": terms.rated,
        "has_acted": list(has_acted),
        "ready": list(ready),
        "state": state and encode_match(state),
    }


def decode(data: Json) -> Snapshot:
    if data["format"] != FORMAT:
        raise ValueError(f"unknown snapshot format {data['format']}")
    rules = decode_rules(data["rules"])
    clock = _decode_clock(data["clock"])
    state = data["state"] and decode_match(data["state"], rules)
    return Snapshot(
        Terms(rules, clock, data["rated"]), state, Pair(*data["has_acted"]), Pair(*data["ready"])
    )


def _decode_clock(data: Json) -> Clock:
    later = data.get("fixed_reserve", 0), data.get("warns_first", False)
    return Clock(data["seconds"], Per(data["per"]), data["reserve"], *later)


def encode_steps(steps: Iterable[Step]) -> list[list[int]]:
    return [[step.source, step.target, step.die, int(step.hits)] for step in steps]


def decode_steps(data: list[list[int]]) -> tuple[Step, ...]:
    return tuple(Step(source, target, die, bool(hits)) for source, target, die, hits in data)


def decode_seat(data: int | None) -> Seat | None:
    return None if data is None else Seat(data)


def encode_rules(rules: Ruleset) -> Json:
    return {
        "variant": rules.variant.name,
        "length": rules.length,
        "crawford": rules.crawford,
        "holland": rules.holland,
        "max_cube": rules.max_cube,
        "jacoby": rules.jacoby,
        "beavers": rules.beavers,
        "triples": rules.triples,
        "hit_and_run": rules.hit_and_run,
        "last_roll": rules.last_roll,
        "pass_block": rules.pass_block,
    }


def decode_rules(data: Json) -> Ruleset:
    return Ruleset(
        variant=VARIANTS[data["variant"]],
        length=data["length"],
        crawford=data["crawford"],
        holland=data["holland"],
        max_cube=data["max_cube"],
        jacoby=data["jacoby"],
        beavers=data["beavers"],
        triples=data["triples"],
        hit_and_run=data.get("hit_and_run", True),
        last_roll=data.get("last_roll", False),
        pass_block=data.get("pass_block", False),
    )


def encode_match(match: Match) -> Json:
    game, ending = match.game, match.ending
    return {
        "score": list(match.score),
        "game": game.number,
        "mine": list(game.position.mine),
        "theirs": list(game.position.theirs),
        "mover": game.mover,
        "roll": game.roll and [game.roll.high, game.roll.low],
        "cube": game.cube.value,
        "cube_owner": game.cube.owner,
        "doubled": game.doubled,
        "crawford": game.crawford,
        "turns": game.turns,
        "throws": game.throws,
        "resignation": game.resignation and [game.resignation.seat, game.resignation.margin],
        "has_offered": list(game.has_offered),
        "ending": ending and [ending.winner, ending.cause.value],
    } | ({"is_given": True} if game.is_given else {})


def decode_match(data: Json, rules: Ruleset) -> Match:
    offer, ending = data["resignation"], data["ending"]
    game = Game(
        number=data["game"],
        position=Position(bytes(data["mine"]), bytes(data["theirs"])),
        mover=Seat(data["mover"]),
        roll=data["roll"] and Roll(*data["roll"]),
        cube=Cube(data["cube"], decode_seat(data["cube_owner"])),
        doubled=data["doubled"],
        crawford=data["crawford"],
        turns=data["turns"],
        throws=data["throws"],
        resignation=offer and Resignation(Seat(offer[0]), Margin(offer[1])),
        has_offered=Pair(*data["has_offered"]),
        is_given=data.get("is_given", False),
    )
    ended = ending and MatchEnded(decode_seat(ending[0]), Cause(ending[1]))
    return Match(rules, Pair(*data["score"]), game, ended)
