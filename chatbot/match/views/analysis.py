"""Showing an engine's analysis of one decision: in a hint, a review or a puzzle's answer."""

from dataclasses import replace
from typing import NamedTuple

from chatbot.analysis.levels import Engine
from chatbot.analysis.options import PLAYS_IN_DEPTH, Analysis, Choice, CubeAction, Option, Race
from chatbot.formats.notation import write_play
from chatbot.match.views.picture import alt_text, arrows_of, position_picture
from chatbot.messages.language import Translator
from chatbot.messages.screen import Keyboard, Screen
from chatbot.messages.text import Block, Bold, Code, Text, join, lines
from chatbot.people.store.preferences import Preferences
from chatbot.refusal import N_
from chatbot.render.text import text_board
from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.seats import Pair

PLAYS_SHOWN = PLAYS_IN_DEPTH

ENGINE_NAMES = {
    Engine.CHANCE: N_("mostly chance"),
    Engine.HEURISTIC: N_("rules of thumb"),
    Engine.LOOKAHEAD: N_("rules of thumb, a roll ahead"),
    Engine.NETWORK: N_("a neural network"),
    Engine.DEEP_NETWORK: N_("a neural network, a roll ahead"),
    Engine.BGSAGE: N_("bgsage, 3-ply"),
}
_CUBE_ACTIONS = {
    CubeAction.NO_DOUBLE: N_("No double"),
    CubeAction.DOUBLE: N_("Double"),
    CubeAction.TAKE: N_("Take"),
    CubeAction.BEAVER: N_("Beaver"),
    CubeAction.DROP: N_("Drop"),
}


class PositionView(NamedTuple):
    """The language, preferences and player names with which one reader is shown a position."""

    translator: Translator
    preferences: Preferences
    names: Pair[str] | None = None

    def screen(
        self, match: Match, text: Text, keyboard: Keyboard = (), shown: Choice | None = None
    ) -> Screen:
        """Draw the position from the side of the player to act.

        If `shown` is a play, the board shows the position after it, with arrows.
        """
        game, steps = match.game, shown.steps if isinstance(shown, Play) else ()
        if isinstance(shown, Play):
            match = match.changed(position=shown.after)
        picture = replace(
            position_picture(self.translator, match, self.names),
            bottom=game.actor,
            arrows=arrows_of(game.mover, steps, is_draft=True),
            theme=self.preferences.theme or DEFAULT_THEME,
        )
        if self.preferences.text_board:
            return Screen(lines(Block(text_board(picture)), text), keyboard)
        return Screen(text, keyboard, picture, alt_text(self.translator, picture))


def analysis_screen(
    position_view: PositionView, analysis: Analysis, keyboard: Keyboard = ()
) -> Screen:
    _, best = position_view.translator, analysis.best
    text = lines(
        Bold(_verdict(_, analysis)),
        option_lines(_, analysis),
        _chances(_, best),
        _race(_, analysis.race) if analysis.race else (),
        judged_by(_, analysis.engine),
    )
    return position_view.screen(analysis.match, text, keyboard, best.choice)


def option_lines(_: Translator, analysis: Analysis, played: Choice | None = None) -> Text:
    """List the best options, each with its equity, its loss and, for a play, its winning chance."""

    def line(place: int, option: Option) -> Text:
        loss = analysis.loss(option.choice)
        equity = signed(option.equity) + (f" ({signed(-loss)})" if place > 1 else "")
        is_play = isinstance(option.choice, Play)
        label = choice_label(_, option.choice)
        parts = [(f"{place}. ", Code(label) if is_play else label, f" {equity}")]
        wins = _("wins {share}", share=percent(option.chances.win)) if is_play else ()
        return join([*parts, wins], " · ") + (" ◀",) * bool(played and option.is_for(played))

    if len(analysis.options) == 1 and not analysis.match.game.roll:
        return _("Equity {equity}", equity=signed(analysis.best.equity))
    return lines(*(line(*each) for each in enumerate(analysis.options[:PLAYS_SHOWN], start=1)))


def choice_label(_: Translator, choice: Choice) -> str:
    if isinstance(choice, Play):
        return write_play(choice.steps) or _.label("no play")
    return _.label(_CUBE_ACTIONS[choice])


def judged_by(_: Translator, engine: Engine) -> Text:
    return _("Judged by: {engine}", engine=_(ENGINE_NAMES[engine]))


def signed(equity: float, places: int = 3) -> str:
    return f"{equity:+z.{places}f}".replace("-", "−")


def percent(share: float) -> str:
    return f"{share:.1%}"


def _verdict(_: Translator, analysis: Analysis) -> str:
    game, cube, choice = analysis.match.game, analysis.cube, analysis.best.choice
    if game.roll:
        return _.label("Best with {roll}: {play}", roll=game.roll, play=choice_label(_, choice))
    if cube is None:
        return _.label("Before the roll, with no double to consider")
    if game.doubled:
        return choice_label(_, choice)
    if choice is CubeAction.DOUBLE and cube.taken <= 1:
        return _.label("Double, and it is a take")
    if choice is CubeAction.DOUBLE:
        return _.label("Double, and it is a drop")
    return _.label("Too good to double: play on") if cube.no_double > 1 else _.label("No double")


def _chances(_: Translator, option: Option) -> Text:
    chances = option.chances
    return _(
        "Win {wins} · win a gammon {gammons} · lose a gammon {lost}",
        wins=percent(chances.win),
        gammons=percent(chances.win_gammon),
        lost=percent(chances.lose_gammon),
    )


def _race(_: Translator, race: Race) -> Text:
    return _(
        "Bear-off table: pips {mine} against {theirs}, wins {share}",
        mine=race.pips[0],
        theirs=race.pips[1],
        share=percent(race.win),
    )
