"""The screen of `/progress`."""

from collections.abc import Sequence
from typing import NamedTuple

from chatbot.analysis import progress
from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.analysis.review import Performance
from chatbot.analysis.topics import Stage, Topic
from chatbot.features.reviews.screens.summary import checker_and_cube
from chatbot.features.reviews.store.careers import OwnMatch
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.messages.topic_names import FOCUS_NAMES
from chatbot.render.charts import Bar, Bars, ProgressChart
from chatbot.rules.variants import Variant

_TOPICS_SHOWN = 6


class Career(NamedTuple):
    matches: Sequence[OwnMatch] = ()
    """The matches of one game that have a decision to grade, oldest first."""
    other_games: Sequence[Variant] = ()
    unanswered: int = 0
    """The uploads of which the player has not said who they are."""
    puzzles_due: int = 0


def progress_screen(_: Translator, career: Career, *, is_text: bool) -> Screen:
    if not career.matches:
        text = _(
            "I have no reviewed match of yours yet. Play one, or send me a match file or a .zip "
            "of them with /review."
        )
        return Screen(text, tuple(_other_buttons(_, career)))
    variant, recent = career.matches[0].variant, career.matches[-progress.RECENT :]
    breakdown = Breakdown.total([each.breakdown for each in recent if each.breakdown])
    focuses, groups = progress.to_work_on(breakdown), _bars(_, breakdown)
    text = lines(
        join([Bold(_.label("Your progress")), _(VARIANT_NAMES[variant.name])], " · "),
        _form(_, recent),
        _trend(_, career.matches),
        checker_and_cube(_, breakdown),
        _("PR measures mistakes, so lower is better."),
        *(_in_words(group) for group in groups if is_text),
        Bold(_.label("Work on next")) if focuses else (),
        *(_advice(_, breakdown, focus) for focus in focuses),
        _("The kinds of error are from the matches that were reviewed lately.")
        if not all(each.breakdown for each in recent)
        else (),
    )
    keyboard = _keyboard(_, career, variant, focuses)
    if is_text:
        return Screen(text, keyboard)
    values = progress.running_pr([each.losses for each in career.matches])
    dates = _.date(career.matches[0].played_at), _.date(career.matches[-1].played_at)
    chart = ProgressChart(_.label("Your PR over time"), tuple(values), dates, groups)
    alt_text = " ".join(map(_in_words, groups))
    return Screen(text, keyboard, chart, alt_text or chart.title)


def _form(_: Translator, recent: Sequence[OwnMatch]) -> Text:
    form = Performance(*Losses.total(each.losses for each in recent))
    pr = Bold(f"{form.pr:.1f}")
    return _.plural(
        "PR {pr}, {grade}, in {n} match",
        "PR {pr}, {grade}, in your last {n} matches",
        len(recent),
        pr=pr,
        grade=_(form.grade),
    )


def _trend(_: Translator, matches: Sequence[OwnMatch]) -> Text:
    if (trend := progress.trend([each.losses for each in matches])) is None:
        return ()
    count, *halves = trend
    earlier, latest = (f"{half.pr:.1f}" for half in halves)
    return _(
        "The latest {count} against the {count} before: {earlier} → {latest}",
        count=count,
        earlier=earlier,
        latest=latest,
    )


def _advice(_: Translator, breakdown: Breakdown, focus: Topic | Stage) -> Text:
    name = _(FOCUS_NAMES[focus])
    if isinstance(focus, Stage):
        return ("• ", *name, f": PR {breakdown.stages[focus].pr:.1f}")
    cost = f"{progress.cost(breakdown, focus):.1f}"
    said = _.plural(
        "{name}: {n} mistake, which adds {cost} to your PR",
        "{name}: {n} mistakes, which add {cost} to your PR",
        breakdown.mistakes(focus),
        name=name,
        cost=cost,
    )
    return ("• ", *said)


def _bars(_: Translator, breakdown: Breakdown) -> tuple[Bars, ...]:
    focuses = progress.to_work_on(breakdown)

    def bar(focus: Topic | Stage, value: float) -> Bar:
        return Bar(_.label(FOCUS_NAMES[focus]), value, focus in focuses)

    stages = (bar(each, breakdown.stages[each].pr) for each in Stage if each in breakdown.stages)
    costliest = progress.costliest_topics(breakdown)[:_TOPICS_SHOWN]
    topics = (bar(each, progress.cost(breakdown, each)) for each in costliest)
    groups = (
        Bars(_.label("PR by phase of the game"), tuple(stages)),
        Bars(_.label("What each kind of error adds to your PR"), tuple(topics)),
    )
    return tuple(group for group in groups if group.bars)


def _in_words(group: Bars) -> str:
    return f"{group.title}: " + ", ".join(f"{bar.name} {bar.value:.1f}" for bar in group.bars) + "."


def _keyboard(
    _: Translator, career: Career, variant: Variant, focuses: Sequence[Topic | Stage]
) -> Keyboard:
    def puzzles(focus: Topic | Stage) -> Button:
        label = _.label("Puzzles: {name}", name=_(FOCUS_NAMES[focus]))
        return button(label, "puzzle", words=f"{focus} {variant.name}", style=Style.PRIMARY)

    due = button(_.label("Puzzles due: {count}", count=career.puzzles_due), "puzzle")
    deck = button(_.label("Errors for Anki"), "deck", words=variant.name)
    general = (due, deck) if career.puzzles_due else (deck,)
    return (*((puzzles(focus),) for focus in focuses), general, *_other_buttons(_, career))


def _other_buttons(_: Translator, career: Career) -> list[tuple[Button, ...]]:
    games = tuple(
        button(_.label(VARIANT_NAMES[game.name]), "progress", words=game.name)
        for game in career.other_games
    )
    label = _.label("Uploads that do not count yet: {count}", count=career.unanswered)
    return [row for row in (games, (button(label, "who"),) * bool(career.unanswered)) if row]
