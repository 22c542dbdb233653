"""Reading Telegram's messages, presses and inline queries."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from telegram import (
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberUpdated,
    Document,
    InlineQuery,
    MaybeInaccessibleMessage,
    Message,
    MessageEntity,
    User,
)
from telegram.error import TelegramError

from chatbot.adapters.telegram.clock import TelegramClock
from chatbot.delivery.outlet import NoDownload
from chatbot.formats.archives import check_upload_size
from chatbot.identity import Address, Handle, Mentions, Origin, Person, Place, Platform, Upload
from chatbot.refusal import Refusal


class IncomingMessage(NamedTuple):
    origin: Origin
    text: str
    member: Person | Handle | None
    is_addressed: bool
    """Whether it is clearly for this bot, rather than a command that may be for another."""


def origin_of_press(press: CallbackQuery, message: MaybeInaccessibleMessage) -> Origin:
    sender, markup = press.from_user, isinstance(message, Message) and message.reply_markup
    rows = markup.inline_keyboard if markup else ()
    buttons = tuple(str(button.callback_data) for row in rows for button in row)
    return Origin(press.id, _person(sender), _place(message), sender.language_code, buttons=buttons)


def origin_of_query(query: InlineQuery) -> Origin:
    """Telegram does not say where a query is typed, so its place is the sender's private chat."""
    sender = _person(query.from_user)
    return Origin(query.id, sender, Place(sender.account, None), query.from_user.language_code)


def blocked_chat_of(change: ChatMemberUpdated) -> Address | None:
    """Return the address of a private chat, if the change says that its user blocked the bot."""
    is_banned = change.new_chat_member.status == ChatMember.BANNED
    return _address(change.chat.id) if is_banned and change.chat.type == Chat.PRIVATE else None


def read_message(message: Message, bot: User, clock: TelegramClock) -> IncomingMessage | None:
    """Read a message that may be for the bot, and return None for any other.

    That is a command, a private message, a reply to the bot or, without privacy mode, a mention.
    """
    file = _file_in(message)
    # A forwarded command is somebody else's, but a forwarded file is meant for us.
    said = "" if message.forward_origin else message.text or (file and message.caption) or ""
    if not (said or file) or not message.from_user:
        return None
    replied_to = _replied_to(message)
    replied_user = replied_to.from_user if replied_to and not replied_to.sender_chat else None
    replies_to_us = replied_user is not None and replied_user.id == bot.id
    is_addressed = replies_to_us or message.chat.type == Chat.PRIVATE
    text, member = said.strip(), None
    is_command = text.startswith("/")
    if is_command:
        command = text.split()[0]
        name, _at, addressee = command.partition("@")
        if addressee and not Handle(addressee).belongs_to(_person(bot)):
            return None
        text, is_addressed = name + text.removeprefix(command), is_addressed or bool(addressee)
    for words, named in (mentioned := _mentions(message)).values():
        if not is_command and isinstance(named, Handle) and named.belongs_to(_person(bot)):
            text, is_addressed = _without(text, words), True
        elif member is None:
            text, member = _without(text, words), named
    if not (is_command or is_addressed):
        return None
    author = _person(replied_user) if replied_user else None
    mentions = Mentions.typed(_pieces(said, mentioned) if is_command else ())
    origin = Origin(
        event_id=f"{message.chat_id}:{message.message_id}",
        sender=_person(message.from_user),
        place=_place(message),
        language=message.from_user.language_code,
        sent_at=clock.to_host_time(message.date),
        replies_to=str(replied_to.message_id) if replied_to and replies_to_us else None,
        upload=file or (_file_in(replied_to) if replied_to and is_command else None),
        mentions=mentions._replace(replied_to=None if replies_to_us else author),
    )
    return IncomingMessage(origin, text, author if member is None else member, is_addressed)


def migration_of(message: Message) -> tuple[Address, Address] | None:
    """Return the old and new address, if the message says that a group became a supergroup."""
    old = message.migrate_from_chat_id or message.chat_id
    new = message.migrate_to_chat_id or message.chat_id
    return (_address(old), _address(new)) if old != new else None


def _file_in(message: Message) -> Upload | None:
    """Return the message's document, unless it is a GIF, which Telegram also sends as one."""
    file = None if message.animation else message.document
    return (
        Upload(file.file_size or 0, partial(_download, file), file.file_name or "")
        if file
        else None
    )


async def _download(document: Document) -> bytes:
    try:
        file = await document.get_file()
        # The message may not have given the size.
        check_upload_size(file.file_size or 0, document.file_name or "")
        return bytes(await file.download_as_bytearray())
    except TelegramError as error:
        raise Refusal(NoDownload.FAILED) from error


def _mentions(message: Message) -> dict[MessageEntity, tuple[str, Person | Handle]]:
    """Return the text of each mention, and whom it names.

    A username that ends in "bot" is taken for a bot's, since a mention tells nothing more.
    """
    parse = message.parse_entities if message.text else message.parse_caption_entities
    entities = parse([MessageEntity.MENTION, MessageEntity.TEXT_MENTION])
    return {
        entity: (words, _person(entity.user) if entity.user else _handle(words))
        for entity, words in entities.items()
    }


def _handle(words: str) -> Handle:
    return Handle(words[1:], words.lower().endswith("bot"))


def _pieces(
    said: str, mentioned: Mapping[MessageEntity, tuple[str, Person | Handle]]
) -> Iterator[str | Person | Handle]:
    """Split a message at its mentions, whose offsets count UTF-16 units."""
    units, start = said.encode("utf-16-le"), 0
    for entity in sorted(mentioned, key=lambda entity: entity.offset):
        yield units[start : 2 * entity.offset].decode("utf-16-le")
        yield mentioned[entity][1]
        start = 2 * (entity.offset + entity.length)
    yield units[start:].decode("utf-16-le")


def _without(text: str, words: str) -> str:
    """Remove the last occurrence of `words`, since a short name may also be part of the command."""
    before, _words, after = text.rpartition(words)
    return f"{before} {after}".strip()


def _replied_to(message: Message) -> Message | None:
    """Return the message that this one replies to, if any.

    In a forum, a message that is not a reply arrives as a reply to its topic's creation.
    """
    replied_to = message.reply_to_message
    return None if replied_to is None or replied_to.forum_topic_created else replied_to


def _person(user: User) -> Person:
    return Person(_address(user.id), user.full_name, user.username, user.is_bot)


def _place(message: MaybeInaccessibleMessage) -> Place:
    chat = _address(message.chat.id)
    topic = isinstance(message, Message) and message.is_topic_message and message.message_thread_id
    community = None if message.chat.type == Chat.PRIVATE else chat.id
    return Place(chat, community, str(topic) if topic else None)


def _address(number: int) -> Address:
    return Address(Platform.TELEGRAM, str(number))
