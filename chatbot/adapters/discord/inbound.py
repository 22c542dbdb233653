"""Reading Discord's interactions and messages."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from itertools import filterfalse
from typing import Any, NamedTuple, cast

import discord

from chatbot.adapters.discord.failures import is_failed_request
from chatbot.delivery.outlet import NoDownload
from chatbot.identity import (
    Address,
    Mentions,
    Origin,
    Person,
    Place,
    Platform,
    Upload,
    constant_check,
)
from chatbot.refusal import N_, Refusal

_USER_OPTION = discord.AppCommandOptionType.user.value
_NOT_WORDS = _USER_OPTION, discord.AppCommandOptionType.attachment.value
_MENTION = re.compile(r"<@!?(\d+)>")


class IncomingMessage(NamedTuple):
    origin: Origin
    text: str
    member: Person | None


def origin_of(interaction: discord.Interaction) -> Origin:
    return Origin(
        event_id=str(interaction.id),
        sender=_person(interaction.user),
        place=_place(interaction.channel_id, interaction.guild_id, interaction.channel),
        language=interaction.locale.value,
        has_private_reply=True,
        upload=_attached_to(interaction),
        is_moderator=constant_check(_can_manage(interaction.permissions)),
        mentions=_mentions_in_options(cast(Mapping[str, Any], interaction.data)),
    )


def options_of(data: Mapping[str, Any]) -> tuple[dict[str, str], Person | None]:
    """Return a slash command's values by option name, and the member that it names."""
    given = (each for each in data.get("options", []) if each["type"] not in _NOT_WORDS)
    words = {option["name"]: str(option["value"]) for option in given}
    return words, next(iter(_members_of(data).values()), None)


def _members_of(data: Mapping[str, Any]) -> dict[str, Person]:
    options = (each for each in data.get("options", []) if each["type"] == _USER_OPTION)
    return {each["name"]: _resolved(data, str(each["value"])) for each in options}


def _mentions_in_options(data: Mapping[str, Any]) -> Mentions:
    """Return the members of the user options, and those who are mentioned in an option's text."""
    members, users = _members_of(data), data.get("resolved", {}).get("users", {})
    for option in data.get("options", []):
        for found in _MENTION.finditer(str(option.get("value", ""))):
            if found[1] in users:
                members[found[0]] = _resolved(data, found[1])
    return Mentions(members)


def _resolved(data: Mapping[str, Any], account: str) -> Person:
    user = data["resolved"]["users"][account]
    name = user.get("global_name") or user["username"]
    return Person(Address(Platform.DISCORD, account), name, is_bot=user.get("bot", False))


def _mentions_in(content: str, users: Iterable[discord.User | discord.Member]) -> Mentions:
    known = {str(user.id): _person(user) for user in users}
    pieces = _MENTION.split(content)
    return Mentions.typed(
        known.get(each, " ") if at % 2 else each for at, each in enumerate(pieces)
    )


def read_message(message: discord.Message, own_id: int) -> IncomingMessage | None:
    """Read a private message, a mention of the bot or a reply to it. Return None for any other.

    Discord withholds the text of other messages. It also withholds that of a reply whose ping is
    off, so the result for one has neither text nor a file.
    """
    reference = message.reference
    replied_to = reference and reference.resolved
    replies_to_us = isinstance(replied_to, discord.Message) and replied_to.author.id == own_id
    others = [user for user in message.mentions if user.id != own_id]
    is_for_us = message.guild is None or replies_to_us or len(others) < len(message.mentions)
    text = _MENTION.sub(" ", message.content).strip()
    file = next(filterfalse(_is_media, message.attachments), None)
    if not (text or file) and re.search(rf"<@!?{own_id}>", message.content):
        text = "/play"
    is_pinged = message.guild is None or len(others) < len(message.mentions)
    is_withheld = replies_to_us and not is_pinged and not (message.content or message.stickers)
    if message.author.bot or not is_for_us or not (text or file or is_withheld):
        return None
    origin = Origin(
        event_id=str(message.id),
        sender=_person(message.author),
        place=_place(
            message.channel.id, message.guild.id if message.guild else None, message.channel
        ),
        replies_to=str(reference.message_id) if reference else None,
        upload=Upload(file.size, partial(_download, file.read), file.filename) if file else None,
        mentions=_mentions_in(message.content, others),
        is_moderator=constant_check(
            isinstance(message.author, discord.Member)
            and _can_manage(message.author.guild_permissions)
        ),
    )
    return IncomingMessage(origin, text, _person(others[0]) if others else None)


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    """Return the permissions that the bot lacks for a text board here, as Discord names them."""
    if interaction.guild_id is None:
        return []
    has = interaction.app_permissions
    needs = {N_("View Channel"): has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needs[N_("Send Messages in Threads")] = has.send_messages_in_threads
    else:
        needs[N_("Send Messages")] = has.send_messages
    return [name for name, granted in needs.items() if not (granted or has.administrator)]


async def is_outside_private_thread(interaction: discord.Interaction) -> bool:
    """Whether the interaction is in a private thread that the bot is not in, so cannot post in."""
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    try:
        await interaction.client.http.get_channel(thread.id)
    except Exception as error:
        if not is_failed_request(error):
            raise
        return isinstance(error, discord.Forbidden)
    return False


def _attached_to(interaction: discord.Interaction) -> Upload | None:
    resolved = cast(Mapping[str, Any], interaction.data).get("resolved", {})
    for file in resolved.get("attachments", {}).values():
        read = partial(interaction.client.http.get_from_cdn, file["url"])
        return Upload(file["size"], partial(_download, read), file.get("filename", ""))
    return None


def _is_media(file: discord.Attachment) -> bool:
    return (file.content_type or "").startswith(("image/", "video/", "audio/"))


async def _download(read: Callable[[], Awaitable[bytes]]) -> bytes:
    try:
        return await read()
    except Exception as error:
        if is_failed_request(error):
            raise Refusal(NoDownload.FAILED) from error
        raise


def _can_manage(permissions: discord.Permissions) -> bool:
    return permissions.manage_guild or permissions.administrator


def _person(user: discord.User | discord.Member) -> Person:
    """Use the global name, since a nickname belongs to one server and would show in the others."""
    name = user.global_name or user.name
    return Person(Address(Platform.DISCORD, str(user.id)), name, is_bot=user.bot)


def _place(chat: int | None, guild: int | None, channel: object) -> Place:
    parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else None
    return Place(Address(Platform.DISCORD, str(chat)), str(guild) if guild else None, parent=parent)
