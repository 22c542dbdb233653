"""The buttons under an analysis."""

from chatbot.messages.position_buttons import ROLL_OUT, roll_out_button
from chatbot.messages.screen import Keyboard
from chatbot.routing.call import Call
from chatbot.rules.match import Match


def roll_out_row(call: Call, match: Match) -> Keyboard:
    """Return the Roll out button, unless that feature is off or cannot play by these rules."""
    if ROLL_OUT not in call.known_verbs or match.rules.has_last_roll:
        return ()
    return ((roll_out_button(call.translator, match),),)
