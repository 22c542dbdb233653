"""What an adapter offers the publisher, and the ways in which that can fail."""

import asyncio
from abc import ABC, abstractmethod

from chatbot.delivery.budget import Budget
from chatbot.messages.screen import File, Layout, Screen
from chatbot.refusal import N_, Reason
from chatbot.render.board import render
from chatbot.render.description import BoardPicture
from chatbot.render.sheets import render_sheet


class NoDownload(Reason):
    FAILED = N_("I could not download that file. Please send it again.")


class Undelivered(Exception):
    """Base of the failures to which an adapter reduces its platform's errors."""


class RetryLater(Undelivered):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class MessageGone(Undelivered):
    """The message can no longer be edited, so the board must be posted again."""


class CannotEdit(MessageGone):
    """The message is still there, but cannot take this kind of content."""


class ChatGone(Undelivered):
    """The bot may not write in the chat. The message says why."""


class FilesRefused(Undelivered):
    """A picture or a file was refused for lack of a right. Plain text may still be allowed."""


class TopicClosed(Undelivered):
    """Neither this topic nor the forum's general one takes messages. Others may."""


class ChatMoved(Undelivered):
    def __init__(self, new_id: str) -> None:
        self.new_id = new_id


class Transient(Undelivered):
    """The network or the platform failed. The call may or may not have taken effect."""


class Outlet(ABC):
    """Chats and messages go by the platform's ids. Calls raise `Undelivered`."""

    start_link: str | None = None
    """The address of a private chat with the bot, where the platform has such links."""

    def budget(self, chat: str) -> Budget:
        """A fresh budget for the chat."""
        return Budget()

    def serves(self, community: str | None) -> bool:
        """Whether a community's chats, or the private ones, are not another shard's."""
        return True

    @abstractmethod
    def layout(self, chat: str) -> Layout: ...

    @abstractmethod
    async def post(
        self,
        chat: str,
        topic: str | None,
        screen: Screen,
        *,
        key: str | None = None,
        reply_to: str | None = None,
    ) -> str:
        """Send a new message, and return its id. A post that is tried again has the same `key`."""

    @abstractmethod
    async def edit(self, chat: str, message: str, screen: Screen) -> None: ...

    @abstractmethod
    async def remove(self, chat: str, message: str) -> None: ...

    async def open_thread(self, chat: str, message: str, name: str) -> str | None:
        """The id of a thread under the message, or None where there can be none."""
        return None


async def attachment(screen: Screen) -> File | None:
    """The screen's picture as a PNG, its animation as a GIF, or its file."""
    if isinstance(screen.picture, BoardPicture):
        # This is many short calls, and in a thread each would wait its turn at the interpreter.
        return File("board.png", render(screen.picture))
    if screen.picture:
        return File("club.png", await asyncio.to_thread(render_sheet, screen.picture))
    if screen.gif:
        return File("replay.gif", screen.gif)
    return screen.file
