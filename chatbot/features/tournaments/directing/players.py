"""Adding, removing, replacing and seeding an event's players."""

from collections.abc import Sequence
from itertools import islice

from chatbot.features.tournaments import deciding, entering
from chatbot.features.tournaments.directing.session import Director
from chatbot.features.tournaments.event import Entrant, Event, Format, Stage
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import entrants, events, pairings
from chatbot.features.tournaments.store.log import Act
from chatbot.identity import PlayerId
from chatbot.match import offers
from chatbot.match.offers import Spot
from chatbot.messages.text import Code
from chatbot.ranking.divisions import LARGEST_DIVISION
from chatbot.ranking.systems.brackets import BracketSystem
from chatbot.ranking.systems.field import Pairing
from chatbot.refusal import Refusal
from chatbot.routing.naming import require_may_take_part
from chatbot.rules.seats import Pair

_LARGEST_DIVISION = LARGEST_DIVISION + 4


async def add(director: Director, players: Sequence[PlayerId], division: int | None) -> None:
    """Add players. In a bracket that has begun, each takes the place of a bye."""
    change, event = director.change, director.event
    if division and director.event.stage is Stage.SIGNUP:
        raise Refusal(EventRefused.NO_DIVISIONS, command=Code("/league seed"))
    await director.record(Act.ADDED, players)
    present = {each.player for each in event.present}
    for player in players:
        if player in present:
            raise Refusal(EventRefused.IS_IN, name=await director.name_of(player))
        present.add(player)
    late = [each for each in players if event.stage is Stage.RUNNING and not event.entrant(each)]
    byes = _places_for_latecomers(event, len(late)) if late else []
    if late and event.format is Format.LEAGUE:
        division = _division_for_latecomers(event, division, len(late))
    await entering.enter(change, event, await _admit(director, players), division)
    if not byes:
        await entering.show_entrants(change, event)
        return
    event = await events.get(change.tx, event.id)
    ids = {each.player: each.id for each in event.entrants}

    def seated(bye: Pairing, player: PlayerId) -> tuple[Pairing, Pairing]:
        both = Pair[int | None](*(each or ids[player] for each in bye.entrants))
        return bye, Pairing(bye.round, bye.slot, both)

    await deciding.overwrite(change, event, *map(seated, byes, late))


async def remove(director: Director, players: Sequence[PlayerId]) -> None:
    leaving = [await present_entrant(director, player) for player in players]
    await director.record(Act.REMOVED, players)
    await entering.take_out(director.change, director.event, *leaving)
    await entering.show_entrants(director.change, director.event)


async def replace(director: Director, old: PlayerId, new: PlayerId) -> None:
    """Give a substitute a player's place, with its results and its open pairings."""
    change, event = director.change, director.event
    if (entrant := event.entrant(old)) is None:
        raise Refusal(EventRefused.IS_NOT_IN, name=await director.name_of(old))
    if event.entrant(new):
        raise Refusal(EventRefused.IS_IN, name=await director.name_of(new))
    for pairing in event.undecided:
        if entrant.id in pairing.entrants:
            if pairing.match in event.playing:
                raise Refusal(EventRefused.PLAYING, match=pairing.match)
            without_offer = await deciding.close_offer(change, event, pairing)
            await pairings.save(change.tx, event.id, without_offer)
    spot = (await _admit(director, [new]))[new]
    substitute = entrant._replace(
        player=new,
        spot=None if spot.chat.id == event.spot.chat.id else spot,
        has_left=False,
        is_checked_in=event.is_checking_in,
        active_at=change.now,
    )
    await entrants.save(change.tx, substitute)
    await director.record(Act.REPLACED, [old, new])
    await entering.show_entrants(change, event)


async def seed(director: Director, players: Sequence[PlayerId]) -> None:
    """Make these players the top seeds, or give them a ladder's top rungs, in this order."""
    event = director.event
    if event.stage is Stage.RUNNING and event.format is not Format.LADDER:
        raise Refusal(EventRefused.BEGUN)
    top = [await present_entrant(director, player) for player in players]
    named = set(players)
    seeded = [each for each in event.present if each.seed and each.player not in named]
    # In a league's next season, each place keeps its division.
    placed = enumerate(zip(top + seeded, event.present, strict=False), start=1)
    reseeded = (each._replace(seed=at, division=old.division) for at, (each, old) in placed)
    await entrants.save(director.change.tx, *reseeded)
    await director.record(Act.SEEDED, players)
    await entering.show_entrants(director.change, event)


async def present_entrant(director: Director, player: PlayerId) -> Entrant:
    entrant = director.event.entrant(player)
    if entrant is None or entrant.has_left:
        raise Refusal(EventRefused.IS_NOT_IN, name=await director.name_of(player))
    return entrant


async def _admit(director: Director, players: Sequence[PlayerId]) -> dict[PlayerId, Spot]:
    """Return where each new player is to play. Raises `Refusal` if one is barred."""
    await require_may_take_part(director.change, players, director.event.spot)
    return await offers.spots_for(director.change, players, director.event.spot)


def _places_for_latecomers(event: Event, count: int) -> list[Pairing]:
    """Return the byes that latecomers take, if they need any. Raises `Refusal` without enough."""
    field = event.field
    if event.format is Format.SWISS and field.round >= (event.plan.rounds or 0):
        raise Refusal(EventRefused.NO_PLACE)
    if not isinstance(event.system, BracketSystem):
        return []
    byes = [each for each in event.pairings if each.round == 1 and each.is_bye and each.winner]
    byes.sort(key=lambda each: -field.seeds.index(each.winner or 0))
    free = list(islice((each for each in byes if not deciding.played_after(event, each)), count))
    if len(free) < count:
        raise Refusal(EventRefused.NO_PLACE)
    return free


def _division_for_latecomers(event: Event, asked: int | None, count: int) -> int:
    """Return the division asked for, or else the lowest. Raises `Refusal` if it is full."""
    lowest = max(each.division or 1 for each in event.entrants)
    division = min(asked or lowest, lowest)
    if sum(each.division == division for each in event.entrants) + count > _LARGEST_DIVISION:
        raise Refusal(EventRefused.NO_PLACE)
    return division
