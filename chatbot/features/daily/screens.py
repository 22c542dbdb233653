"""The posts of a daily puzzle and of its solution, and what one member is told of their answer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from chatbot.db.database import Transaction
from chatbot.features.coach.puzzles import screens as puzzles
from chatbot.features.daily import times
from chatbot.features.daily.actions import Answer
from chatbot.features.daily.store import answers, days, schedules
from chatbot.features.daily.store.days import Day
from chatbot.identity import Platform
from chatbot.match.store.notices import Notice
from chatbot.match.views.analysis import PositionView, option_lines
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator, translator_for
from chatbot.messages.play_words import PLAIN
from chatbot.messages.position_buttons import play_from_button
from chatbot.messages.screen import Screen
from chatbot.messages.text import Bold, Code, Text, join, lines, quoted
from chatbot.messages.zones import moment
from chatbot.people.store import players, preferences
from chatbot.people.store.players import Player
from chatbot.people.store.preferences import Preferences

ANSWER_VERB = "guess"
_SOLVERS_NAMED = 8
_NAME_LENGTH = 16

Draw = Callable[[Transaction, PositionView, Day, Platform], Awaitable[Screen]]


def public_view(_: Translator, preferences: Preferences) -> PositionView:
    """Write plays without notation, because a post is read by those who know none too."""
    return PositionView(_, replace(preferences, buttons=PLAIN))


async def puzzle_screen(
    tx: Transaction, position_view: PositionView, day: Day, _platform: Platform
) -> Screen:
    """Draw the puzzle. It has no position ID, which could be pasted into another program."""
    _, analysis = position_view.translator, day.problem().analysis
    end = moment(_, day.ends_at, await times.zone_of(tx, day.community))
    text = lines(
        puzzles.heading(_, _.label("Daily puzzle {number}", number=day.number), analysis.match),
        puzzles.question(_, analysis.match),
        _("You have one answer, which nobody else sees. The solution: {time}", time=end),
    )
    keyboard = puzzles.choice_buttons(position_view, analysis, ANSWER_VERB, f"{day.id} {{}}")
    return position_view.screen(analysis.match, text, keyboard)


async def solution_screen(
    tx: Transaction, position_view: PositionView, day: Day, platform: Platform
) -> Screen:
    _, problem = position_view.translator, day.problem()
    analysis = problem.analysis
    best = Code(puzzles.label_of(position_view, analysis, analysis.best.choice))
    text = lines(
        Bold(_.label("Daily puzzle {number}: the solution", number=day.number)),
        _("Best is {best}.", best=best),
        puzzles.why_not(position_view, problem.mistake),
        option_lines(_, analysis, plain=position_view.is_plain(analysis.match)),
        await _solvers(tx, _, day, platform),
    )
    scores = button(_.label("Scores"), "daily", words="scores")
    keyboard = ((scores, play_from_button(_, analysis.match)),)
    return position_view.screen(analysis.match, text, keyboard, analysis.best.choice)


def verdict_screen(position_view: PositionView, answer: Answer) -> Screen:
    """Tell a member whether they were right.

    It must fit a toast's 200 characters and have no buttons, or Telegram would get it as a message.
    """
    _, (problem, choice, is_new) = position_view.translator, answer
    label = puzzles.label_of(position_view, problem.analysis, choice)
    verdict = (
        ("✅ ", *_("{choice} is right. Keep it to yourself!", choice=label))
        if problem.is_right(choice)
        else ("❌ ", *_("{choice} is not the best.", choice=label))
    )
    return Screen(lines(() if is_new else _("You have already answered."), verdict))


def name_of(player: Player) -> str:
    return quoted(player.name, _NAME_LENGTH)


async def show_puzzle(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    return await _show(tx, notice, puzzle_screen, is_open=True)


async def show_solution(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    return await _show(tx, notice, solution_screen, is_open=False)


async def _show(
    tx: Transaction, notice: Notice, draw: Draw, *, is_open: bool
) -> tuple[Translator, Screen] | None:
    """Draw a post, unless the puzzle has been turned off, moved or replaced since it was queued."""
    community = notice.chat.community
    schedule = await schedules.get(tx, community)
    day = await days.latest(tx, community, is_open=is_open)
    if not (schedule and schedule.is_at(notice.chat, notice.topic)):
        return None
    if not (day and day.data and day.id == notice.decision):
        return None
    _ = translator_for((await preferences.house_rules(tx, community)).language, schedule.language)
    return _, await draw(tx, public_view(_, Preferences()), day, notice.chat.address.platform)


async def _solvers(tx: Transaction, _: Translator, day: Day, platform: Platform) -> Text:
    answered, solved = await answers.tally(tx, day)
    if not solved:
        return _("Nobody solved it.") if answered else _("Nobody answered.")
    first = await answers.first_solvers(tx, day, _SOLVERS_NAMED)
    people = await players.named(tx, platform, *first)
    names = join((Bold(name_of(people[each])) for each in first), ", ")
    return _(
        "Solved by {solved} of {answered}: {names}",
        solved=solved,
        answered=answered,
        names=_("{names} and others", names=names) if solved > len(first) else names,
    )
