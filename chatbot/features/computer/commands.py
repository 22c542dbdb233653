"""`/computer`, and the page of levels that the `/play` menu leads to."""

from chatbot.analysis.levels import Level
from chatbot.features.computer import actions
from chatbot.features.computer.practice import positions
from chatbot.features.computer.screens import levels_screen
from chatbot.messages.screen import Reply
from chatbot.messages.terms import read_rules, take_level
from chatbot.routing.call import Call


async def start(call: Call) -> None:
    asked, words, options = positions.take_position(call.words, call.options)
    level, words = take_level(words, options.pop("level", ""))
    position = positions.read_start(asked, words, options) if asked else None
    rules = position.rules if position else read_rules(words, options, call.defaults)
    engines, is_press = call.services.engines, call.decision is not None
    await actions.start(
        call.manager, engines, call.origin, rules, level, position=position, is_press=is_press
    )


async def levels(call: Call) -> Reply:
    variant = call.terms.rules.variant
    engines = {level: await call.services.engines.engine_for(level, variant) for level in Level}
    return call.page(levels_screen(call.translator, call.terms, engines))
