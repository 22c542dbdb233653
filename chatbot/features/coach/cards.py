"""An error as a flash card: HTML fields, and the pictures that they show.

A card takes some tens of milliseconds to draw, so the bot draws them in a worker process.
"""

import hashlib
import io
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import NamedTuple

from PIL import Image

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.options import Choice, Option
from chatbot.analysis.reasons import explain
from chatbot.formats.xgid import write_xgid
from chatbot.match.views.analysis import PositionView, choice_label, judged_by, percent, signed
from chatbot.messages.language import Translator, translator_for
from chatbot.messages.reasons import why
from chatbot.messages.term_names import terms_line
from chatbot.messages.text import Bold, Code, Text, join, quoted
from chatbot.people.store.preferences import Preferences
from chatbot.render.board import render
from chatbot.render.description import BoardPicture
from chatbot.rules.clock import UNTIMED
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.seats import Pair
from chatbot.rules.terms import Terms
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON


class PastError(NamedTuple):
    mistake: Mistake
    names: Pair[str]
    """The players of its match."""


def card_key(mistake: Mistake) -> str:
    """Return what makes two errors one card: the same question, in any match and from any seat.

    Learners' collections hold hashes of these, so the form must never change.
    """
    match = mistake.analysis.match
    game, rules, mover = match.game, match.rules, match.game.mover
    needs = [rules.length - match.score[seat] for seat in (mover, mover.other)]
    owner = "centre" if game.cube.owner is None else int(game.cube.owner is mover)
    switches = [rules.jacoby, rules.beavers, rules.triples, rules.hit_and_run]
    switches += [rules.last_roll, rules.pass_block, game.crawford, game.doubled]
    parts = (
        (BACKGAMMON if rules.variant is NACKGAMMON else rules.variant).name,
        game.position.mine.hex(),
        game.position.theirs.hex(),
        f"{game.roll.high}{game.roll.low}" if game.roll else "00",
        *(["session"] if rules.is_session else needs),
        game.cube.value,
        owner,
        *map(int, switches),
    )
    return ":".join(map(str, parts))


class Fields(NamedTuple):
    """A card's HTML. The names and their order are those of the note type in learners' Anki."""

    xgid: str
    question: str
    board: str
    best: str
    board_after: str
    explanation: str
    source: str


class Card(NamedTuple):
    key: str
    fields: Fields
    tags: tuple[str, ...]
    pictures: dict[str, bytes]
    """PNG files by their names, which are hashes so that a changed picture has a new name."""


def deserves_card(mistake: Mistake) -> bool:
    return Severity.of(mistake.loss) in (Severity.ERROR, Severity.BLUNDER)


def without_repeats(errors: Iterable[PastError]) -> list[PastError]:
    """Keep the first error of those that would be the same card."""
    first: dict[str, PastError] = {}
    for error in errors:
        first.setdefault(card_key(error.mistake), error)
    return list(first.values())


def draw_cards(errors: Iterable[PastError], language: str, preferences: Preferences) -> list[Card]:
    _, pictured = translator_for(language), replace(preferences, text_board=False)
    tidied = (error._replace(names=Pair(*map(quoted, error.names))) for error in errors)
    return [_draw_card(PositionView(_, pictured, error.names), error) for error in tidied]


def _draw_card(view: PositionView, error: PastError) -> Card:
    _, mistake = view.translator, error.mistake
    match, best = mistake.analysis.match, mistake.analysis.best.choice
    plain = view.is_plain(match)
    pictures: dict[str, bytes] = {}

    def board(shown: Choice | None) -> str:
        screen = view.screen(match, (), shown=shown)
        assert isinstance(screen.picture, BoardPicture)
        png = _small_png(screen.picture)
        pictures[name := f"sheshbesh-{hashlib.sha256(png).hexdigest()[:20]}.png"] = png
        return f'<img src="{name}" alt="{_escaped(screen.alt_text)}">'

    front, terms = board(None), terms_line(_, Terms(match.rules, UNTIMED, rated=False))
    fields = Fields(
        xgid=write_xgid(match),
        question=f"<small>{_html(terms)}</small><p>{_html(_question(_, match))}</p>",
        board=front,
        best=_html(_("Best: {choice}", choice=Bold(choice_label(_, best, plain=plain)))),
        board_after=board(best) if isinstance(best, Play) else front,
        explanation=_explanation(_, mistake, plain),
        source=_source(_, error),
    )
    severity = Severity.of(mistake.loss) or Severity.DOUBTFUL
    tags = match.rules.variant.name, severity.name.lower(), explain(mistake).topic.value
    return Card(card_key(mistake), fields, tuple(f"sheshbesh::{tag}" for tag in tags), pictures)


def _question(_: Translator, match: Match) -> Text:
    return {
        Phase.PLAY: _("How do you play {roll}?", roll=Bold(str(match.game.roll))),
        Phase.ROLL: _("It is your roll. Do you double?"),
        Phase.ANSWER: _("You are doubled. What is your answer?"),
    }[match.game.phase]


def _explanation(_: Translator, mistake: Mistake, plain: bool) -> str:
    """Say what was played and why it is worse, above a table of the options."""
    analysis, played = mistake

    def row(option: Option) -> str:
        is_best = option is analysis.best
        figure = signed(option.equity) if is_best else f"({signed(-analysis.loss(option.choice))})"
        cells = choice_label(_, option.choice, plain=plain), figure, percent(option.chances.win)
        kind = "best" if is_best else "played" if option.is_for(played) else "rival"
        return f'<tr class="{kind}">' + "".join(f"<td>{escape(c)}</td>" for c in cells) + "</tr>"

    choice, loss = Bold(choice_label(_, played, plain=plain)), format(mistake.loss, ".3f")
    cost = _("Played: {choice}, which cost {loss}.", choice=choice, loss=loss)
    titles = "", _.label("Equity"), _.label("Chance to win")
    head = "".join(f"<th>{escape(title)}</th>" for title in titles)
    return (
        f'<p class="played">{_html(cost)}</p><p>{_html(why(_, mistake))}</p>'
        f"<table><tr>{head}</tr>{''.join(map(row, analysis.options))}</table>"
    )


def _source(_: Translator, error: PastError) -> str:
    analysis = error.mistake.analysis
    game = analysis.match.game
    place = _("game {game}, turn {turn}", game=game.number, turn=game.turns + 1)
    where = join([" – ".join(error.names), place], " · ")
    return f"{_html(where)}<br>{_html(judged_by(_, analysis.engine))}"


def _html(text: Text) -> str:
    parts = []
    for span in text:
        words = _escaped(span if isinstance(span, str) else span.text)
        parts.append(f"<b>{words}</b>" if isinstance(span, Bold | Code) else words)
    return "".join(parts).replace("\n", "<br>")


def _escaped(words: str) -> str:
    """Escape HTML, and the bracket with which Anki's own markup begins, as in `[sound:…]`."""
    return escape(words).replace("[", "&#91;")


def _small_png(picture: BoardPicture) -> bytes:
    """Draw the board, and compress it again: a third smaller, at several times the cost."""
    smaller = io.BytesIO()
    Image.open(io.BytesIO(render(picture))).save(smaller, "PNG")
    return smaller.getvalue()
