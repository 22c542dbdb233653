"""`/computer`, and the page of levels that the `/play` menu leads to."""

import re

from chatbot.analysis.levels import Level
from chatbot.features.computer import actions
from chatbot.features.computer.screens import levels_screen
from chatbot.formats.folding import fold
from chatbot.messages.screen import Reply
from chatbot.messages.terms import BadTerms, read_rules, unknown_option
from chatbot.messages.text import Code
from chatbot.refusal import Refusal
from chatbot.routing.call import Call

_LEVEL = re.compile(rf"\b(?:{'|'.join(Level)})\b")


async def start(call: Call) -> None:
    options = dict(call.options)
    given = fold(options.pop("level", "")).strip()
    if given and not _LEVEL.fullmatch(given):
        raise unknown_option(given)
    words = f"{fold(call.words)} {given}"
    level, *others = dict.fromkeys(_LEVEL.findall(words)) or [None]
    if others:
        raise Refusal(BadTerms.TWICE, first=Code(str(level)), second=Code(str(others[0])))
    rules = read_rules(_LEVEL.sub(" ", words), options, call.defaults)
    chosen = Level(level) if level else None
    await actions.start(call.manager, call.services.engines, call.origin, rules, chosen)


async def levels(call: Call) -> Reply:
    variant = call.terms.rules.variant
    engines = {level: await call.services.engines.engine_for(level, variant) for level in Level}
    return call.page(levels_screen(call.translator, call.terms, engines))
