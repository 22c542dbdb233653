"""Setting and correcting results, and having a pairing replayed. Ratings are not touched."""

from collections.abc import Sequence

from chatbot.features.tournaments import deciding
from chatbot.features.tournaments.directing.session import Director
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store.log import Act
from chatbot.identity import PlayerId
from chatbot.messages.text import Code, join
from chatbot.ranking.systems.field import How, Pairing
from chatbot.refusal import Refusal


async def set_result(director: Director, players: Sequence[PlayerId], *, has_winner: bool) -> None:
    """Give the pairing to the first player, or to nobody. Its match goes on as an ordinary one."""
    event, pairing = director.event, await pairing_of(director, players)
    winner = deciding.entrant_of(event, pairing, players[0]) if has_winner else None
    if pairing.is_decided and pairing.winner == winner:
        raise Refusal(EventRefused.UNCHANGED)
    await _require_nothing_follows(director, pairing)
    act = Act.CORRECTED if pairing.is_decided else Act.RESULT
    winner_first = sorted(event.players_of(pairing), key=lambda each: each != players[0])
    await director.record(act if has_winner else Act.NO_WINNER, winner_first)
    await deciding.overwrite(
        director.change, event, (pairing, pairing.decided(winner, How.DIRECTOR))
    )


async def replay(director: Director, players: Sequence[PlayerId]) -> None:
    event, pairing = director.event, await pairing_of(director, players)
    if not pairing.is_decided and pairing.match not in event.playing:
        raise Refusal(EventRefused.NOT_DECIDED)
    for player in event.players_of(pairing):
        if not event.has_present(player):
            raise Refusal(EventRefused.HAS_LEFT, name=await director.name_of(player))
    await _require_nothing_follows(director, pairing)
    await director.record(Act.REPLAYED, list(event.players_of(pairing)))
    await deciding.overwrite(director.change, event, (pairing, deciding.reopened(pairing)))


async def pairing_of(director: Director, players: Sequence[PlayerId]) -> Pairing:
    """Return the pairing of two players, or the only open or else the latest pairing of one."""
    event = director.event
    for player in players:
        if event.entrant(player) is None:
            raise Refusal(EventRefused.IS_NOT_IN, name=await director.name_of(player))
    own = {each.id for each in event.entrants if each.player == players[0]}
    theirs = (each for each in event.undecided if not own.isdisjoint(each.entrants))
    if len(players) == 1 and sum(1 for _pairing in theirs) > 1:
        raise Refusal(EventRefused.WHICH_OPPONENT, name=await director.name_of(players[0]))
    if pairing := event.pairing_of(*players):
        return pairing
    raise Refusal(EventRefused.NO_PAIRING, command=Code(f"/{event.format.command} pairings"))


async def _require_nothing_follows(director: Director, pairing: Pairing) -> None:
    if later := deciding.played_after(director.event, pairing):
        if later.match in director.event.playing:
            raise Refusal(EventRefused.PLAYING, match=later.match)
        names = [await director.name_of(each) for each in director.event.players_of(later)]
        raise Refusal(EventRefused.PLAYED_ON, players=join(names, " – "))
