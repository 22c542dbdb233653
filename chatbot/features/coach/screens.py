"""The screens for a puzzle and for its answer."""

from chatbot.features.coach.actions import GradedAnswer
from chatbot.features.coach.store.puzzles import Puzzle
from chatbot.match.views.analysis import PositionView, choice_label, judged_by, option_lines
from chatbot.messages.buttons import button
from chatbot.messages.screen import Screen, Style, in_rows
from chatbot.messages.term_names import terms_line
from chatbot.messages.text import Bold, Code, join, lines
from chatbot.rules.clock import UNTIMED
from chatbot.rules.game import Phase
from chatbot.rules.terms import Terms


def puzzle_screen(position_view: PositionView, puzzle: Puzzle, asked: str) -> Screen:
    """Draw a puzzle. `asked` is the variant that the player named, if any, for the next puzzle."""
    _, match = position_view.translator, puzzle.analysis.match
    question = {
        Phase.PLAY: _("How do you play {roll}?", roll=Bold(str(match.game.roll))),
        Phase.ROLL: _("It is your roll. Do you double?"),
        Phase.ANSWER: _("You are doubled. What is your answer?"),
    }[match.game.phase]
    source = _("From your match #{match}.", match=puzzle.match) if puzzle.match else ()
    again = _("You have seen this puzzle before.") if puzzle.attempts else ()
    text = lines(
        join(
            [Bold(_.label("Puzzle")), terms_line(_, Terms(match.rules, UNTIMED, rated=False))],
            " · ",
        ),
        join([source, again], " "),
        question,
    )
    words = f"{puzzle.id} {puzzle.attempts}"
    plain = position_view.is_plain(match)
    choices = [
        button(
            choice_label(_, choice, plain=plain), "solve", words=f"{words} {place} {asked}".strip()
        )
        for place, choice in enumerate(puzzle.analysis.unranked_choices)
    ]
    return position_view.screen(match, text, in_rows(choices, 2))


def answer_screen(position_view: PositionView, answered: GradedAnswer, asked: str) -> Screen:
    _, (puzzle, choice, is_right, repeat_in) = position_view.translator, answered
    analysis = puzzle.analysis
    plain = position_view.is_plain(analysis.match)
    best = Code(choice_label(_, analysis.best.choice, plain=plain))
    if analysis.best.is_for(choice):
        verdict = ("✅ ", *_("Right: {best}.", best=best))
    elif is_right:
        verdict = ("✅ ", *_("Good enough, though {best} is a shade better.", best=best))
    else:
        loss = f"{analysis.loss(choice):.3f}"
        verdict = ("❌ ", *_("That costs {loss}. Best is {best}.", loss=loss, best=best))
    text = lines(
        verdict,
        option_lines(_, analysis, choice, plain=plain),
        _("I will ask you again in {time}.", time=_.duration(repeat_in)) if repeat_in else (),
        judged_by(_, analysis.engine),
    )
    next_puzzle = button(_.label("Next puzzle"), "puzzle", words=asked, style=Style.PRIMARY)
    return position_view.screen(analysis.match, text, ((next_puzzle,),), analysis.best.choice)
