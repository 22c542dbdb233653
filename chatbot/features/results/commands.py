"""`/result`, and its buttons."""

import re

from chatbot.features.results import actions, claiming
from chatbot.features.results.reading import read_result
from chatbot.formats.folding import fold
from chatbot.identity import PlayerId
from chatbot.messages.screen import Reply
from chatbot.people.authority import ModeratorRequired, check_moderator
from chatbot.people.store import clubs
from chatbot.refusal import Refusal
from chatbot.routing.call import Call
from chatbot.routing.naming import split_words

_CLAIM = re.compile(r"claim ([0-9]{1,9}) ([0-9]{1,9})")


async def result(call: Call) -> Reply | None:
    """Report a result or claim a guest. A report is answered by the message that shows it."""
    origin, words = call.origin, split_words(call.words)
    if origin.place.is_private:
        raise Refusal(ModeratorRequired.NO_COMMUNITY)
    if call.decision is not None and (claim := _CLAIM.fullmatch(call.words)):
        return await claiming.confirm(call, *(PlayerId(int(each)) for each in claim.groups()))
    if "claim" in call.options:
        member = [name for name in origin.mentions.members if name == "member"]
        return await claiming.ask(call, [call.options["claim"], *member])
    if words and fold(words[0]) == "claim":
        return await claiming.ask(call, words[1:])
    is_moderator = await check_moderator(origin)
    if call.match:
        agrees = call.words == "confirm"
        await actions.answer(
            call.manager, origin, call.match, agrees=agrees, is_moderator=is_moderator
        )
        return None
    async with call.manager.database.long_read() as tx:
        told = await read_result(tx, call, await clubs.find(tx, origin.place))
    defaults = call.reader.house_rules.defaults
    await actions.report(call.manager, origin, told, defaults, is_moderator=is_moderator)
    return None
