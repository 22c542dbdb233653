"""Showing an engine's analysis of one decision: in a hint, a review or a puzzle's answer."""

from dataclasses import replace
from typing import NamedTuple

from chatbot.analysis.levels import Engine
from chatbot.analysis.options import PLAYS_IN_DEPTH, Analysis, Choice, CubeAction, Option, Race
from chatbot.match.views.picture import alt_text, arrows_of, position_picture, styled
from chatbot.messages.language import Translator
from chatbot.messages.play_words import is_plain, play_words
from chatbot.messages.screen import Keyboard, Screen
from chatbot.messages.text import Block, Bold, Code, Text, lines, width
from chatbot.people.store.preferences import Preferences
from chatbot.refusal import N_
from chatbot.render.text import text_board
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.seats import Pair

PLAYS_SHOWN = PLAYS_IN_DEPTH
PHONE_WIDTH = 36
"""The characters that fit on a line of a message on a phone."""

ENGINE_NAMES = {
    Engine.CHANCE: N_("mostly chance"),
    Engine.HEURISTIC: N_("rules of thumb"),
    Engine.LOOKAHEAD: N_("rules of thumb, a roll ahead"),
    Engine.NETWORK: N_("a neural network"),
    Engine.DEEP_NETWORK: N_("a neural network, looking ahead"),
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

    def is_plain(self, match: Match) -> bool:
        return is_plain(self.preferences.buttons, match.rules.variant)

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
            styled(position_picture(self.translator, match, self.names), self.preferences),
            bottom=game.actor,
            arrows=arrows_of(game.mover, steps, is_draft=True),
        )
        if self.preferences.text_board:
            return Screen(lines(Block(text_board(picture)), text), keyboard)
        return Screen(text, keyboard, picture, alt_text(self.translator, picture))


def analysis_screen(
    position_view: PositionView, analysis: Analysis, keyboard: Keyboard = ()
) -> Screen:
    _, best = position_view.translator, analysis.best
    plain = position_view.is_plain(analysis.match)
    text = lines(
        Bold(_verdict(_, analysis, plain)),
        option_lines(_, analysis, plain=plain),
        chances_lines(_, best),
        _race(_, analysis.race) if analysis.race else (),
        judged_by(_, analysis.engine),
    )
    return position_view.screen(analysis.match, text, keyboard, best.choice)


def option_lines(
    _: Translator, analysis: Analysis, played: Choice | None = None, *, plain: bool = False
) -> Text:
    """List the best option with its equity, and the next with what they lose.

    A play's winning chance is added where the line still fits a phone.
    """

    def line(place: int, option: Option) -> Text:
        figure = (
            f"({signed(-analysis.loss(option.choice))})" if place > 1 else signed(option.equity)
        )
        is_play = isinstance(option.choice, Play)
        label = choice_label(_, option.choice, plain=plain)
        choice = f"{place}. ", Code(label) if is_play and not plain else label
        wins = f" · {option.chances.win:.0%}" if is_play else ""
        mark = " ◀" if played and option.is_for(played) else ""
        fitting = (*choice, f" {figure}{wins}{mark}"), (*choice, f" {figure}{mark}")
        two_lines = (*choice, f"\n    {figure}{wins}{mark}")
        return next((each for each in fitting if width(each) <= PHONE_WIDTH), two_lines)

    if len(analysis.options) == 1 and not analysis.match.game.roll:
        return _("Equity {equity}", equity=signed(analysis.best.equity))
    return lines(*(line(*each) for each in enumerate(analysis.options[:PLAYS_SHOWN], start=1)))


def choice_label(_: Translator, choice: Choice, *, plain: bool = False) -> str:
    if isinstance(choice, Play):
        return play_words(_, choice.steps, plain=plain, compact=True) or _.label("no play")
    return _.label(_CUBE_ACTIONS[choice])


def judged_by(_: Translator, engine: Engine) -> Text:
    return _("Judged by: {engine}", engine=_(ENGINE_NAMES[engine]))


def signed(equity: float, places: int = 3) -> str:
    return f"{equity:+z.{places}f}".replace("-", "−")


def percent(share: float) -> str:
    return f"{share:.1%}"


def _verdict(_: Translator, analysis: Analysis, plain: bool) -> str:
    game, cube, choice = analysis.match.game, analysis.cube, analysis.best.choice
    if game.roll:
        best = _.label("Best with {roll}:", roll=game.roll), choice_label(_, choice, plain=plain)
        return (" " if len(" ".join(best)) <= PHONE_WIDTH else "\n").join(best)
    if cube is None:
        return _.label("Before the roll, with no double to consider")
    if game.doubled:
        return choice_label(_, choice)
    if choice is CubeAction.DOUBLE and cube.taken <= 1:
        return _.label("Double, and it is a take")
    if choice is CubeAction.DOUBLE:
        return _.label("Double, and it is a drop")
    return _.label("Too good to double: play on") if cube.no_double > 1 else _.label("No double")


def chances_lines(_: Translator, option: Option) -> Text:
    chances = option.chances
    won, lost = percent(chances.win_gammon), percent(chances.lose_gammon)
    return lines(
        _("Chance to win: {share}", share=percent(chances.win)),
        _("Gammons: win {won}, lose {lost}", won=won, lost=lost),
    )


def _race(_: Translator, race: Race) -> Text:
    return lines(
        _("Pips: {mine} against {theirs}", mine=race.pips[0], theirs=race.pips[1]),
        _("Bear-off table: wins {share}", share=percent(race.win)),
    )
