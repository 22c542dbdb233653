"""One decision of a review: as a step through the match, or as one of a player's worst errors."""

from dataclasses import replace

from chatbot.analysis.judgements import Judgement, Mistake, Severity
from chatbot.analysis.outlines import Outline, neighbour
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.reviews.screens.buttons import PLAYED, Place, page_button, web_button
from chatbot.match.views.analysis import PositionView, chances_lines, choice_label, option_lines
from chatbot.messages.language import Translator
from chatbot.messages.position_buttons import play_from_button
from chatbot.messages.reasons import why
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.text import Bold, Code, Text, lines
from chatbot.refusal import N_
from chatbot.rules.plays import Play
from chatbot.rules.seats import Seat

_SEVERITIES = {
    Severity.BLUNDER: N_("a blunder"),
    Severity.ERROR: N_("an error"),
    Severity.DOUBTFUL: N_("doubtful"),
}


def step_screen(
    position_view: PositionView,
    reviewed: TitledReview,
    outline: Outline,
    place: Place,
    judgement: Judgement,
    *,
    has_pages: bool,
) -> Screen:
    _, analysis, played = position_view.translator, judgement.analysis, judgement.played
    plain, index = position_view.is_plain(analysis.match), place.index or 0
    has_rival = isinstance(played, Play) and not analysis.best.is_for(played)
    shown = analysis.best.choice if place.shows_best else played
    listed = [at for at, mark in enumerate(outline) if place.only in (None, mark.seat)]
    text = lines(
        _heading(
            _, reviewed, Mistake(analysis, played), sum(at <= index for at in listed), len(listed)
        ),
        _verdict(_, judgement, plain),
        option_lines(_, analysis, played, plain=plain) if len(analysis.options) > 1 else (),
        chances_lines(_, analysis.option(shown)),
        _("The board shows {play}.", play=Code(choice_label(_, shown, plain=plain)))
        if has_rival
        else (),
    )
    other = _.label("Show what was played") if place.shows_best else _.label("Show the best play")
    rows = [
        *_moves(_, outline, place),
        [
            *[replace(place, shows_best=not place.shows_best).button(other)] * has_rival,
            play_from_button(_, analysis.match),
        ],
        _filters(_, reviewed, outline, place),
        [
            page_button(place.key, _.label("Summary"), 0),
            *[web_button(_, place.key, index)] * has_pages,
        ],
    ]
    return position_view.screen(analysis.match, text, _keyboard(rows), shown)


def mistake_screen(
    position_view: PositionView, reviewed: TitledReview, number: int, view: str
) -> Screen:
    """Draw one error. Its arrow buttons page through the same player's errors, worst first."""
    _, mistakes, key = position_view.translator, reviewed.review.mistakes, reviewed.key
    mistake = mistakes[number - 1]
    analysis, played = mistake
    theirs = [at for at, each in enumerate(mistakes, start=1) if each.seat is mistake.seat]
    place = theirs.index(number)
    shown = played if view == PLAYED else analysis.best.choice
    is_play, plain = isinstance(played, Play), position_view.is_plain(analysis.match)
    text = lines(
        _heading(_, reviewed, mistake, place + 1, len(theirs)),
        _mistake_lines(_, mistake, plain),
        option_lines(_, analysis, played, plain=plain),
        _("The board shows {play}.", play=Code(choice_label(_, shown, plain=plain)))
        if is_play
        else (),
    )
    other = (
        page_button(key, _.label("Show the best play"), number)
        if view == PLAYED
        else page_button(key, _.label("Show what was played"), number, PLAYED)
    )
    count = reviewed.review.performances[mistake.seat].mistakes
    every = Place(key, only=mistake.seat, starts_at_error=True)
    rows = [
        [*[other] * is_play, play_from_button(_, analysis.match)],
        [
            *([page_button(key, "◀", theirs[place - 1])] if place else []),
            page_button(key, _.label("Summary"), 0),
            *(
                page_button(key, "▶", at, style=Style.PRIMARY)
                for at in theirs[place + 1 : place + 2]
            ),
        ],
        [every.button(_.label("All {count}, in order", count=count))] * (count > len(theirs)),
    ]
    return position_view.screen(analysis.match, text, _keyboard(rows), shown)


def _heading(
    _: Translator, reviewed: TitledReview, decided: Mistake, place: int, count: int
) -> Text:
    game = decided.analysis.match.game
    return _(
        "{name}, {place} of {count} · game {game}, turn {turn}",
        name=Bold(reviewed.names[decided.seat]),
        place=place,
        count=count,
        game=game.number,
        turn=game.turns + 1,
    )


def _verdict(_: Translator, judgement: Judgement, plain: bool) -> Text:
    analysis, played = judgement.analysis, judgement.played
    choice = Code(choice_label(_, played, plain=plain))
    if judgement.mistake:
        return ("❌ ", *_mistake_lines(_, judgement.mistake, plain))
    if isinstance(played, Play) and not played.steps:
        return _("There was no legal play with {roll}.", roll=analysis.match.game.roll)
    if len(analysis.options) == 1:
        return _("{choice} was forced.", choice=choice)
    if round(judgement.loss, 3) == 0:
        return ("✅ ", *_("{choice} was best.", choice=choice))
    loss = f"{judgement.loss:.3f}"
    return ("✅ ", *_("{choice} was good: it cost only {loss}.", choice=choice, loss=loss))


def _mistake_lines(_: Translator, mistake: Mistake, plain: bool) -> Text:
    loss = f"{mistake.loss:.3f}"
    graded = _(
        "{choice} was {severity}: it cost {loss}. Best was {best}.",
        choice=Code(choice_label(_, mistake.played, plain=plain)),
        severity=_(_SEVERITIES[Severity.of(mistake.loss) or Severity.DOUBTFUL]),
        loss=loss,
        best=Code(choice_label(_, mistake.analysis.best.choice, plain=plain)),
    )
    return lines(graded, why(_, mistake))


def _moves(_: Translator, outline: Outline, place: Place) -> list[list[Button]]:
    """Return a row that goes to the decisions on either side, and one that goes to the errors."""
    index, seat = place.index or 0, place.only

    def row(labels: tuple[str, str], style: Style, *, is_mistake: bool) -> list[Button]:
        targets = (neighbour(outline, index, step, seat, is_mistake=is_mistake) for step in (-1, 1))
        return [
            Place(place.key, at, seat).button(label, look, by="error" if is_mistake else "")
            for at, label, look in zip(targets, labels, (Style.PLAIN, style), strict=True)
            if at is not None
        ]

    errors = _.label("Previous error"), _.label("Next error")
    return [
        row(("◀", "▶"), Style.PRIMARY, is_mistake=False),
        row(errors, Style.PLAIN, is_mistake=True),
    ]


def _filters(_: Translator, reviewed: TitledReview, outline: Outline, place: Place) -> list[Button]:
    """Return the buttons that choose whose decisions are shown, and one for the next game."""
    index, buttons = place.index or 0, []
    if place.only is not None:
        buttons.append(Place(place.key, index).button(_.label("Both players")))
    else:
        for seat in Seat if reviewed.own_seat is None else [reviewed.own_seat]:
            at = neighbour(outline, index - 1, 1, seat)
            at = neighbour(outline, index, -1, seat) if at is None else at
            named = _.label("Only {name}", name=reviewed.names[seat])
            label = _.label("Mine only") if seat is reviewed.own_seat else named
            buttons += [Place(place.key, at, seat).button(label)] * (at is not None)
    later = (
        at
        for at, mark in enumerate(outline)
        if mark.game > outline[index].game and place.only in (None, mark.seat)
    )
    if (start := next(later, None)) is not None:
        buttons.append(Place(place.key, start, place.only).button(_.label("Next game"), by="game"))
    return buttons


def _keyboard(rows: list[list[Button]]) -> Keyboard:
    return tuple(tuple(row) for row in rows if row)
