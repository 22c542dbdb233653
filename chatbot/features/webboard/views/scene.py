"""Everything that the pages of one match are drawn from, loaded once for all of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from chatbot.db.database import Transaction
from chatbot.identity import MatchId, Platform
from chatbot.match.manager import NotFound
from chatbot.match.store import events, match_lists, matches
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.outgoing import load_board_view
from chatbot.people.store import players, preferences
from chatbot.ratings.store import ratings
from chatbot.ratings.store.ratings import Entry
from chatbot.refusal import Refusal
from chatbot.rules.seats import Seat

LOGGED_EVENTS = 200
"""How many past events a page is sent when it opens: about two games."""


@dataclass(frozen=True)
class Scene:
    view: BoardView
    """Its `recent` events are the last `LOGGED_EVENTS`."""
    club_language: str | None
    rating_changes: Mapping[Seat, Entry]
    rematch: StoredMatch | None
    """The last rematch that these two players have offered or begun."""

    @property
    def stored(self) -> StoredMatch:
        return self.view.stored


async def load_scene(tx: Transaction, match: MatchId, before: Scene | None, now: float) -> Scene:
    """Load a match that has begun, reusing what cannot have changed since `before`."""
    stored = await matches.get(tx, match)
    if not (stored and stored.state):
        raise Refusal(NotFound.MATCH, match=match)
    if before is None or stored.match.ending or stored.take_backs != before.stored.take_backs:
        return await _load_whole(tx, stored, now)
    view, old = replace(before.view, stored=stored, now=now), before.stored
    if (stored.needed_revision, stored.players) != (old.needed_revision, old.players):
        view = replace(view, people=await players.named(tx, Platform.WEB, *stored.players))
    if stored.event_count > old.event_count:
        log = view.recent + await events.since(tx, match, old.event_count)
        view = replace(view, recent=log[-LOGGED_EVENTS:])
    return replace(before, view=view)


async def _load_whole(tx: Transaction, stored: StoredMatch, now: float) -> Scene:
    view = await load_board_view(tx, stored, Platform.WEB, now)
    log = await events.since(tx, stored.id, stored.event_count - LOGGED_EVENTS)
    language = (await preferences.house_rules(tx, stored.community)).language
    if not stored.match.ending:
        return Scene(replace(view, recent=log), language, {}, None)
    offered = await match_lists.rematches(tx, stored.id)
    theirs = [each for each in offered if set(each.players) == set(stored.players)]
    changes = await ratings.entries(tx, stored.id, stored.community)
    return Scene(replace(view, recent=log), language, changes, theirs[-1] if theirs else None)
