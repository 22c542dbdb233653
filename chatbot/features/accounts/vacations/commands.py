"""`/vacation`."""

from chatbot.features.accounts.actions import LinkRefused
from chatbot.features.accounts.vacations import actions
from chatbot.features.accounts.vacations.actions import VacationRefused
from chatbot.features.accounts.vacations.lengths import means_off, read_days
from chatbot.features.accounts.vacations.screens import card_screen
from chatbot.identity import DecisionId, MatchId
from chatbot.messages.buttons import button, may_redraw
from chatbot.messages.screen import Reply
from chatbot.messages.text import Code, quoted
from chatbot.refusal import Refusal
from chatbot.routing.call import Call


async def vacation(call: Call) -> Reply:
    """Start or end the sender's vacation if the words say so, and show their card."""
    manager, origin, words = call.manager, call.origin, call.all_words
    if _is_on_anothers_card(call):
        raise Refusal(LinkRefused.NOT_YOURS)
    if means_off(words):
        await actions.end_early(manager, origin)
    elif days := read_days(words):
        await actions.start(manager, origin, days)
    elif words:
        raise Refusal(
            VacationRefused.LENGTH,
            word=Code(quoted(words)),
            example=Code("/vacation 5d"),
            off=Code("/vacation off"),
        )
    allowance = await actions.load_allowance(manager, origin)
    card = card_screen(call.translator, origin.sender.name, allowance, manager.now())
    return call.page(call.personal(card))


def _is_on_anothers_card(call: Call) -> bool:
    """Return whether the sender pressed a button on another member's vacation card."""
    pressed = button("", call.verb, DecisionId(MatchId(0), call.decision or 0))
    return not may_redraw(call.origin.sender.account, call.verb, [pressed.data])
