"""Reading and checking the position that a match against the computer is to begin from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from chatbot.analysis.decisions import Unjudged, require_judgeable
from chatbot.analysis.topics import OPENING_TURNS
from chatbot.formats.folding import fold_accents
from chatbot.formats.positions import read_position, split_off_words
from chatbot.formats.validity import BadId, ImpossiblePosition, UnreadableId
from chatbot.match.store.records import COMPUTER
from chatbot.messages.language import in_every_language
from chatbot.messages.terms import read_rules, variant_among, write_rules
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.game import Cube
from chatbot.rules.match import Match, NotNow
from chatbot.rules.narde import NardeMovement
from chatbot.rules.ruleset import MAX_LENGTH, Ruleset
from chatbot.rules.seats import Pair
from chatbot.rules.variants import BACKGAMMON, NARDE

SWAP = N_("swap")
"""The word that gives the computer the side that is to act."""
_HIGHEST_CUBE = 512
"""The highest that other programs read in a `.mat` file's set-up."""


class Unplayable(Reason):
    TOO_LONG = N_("That position is from a match to {length}, and I play to {limit} at most.")
    CUBE_OWNER = N_("The cube is at {value}: at 1 it has no owner, and above 1 it must have one.")
    CUBE_TOO_HIGH = N_("The cube is at {value}, and {limit} is the most.")
    BLOCK = N_("One side has six points in a row that no opposing checker has passed.")
    NOTHING_TO_SWAP = N_("To swap sides, give me a position as an XGID or a GNUbg ID.")


class Asked(NamedTuple):
    position_id: str
    swaps: bool


def take_position(words: str, named: Mapping[str, str]) -> tuple[Asked | None, str, dict[str, str]]:
    """Return the position that is asked for, if any, and the other words and options.

    Raises `Refusal`.
    """
    options = dict(named)
    position_id, words = split_off_words(words)
    if pasted := options.pop("position", "").strip():
        position_id, beside = split_off_words(pasted)
        if position_id is None:
            raise UnreadableId(BadId.NEITHER)
        words = f"{words} {beside}"
    in_words, words = _take_swap(words)
    in_options, options["options"] = _take_swap(options.get("options", ""))
    swaps = in_words or in_options
    if swaps and position_id is None:
        raise Refusal(Unplayable.NOTHING_TO_SWAP)
    return Asked(position_id, swaps) if position_id else None, words, options


def read_start(asked: Asked, words: str, named: Mapping[str, str]) -> Match:
    """Return the `playable` state in an ID, with any terms that are given in place of its own."""
    match = read_position(asked.position_id, variant_among(words, named) or BACKGAMMON)
    own, usual = _require_length(match.rules), Ruleset()
    rules = read_rules(words, named, write_rules(replace(own, max_cube=usual.max_cube)))
    if rules.max_cube and rules.has_cube and own.max_cube:
        rules = replace(rules, max_cube=own.max_cube)
    return playable(replace(match, rules=rules), swaps=asked.swaps)


def playable(match: Match, *, swaps: bool = False) -> Match:
    """Return the state with the player on the side that is to act, or with `swaps` the computer.

    Raises `ImpossiblePosition`, which names the cause.
    """
    rules, game = _require_length(match.rules), match.game
    may_be_crawford = rules.crawford and rules.has_cube and min(match.score) < rules.length - 1
    match = require_judgeable(match.changed(crawford=game.crawford and may_be_crawford))
    if game.position.flipped().is_won:  # Only a last roll is left, which is no game to practise.
        raise ImpossiblePosition(Unjudged.OVER)
    _require_possible_cube(match)
    sides = game.position, game.position.flipped()
    if rules.variant is NARDE and any(map(NardeMovement().has_illegal_prime, sides)):
        raise ImpossiblePosition(Unplayable.BLOCK)
    if not (game.turns or _can_be_first_turn(match)):
        match = match.changed(turns=OPENING_TURNS)  # An ID does not say how far the game has got.
    return _swapped(match) if (game.actor is COMPUTER) != swaps else match


def _take_swap(words: str) -> tuple[bool, str]:
    known, typed = in_every_language(SWAP), words.split()
    others = [word for word in typed if fold_accents(word).strip(".,") not in known]
    return (True, " ".join(others)) if others != typed else (False, words)


def _require_length(rules: Ruleset) -> Ruleset:
    if rules.length > MAX_LENGTH:
        raise ImpossiblePosition(Unplayable.TOO_LONG, length=rules.length, limit=MAX_LENGTH)
    return rules


def _require_possible_cube(match: Match) -> None:
    game, (value, owner) = match.game, match.game.cube
    if not match.rules.has_cube and (game.doubled or game.cube != Cube()):
        raise ImpossiblePosition(NotNow.NO_CUBE)
    if (value == 1) != (owner is None):
        raise ImpossiblePosition(Unplayable.CUBE_OWNER, value=value)
    if value > (limit := min(match.rules.max_cube or _HIGHEST_CUBE, _HIGHEST_CUBE)):
        raise ImpossiblePosition(Unplayable.CUBE_TOO_HIGH, value=value, limit=limit)


def _can_be_first_turn(match: Match) -> bool:
    game, variant = match.game, match.rules.variant
    can_open = variant.opens_by_lot or not (game.roll and game.roll.is_double)
    return game.position == variant.start and game.cube == Cube() and not game.doubled and can_open


def _swapped(match: Match) -> Match:
    value, owner = match.game.cube
    cube = Cube(value, None if owner is None else owner.other)
    swapped = match.changed(mover=match.game.mover.other, cube=cube)
    return replace(swapped, score=Pair(match.score.second, match.score.first))
