"""The buttons under a board: as few taps as the roll and the chat allow."""

from chatbot.match.page_links import OPEN
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.notation_buttons import notation_buttons
from chatbot.match.views.plain_buttons import plain_buttons
from chatbot.match.views.practice import blunder_answers, take_back_buttons
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Layout, Style
from chatbot.rules.game import Phase


def keyboard(_: Translator, view: BoardView, layout: Layout) -> Keyboard:
    """Return the board's buttons. Open board has a row of its own where there is room."""
    rows = _playing_buttons(_, view, layout)
    if view.page_key is None:
        return rows
    opening = open_board_button(_, view.stored, view.page_key)
    return (*rows, (opening,)) if len(rows) < layout.rows else (*rows[:-1], (*rows[-1], opening))


def open_board_button(_: Translator, stored: StoredMatch, key: str) -> Button:
    return button(_.label("Open board"), OPEN, stored.decision_id, key, Style.PAGE)


def _playing_buttons(_: Translator, view: BoardView, layout: Layout) -> Keyboard:
    """Return the choices of the player to act, and a last row with everything else."""
    stored, game, decision = view.stored, view.stored.match.game, view.stored.decision_id
    rows: Keyboard = ()
    last_row: list[Button] = []
    if stored.awaits_tutor:
        return ()
    if stored.held:
        rows = (blunder_answers(_, stored),)
    elif view.is_viewers_turn and game.phase is Phase.PLAY:
        rows = _move_buttons(_, view, layout._replace(rows=layout.rows - 1))
        last_row = _undo_and_done(_, view, rows, layout)
    elif view.is_viewers_turn:
        rows = (cube_buttons(_, stored),)
    if game.resignation and game.resignation.seat is not view.viewpoint:
        answers = resignation_answers(_, stored)
        if len(rows) + 2 <= layout.rows:
            return tuple(filter(None, (*rows, tuple(last_row), answers)))
        last_row += answers
    elif view.is_viewers_turn:
        if stored.level:
            last_row.append(button(_.label("Hint"), "hint", decision))
        last_row.append(button(_.label("Resign"), "resign", decision))
        take_back = take_back_buttons(_, stored)
        if take_back and len(rows) + 2 <= layout.rows:
            return *rows, tuple(last_row), tuple(take_back)
        if len(last_row) + 2 <= layout.columns:  # Open board may need a place too.
            last_row += take_back
    return (*rows, tuple(last_row)) if last_row else rows


def resignation_answers(_: Translator, stored: StoredMatch) -> tuple[Button, ...]:
    decision = stored.decision_id
    accept = button(_.label("Accept resignation"), "accept", decision, style=Style.SUCCESS)
    return accept, button(_.label("Play on"), "decline", decision)


def cube_buttons(_: Translator, stored: StoredMatch) -> tuple[Button, ...]:
    match, decision = stored.match, stored.decision_id
    if match.game.phase is Phase.ANSWER:
        take = button(_.label("Take"), "take", decision, style=Style.SUCCESS)
        drop = button(_.label("Drop"), "drop", decision, style=Style.DANGER)
        beaver = button(_.label("Beaver"), "beaver", decision)
        return (take, drop) if match.beaver_obstacle else (take, beaver, drop)
    roll = button(_.label("Roll"), "roll", decision, style=Style.PRIMARY)
    double = button(_.label("Double"), "double", decision)
    return (roll,) if match.doubling_obstacle else (roll, double)


def _move_buttons(_: Translator, view: BoardView, room: Layout) -> Keyboard:
    preferences = view.player(view.reader).preferences
    if not view.stored.match.turn.plays:
        return ()
    if view.is_plain:
        return plain_buttons(_, view.stored, preferences, room)
    return notation_buttons(view.stored, preferences, room)


def _undo_and_done(_: Translator, view: BoardView, moves: Keyboard, layout: Layout) -> list[Button]:
    """Return the Undo and Done buttons that can be used now.

    A keyboard that is not redrawn during the turn also gets those that may be needed later in it.
    """
    stored, confirms = view.stored, view.player(view.reader).preferences.confirm
    can_undo, can_end = bool(stored.steps or stored.picked), stored.draft.is_spent
    if layout.has_few_edits and moves:
        can_undo = True
        can_end = confirms or (can_end and stored.completed_at is None)
    undo = button(_.label("Undo"), "undo", stored.decision_id)
    done = button(_.label("Done"), "done", stored.decision_id, style=Style.SUCCESS)
    return [undo] * can_undo + [done] * can_end
