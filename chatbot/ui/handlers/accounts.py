"""`/link` and `/forget`."""

from chatbot.identity import PlayerId
from chatbot.play import accounts
from chatbot.store import players
from chatbot.ui.buttons import button
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply, Screen, Style
from chatbot.ui.text import Bold, Code, quoted


async def link(call: Call) -> Reply:
    """Without words it gives a code. With a code it asks, and the answer comes by button."""
    _, (answer, _space, code) = call.translator, call.words.partition(" ")
    if call.decision is not None and answer == "yes":
        await accounts.confirm_link(call.manager, call.origin, code)
        return call.page(Screen(_("Linked: you are now one player on both platforms.")))
    if call.decision is not None and answer == "no":
        await accounts.cancel_link(call.manager, call.origin, code)
        return call.page(Screen(_("Nothing was linked.")))
    if call.all_words:
        proposal = await accounts.propose_link(call.manager, call.origin, call.all_words)
        return Reply(call.personal(_link_question(call, proposal)))
    code = await accounts.issue_link_code(call.manager, call.origin)
    text = _(
        "Send me {command} from your account on the other platform. The code works once, for "
        "{time}. Show it to nobody.",
        command=Code(f"/link {code}"),
        time=_.duration(accounts.LINK_LIFETIME),
    )
    return Reply(Screen(text))


def _link_question(call: Call, proposal: accounts.Proposal) -> Screen:
    _, (code, owner) = call.translator, proposal
    text = _(
        "That code belongs to {name} on {platform} ({account}). Link only if that account is your "
        "own. The two become one player for good: whoever has that account can then move in your "
        "matches, give them up, and delete your history and rating.",
        name=Bold(quoted(owner.name)),
        platform=owner.account.platform.title(),
        account=Code(quoted(f"@{owner.handle}" if owner.handle else owner.account.id, 40)),
    )
    yes = button(_.label("Yes, both are mine"), "link", words=f"yes {code}", style=Style.DANGER)
    return Screen(text, ((yes, button(_.label("Cancel"), "link", words=f"no {code}")),))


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
    return Reply(call.personal(Screen(text, ((confirm,),))))
