"""`/link` and `/forget`."""

from chatbot.identity import PlayerId
from chatbot.play import accounts
from chatbot.store import players
from chatbot.ui.buttons import button
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply, Screen, Style
from chatbot.ui.text import Code


async def link(call: Call) -> Reply:
    _ = call.translator
    if call.all_words:
        await accounts.link(call.manager, call.origin, call.all_words)
        return Reply(Screen(_("Linked: you are now one player on both platforms.")))
    code = await accounts.issue_link_code(call.manager, call.origin)
    text = _(
        "Send me {command} from your account on the other platform. The code works once, for "
        "{time}. Show it to nobody.",
        command=Code(f"/link {code}"),
        time=_.duration(accounts.LINK_LIFETIME),
    )
    return Reply(Screen(text))


async def forget(call: Call) -> Reply:
    """The confirming button names its player, because in a group anybody can press it."""
    _ = call.translator
    if call.decision is not None and call.words.isdecimal():
        await accounts.forget(call.manager, call.origin, PlayerId(int(call.words)))
        return call.page(Screen(_("I have forgotten you.")))
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
    if player is None:
        return Reply(Screen(_("I keep nothing about you.")))
    text = _(
        "Forget you, on every platform that you have linked? Your running matches are given up, "
        "and your name, accounts and settings are deleted for good. Your opponents keep their "
        "matches, without your name."
    )
    confirm = button(_.label("Yes, forget me"), "forget", words=str(player), style=Style.DANGER)
    return Reply(Screen(text, ((confirm,),)))
