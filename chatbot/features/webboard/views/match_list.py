"""The list of a player's running matches, for their page."""

from chatbot.db.database import Transaction
from chatbot.identity import Platform, PlayerId
from chatbot.match.page_links import PageLinks
from chatbot.match.store import match_lists
from chatbot.match.store.records import Status, StoredMatch
from chatbot.messages.for_pages import Json
from chatbot.messages.language import Translator
from chatbot.messages.term_names import heading
from chatbot.messages.text import plain, quoted
from chatbot.people.store import players
from chatbot.rules.seats import Seat


async def match_list(
    tx: Transaction, _: Translator, player: PlayerId, links: PageLinks
) -> list[Json]:
    """List the matches where it is the player's turn first, and the nearest deadline first."""
    running = await match_lists.of_player(tx, player, [Status.RUNNING])
    seated = (each for stored in running for each in stored.players)
    people = await players.named(tx, Platform.WEB, *seated)

    def is_their_turn(stored: StoredMatch) -> bool:
        return stored.players[stored.match.game.actor] == player

    def urgency(stored: StoredMatch) -> tuple[bool, float]:
        deadline = stored.timer.deadline if stored.timer else None
        return not is_their_turn(stored), deadline or float("inf")

    def row(stored: StoredMatch) -> Json:
        seat, score = stored.seat_of(player) or Seat.FIRST, stored.match.score
        return {
            "match": stored.id,
            "key": links.key(stored),
            "opponent": quoted(people[stored.players[seat.other]].name),
            "score": f"{score[seat]}–{score[seat.other]}",
            "title": plain(heading(_, stored.match.rules)),
            "isMyTurn": is_their_turn(stored),
        }

    return [row(stored) for stored in sorted(running, key=urgency)]
