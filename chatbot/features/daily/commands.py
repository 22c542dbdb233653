"""`/daily`, alone or with `on`, `off`, `scores` or `solution`, and the buttons that answer it.

No reply replaces the message whose button was pressed, because that message is everybody's.
"""

import re
from collections.abc import AsyncIterator

from chatbot.features.coach import fair_play
from chatbot.features.daily import actions, screens, times
from chatbot.features.daily.scores import scores_screen
from chatbot.features.daily.store import days, schedules
from chatbot.features.daily.supplier import Supplier
from chatbot.formats.folding import fold_accents
from chatbot.match.views.analysis import PositionView
from chatbot.messages.buttons import button
from chatbot.messages.screen import Reply, Response, Screen, SlowResponse, Tone
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.terms import read_variant
from chatbot.messages.text import Code, Text, join, lines
from chatbot.messages.zones import moment
from chatbot.people.store import chats, clubs
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call

_WORDS = {
    "on": "on start aç açık başlat вкл включить",
    "off": "off stop kapat kapalı durdur выкл выключить",
    "scores": "scores score table leaderboard puan puanlar sıralama счёт очки таблица",
    "solution": "solution yesterday çözüm dün решение вчера",
}
ACTIONS = tuple(_WORDS)
_ACTION_OF = {word: name for name, words in _WORDS.items() for word in fold_accents(words).split()}
_ANSWER = re.compile(r"([0-9]{1,9}) ([0-9])")


class DailyRefused(Reason):
    PRIVATE = N_("The daily puzzle is for a server or a group. /puzzle gives you your own.")
    UNKNOWN = N_("I do not understand that. Send /daily alone, or one of these: {examples}")
    NO_SOLUTION = N_("There is no solution to show. One comes when a puzzle's day has ended.")


async def daily(call: Call) -> Response:
    if call.origin.place.is_private:
        raise Refusal(DailyRefused.PRIVATE)
    options = dict(call.options)
    words = [*options.pop("action", "").split(), *call.words.split(), *options.values()]
    action = _ACTION_OF.get(fold_accents(words[0]).strip(",.!")) if words else "today"
    match action, words[1:]:
        case "on", rest:
            return await _turn_on(call, " ".join(rest))
        case "off", []:
            await actions.turn_off(call.manager, call.origin)
            return Reply(await _status(call))
        case "today", []:
            return await _today(call)
        case "scores", []:
            return await _scores(call)
        case "solution", []:
            return await _solution(call)
    examples = "scores", "solution", "on", "on tavla 19:00", "off"
    listed = join((Code(f"/daily {each}") for each in examples), ", ")
    raise Refusal(DailyRefused.UNKNOWN, examples=listed)


async def answer(call: Call) -> Reply:
    given = _ANSWER.fullmatch(call.words)
    if given is None:
        raise Refusal(actions.AnswerRefused.CLOSED)
    answered = await actions.answer(call.manager, call.origin, int(given[1]), int(given[2]))
    tone = Tone.ANSWER if call.origin.has_private_reply else Tone.TOAST
    return Reply(screens.verdict_screen(_view(call), answered), tone)


def _view(call: Call) -> PositionView:
    return screens.public_view(call.translator, call.reader.preferences)


async def _turn_on(call: Call, words: str) -> Response:
    time_of_day, game = times.take_time(words)
    wishes = actions.Wishes(call.translator.language, read_variant(game), time_of_day)
    usual = call.default_terms.rules.variant
    community = await actions.turn_on(call.manager, call.origin, wishes, usual)
    async with call.manager.database.read() as tx:
        is_posted = await days.current(tx, community)
    if is_posted:
        return Reply(await _status(call))

    async def replies() -> AsyncIterator[Reply]:
        _ = call.translator
        yield Reply(await _status(call))
        if not await call.services.get(Supplier).supply(community):
            failed = _("I could not make a puzzle just now. I will try again every few minutes.")
            yield Reply(await _status(call, failed))

    return SlowResponse(replies())


async def _today(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        if day := await days.current(tx, await chats.find_community(tx, call.origin.place)):
            return Reply(await screens.puzzle_screen(tx, _view(call), day, call.platform))
    return Reply(await _status(call))


async def _solution(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        community = await chats.find_community(tx, call.origin.place)
        day = await days.latest(tx, community, is_open=False)
        if not (day and day.data):
            raise Refusal(DailyRefused.NO_SOLUTION)
        screen = await screens.solution_screen(tx, _view(call), day, call.platform)
    judged = day.problem().positions_judged()
    await fair_play.require_no_rated_position(call.manager, call.origin, judged)
    return Reply(screen)


async def _scores(call: Call) -> Reply:
    reader, now = call.origin.sender.account, call.manager.now()
    async with call.manager.database.long_read() as tx:
        community = await chats.find_community(tx, call.origin.place)
        return Reply(await scores_screen(tx, call.translator, community, reader, now))


async def _status(call: Call, trouble: Text = ()) -> Screen:
    _, now = call.translator, call.manager.now()
    async with call.manager.database.read() as tx:
        community = await chats.find_community(tx, call.origin.place)
        schedule, day = await schedules.get(tx, community), await days.current(tx, community)
        zone, has_zone = await times.zone_of(tx, community), await clubs.timezone_of(tx, community)
    keyboard = ((button(_.label("Today's puzzle"), "daily"),),) if day else ()
    if schedule is None:
        text = lines(
            _("The daily puzzle is off. A moderator turns it on with {on}.", on=Code("/daily on")),
            _("Today's takes answers until {time}.", time=moment(_, day.ends_at, zone))
            if day
            else (),
        )
        return Screen(text, keyboard)
    due = day.ends_at if day else times.end_of_day(now, now, schedule.time_of_day, zone)
    example = Code("/admin timezone Istanbul")
    text = lines(
        _("The daily puzzle is on: {game}.", game=_(VARIANT_NAMES[schedule.variant.name])),
        () if day else trouble or _("I am making today's, and will post it when it is ready."),
        _("The next one: {time}", time=moment(_, due, zone)),
        _("To use your own time zone, set it as in {example}.", example=example)
        if "admin" in call.menu and not has_zone
        else (),
    )
    return Screen(text, keyboard)
