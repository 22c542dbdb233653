"""The router's own refusals, and turning whatever a handler raises into a reply."""

import logging
from collections.abc import AsyncIterator

from chatbot.db.errors import DatabaseUnavailable
from chatbot.db.receipts import AlreadyHandled
from chatbot.identity import MatchId
from chatbot.match.views.refusals import refusal_reply
from chatbot.messages.language import Translator
from chatbot.messages.screen import Reply, SlowResponse
from chatbot.messages.text import Code, quoted
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call, Handler
from chatbot.routing.which_match import WhichMatch

log = logging.getLogger(__name__)


class RoutingRefused(Reason):
    COMMAND = N_("I do not know the command {command}. /help lists the ones I do.")
    BUTTON = N_("I do not know that button.")
    NUMBER = N_("{word} is not a match's number. /games lists yours.")
    ANONYMOUS = N_("I cannot tell who you are while you post anonymously or as a channel.")
    FORBIDDEN = N_("I cannot show a board here. A moderator must allow me: {permissions}.")
    FLOOD = N_("You are sending commands too fast. Try again in a minute.")
    COSTLY = N_("That is a lot of work at once. Ask me again in a minute. You can still play.")
    NOT_IN_THREAD = N_(
        "I am not in this private thread. Mention me here to let me in, and try again."
    )
    NO_DATABASE = N_("I cannot reach my records just now. Try again soon: clocks will wait.")
    EMPTY_REPLY = N_(
        "I can only read replies that mention me. Reply with the @ switch on, or use /move or "
        "the buttons."
    )
    FAULT = N_("Something went wrong on my side. Please try again.")


async def with_error_replies(
    _: Translator, later: SlowResponse, verb: str, match: MatchId | None
) -> AsyncIterator[Reply]:
    try:
        async for reply in later.replies:
            yield reply
    except Exception as failure:
        if explained := error_reply(_, failure, verb, match):
            yield explained


def error_reply(
    _: Translator, failure: Exception, verb: str, match: MatchId | None
) -> Reply | None:
    match failure:
        case AlreadyHandled():
            return None
        case WhichMatch():
            return failure.reply
        case Refusal():
            return refusal_reply(_, failure)
    log.error("%s failed (match %s)", verb, match or "not named", exc_info=failure)
    is_outage = isinstance(failure, DatabaseUnavailable)
    return refusal_reply(
        _, Refusal(RoutingRefused.NO_DATABASE if is_outage else RoutingRefused.FAULT)
    )


def handler_refusing(reason: Reason) -> Handler:
    async def refuse(call: Call) -> None:
        raise Refusal(reason)

    return refuse


async def refuse_unknown(call: Call) -> None:
    raise Refusal(RoutingRefused.COMMAND, command=Code(quoted(f"/{call.verb}")))
