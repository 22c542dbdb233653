"""The buttons under a board: as few taps as the roll and the chat allow."""

from chatbot.formats.notation import sort_plays, write_play, write_point, write_steps
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board_view import BoardView
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Layout, Style, in_rows
from chatbot.people.store.preferences import Preferences
from chatbot.rules.game import Phase
from chatbot.rules.movement import Step
from chatbot.rules.turn import Draft

MOST_WHOLE_PLAYS = 8
_WIDE_LABEL = 18


def keyboard(_: Translator, view: BoardView, layout: Layout) -> Keyboard:
    stored, game = view.stored, view.stored.match.game
    preferences = view.player(game.actor).preferences
    rows = _decision_buttons(_, stored, preferences, layout) if view.is_viewers_turn else ()
    more: tuple[Button, ...] = ()
    if game.resignation and game.resignation.seat is not view.viewpoint:
        more = (
            button(
                _.label("Accept resignation"), "accept", stored.decision_id, style=Style.PRIMARY
            ),
            button(_.label("Play on"), "decline", stored.decision_id),
        )
    elif rows and stored.level:
        more = (button(_.label("Hint"), "hint", stored.decision_id),)
    if not more:
        return rows
    return (*rows, more) if len(rows) < layout.rows else (*rows[:-1], rows[-1] + more)


def _decision_buttons(
    _: Translator, stored: StoredMatch, preferences: Preferences, layout: Layout
) -> Keyboard:
    match = stored.match
    if match.game.phase is Phase.PLAY:
        return _move_buttons(_, stored, preferences, layout)
    if match.game.phase is Phase.ANSWER:
        take = button(_.label("Take"), "take", stored.decision_id, style=Style.PRIMARY)
        drop = button(_.label("Drop"), "drop", stored.decision_id, style=Style.DANGER)
        beaver = button(_.label("Beaver"), "beaver", stored.decision_id)
        return ((take, drop) if match.beaver_obstacle else (take, beaver, drop),)
    roll = button(_.label("Roll"), "roll", stored.decision_id, style=Style.PRIMARY)
    double = button(_.label("Double"), "double", stored.decision_id)
    return ((roll,) if match.doubling_obstacle else (roll, double),)


def _move_buttons(
    _: Translator, stored: StoredMatch, preferences: Preferences, layout: Layout
) -> Keyboard:
    draft, rows = stored.draft, layout.rows - 1
    if not draft.turn.plays:
        return ((button(_.label("Done"), "done", stored.decision_id, style=Style.PRIMARY),),)
    done = Style.PRIMARY if draft.is_spent else Style.PLAIN
    controls = (
        button(_.label("Undo"), "undo", stored.decision_id),
        button(_.label("Done"), "done", stored.decision_id, style=done),
    )
    if len(draft.turn.plays) <= MOST_WHOLE_PLAYS:
        if preferences.confirm:
            return (*_play_buttons(stored, rows), controls)
        if not draft.steps:
            return _play_buttons(stored, rows)
    if layout.has_few_edits:
        choices = [_step_button(stored, step) for step in draft.turn.every_step()]
    else:
        room = 0 if preferences.pick_first else rows * layout.columns
        choices = _next_step_buttons(stored, draft, room)
    return (*in_rows(choices, layout.columns), controls)


def _play_buttons(stored: StoredMatch, rows: int) -> Keyboard:
    choices = [
        button(write_play(steps), "move", stored.decision_id, write_steps(steps))
        for steps, _after in sort_plays(stored.match.turn.plays.values())
    ]
    is_wide = any(len(choice.label) > _WIDE_LABEL for choice in choices)
    return in_rows(choices, 1 if is_wide and len(choices) <= rows else 2)


def _next_step_buttons(stored: StoredMatch, draft: Draft, room: int) -> list[Button]:
    """Return a button for each next step or, if they exceed `room`, for each movable checker.

    Once a checker is picked, the buttons are its destinations.
    """
    if picked := stored.picked:
        hops = (f"{write_point(picked)}/{write_point(target)}" for target in draft.reach(picked))
        return [button(hop, "step", stored.decision_id, hop) for hop in hops]
    steps = sorted(draft.next_steps(), reverse=True)
    if len(steps) <= room:
        return [_step_button(stored, step) for step in steps]
    sources = dict.fromkeys(step.source for step in steps)
    return [
        button(write_point(source), "pick", stored.decision_id, str(source)) for source in sources
    ]


def _step_button(stored: StoredMatch, step: Step) -> Button:
    return button(write_play([step]), "step", stored.decision_id, write_steps([step]))
