"""The interface through which the publisher writes to a platform, and its errors."""

from abc import ABC, abstractmethod

from chatbot.delivery.budget import Budget
from chatbot.messages.screen import Layout, Screen
from chatbot.refusal import N_, Reason


class NoDownload(Reason):
    FAILED = N_("I could not download that file. Please send it again.")


class Undelivered(Exception):
    """Base of the errors into which an adapter translates its platform's own."""


class RetryLater(Undelivered):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class MessageGone(Undelivered):
    """The message can no longer be edited, so the board must be posted again."""


class CannotEdit(MessageGone):
    """The message is still there, but cannot take this kind of content, or is too old to delete."""


class ChatGone(Undelivered):
    """The bot may not write in the chat. The message says why."""


class FilesRefused(Undelivered):
    """The bot lacks permission to send a picture or a file. Plain text may still be allowed."""


class TopicClosed(Undelivered):
    """Neither this topic nor the forum's General topic accepts messages. Other topics may."""


class ChatMoved(Undelivered):
    def __init__(self, new_id: str) -> None:
        self.new_id = new_id


class Transient(Undelivered):
    """The network or the platform failed. The call may or may not have taken effect."""


class Outlet(ABC):
    """Posts, edits and deletes messages on one platform.

    Chats and messages are named by the platform's ids. Calls raise `Undelivered`.
    """

    start_link: str | None = None
    """A link that opens a private chat with the bot, if the platform has such links."""

    def budget(self, chat: str) -> Budget:
        """Return a new budget with the chat's rate limits."""
        return Budget()

    def serves(self, community: str | None) -> bool:
        """Whether this shard serves the community's chats or, for None, the private chats."""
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
        """Send a new message, and return its id. A retry of a post has the same `key`."""

    @abstractmethod
    async def edit(self, chat: str, message: str, screen: Screen) -> None: ...

    @abstractmethod
    async def remove(self, chat: str, message: str) -> None: ...

    async def open_thread(self, chat: str, message: str, name: str) -> str | None:
        """Open a thread under the message and return its id, or None if that is not possible."""
        return None
