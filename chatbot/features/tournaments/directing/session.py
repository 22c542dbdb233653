"""The transaction of a director's act. A director is the event's creator, or a moderator."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from chatbot.features.tournaments import announcing
from chatbot.features.tournaments.event import Event, Stage
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.store import events, log
from chatbot.features.tournaments.store.log import Act, Entry
from chatbot.identity import Origin, PlayerId
from chatbot.match import admission
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.messages.text import Bold, quoted
from chatbot.people.store import players
from chatbot.refusal import Refusal
from chatbot.rules.clock import MINUTE

_WINDOW, _MOST_WEIGHT = 10 * MINUTE, 300
_WEIGHTS = dict.fromkeys(
    (Act.STARTED, Act.RESUMED, Act.SCHEDULED, Act.EXTENDED), 30
) | dict.fromkeys((Act.REPLAYED, Act.REPLACED, Act.CORRECTED), 10)
"""The weights of the acts that redraw ready checks or ping players. Other log rows weigh 1.

A creator who is not a moderator is refused once their acts within `_WINDOW` weigh `_MOST_WEIGHT`.
"""
_WRONG_STAGE = {
    Stage.SIGNUP: EventRefused.NOT_BEGUN,
    Stage.RUNNING: EventRefused.BEGUN,
    Stage.FINISHED: EventRefused.OVER,
    Stage.CANCELLED: EventRefused.OVER,
}


class Director(NamedTuple):
    """One act of a director's, in its locked transaction."""

    change: Change
    actor: Actor
    event: Event
    is_moderator: bool | None
    """None if the platform has failed to say."""

    async def record(
        self, act: Act, about: Sequence[PlayerId] = (), number: int | None = None
    ) -> None:
        entry = Entry(act, about, number, self.actor.player)
        await announcing.record(self.change, self.event, entry)

    async def name_of(self, player: PlayerId) -> Bold:
        people = await players.named(self.change.tx, self.actor.chat.address.platform, player)
        return Bold(quoted(people[player].name))


@asynccontextmanager
async def directing(
    manager: SessionManager,
    origin: Origin,
    number: int,
    stages: Sequence[Stage],
    *,
    is_moderator: bool | None,
) -> AsyncIterator[Director]:
    """Raise `Refusal` unless the sender directs the event, and it is in one of these stages."""
    async with manager.request(origin) as (change, actor):
        event = await events.get(change.tx, number)
        if not is_moderator:
            await _require_creator(change, actor, event)
        if event.stage not in stages:
            raise Refusal(_WRONG_STAGE[event.stage])
        yield Director(change, actor, event, is_moderator)


async def _require_creator(change: Change, actor: Actor, event: Event) -> None:
    if actor.player != event.creator:
        raise Refusal(EventRefused.NOT_YOURS)
    if await admission.is_barred(change, actor.player, event.spot):
        raise Refusal(admission.NotAdmitted.BARRED)
    recent = await log.acts_since(change.tx, actor.player, change.now - _WINDOW)
    if sum(_WEIGHTS.get(act, 1) * count for act, count in recent.items()) >= _MOST_WEIGHT:
        raise Refusal(EventRefused.TOO_MANY_ACTS)
