"""Where an event is shown and played, and telling those chats what has happened in it."""

from collections.abc import Collection
from math import ceil

from chatbot.features.tournaments.event import Entrant, Heading
from chatbot.features.tournaments.store import log
from chatbot.features.tournaments.store.log import Entry
from chatbot.match import admission, offers
from chatbot.match.manager import Change
from chatbot.match.offers import Spot
from chatbot.match.store import alarms, cards
from chatbot.match.store.notices import REPOST, Kind
from chatbot.match.timing.heartbeat import LONGEST_GAP
from chatbot.people.store import chats
from chatbot.rules.clock import DAY

PINGS_IN_A_MESSAGE = 24
_LIFETIME = 7 * DAY


async def places_of(change: Change, event: Heading) -> list[Spot]:
    """Return the event's own chat, and the home of each other community of its club."""
    own, *others = await offers.spots_in_club(change, event.spot)
    return [own, *[each for each in others if await admission.is_channel_allowed(change, each)]]


async def spot_of(change: Change, event: Heading, entrant: Entrant) -> Spot:
    """Return where an entrant plays: where they signed up, unless that chat is lost."""
    return (await spots_of(change, event, [entrant]))[entrant.id]


async def spots_of(change: Change, event: Heading, some: Collection[Entrant]) -> dict[int, Spot]:
    """Return where each of these entrants plays, as `spot_of` does, by entrant id."""
    own = {each.id: each.spot for each in some if each.spot and not each.spot.chat.is_lost}
    others = [each for each in some if each.id not in own]
    usual = await offers.spots_for(change, [each.player for each in others], event.spot)
    return own | {each.id: usual[each.player] for each in others}


async def is_connected(change: Change, spot: Spot) -> bool:
    """Return whether the bot can take a press from that chat's platform just now."""
    platform, since = spot.chat.address.platform, change.now - LONGEST_GAP
    return await alarms.has_heartbeat_since(change.tx, platform, since, change.now)


async def announce(change: Change, event: Heading, kind: Kind, *numbers: int) -> None:
    await change.announce(kind, event.id, await places_of(change, event), _LIFETIME, *numbers)


async def ping(change: Change, event: Heading, kind: Kind, count: int, lifetime: float) -> None:
    """Queue enough notices in each of the event's chats to mention `count` players.

    Each notice has a page number, from 0, which says which of the players it mentions.
    """
    if pages := range(ceil(count / PINGS_IN_A_MESSAGE)):
        await change.announce(kind, event.id, await places_of(change, event), lifetime, *pages)


async def record(change: Change, event: Heading, entry: Entry, *, is_quiet: bool = False) -> None:
    """Add an entry to the log and, unless it `is_quiet`, announce it."""
    number = await log.add(change.tx, event.id, entry._replace(at=change.now))
    if not is_quiet:
        await announce(change, event, Kind.EVENT_LOG, number)


async def refresh_cards(change: Change, event: Heading, *, repost: bool = False) -> None:
    """Redraw the sign-up card in the event's places, and wherever else it has been asked for."""
    places = await places_of(change, event)
    await change.announce(Kind.SIGNUP, event.id, places, _LIFETIME, REPOST if repost else 0)
    others = await cards.chats_showing(change.tx, Kind.SIGNUP, event.id) - {
        each.chat.id for each in places
    }
    elsewhere = [(await chats.get(change.tx, chat), None) for chat in sorted(others)]
    await change.announce(Kind.SIGNUP, event.id, elsewhere, _LIFETIME)


async def repost_card(change: Change, event: Heading, spot: Spot) -> None:
    await change.announce(Kind.SIGNUP, event.id, [spot], _LIFETIME, REPOST)
