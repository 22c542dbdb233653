"""A match's review: its summary, and then its errors, one to a page."""

from chatbot.analysis.judgements import Severity
from chatbot.analysis.review import Performance
from chatbot.features.reviews.finding import TitledReview
from chatbot.match.views.analysis import PositionView, choice_label, judged_by, option_lines, signed
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style
from chatbot.messages.term_names import heading
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.refusal import N_
from chatbot.render.sheets import WinChanceChart
from chatbot.rules.plays import Play
from chatbot.rules.seats import Seat

PLAYED = "played"
"""The word in a page's button that asks for the play that was made, instead of the best one."""

_PROGRESS_BAR_WIDTH = 10
_SEVERITIES = {
    Severity.BLUNDER: N_("a blunder"),
    Severity.ERROR: N_("an error"),
    Severity.DOUBTFUL: N_("doubtful"),
}


def _page(
    reviewed: TitledReview, label: str, number: int, view: str = "", style: Style = Style.PLAIN
) -> Button:
    """Return a button that opens page `number`. The summary is page 0."""
    return button(label, "errors", words=f"{reviewed.key} {number} {view}".strip(), style=style)


def progress_screen(_: Translator, done: float) -> Screen:
    filled = int(done * _PROGRESS_BAR_WIDTH)
    bar = "▰" * filled + "▱" * (_PROGRESS_BAR_WIDTH - filled)
    share = f"{int(done * 100)}%"
    return Screen(_("Reviewing the match: {bar} {share}", bar=bar, share=share))


def summary_screen(position_view: PositionView, reviewed: TitledReview) -> Screen:
    _, review, names = position_view.translator, reviewed.review, reviewed.names
    skipped = _.plural(
        "{n} illegal or impossible play is left out.",
        "{n} illegal or impossible plays are left out.",
        reviewed.skipped,
    )
    text = lines(
        join([Bold(reviewed.title), heading(_, review.rules)], " · "),
        *(_performance(_, names[seat], review.performances[seat]) for seat in Seat),
        _(
            "PR measures mistakes, so lower is better. Luck is how much the dice helped: +1 is "
            "worth about one game."
        ),
        skipped if reviewed.skipped else (),
        judged_by(_, review.engine),
    )
    seats = [mistake.seat for mistake in review.mistakes]
    worst = [
        _page(reviewed, _.label("Errors: {name}", name=names[seat]), seats.index(seat) + 1)
        for seat in Seat
        if seat in seats
    ]
    keyboard = (tuple(worst),) if worst else ()
    if position_view.preferences.text_board:
        return Screen(text, keyboard)
    is_session = review.rules.is_session
    title = _.label("Chances in each game") if is_session else _.label("Chances in the match")
    alt_text = _.label("A chart of each player's winning chances, from the first play to the last.")
    fallback_names = _.label("White"), _.label("Black")
    return Screen(
        text, keyboard, WinChanceChart(title, names, review.course, fallback_names), alt_text
    )


def mistake_screen(
    position_view: PositionView, reviewed: TitledReview, number: int, view: str
) -> Screen:
    """Draw one error. Its arrow buttons page through the same player's errors, worst first."""
    _, mistakes = position_view.translator, reviewed.review.mistakes
    mistake = mistakes[number - 1]
    analysis, played = mistake
    game = analysis.match.game
    theirs = [at for at, each in enumerate(mistakes, start=1) if each.seat is mistake.seat]
    place = theirs.index(number)
    shown = played if view == PLAYED else analysis.best.choice
    is_play, plain = isinstance(played, Play), position_view.is_plain(analysis.match)
    text = lines(
        _(
            "{name}, {place} of {count} · game {game}, turn {turn}",
            name=Bold(reviewed.names[mistake.seat]),
            place=place + 1,
            count=len(theirs),
            game=game.number,
            turn=game.turns + 1,
        ),
        _(
            "{choice} was {severity}: it cost {loss}. Best was {best}.",
            choice=Code(choice_label(_, played, plain=plain)),
            severity=_(_SEVERITIES[Severity.of(mistake.loss) or Severity.DOUBTFUL]),
            loss=f"{mistake.loss:.3f}",
            best=Code(choice_label(_, analysis.best.choice, plain=plain)),
        ),
        option_lines(_, analysis, played, plain=plain),
        _("The board shows {play}.", play=Code(choice_label(_, shown, plain=plain)))
        if is_play
        else (),
    )
    navigation = [_page(reviewed, "◀", theirs[place - 1])] if place else []
    navigation.append(_page(reviewed, _.label("Summary"), 0))
    navigation += [
        _page(reviewed, "▶", at, style=Style.PRIMARY) for at in theirs[place + 1 : place + 2]
    ]
    other = (
        _page(reviewed, _.label("Show the best play"), number)
        if view == PLAYED
        else _page(reviewed, _.label("Show what was played"), number, PLAYED)
    )
    keyboard = ((other,), tuple(navigation)) if is_play else (tuple(navigation),)
    return position_view.screen(analysis.match, text, keyboard, shown)


def _performance(_: Translator, name: str, performance: Performance) -> Text:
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
    return lines(join([graded, luck], " · "), counted)
