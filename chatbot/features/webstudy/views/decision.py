"""One decision with its options. Side 0 is the first seat, and the page turns the board itself."""

from chatbot.analysis.judgements import Judgement, Mistake, Severity
from chatbot.analysis.options import Analysis, Choice, CubeAction, Option
from chatbot.features.webboard.views.state import cube_json
from chatbot.features.webstudy.requests import Reader
from chatbot.features.webstudy.views.words import grade_name
from chatbot.formats.xgid import write_xgid
from chatbot.match.views.analysis import choice_label, percent
from chatbot.match.views.picture import arrows_of, score_of
from chatbot.messages.for_pages import Json, text_json
from chatbot.messages.language import Translator
from chatbot.messages.play_words import play_words
from chatbot.messages.reasons import why
from chatbot.messages.rolls import describe_roll
from chatbot.messages.terms import write_rules
from chatbot.messages.text import Bold, Text, join, plain
from chatbot.refusal import N_
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.seats import Pair, Seat

_VERDICTS = {
    Severity.BLUNDER: N_("Blunder"),
    Severity.ERROR: N_("Error"),
    Severity.DOUBTFUL: N_("Doubtful"),
}
_SMALLEST_LOSS = 0.0005
"""A smaller loss would be written as 0.000."""


def decision_json(reader: Reader, names: Pair[str], judged: Judgement) -> Json:
    _, analysis = reader.translator, judged.analysis
    match, game = analysis.match, analysis.match.game
    moment = _("Game {game}, turn {turn}", game=game.number, turn=game.turns + 1)
    return {
        "moment": plain(join([moment, _("Crawford game") if game.crawford else ()], " · ")),
        "question": text_json(_question(_, match, names[game.actor])),
        "scores": [score_of(match, seat) for seat in Seat],
        "checkers": list(map(list, game.seen_by(Seat.FIRST))),
        "mover": game.mover.value,
        "actor": game.actor.value,
        "dice": game.roll.dice if game.roll else (),
        "cube": cube_json(match, Seat.FIRST),
        "options": [option_json(reader, analysis, option) for option in analysis.options],
        "played": analysis.options.index(analysis.option(judged.played)),
        "canTry": bool(game.roll) and len(analysis.options) > 1,
        # Discord reads `position:` as the option's name, and Telegram's players need not remove it.
        "command": f"/computer position:{write_xgid(match)} {write_rules(match.rules)}",
    }


def option_json(reader: Reader, analysis: Analysis, option: Option) -> Json:
    """Describe one of the analysis's options. Its points have the mover's own numbers."""
    _, match, (choice, _equity, chances) = reader.translator, analysis.match, option
    loss, steps = analysis.loss(choice), choice.steps if isinstance(choice, Play) else ()
    severity = Severity.of(loss)
    arrows = arrows_of(match.game.mover, steps, is_draft=False)
    after = match.changed(doubled=True) if choice is CubeAction.DOUBLE else match
    return {
        "label": _label(reader, choice),
        "steps": [(step.source, step.target, step.die, int(step.hits)) for step in steps],
        "arrows": [(arrow.source, arrow.target) for arrow in arrows],
        "cube": cube_json(after, Seat.FIRST),
        "loss": f"{loss:.3f}" if loss >= _SMALLEST_LOSS else "",
        "chances": list(map(percent, (chances.win, chances.win_gammon, chances.lose_gammon))),
        "grade": grade_name(severity),
        "verdict": _verdict(_, analysis, loss),
        "reason": text_json(why(_, Mistake(analysis, choice))) if severity else [],
    }


def _label(reader: Reader, choice: Choice) -> str:
    """The page has more room than a button, so a plain play also names its hits."""
    if isinstance(choice, Play) and choice.steps:
        return play_words(reader.translator, choice.steps, plain=not reader.knows_notation)
    return choice_label(reader.translator, choice)


def _question(_: Translator, match: Match, name: str) -> Text:
    game = match.game
    if game.roll:
        roll = describe_roll(_, game.roll, match.rules.variant)
        return _("{name} to play {roll}", name=Bold(name), roll=Bold(roll))
    if game.doubled:
        return _("{name}: take or drop?", name=Bold(name))
    return _("{name}: double or roll?", name=Bold(name))


def _verdict(_: Translator, analysis: Analysis, loss: float) -> str:
    if severity := Severity.of(loss):
        return _.label(_VERDICTS[severity])
    if len(analysis.options) == 1:
        return _.label("No choice")
    return _.label("Best") if loss < _SMALLEST_LOSS else _.label("Close to the best")
