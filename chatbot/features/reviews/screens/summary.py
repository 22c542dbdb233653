"""The summary of a review: how well each player played, and how lucky they were."""

from chatbot.analysis.breakdowns import Breakdown
from chatbot.analysis.review import Performance
from chatbot.analysis.topics import CUBE_TOPICS
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.screens.buttons import Place, page_button, web_button
from chatbot.match.views.analysis import PositionView, judged_by, signed
from chatbot.match.views.practice import practice_line
from chatbot.messages.language import Translator
from chatbot.messages.screen import Keyboard, Screen, Style
from chatbot.messages.term_names import heading
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.messages.topic_names import FOCUS_NAMES
from chatbot.render.sheets import WinChanceChart
from chatbot.rules.seats import Seat

_PROGRESS_BAR_WIDTH = 10


def progress_bar(done: float) -> str:
    filled = int(done * _PROGRESS_BAR_WIDTH)
    return "▰" * filled + "▱" * (_PROGRESS_BAR_WIDTH - filled)


def progress_screen(_: Translator, done: float) -> Screen:
    share = f"{int(done * 100)}%"
    return Screen(_("Reviewing the match: {bar} {share}", bar=progress_bar(done), share=share))


def summary_screen(
    position_view: PositionView, reviewed: TitledReview, *, has_pages: bool = False
) -> Screen:
    _, review, names = position_view.translator, reviewed.review, reviewed.names
    skipped = _.plural(
        "{n} illegal or impossible play is left out.",
        "{n} illegal or impossible plays are left out.",
        reviewed.skipped,
    )
    breakdowns = review.breakdowns or (None, None)
    text = lines(
        join([Bold(reviewed.title), heading(_, review.rules)], " · "),
        practice_line(_, reviewed.practice),
        *(_performance(_, names[s], review.performances[s], breakdowns[s]) for s in Seat),
        _without_luck(_, reviewed),
        _(
            "PR measures mistakes, so lower is better. Luck is how much the dice helped: +1 is "
            "worth about one game."
        ),
        skipped if reviewed.skipped else (),
        judged_by(_, review.engine),
    )
    keyboard = _keyboard(_, reviewed, has_pages=has_pages)
    if position_view.preferences.text_board:
        return Screen(text, keyboard)
    is_session = review.rules.is_session
    title = _.label("Chances in each game") if is_session else _.label("Chances in the match")
    alt_text = _.label("A chart of each player's winning chances, from the first play to the last.")
    fallback_names = _.label("White"), _.label("Black")
    return Screen(
        text, keyboard, WinChanceChart(title, names, review.course, fallback_names), alt_text
    )


def checker_and_cube(_: Translator, breakdown: Breakdown) -> Text:
    """Return both PRs, or nothing if all the decisions were of one kind."""
    if not (breakdown.checker.decisions and breakdown.cube.decisions):
        return ()
    checker, cube = f"{breakdown.checker.pr:.1f}", f"{breakdown.cube.pr:.1f}"
    return _("Checker play PR {checker} · cube PR {cube}", checker=checker, cube=cube)


def _keyboard(_: Translator, reviewed: TitledReview, *, has_pages: bool) -> Keyboard:
    key, seats = reviewed.key, [mistake.seat for mistake in reviewed.review.mistakes]
    worst = tuple(
        page_button(
            key, _.label("Errors: {name}", name=reviewed.names[seat]), seats.index(seat) + 1
        )
        for seat in Seat
        if seat in seats
    )
    stepping = [Place(key).button(_.label("Step through"), Style.PRIMARY)]
    if has_pages and reviewed.review.breakdowns:
        stepping.append(web_button(_, key, 0))
    return tuple(filter(None, [worst, tuple(stepping)]))


def _performance(
    _: Translator, name: str, performance: Performance, breakdown: Breakdown | None
) -> Text:
    luck = _("luck {luck}", luck=signed(performance.luck, 2))
    if not performance.decisions:
        return join([_("{name}: no decision to grade", name=Bold(name)), luck], " · ")
    graded = _(
        "{name}: PR {pr}, {grade}",
        name=Bold(name),
        pr=Bold(f"{performance.pr:.1f}"),
        grade=_(performance.grade),
    )
    counted = _(
        "Decisions {decisions}: blunders {blunders}, errors {errors}, doubtful {doubtful}",
        **performance._asdict(),
    )
    details = (checker_and_cube(_, breakdown), _cube_errors(_, breakdown)) if breakdown else ()
    return lines(join([graded, luck], " · "), counted, *details)


def _cube_errors(_: Translator, breakdown: Breakdown) -> Text:
    counts = ((topic, breakdown.mistakes(topic)) for topic in CUBE_TOPICS)
    return join(((*_(FOCUS_NAMES[topic]), f" {count}") for topic, count in counts if count), " · ")


def _without_luck(_: Translator, reviewed: TitledReview) -> Text:
    result = reviewed.review.without_luck
    if result is None:
        return ()
    is_session = reviewed.review.rules.is_session
    lead = result if is_session else result - 0.5
    name = Bold(reviewed.names[Seat.FIRST if lead >= 0 else Seat.SECOND])
    if abs(lead) < 0.005:
        return _("With the luck taken out, they were level.")
    if is_session:
        points = f"{abs(lead):.2f}"
        return _(
            "With the luck taken out, {name} leads by {points} points.", name=name, points=points
        )
    share = f"{min(0.5 + abs(lead), 1):.0%}"
    return _("With the luck taken out, {name} wins {share} of the time.", name=name, share=share)
