"""The screens for a puzzle and for its answer."""

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.options import Analysis, Choice
from chatbot.analysis.puzzles import is_about_cube, occurs_in
from chatbot.analysis.topics import CUBE_TOPICS
from chatbot.features.coach.puzzles.actions import GradedAnswer
from chatbot.features.coach.puzzles.selections import Selection, focus_name
from chatbot.features.coach.store.puzzles import Puzzle
from chatbot.match.views.analysis import PositionView, choice_label, judged_by, option_lines
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.position_buttons import play_from_button
from chatbot.messages.reasons import why
from chatbot.messages.screen import Keyboard, Screen, Style, in_rows
from chatbot.messages.term_names import VARIANT_NAMES, points, terms_line
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.rules.clock import UNTIMED
from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.seats import Seat
from chatbot.rules.terms import Terms
from chatbot.rules.variants import Variant


def puzzle_screen(
    position_view: PositionView, puzzle: Puzzle, asked: Selection, usual: Variant
) -> Screen:
    """Draw a puzzle. Its topic would be a hint, so only the one that was `asked` for is named."""
    _, analysis = position_view.translator, puzzle.problem.analysis
    title = _.label("Puzzle") + (f": {focus_name(_, asked.focus)}" if asked.focus else "")
    again = _("You have seen this puzzle before.") if puzzle.attempts else ()
    text = lines(
        heading(_, title, analysis.match),
        join([_source(_, puzzle, asked, usual), again], " "),
        question(_, analysis.match),
        _("Either answer can be right.") if asked.focus in CUBE_TOPICS else (),
    )
    words = f"{puzzle.id} {puzzle.attempts} {{}} {asked.words}".strip()
    keyboard = choice_buttons(position_view, analysis, "solve", words)
    return position_view.screen(analysis.match, text, keyboard)


def answer_screen(position_view: PositionView, answered: GradedAnswer, asked: Selection) -> Screen:
    _, (puzzle, choice, repeat_in) = position_view.translator, answered
    problem, analysis = puzzle.problem, puzzle.problem.analysis
    plain = position_view.is_plain(analysis.match)
    best = Code(choice_label(_, analysis.best.choice, plain=plain))
    if analysis.best.is_for(choice):
        verdict = ("✅ ", *_("Right: {best}.", best=best))
    elif problem.is_right(choice):
        verdict = ("✅ ", *_("Good enough, though {best} is a shade better.", best=best))
    else:
        loss = f"{analysis.loss(choice):.3f}"
        verdict = ("❌ ", *_("That costs {loss}. Best is {best}.", loss=loss, best=best))
    text = lines(
        verdict,
        why_not(position_view, problem.mistake, was_played=puzzle.was_played)
        if problem.is_right(choice)
        else why(_, Mistake(analysis, choice)),
        option_lines(_, analysis, choice, plain=plain),
        _("I will ask you again in {time}.", time=_.duration(repeat_in)) if repeat_in else (),
        judged_by(_, analysis.engine),
    )
    more = button(_.label("Next puzzle"), "puzzle", words=asked.words, style=Style.PRIMARY)
    keyboard = ((more, play_from_button(_, analysis.match)),)
    return position_view.screen(analysis.match, text, keyboard, analysis.best.choice)


def none_found_screen(_: Translator, asked: Selection) -> Screen:
    text = _("None is due, and I could not find a new puzzle of that kind in the time that I have.")
    buttons = [button(_.label("Look again"), "puzzle", words=asked.words)]
    if asked.focus:
        words = asked._replace(focus=None).words
        buttons.append(button(_.label("Any puzzle"), "puzzle", words=words))
    return Screen(text, (tuple(buttons),))


def heading(_: Translator, title: str, match: Match) -> Text:
    return join([Bold(title), terms_line(_, Terms(match.rules, UNTIMED, rated=False))], " · ")


def question(_: Translator, match: Match) -> Text:
    """Say which side the reader is, and ask for the decision.

    A cube decision in a match depends on the score, so that is said too.
    """
    game = match.game
    side = _("You play White.") if game.actor is Seat.FIRST else _("You play Black.")
    if game.phase is Phase.PLAY:
        return lines(
            join([side, _("Your checkers move from 24 down to 1.")], " "),
            _("How do you play {roll}?", roll=Bold(str(game.roll))),
        )
    mine, theirs = (match.rules.length - match.score[s] for s in (game.actor, game.actor.other))
    score = _("Points still needed: you {mine}, your opponent {theirs}.", mine=mine, theirs=theirs)
    standing = join([side, () if match.rules.is_session else score], " ")
    if not game.doubled:
        return lines(standing, _("It is your roll. Do you double?"))
    stakes = _(
        "Take to play on at twice the stake, or drop and lose this game: {points}.",
        points=points(_, game.cube.value),
    )
    return lines(standing, _("You are doubled. What is your answer?"), stakes)


def choice_buttons(
    position_view: PositionView, analysis: Analysis, verb: str, words: str
) -> Keyboard:
    """Return a button for each choice, with its place filled in for the `{}` in `words`."""
    choices = [
        button(label_of(position_view, analysis, choice), verb, words=words.format(place))
        for place, choice in enumerate(analysis.unranked_choices)
    ]
    return in_rows(choices, 2)


def label_of(position_view: PositionView, analysis: Analysis, choice: Choice) -> str:
    plain = position_view.is_plain(analysis.match)
    return choice_label(position_view.translator, choice, plain=plain)


def why_not(position_view: PositionView, mistake: Mistake, *, was_played: bool = False) -> Text:
    """Name a wrong choice that is not the reader's answer, and say why it is wrong."""
    _, choice = position_view.translator, Code(label_of(position_view, *mistake))
    named = (
        _("Why not {choice}, as you chose in the match?", choice=choice)
        if was_played
        else _("Why not {choice}?", choice=choice)
    )
    return join([named, why(_, mistake)], " ")


def _source(_: Translator, puzzle: Puzzle, asked: Selection, usual: Variant) -> Text:
    if isinstance(puzzle.source, str):
        return _("From a match file that you sent.")
    if puzzle.source:
        return _("From your match #{match}.", match=puzzle.source)
    if is_about_cube(asked.focus) and not (asked.variant or occurs_in(asked.focus, usual)):
        game = _(VARIANT_NAMES[usual.name])
        return _("{game} is played without the cube, so this is another game.", game=game)
    return ()
