"""What a club's weekly digest and the end of its season say about its events."""

from chatbot.db.database import Transaction
from chatbot.features.tournaments.event import Heading, Schedule, Stage
from chatbot.features.tournaments.screens.view import short_title
from chatbot.features.tournaments.store import events, winners
from chatbot.match.hooks import EventLines, Period
from chatbot.match.views.people import name
from chatbot.messages.language import Translator
from chatbot.messages.text import Text, join
from chatbot.messages.zones import moment
from chatbot.people.store import players
from chatbot.people.store.chats import Chat


async def _won(tx: Transaction, _: Translator, chat: Chat, period: Period, most: int) -> list[Text]:
    wins = await winners.in_club(tx, chat.community, period, most)
    people = await players.named(tx, chat.address.platform, *(win.winner for win in wins))
    won = await events.with_ids(tx, [win.event for win in wins])
    return [join([short_title(_, won[win.event]), name(people[win.winner])], ": ") for win in wins]


async def _open(tx: Transaction, _: Translator, chat: Chat) -> list[Text]:
    """List the scheduled events, the soonest first, then other sign-ups, and then running ones."""

    def order(event: Heading) -> tuple[bool, float]:
        schedule = _coming_start(event)
        return event.stage is Stage.RUNNING, schedule.starts_at if schedule else float("inf")

    held = sorted(await events.open_in_club(tx, chat.community), key=order)
    return [join([short_title(_, event), _state(_, event)], ": ") for event in held]


def _state(_: Translator, event: Heading) -> Text:
    if schedule := _coming_start(event):
        return (moment(_, schedule.starts_at, schedule.zone),)
    return _("running") if event.stage is Stage.RUNNING else _("open for sign-up")


def _coming_start(event: Heading) -> Schedule | None:
    return event.schedule if event.stage is Stage.SIGNUP else None


EVENT_LINES = EventLines(_won, _open)
