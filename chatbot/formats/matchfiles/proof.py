"""Writing the dice seeds into a match file's headers, and verifying its rolls against them."""

import hashlib
import itertools
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    """A file whose dice do not match its seed."""


class EarlierSeed(NamedTuple):
    """A seed that was replaced when a backup was restored.

    It produced the dice up to and including throw number `throws` of game number `game`.
    """

    seed: bytes
    salt: str
    game: int
    throws: int


class Proof(NamedTuple):
    seed_hash: str
    rolls: int
    later_hashes: tuple[str, ...] = ()
    """The hashes of the seeds that replaced the first one after restores."""


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def proof_headers(
    seed: bytes, salt: str, happened: Iterable[Event], earlier: Sequence[EarlierSeed] = ()
) -> dict[str, str]:
    """Return the headers that let anybody verify a match's dice.

    They reveal the seeds, so use them only for a match that has ended.
    """
    headers = {}
    for suffix, used in zip(_header_suffixes(), [*earlier, None], strict=False):
        secret, salted = (used.seed, used.salt) if used else (seed, salt)
        headers[f"Dice Hash{suffix}"] = seed_hash(secret)
        headers[f"Dice Seed{suffix}"] = secret.hex()
        headers[f"Dice Salt{suffix}"] = salted
        if used:
            headers[f"Dice Until{suffix}"] = f"{used.game}:{used.throws}"
    openings = (event for event in happened if isinstance(event, GameBegan) and event.throws)
    return headers | {f"Opening {began.number}": _write_throws(began.throws) for began in openings}


def verify(record: Record) -> Proof:
    """Check every throw against the seed. Raises `DiceMismatch`, or `Refusal` if there is none."""
    headers, by_lot, count = record.headers, record.rules.variant.opens_by_lot, 0
    seeds = _read_seeds(headers)
    last_throws = [(each.game, each.throws) for each in seeds[:-1]]

    def dice(game: int, number: int) -> Throw:
        used = seeds[bisect_left(last_throws, (game, number))]
        return seeded_dice(used.seed, used.salt)(game, number)

    for game, recorded in enumerate(record.games, start=1):
        throws: Iterator[Throw] = map(dice, itertools.repeat(game), itertools.count(1))
        rolled = [(entry.seat, entry.roll) for entry in recorded.entries if entry.roll]
        start = next((entry.set_up for entry in recorded.entries[:1] if game == 1), None)
        if start and start.turns is not None:  # It has no opening throw.
            moves = [entry for entry in recorded.entries if not entry.set_up]
            if start.is_given and moves and moves[0].roll:
                del rolled[0]
        elif game == 1 or not by_lot:
            opening = [next(throws)]
            while Roll(*opening[-1]).is_double:
                opening.append(next(throws))
            opener = Seat(opening[-1][1] > opening[-1][0])
            matches_header = headers.get(f"opening {game}") == _write_throws(opening)
            if not matches_header or any(seat is not opener for seat, _roll in rolled[:1]):
                raise DiceMismatch(Unproven.OPENING, game=game)
            throws = throws if by_lot else itertools.chain(opening[-1:], throws)
        for number, ((_seat, roll), throw) in enumerate(zip(rolled, throws, strict=False), start=1):
            if roll != Roll(*throw):
                raise DiceMismatch(
                    Unproven.ROLL, number=number, game=game, recorded=roll, proper=Roll(*throw)
                )
        count += len(rolled)
    first, *later = (seed_hash(each.seed) for each in seeds)
    return Proof(first, count, tuple(later))


def _header_suffixes() -> Iterator[str]:
    """Yield the suffix of each seed's header names: "" for the first, then " 2", " 3" and so on."""
    return itertools.chain([""], (f" {number}" for number in itertools.count(2)))


def _read_seeds(headers: Mapping[str, str]) -> list[EarlierSeed]:
    """Read the seeds from the headers, and check each against its hash.

    The last seed was never replaced, so its `game` and `throws` are 0.
    """
    seeds = []
    for suffix in _header_suffixes():
        until = headers.get(f"dice until{suffix}")
        try:
            seed, salt = bytes.fromhex(headers[f"dice seed{suffix}"]), headers[f"dice salt{suffix}"]
            game, throws = map(int, (until or "0:0").split(":"))
        except (KeyError, ValueError):
            raise Refusal(Unproven.NO_SEED) from None
        if seed_hash(seed) != headers.get(f"dice hash{suffix}", "").lower():
            raise DiceMismatch(Unproven.HASH)
        seeds.append(EarlierSeed(seed, salt, game, throws))
        if until is None:
            break
    return seeds


def _write_throws(throws: Iterable[Throw]) -> str:
    return " ".join(f"{first}{second}" for first, second in throws)
