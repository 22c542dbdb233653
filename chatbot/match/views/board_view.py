"""Everything that one board of a match is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from chatbot.identity import PlayerId
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.people import People, mention_or_name
from chatbot.messages.play_words import is_plain
from chatbot.messages.text import Bold, Mention
from chatbot.people.store.players import Player
from chatbot.ranking.fibs import Rating
from chatbot.ratings.store.standings import Standing
from chatbot.render.themes import DEFAULT_THEME, THEMES
from chatbot.rules import events
from chatbot.rules.events import Event
from chatbot.rules.seats import Seat


@dataclass(frozen=True)
class BoardView:
    stored: StoredMatch
    people: People
    standings: Mapping[PlayerId, Standing]
    recent: list[Event]
    """The match's last events, enough of them to fill a caption."""
    viewpoint: Seat | None
    now: float
    page_key: str | None = None
    """The key of the match's page, if the web board is turned on."""

    def player(self, seat: Seat) -> Player:
        return self.people[self.stored.players[seat]]

    def mention(self, seat: Seat) -> Mention | Bold:
        return mention_or_name(self.people, self.stored, seat, self.viewpoint)

    def rating(self, seat: Seat) -> Rating:
        standing = self.standings.get(self.stored.seated[seat])
        return standing.rating if standing else Rating()

    @property
    def is_viewers_turn(self) -> bool:
        """Whether the player to act uses this board."""
        match = self.stored.match
        return not match.ending and self.viewpoint in (None, match.game.actor)

    @property
    def viewers(self) -> list[Player]:
        return [self.player(seat) for seat in Seat if self.viewpoint in (None, seat)]

    @property
    def theme(self) -> str:
        """The theme of the first viewer who has chosen one, so that it is the same every turn."""
        chosen = (viewer.preferences.theme for viewer in self.viewers)
        return next((theme for theme in chosen if theme in THEMES), DEFAULT_THEME)

    @property
    def reader(self) -> Seat:
        """The player whom the caption is written for. On a shared board, that is who is to act."""
        return self.stored.match.game.actor if self.viewpoint is None else self.viewpoint

    @property
    def is_plain(self) -> bool:
        """Whether the board is to show no notation."""
        return is_plain(
            self.player(self.reader).preferences.buttons, self.stored.terms.rules.variant
        )

    @cached_property
    def unseen_events(self) -> list[Event]:
        """The events since the viewer's last decision, not counting a decision to roll.

        A shared board's viewer is whoever is to act. Their own last decision is included if the
        opponent has made none since, because no board has shown it yet.
        """
        viewer = self.reader
        is_latest = True
        for index, event in reversed(list(enumerate(self.recent))):
            decider = _decider(event)
            if decider is viewer:
                return self.recent[index if is_latest else index + 1 :]
            is_latest = is_latest and decider is None
        return self.recent


def _decider(event: Event) -> Seat | None:
    match event:
        case events.Doubled() | events.Took() | events.Beavered() | events.Dropped():
            return event.seat
        case events.Played(automatic=False) | events.GameWon(victory=events.Victory.RESIGNED):
            return event.seat
    return None
