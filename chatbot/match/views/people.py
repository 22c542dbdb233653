"""How players are named in messages and pictures."""

from collections.abc import Mapping

from chatbot.identity import PlayerId
from chatbot.match.store.records import StoredMatch
from chatbot.messages.language import Translator
from chatbot.messages.text import Bold, Mention, quoted
from chatbot.people.store.players import Player
from chatbot.rules.seats import Pair, Seat

People = Mapping[PlayerId | None, Player]


def name(player: Player) -> Bold:
    return Bold(quoted(player.name))


def fallback_name(_: Translator, player: PlayerId) -> str:
    """Return a placeholder for a name that a picture cannot show.

    It is not the username, which would let strangers write to the player.
    """
    return _.label("Player {n}", n=player)


def names_of(stored: StoredMatch, people: People) -> Pair[str]:
    return Pair(*(quoted(people[player].name) for player in stored.players))


def mention_or_name(
    people: People, stored: StoredMatch, seat: Seat, viewpoint: Seat | None
) -> Mention | Bold:
    """Return a mention of the player, or only their name on the opponent's own board.

    The opponent's chat must learn no more than the name.
    """
    player = people[stored.players[seat]]
    if player.account and viewpoint in (None, seat):
        return Mention(quoted(player.name), player.account, player.name)
    return name(player)


def short_title(stored: StoredMatch, people: People) -> str:
    """Return a title such as `#12 Ada – Ben`, short enough for a button."""
    names = [quoted(people[player].name, 12) for player in stored.players if player]
    return f"#{stored.id} {' – '.join(names)}"
