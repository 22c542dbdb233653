"""`/resign`: a menu, and then what was chosen from it."""

from dataclasses import replace

from chatbot.formats.folding import fold
from chatbot.play import resigning
from chatbot.play.sitting import Attempt, look
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.variants import Margin
from chatbot.ui import choosing
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.resigning import confirmation, resign_menu
from chatbot.ui.terms import unknown_option

_MARGINS = {margin.name.lower(): margin for margin in Margin}
_MARGINS |= {"mars": Margin.GAMMON, "koks": Margin.BACKGAMMON}

AMOUNTS = (*_MARGINS, "match")


class NotYours(Reason):
    MENU = N_("Those buttons are your opponent's. Use /resign to get your own.")


async def resign(call: Call) -> Reply | None:
    """Alone it shows the menu, which one of `AMOUNTS` skips."""
    # "Which match?" must not carry the amount: in a group the opponent can press its buttons too.
    attempt = await choosing.attempt(replace(call, words="", options={}))
    return await _choose(call, attempt, fold(call.all_words).strip())


async def stop(call: Call) -> Reply | None:
    return await _choose(call, await choosing.attempt(call), "match")


async def concede(call: Call) -> Reply | None:
    """A button of the menu. It names its seat, because in a group anybody can press it."""
    attempt = await choosing.attempt(call)
    _stored, seat = await look(call.manager, attempt)
    owner, _space, choice = call.words.partition(" ")
    if owner != str(seat):
        raise Refusal(NotYours.MENU)
    if choice == "confirmed":
        await resigning.give_up(call.manager, attempt)
        return None
    return await _choose(call, attempt, choice)


async def _choose(call: Call, attempt: Attempt, choice: str) -> Reply | None:
    if choice in _MARGINS:
        await resigning.offer(call.manager, attempt, _MARGINS[choice])
        return None
    if choice not in ("", "match"):
        raise unknown_option(choice)
    screen = confirmation if choice else resign_menu
    return Reply(screen(call.translator, *await look(call.manager, attempt)))
