"""`/link`, `/forget` and `/settings`."""

from collections.abc import Mapping
from typing import Any

from chatbot.features.accounts import actions
from chatbot.features.accounts.screens import BUTTON_STYLES, SWITCHES, Switch, settings_screen
from chatbot.formats.folding import fold
from chatbot.identity import PlayerId
from chatbot.messages.buttons import button
from chatbot.messages.language import LANGUAGES
from chatbot.messages.screen import Button, Reply, Screen, Style
from chatbot.messages.terms import unknown_option
from chatbot.messages.text import Bold, Code, quoted
from chatbot.people.store import players
from chatbot.render.themes import THEMES
from chatbot.routing.call import Call, load_reader
from chatbot.routing.confirming import yes_or_cancel

_LANGUAGE_WORDS: dict[str, str | None] = {
    **{fold(word): code for code, name in LANGUAGES.items() for word in (code, name)},
    **{"turkish": "tr", "russian": "ru", "auto": None},
}
_STATES = {"on": True, "off": False}


async def link(call: Call) -> Reply:
    """Issue a link code or, given a code, ask the sender to confirm the link with a button."""
    _, (answer, _space, code) = call.translator, call.words.partition(" ")
    if call.decision is not None and answer == "yes":
        await actions.confirm_link(call.manager, call.origin, code)
        return call.page(Screen(_("Linked: you are now one player on both platforms.")))
    if call.decision is not None and answer == "no":
        await actions.cancel_link(call.manager, call.origin, code)
        return call.page(Screen(_("Nothing was linked.")))
    if call.all_words:
        proposal = await actions.propose_link(call.manager, call.origin, call.all_words)
        return Reply(call.personal(_link_question(call, proposal)))
    code = await actions.issue_link_code(call.manager, call.origin)
    text = _(
        "Send me {command} from your account on the other platform. The code works once, for "
        "{time}. Show it to nobody.",
        command=Code(f"/link {code}"),
        time=_.duration(actions.LINK_LIFETIME),
    )
    return Reply(
        Screen(text, ((Button(_.label("Copy the command"), f"/link {code}", Style.COPY),),))
    )


def _link_question(call: Call, proposal: actions.PendingLink) -> Screen:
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
    """Ask for confirmation, and delete the sender's data when they confirm.

    The confirming button names its player, because in a group anybody can press it.
    """
    _ = call.translator
    if call.decision is not None and call.words.isdecimal():
        await actions.forget(call.manager, call.origin, PlayerId(int(call.words)))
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
    return Reply(call.personal(Screen(text, (yes_or_cancel(call, confirm),))))


async def settings(call: Call) -> Reply:
    if changes := read_choices(call.all_words, SWITCHES, personal=True):
        await actions.change_settings(call.manager, call.origin, changes)
    reader = await load_reader(call.manager, call.origin)
    name = call.origin.sender.name
    screen = call.personal(settings_screen(reader.translator, name, reader.preferences))
    # An older release's settings menu names no owner and may be anybody's, so it is not edited.
    is_ownerless = call.decision == 0 and not call.origin.place.is_private
    return Reply(screen) if is_ownerless else call.page(screen)


def read_choices(text: str, switches: Mapping[str, Switch], *, personal: bool) -> dict[str, Any]:
    """Parse settings words into the fields that they change.

    The words come in any order: a language, or a switch that `on` or `off` may follow. `personal`
    settings also have a theme and a style of buttons.
    """
    changes: dict[str, Any] = {}
    switch = None
    for word in fold(text).replace(",", " ").split():
        if word in switches:
            switch = switches[word].field
            changes[switch] = True
        elif switch and word in _STATES:
            changes[switch] = _STATES[word]
        elif word in _LANGUAGE_WORDS:
            changes["language"] = _LANGUAGE_WORDS[word]
        elif personal and word in THEMES:
            changes["theme"] = word
        elif personal and word in BUTTON_STYLES:
            changes["buttons"] = None if word == "default" else word
        elif word not in ("language", "theme", "buttons"):
            languages = [*filter(str.isascii, _LANGUAGE_WORDS), *map(str.lower, LANGUAGES.values())]
            looks = (*THEMES, *BUTTON_STYLES) * personal
            raise unknown_option(word, [*switches, *languages, *looks])
    return changes
