"""The subcommands of an event's director."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from dataclasses import replace as changed

from chatbot.features.tournaments import announcing, starting
from chatbot.features.tournaments.commands.choosing import (
    Preference,
    Seen,
    Stages,
    WhichEvent,
    choose,
    held_here,
    is_under_way,
    look,
    read_players,
    require_no_words,
)
from chatbot.features.tournaments.commands.request import Request
from chatbot.features.tournaments.commands.setup import LONGEST_TIME, BadSetup, read_schedule
from chatbot.features.tournaments.directing import players, results, times
from chatbot.features.tournaments.directing.session import Director, directing
from chatbot.features.tournaments.event import MOST_ENTRANTS, OPEN, Format, Stage, Summary
from chatbot.features.tournaments.refusals import EventRefused
from chatbot.features.tournaments.screens.view import short_title
from chatbot.features.tournaments.store import pairings
from chatbot.formats.folding import fold_accents
from chatbot.identity import PlayerId
from chatbot.messages.screen import Reply, Screen
from chatbot.messages.text import Bold, Code
from chatbot.messages.times import take_duration, take_moment
from chatbot.messages.zones import UTC
from chatbot.people.authority import check_moderator, require_checked
from chatbot.people.store import clubs
from chatbot.refusal import Refusal
from chatbot.routing import naming
from chatbot.rules.clock import MINUTE

_NOBODY = fold_accents("nobody none neither kimse hiçbiri никто").split()
_RUNNING: Stages = [[Stage.RUNNING]]
_RUNNING_OR_OVER: Stages = [[Stage.RUNNING], [Stage.FINISHED]]
_EXAMPLES = {
    "add": '@name guest "Ann Lee"',
    "replace": "@old @new",
    "seed": "@first @second",
    "replay": "@one @other",
    "result": "@winner @loser",
}


@dataclass
class Act:
    """A director's open transaction, with the players that they named."""

    director: Director
    players: list[PlayerId]
    request: Request
    """The request, without the words that named the event or the players."""
    reply: Reply | None = None
    """The answer for a chat in which the act is not announced."""


@asynccontextmanager
async def acting(
    request: Request, stages: Stages, least: int = 0, most: int = 0, *, takes_words: bool = False
) -> AsyncIterator[Act]:
    """Find the event and from `least` to `most` players, and lock it. Raises `Refusal`.

    The platform is asked who is a moderator before the lock is taken.
    """
    call, origin = request.call, request.call.origin
    is_moderator = not origin.place.is_private and await check_moderator(origin)
    async with call.manager.database.long_read() as tx:
        seen = await look(tx, request, takes_words=takes_words or most > 0, needs_words=least > 0)
        directed = [e for e in seen.events if is_moderator or e.creator == seen.sender]
        if not directed and seen.events:
            require_checked(is_moderator)
            raise Refusal(EventRefused.NOT_YOURS)
        named, words = (
            await read_players(tx, seen, most, max(least, 1)) if most else ([], seen.request.words)
        )
    event = _choose(seen, stages, named, directed)
    if any(each not in directed for each in seen.events if each is event or each.stage in OPEN):
        require_checked(is_moderator)  # A moderator could mean somebody else's event.
    if not takes_words:
        require_no_words(words)
    if not least <= len(named) <= most:
        example = (
            f"/{request.family.command} {request.action} {_EXAMPLES.get(request.action, '@name')}"
        )
        raise Refusal(EventRefused.WHO, example=Code(example))
    async with call.manager.database.long_read() as tx:
        await pairings.in_order(tx, event.id)  # So that they need not be read under the lock.
    allowed = [stage for wanted in stages for stage in wanted]
    async with directing(call.manager, origin, event.id, allowed, is_moderator=is_moderator) as one:
        club = event.spot.chat.shared_by
        registered = await naming.register(one.change, named, club, is_moderator=bool(is_moderator))
        act = Act(one, registered, changed(request, words=words))
        yield act
        places = await announcing.places_of(one.change, event)
        if one.actor.chat.id not in {each.chat.id for each in places}:
            _ = call.translator
            title = Bold(short_title(_, event))
            act.reply = Reply(Screen(_("Done, and announced where {event} is held.", event=title)))


async def start(request: Request) -> Reply | None:
    """Start the event now or, if the words give a time, schedule it for that time."""
    words = [word for word in request.words if fold_accents(word) not in ("now", "start")]
    now = request.call.manager.now()
    # The time is set apart first, because an event may be called Friday.
    at = next((at for at in range(len(words)) if take_moment(words[at:], now, UTC)), len(words))
    is_number = at == len(words) and all(word.isdecimal() for word in words)
    naming_it = changed(request, words=words[:at])
    async with acting(naming_it, [[Stage.SIGNUP]], takes_words=not is_number) as act:
        if when := [*act.request.words, *words[at:]]:
            event = act.director.event
            zone = await clubs.timezone_of(act.director.change.tx, event.spot.chat.community)
            schedule = read_schedule(changed(request, words=when), zone or UTC)
            is_weekly = schedule.is_weekly or bool(event.schedule and event.schedule.is_weekly)
            await times.schedule(act.director, schedule._replace(is_weekly=is_weekly))
        else:
            await times.start(act.director)
    return act.reply


async def cancel(request: Request) -> Reply | None:
    async with acting(request, [OPEN]) as act:
        await starting.cancel(act.director.change, act.director.event, act.director.actor.player)
    return act.reply


async def add(request: Request) -> Reply | None:
    """Add players. A league takes `division N` after their names."""
    words, division = request.words, None
    is_league = Format.LEAGUE in request.family.formats
    if is_league and len(words) >= 2 and fold_accents(words[-2]) in ("division", "divisions"):
        if not (words[-1].isdecimal() and 1 <= float(words[-1]) <= 64):
            raise Refusal(BadSetup.COUNT, word=Code("division"), least=1, most=64)
        words, division = words[:-2], int(words[-1])
    async with acting(changed(request, words=words), [OPEN], 1, MOST_ENTRANTS) as act:
        await players.add(act.director, act.players, division)
    return act.reply


async def remove(request: Request) -> Reply | None:
    async with acting(request, [OPEN], 1, MOST_ENTRANTS) as act:
        await players.remove(act.director, act.players)
    return act.reply


async def replace(request: Request) -> Reply | None:
    async with acting(request, [OPEN], 2, 2) as act:
        await players.replace(act.director, *act.players)
    return act.reply


async def seed(request: Request) -> Reply | None:
    async with acting(request, [[Stage.SIGNUP], [Stage.RUNNING]], 1, MOST_ENTRANTS) as act:
        await players.seed(act.director, act.players)
    return act.reply


async def extend(request: Request) -> Reply | None:
    """Add a length of time, which may come before or after the players of one pairing."""
    seconds, words = _take_duration_anywhere(request.words)
    async with acting(changed(request, words=words), [OPEN], 0, 2, takes_words=not seconds) as act:
        if not MINUTE <= seconds <= LONGEST_TIME:
            example = Code(f"/{request.family.command} extend 30m")
            raise Refusal(BadSetup.DURATION, word=Code("extend"), least=Code("1m"), example=example)
        await times.extend(act.director, request.family.extend, seconds, act.players)
    return act.reply


async def pause(request: Request) -> Reply | None:
    async with acting(request, _RUNNING) as act:
        await times.pause(act.director)
    return act.reply


async def resume(request: Request) -> Reply | None:
    async with acting(request, _RUNNING) as act:
        await times.resume(act.director, request.family.extend)
    return act.reply


async def replay(request: Request) -> Reply | None:
    async with acting(request, _RUNNING_OR_OVER, 1, 2) as act:
        await results.replay(act.director, act.players)
    return act.reply


async def result(request: Request) -> Reply | None:
    """Give a pairing to the first player who is named or, after `nobody`, to neither."""
    words = [word for word in request.words if fold_accents(word) not in _NOBODY]
    async with acting(changed(request, words=words), _RUNNING_OR_OVER, 1, 2) as act:
        await results.set_result(act.director, act.players, has_winner=words == request.words)
    return act.reply


def _choose(
    seen: Seen, stages: Stages, named: Sequence[naming.Named], directed: list[Summary]
) -> Summary:
    """Choose the event. One that would be cancelled or ended must be named, or be this chat's."""
    action = seen.request.action
    preferences: list[Preference] = [held_here(seen), directed.__contains__]
    if named and action != "add":
        preferences.insert(0, lambda event: any(e.player == named[0] for e in event.entrants))
    if action == "resume":
        preferences.insert(0, lambda event: event.is_paused)
    is_final = action in ("cancel", "end")
    if not is_final:
        preferences.append(is_under_way)
    event = choose(seen, [*stages, OPEN], *preferences)
    if is_final and event in directed and not (seen.is_named or held_here(seen)(event)):
        raise WhichEvent([event])
    return event


def _take_duration_anywhere(words: list[str]) -> tuple[int, list[str]]:
    for at in range(len(words)):
        if found := take_duration(words[at:]):
            return found[0], [*words[:at], *found[1]]
    return 0, words
