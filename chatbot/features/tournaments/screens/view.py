"""An event as one chat sees it, and the parts that its messages share."""

from collections.abc import Sequence
from dataclasses import dataclass

from chatbot.db.database import Transaction
from chatbot.features.tournaments.announcing import PINGS_IN_A_MESSAGE
from chatbot.features.tournaments.event import SYSTEMS, Entrant, Event, Format, Heading, Summary
from chatbot.features.tournaments.store import events
from chatbot.identity import Platform, PlayerId
from chatbot.match.store.notices import Notice
from chatbot.match.views.outgoing import translator_in
from chatbot.match.views.people import People, fallback_name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Style
from chatbot.messages.term_names import describe_terms
from chatbot.messages.text import (
    Bold,
    Mention,
    Moment,
    Span,
    Text,
    join,
    lines,
    plain,
    quoted,
    width,
)
from chatbot.messages.zones import UTC, moment
from chatbot.people.store import clubs, players
from chatbot.refusal import N_

LONGEST_TITLE = 40
_NAME_LENGTH = 20
FORMAT_NAMES = {
    Format.KNOCKOUT: N_("Knockout"),
    Format.ROUNDROBIN: N_("Round robin"),
    Format.SWISS: N_("Swiss"),
    Format.DOUBLE: N_("Double elimination"),
    Format.CONSOLATION: N_("Knockout with consolation"),
    Format.LEAGUE: N_("League"),
    Format.LADDER: N_("Ladder"),
}


@dataclass(frozen=True)
class EventView:
    translator: Translator
    event: Event
    people: People
    platform: Platform
    zone: str | None
    """The time zone of the chat's club, if one has been set."""
    viewer: PlayerId | None = None

    @property
    def own(self) -> int | None:
        """The viewer's id as an entrant."""
        entrant = self.event.entrant(self.viewer)
        return entrant and entrant.id

    @property
    def title(self) -> str:
        return quoted(self.event.name, LONGEST_TITLE) if self.event.name else self._kind

    @property
    def heading(self) -> Text:
        """The event's name, kind, number and terms."""
        kind = f"{self._kind} · #{self.event.id}"
        top = lines(Bold(self.title), kind) if self.event.name else (Bold(kind),)
        return lines(top, describe_terms(self.translator, self.event.terms))

    @property
    def _kind(self) -> str:
        _, event = self.translator, self.event
        name = _.label(FORMAT_NAMES[event.format])
        if event.format is Format.LEAGUE:
            return _.label("League: season {n}", n=event.plan.season)
        return _.label("Tournament: {format}", format=name) if event.format in SYSTEMS else name

    def name(self, entrant: int | None) -> str:
        return quoted(self.people[self.event.by_id[entrant].player].name, _NAME_LENGTH)

    def fallback_name(self, entrant: int | None) -> str:
        return fallback_name(self.translator, self.event.by_id[entrant].player)

    def mention(self, entrant: int | None) -> Span:
        player = self.people[self.event.by_id[entrant].player]
        name = self.name(entrant)
        return Mention(name, player.account, player.name) if player.account else name

    def on_page(self, page: int) -> list[Entrant]:
        """Return one message's worth of the entrants who can be pinged on this platform."""
        here = [each for each in self.event.entrants if self.people[each.player].account]
        return here[page * PINGS_IN_A_MESSAGE :][:PINGS_IN_A_MESSAGE]

    def moment(self, at: float) -> Moment:
        return moment(self.translator, at, self.zone or UTC)

    def button(self, label: str, action: str, *more: object, style: Style = Style.PLAIN) -> Button:
        return event_button(self.event, label, action, *more, style=style)

    def pager(self, action: str, page: int, count: int, *more: object) -> Keyboard:
        """Return the row of buttons that turn pages, counted from 1. A single page gets none."""
        if count < 2:
            return ()
        turns = {"◀": (page - 2) % count + 1, "▶": page % count + 1}
        if count == 2:
            turns.pop("▶" if page == 2 else "◀")
        labels = {f"{arrow} {to}/{count}": to for arrow, to in turns.items()}
        return (tuple(self.button(label, action, to, *more) for label, to in labels.items()),)


def event_button(
    event: Summary, label: str, action: str, *more: object, style: Style = Style.PLAIN
) -> Button:
    words = " ".join(map(str, (action, event.id, *more)))
    return button(label, event.format.command, words=words, style=style)


def short_title(_: Translator, event: Heading) -> str:
    name = quoted(event.name, LONGEST_TITLE) if event.name else _.label(FORMAT_NAMES[event.format])
    return f"{name} #{event.id}"


def fitted(_: Translator, parts: Sequence[Text | Span], separator: str, room: int) -> Text:
    """Join as many parts as fit in `room` once they are escaped, and say how many are left out."""
    for count, part in enumerate(parts):
        text = join([part, separator], "")
        room -= width(text) + sum(char.isascii() and not _is_plain(char) for char in plain(text))
        if room < 0:
            return join([*parts[:count], _("and {n} others", n=len(parts) - count)], separator)
    return join(parts, separator)


def page_count(items: int, per_page: int) -> int:
    return max(-(-items // per_page), 1)


async def load_view(
    tx: Transaction, _: Translator, platform: Platform, event: Event, viewer: PlayerId | None = None
) -> EventView:
    people = await players.named(tx, platform, *(each.player for each in event.entrants))
    zone = await clubs.timezone_of(tx, event.spot.chat.community)
    return EventView(_, event, people, platform, zone, viewer)


async def load_notice_view(tx: Transaction, notice: Notice) -> EventView:
    """Load the notice's event, in the language of the chat's community, or else the creator's."""
    event, platform = await events.get(tx, notice.subject or 0), notice.chat.address.platform
    creator = (await players.named(tx, platform, event.creator))[event.creator]
    return await load_view(tx, await translator_in(tx, notice.chat, creator), platform, event)


def _is_plain(char: str) -> bool:
    return char.isalnum() or char in " ,\n"
