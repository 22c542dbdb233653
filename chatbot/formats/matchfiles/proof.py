"""The proof of a match's dice: the headers that carry it, and the check of a file against them."""

import hashlib
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chatbot.formats.matchfiles.record import Record
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Roll, Throw, seeded_dice
from chatbot.rules.events import Event, GameBegan
from chatbot.rules.seats import Seat


class Unproven(Reason):
    NO_SEED = N_("That file has no dice seed. Only our export of a match that has ended has one.")
    HASH = N_("The seed does not match the hash that was promised.")
    OPENING = N_("Game {game} does not open as the seed says.")
    ROLL = N_("Roll {number} of game {game} is {recorded}, but the seed gives {proper}.")


class DiceMismatch(Refusal):
    """A file whose dice are not its seed's."""


class Proof(NamedTuple):
    seed_hash: str
    rolls: int


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def proof_headers(seed: bytes, salt: str, happened: Iterable[Event]) -> dict[str, str]:
    """They give the seed away, so they are only for a match that has ended."""
    openings = (event for event in happened if isinstance(event, GameBegan) and event.throws)
    return {
        "Dice Hash": seed_hash(seed),
        "Dice Seed": seed.hex(),
        "Dice Salt": salt,
        **{f"Opening {began.number}": _written(began.throws) for began in openings},
    }


def verify(record: Record) -> Proof:
    """Recompute every throw. Raises `DiceMismatch`, or `Refusal` if there is no seed."""
    headers = record.headers
    try:
        seed, salt = bytes.fromhex(headers["dice seed"]), headers["dice salt"]
    except (KeyError, ValueError):
        raise Refusal(Unproven.NO_SEED) from None
    if seed_hash(seed) != headers.get("dice hash", "").lower():
        raise DiceMismatch(Unproven.HASH)
    dice, by_lot, count = seeded_dice(seed, salt), record.rules.variant.opens_by_lot, 0
    for game, recorded in enumerate(record.games, start=1):
        throws: Iterator[Throw] = map(dice, itertools.repeat(game), itertools.count(1))
        rolled = [(entry.seat, entry.roll) for entry in recorded.entries if entry.roll]
        if game == 1 or not by_lot:
            opening = [next(throws)]
            while Roll(*opening[-1]).is_double:
                opening.append(next(throws))
            opener = Seat(opening[-1][1] > opening[-1][0])
            is_as_told = headers.get(f"opening {game}") == _written(opening)
            if not is_as_told or any(seat is not opener for seat, _roll in rolled[:1]):
                raise DiceMismatch(Unproven.OPENING, game=game)
            throws = throws if by_lot else itertools.chain(opening[-1:], throws)
        for number, ((_seat, roll), throw) in enumerate(zip(rolled, throws, strict=False), start=1):
            if roll != Roll(*throw):
                raise DiceMismatch(
                    Unproven.ROLL, number=number, game=game, recorded=roll, proper=Roll(*throw)
                )
        count += len(rolled)
    return Proof(seed_hash(seed), count)


def _written(throws: Iterable[Throw]) -> str:
    return " ".join(f"{first}{second}" for first, second in throws)
