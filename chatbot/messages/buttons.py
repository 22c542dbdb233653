"""The data in a button: `verb:match:decision:words`.

A button is a command with its match and decision filled in, so it still works after a restart.
Buttons stay in chats for ever, so a verb, once used, keeps its meaning. A button that names no
match can have, in place of the decision, a number made from its owner's account. Words that end
with ` @` and a time make a button that expires.
"""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from chatbot.identity import Address, DecisionId, MatchId
from chatbot.messages.screen import Button, Keyboard, Style

MAX_BYTES = 64
CANCEL = "cancel"
"""The verb that closes a question."""

_DATA = re.compile(r"([a-z]+):([0-9]{1,9}):([0-9]{1,9}):(.*?)(?: @([0-9]{1,12}))?")


class Press(NamedTuple):
    verb: str
    match: MatchId
    decision: int
    words: str
    expires_at: int | None


def button(
    label: str,
    verb: str,
    made_for: DecisionId | None = None,
    words: str = "",
    style: Style = Style.PLAIN,
) -> Button:
    match, decision = made_for or (0, 0)
    return Button(label, f"{verb}:{match}:{decision}:{words}", style)


def choice(label: str, is_chosen: bool, verb: str, words: str) -> Button:
    return button(f"✓ {label}" if is_chosen else label, verb, words=words)


def read_press(data: str) -> Press | None:
    """Parse a button's data. Return None if it is malformed, since a client can send anything."""
    found = data.isprintable() and _DATA.fullmatch(data)
    if not found:
        return None
    expires_at = int(found[5]) if found[5] else None
    return Press(found[1], MatchId(int(found[2])), int(found[3]), found[4], expires_at)


def carries(made: Button, words: str) -> bool:
    """Whether a button that was made with a user's words fits, and gives them back when pressed."""
    press = read_press(made.data)
    return len(made.data.encode()) <= MAX_BYTES and press is not None and press.words == words


def with_expiry(original: Button, at: float) -> Button:
    """Return the button with a time after which it is refused."""
    return original._replace(data=f"{original.data} @{int(at)}")


def is_owner(account: Address, number: int | None) -> bool:
    """Whether `owned_by` puts this number into the account's buttons."""
    return number == _owner_number(account)


def owned_by(account: Address, keyboard: Keyboard) -> Keyboard:
    """Return the keyboard with its buttons marked as this account's. None may name a match."""
    mark = f":0:{_owner_number(account)}:"
    return tuple(
        tuple(each._replace(data=each.data.replace(":0:0:", mark, 1)) for each in row)
        for row in keyboard
    )


def may_redraw(account: Address, verb: str, buttons: Iterable[str]) -> bool:
    """Whether a press of `verb` by this account may redraw the message that has these buttons.

    The message must be a menu with a button of that verb, owned by the account or by nobody.
    Boards, offers and results never qualify: each has a button that names its match, or no button.
    """
    presses = [press for press in map(read_press, buttons) if press]
    owners = {press.decision for press in presses if press.verb == verb}
    is_menu = verb == CANCEL or not any(press.match for press in presses)
    return is_menu and not owners.isdisjoint({0, _owner_number(account)})


def _owner_number(account: Address) -> int:
    return zlib.crc32(f"{account.platform}:{account.id}".encode()) % 999_999_999 + 1
