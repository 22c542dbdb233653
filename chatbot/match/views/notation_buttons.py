"""A turn's buttons in notation: whole plays where there are few, and otherwise steps."""

from chatbot.formats.notation import sort_plays, write_play, write_point, write_steps
from chatbot.match.store.records import StoredMatch
from chatbot.messages.buttons import button
from chatbot.messages.screen import Button, Keyboard, Layout, in_rows
from chatbot.people.store.preferences import Preferences
from chatbot.rules.movement import Step

MOST_WHOLE_PLAYS = 8
_WIDE_LABEL = 18


def notation_buttons(stored: StoredMatch, preferences: Preferences, room: Layout) -> Keyboard:
    turn = stored.match.turn
    if len(turn.plays) <= MOST_WHOLE_PLAYS and (preferences.confirm or not stored.steps):
        return _play_buttons(stored, room.rows)
    if room.has_few_edits:
        choices = [_step_button(stored, step) for step in turn.every_step()]
    else:
        most = 0 if preferences.pick_first else room.rows * room.columns
        choices = _next_step_buttons(stored, most)
    return in_rows(choices, room.columns)


def _play_buttons(stored: StoredMatch, rows: int) -> Keyboard:
    choices = [
        button(write_play(steps), "move", stored.decision_id, write_steps(steps))
        for steps, _after in sort_plays(stored.match.turn.plays.values())
    ]
    is_wide = any(len(choice.label) > _WIDE_LABEL for choice in choices)
    return in_rows(choices, 1 if is_wide and len(choices) <= rows else 2)


def _next_step_buttons(stored: StoredMatch, most: int) -> list[Button]:
    """Return a button for each next step or, if they are over `most`, for each movable checker.

    Once a checker is picked, the buttons are its destinations.
    """
    draft = stored.draft
    if picked := stored.picked:
        hops = (f"{write_point(picked)}/{write_point(target)}" for target in draft.reach(picked))
        return [button(hop, "hop", stored.decision_id, hop) for hop in hops]
    steps = sorted(draft.next_steps(), reverse=True)
    if len(steps) <= most:
        return [_step_button(stored, step) for step in steps]
    sources = dict.fromkeys(step.source for step in steps)
    return [
        button(write_point(source), "pick", stored.decision_id, str(source)) for source in sources
    ]


def _step_button(stored: StoredMatch, step: Step) -> Button:
    return button(write_play([step]), "hop", stored.decision_id, write_steps([step]))
