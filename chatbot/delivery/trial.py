"""Testing each kind of write in a real chat, for `doctor --chat`. Test posts are deleted."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from chatbot.checks import Check, Health
from chatbot.delivery.outlet import (
    ChatGone,
    ChatMoved,
    FilesRefused,
    Outlet,
    RetryLater,
    TopicClosed,
    Undelivered,
)
from chatbot.formats.positions import read_position
from chatbot.match.views.picture import position_picture
from chatbot.messages.language import ENGLISH
from chatbot.messages.screen import File, Screen
from chatbot.render.animation import animate

T = TypeVar("T")

_OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1:10"
_TEXT = "Sheshbesh is checking its rights here. This message will be deleted."


class PermissionNames(NamedTuple):
    """A platform's names for the permissions to send each kind of message."""

    text: str
    picture: str
    file: str
    gif: str


async def try_chat(outlet: Outlet, chat: str, permissions: PermissionNames) -> list[Check]:
    """Post and delete each kind of message, editing the board too. Return a check for each."""
    picture = position_picture(ENGLISH, read_position(_OPENING))
    board = Screen((_TEXT,), picture=picture)
    trials = {
        "a board": (permissions.picture, board),
        "a text": (permissions.text, Screen((_TEXT,))),
        "a match file": (
            permissions.file,
            Screen((_TEXT,), file=File("check.txt", _TEXT.encode())),
        ),
        "a replay": (permissions.gif, Screen((_TEXT,), gif=animate([picture] * 2))),
    }
    budget, checks = outlet.budget(chat), []

    async def paced(write: Callable[[], Awaitable[T]]) -> T:
        await asyncio.sleep(budget.gap)
        try:
            return await write()
        except RetryLater as wait:  # The running bot shares the chat's rate limit.
            await asyncio.sleep(wait.seconds)
            return await write()

    for what, (needed, screen) in trials.items():
        doing = "post"
        try:
            message = await paced(partial(outlet.post, chat, None, screen))
            try:
                if screen is board:
                    doing, edited = "edit", replace(board, text=(f"{_TEXT} Edited.",))
                    await paced(partial(outlet.edit, chat, message, edited))
                doing = "delete"
            finally:
                await paced(partial(outlet.remove, chat, message))
        except Undelivered as failure:
            checks.append(Check(Health.FAULT, f"Cannot {doing} {what}. {_advice(failure, needed)}"))
        else:
            done = "Posted, edited and deleted" if screen is board else "Posted and deleted"
            checks.append(Check(Health.OK, f"{done} {what}."))
    return checks


def _advice(failure: Undelivered, needed: str) -> str:
    match failure:
        case FilesRefused():
            return f"Allow the bot: {needed}."
        case ChatGone():
            return f"The bot must be in that chat, and be allowed: {needed}. It was told: {failure}"
        case TopicClosed():
            return "The General topic is closed. Matches in open topics are not affected."
        case ChatMoved():
            return f"The group has a new id: {failure.new_id}."
    return f"{type(failure).__name__}: {failure}"
