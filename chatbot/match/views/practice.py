"""What the boards of a practice match add: its mark, a held blunder, and the buttons for both."""

from chatbot.analysis.options import CubeAction
from chatbot.match.store.records import Practice, Remark, StoredMatch
from chatbot.match.views.board_view import BoardView
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.play_words import play_words
from chatbot.messages.reasons import why
from chatbot.messages.screen import Button, Style
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.refusal import N_
from chatbot.rules.movement import Step
from chatbot.rules.plays import Play

MARK = "🎓"

_REMARKS = {
    Remark.TAKEN_BACK: N_("Taken back. The same dice will follow."),
    Remark.UNCHECKED: N_("The tutor could not check your last decision, so it stands."),
}
_CUBE_BLUNDERS = {
    CubeAction.NO_DOUBLE: N_("Rolling without doubling is a blunder: it costs {loss}."),
    CubeAction.DOUBLE: N_("Doubling is a blunder: it costs {loss}."),
    CubeAction.TAKE: N_("Taking is a blunder: it costs {loss}."),
    CubeAction.BEAVER: N_("Beavering is a blunder: it costs {loss}."),
    CubeAction.DROP: N_("Dropping is a blunder: it costs {loss}."),
}


def practice_line(_: Translator, practice: Practice | None) -> Text:
    """Say what kind of practice a match is, and that it does not count."""
    if practice is None:
        return ()
    facts = (
        _("with the tutor") if practice.has_tutor else (),
        _("from a position") if practice.is_from_position else (),
        _("take-backs: {n}", n=practice.take_backs) if practice.take_backs else (),
    )
    told = _("Practice ({facts}). It counts in no PR or record.", facts=join(facts, ", "))
    return f"{MARK} ", *told


def tutor_lines(_: Translator, view: BoardView) -> Text:
    """Say what is being done with the held decision, or else give the match's remark."""
    stored, held = view.stored, view.stored.held
    if held is None:
        remark = stored.practice and stored.practice.remark
        return (f"{MARK} ", *_(_REMARKS[remark])) if remark else ()
    if held.blunder is None:
        return f"{MARK} ", *_("The tutor is checking that…")
    loss = f"{held.blunder.loss:.3f}"
    if isinstance(held.choice, Play):
        words = play_words(_, held.choice.steps, plain=view.is_plain)
        play = Bold(words) if view.is_plain else Code(words)
        verdict = _("{play} is a blunder: it costs {loss}.", play=play, loss=loss)
    else:
        verdict = _(_CUBE_BLUNDERS[held.choice], loss=loss)
    return lines((f"{MARK} ", *verdict), why(_, held.blunder))


def held_steps(stored: StoredMatch) -> tuple[Step, ...]:
    choice = stored.held and stored.held.choice
    return choice.steps if isinstance(choice, Play) else ()


def blunder_answers(_: Translator, stored: StoredMatch) -> tuple[Button, ...]:
    """Return the buttons for a held blunder, or none if the tutor has yet to judge it."""
    if stored.awaits_tutor:
        return ()
    again = button(_.label("Try again"), "retry", stored.decision_id, style=Style.PRIMARY)
    return again, button(_.label("Play on"), "playon", stored.decision_id)


def take_back_buttons(_: Translator, stored: StoredMatch) -> list[Button]:
    may_take_back = stored.practice and stored.has_acted.first and not stored.held
    return [button(_.label("Take back"), "takeback", stored.decision_id)] if may_take_back else []
