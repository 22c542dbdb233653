"""Several events: the list of a club's, and the question of which one is meant."""

from collections.abc import Sequence

from chatbot.features.tournaments.event import Stage, Summary
from chatbot.features.tournaments.screens.view import event_button, fitted, short_title
from chatbot.messages.language import Translator
from chatbot.messages.screen import Keyboard, Screen, in_rows
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.messages.zones import moment
from chatbot.refusal import N_

_MOST_BUTTONS = 10
_STAGES = {
    Stage.RUNNING: N_("running"),
    Stage.SIGNUP: N_("open for sign-up"),
    Stage.FINISHED: N_("finished"),
    Stage.CANCELLED: N_("cancelled"),
}


def list_screen(_: Translator, events: Sequence[Summary]) -> Screen:
    """List the running events first, and the past ones last."""
    listed = sorted(events, key=lambda each: (list(_STAGES).index(each.stage), -each.id))
    return Screen(_listing(_, listed), _buttons(_, listed, "standings"))


def which_screen(_: Translator, events: Sequence[Summary], action: str | None) -> Screen:
    """Ask which event is meant. Given an action that needs no more words, each has a button."""
    question = _("Which event? Add its number to the command, as in #{n}.", n=events[0].id)
    keyboard = _buttons(_, events, action) if action else ()
    return Screen(lines(question, _listing(_, events)), keyboard)


def _listing(_: Translator, events: Sequence[Summary]) -> Text:
    def line(event: Summary) -> Text:
        schedule = event.schedule if event.stage is Stage.SIGNUP else None
        parts = (
            Bold(short_title(_, event)),
            _(_STAGES[event.stage]),
            _.plural("{n} player", "{n} players", len(event.present)),
            moment(_, schedule.starts_at, schedule.zone) if schedule else (),
        )
        return join(parts, " · ")

    return fitted(_, list(map(line, events)), "\n", 1500)


def _buttons(_: Translator, events: Sequence[Summary], action: str) -> Keyboard:
    buttons = [event_button(each, short_title(_, each), action) for each in events]
    return in_rows(buttons[:_MOST_BUTTONS], 2)
