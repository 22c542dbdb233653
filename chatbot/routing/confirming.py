"""The buttons of a question that must be confirmed. It can be cancelled, and it expires."""

from chatbot.messages.buttons import CANCEL, button, is_owner, owned_by, with_expiry
from chatbot.messages.screen import Button, Reply, Screen
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call
from chatbot.rules.clock import MINUTE

LIFETIME = 2 * MINUTE


class ConfirmationRefused(Reason):
    EXPIRED = N_("That question has expired, and nothing was done. Give the command again.")
    NOT_YOURS = N_("That button is somebody else's.")


def cancel_button(call: Call) -> Button:
    _ = call.translator
    return owned_by(call.origin.sender.account, ((button(_.label("Cancel"), CANCEL),),))[0][0]


def yes_or_cancel(call: Call, yes: Button) -> tuple[Button, ...]:
    return with_expiry(yes, call.manager.now() + LIFETIME), cancel_button(call)


async def cancel(call: Call) -> Reply:
    """Replace the question, so that it can no longer be confirmed."""
    if not is_owner(call.origin.sender.account, call.decision):
        raise Refusal(ConfirmationRefused.NOT_YOURS)
    _ = call.translator
    return call.page(Screen(_("Cancelled. Nothing has changed.")))
