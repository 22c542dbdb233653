"""A rollout's progress and its result."""

from chatbot.analysis.options import CubeAction, Option
from chatbot.analysis.rollouts import Line, Rollout
from chatbot.match.views.analysis import PositionView, chances_lines, choice_label, signed
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.text import Bold, Text, lines
from chatbot.rules.plays import Play


def progress_screen(_: Translator, rollout: Rollout | None) -> Screen:
    done = rollout.progress if rollout else 0
    return Screen(_("Rolling out: {share}", share=format(done, ".0%")))


def rollout_screen(position_view: PositionView, rollout: Rollout) -> Screen:
    """Show the figures as the player to act sees them, as an analysis does."""
    _, match = position_view.translator, rollout.match
    plain, best = position_view.is_plain(match), rollout.best
    choice = best.choice if match.game.roll else rollout.cube_action
    has_choice = len(rollout.lines) > 1
    games = max(line.games for line in rollout.lines)
    chances = best.chances.flipped() if match.game.doubled else best.chances
    text = lines(
        Bold(_.label("Rollout")),
        _("Best: {choice}", choice=Bold(choice_label(_, choice, plain=plain)))
        if has_choice
        else (),
        () if rollout.is_clear else _("It is too close to be sure."),
        *(_line(_, rollout, line, plain) for line in _shown(rollout)),
        chances_lines(_, Option(choice, best.equity, chances)),
        _.plural(
            "I played it out {n} time. ± is the standard error.",
            "I played it out {n} times. ± is the standard error.",
            games,
        ),
    )
    return position_view.screen(match, text, (), choice)


def _shown(rollout: Rollout) -> list[Line]:
    if not rollout.match.game.doubled:
        return list(rollout.lines)
    taken = rollout.lines[-1]
    dropped = taken._replace(choice=CubeAction.DROP, equity=-1, equity_error=0)
    return [taken._replace(equity=-taken.equity), dropped]


def _line(_: Translator, rollout: Rollout, line: Line, plain: bool) -> Text:
    figure = f"{signed(line.equity)} ± {line.equity_error:.3f}"
    if not isinstance(line.choice, Play) and len(rollout.lines) == 1:
        return _("Equity {equity}", equity=figure)
    label = choice_label(_, line.choice, plain=plain)
    if line.choice is CubeAction.TAKE and not rollout.match.game.doubled:
        label = _.label("Double, take")
    return (f"{label}\n    {figure}",)
