"""A whole match at a glance: its players' figures, and a mark for each decision."""

from chatbot.analysis.breakdowns import Losses
from chatbot.analysis.outlines import Outline
from chatbot.analysis.review import Review
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.webstudy.views.words import grade_name, study_words
from chatbot.match.views.analysis import judged_by, signed
from chatbot.messages.for_pages import Json
from chatbot.messages.language import Translator
from chatbot.messages.term_names import heading
from chatbot.messages.text import join, plain
from chatbot.rules.seats import Seat


def overview_json(_: Translator, reviewed: TitledReview, outline: Outline) -> Json:
    review, is_session = reviewed.review, reviewed.review.rules.is_session
    chart = _.label("Chances in each game") if is_session else _.label("Chances in the match")
    return {
        "language": _.language,
        "words": study_words(_),
        "title": plain(join([reviewed.title, heading(_, review.rules)], " · ")),
        "names": reviewed.names,
        "facing": review.rules.variant.movement.facing,
        "chartTitle": chart,
        "figures": _figures(_, review),
        "judgedBy": plain(judged_by(_, review.engine)),
        "marks": [
            (game, seat.value, grade_name(severity), chance)
            for game, seat, severity, chance in outline
        ],
    }


def _figures(_: Translator, review: Review) -> list[list[str]]:
    """Return the rows of a table: a name, and each seat's figure."""
    both = [review.performances[seat] for seat in Seat]
    rows = [[_.label("PR"), *(_pr(Losses(each.lost, each.decisions)) for each in both)]]
    if review.breakdowns and review.rules.has_cube:
        parts = [review.breakdowns[seat] for seat in Seat]
        rows.append([_.label("PR, checker play"), *(_pr(each.checker) for each in parts)])
        rows.append([_.label("PR, cube"), *(_pr(each.cube) for each in parts)])
    return [
        *rows,
        [_.label("Blunders"), *(str(each.blunders) for each in both)],
        [_.label("Errors"), *(str(each.errors) for each in both)],
        [_.label("Doubtful decisions"), *(str(each.doubtful) for each in both)],
        [_.label("Luck"), *(signed(each.luck, 2) for each in both)],
    ]


def _pr(losses: Losses) -> str:
    return f"{losses.pr:.1f}" if losses.decisions else "–"
