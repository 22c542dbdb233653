"""`/takeback`, the buttons under the tutor's warning of a blunder, and Play from here."""

from chatbot.features.computer import actions
from chatbot.features.computer.practice import positions, taking_back
from chatbot.match import turns
from chatbot.messages.position_buttons import read_position_button
from chatbot.routing import which_match
from chatbot.routing.call import Call


async def take_back(call: Call) -> None:
    await taking_back.take_back(call.manager, await which_match.attempt(call))


async def try_again(call: Call) -> None:
    await turns.undo(call.manager, await which_match.attempt(call))


async def play_on(call: Call) -> None:
    await turns.done(call.manager, await which_match.attempt(call))


async def play_from(call: Call) -> None:
    start, engines = positions.playable(read_position_button(call.words)), call.services.engines
    await actions.start(
        call.manager, engines, call.origin, start.rules, None, position=start, is_press=True
    )
