"""The half of the Discord stand-in that tells the bot what members do."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.discord_wire import (
    BOT,
    EPHEMERAL,
    GUILD,
    MANAGE_GUILD,
    PERMISSIONS,
    PRIVILEGED_INTENTS,
    user_json,
)
from tests.support.standin import Message, StandIn, User


@dataclass
class Interaction:
    user: User
    chat: int
    original: Message | None
    created: float = field(default_factory=time.monotonic)
    acknowledged: float | None = None
    answered: float | None = None
    choices: list = field(default_factory=list)
    follow_ups: list = field(default_factory=list)
    deliveries: int = 0
    is_thinking: bool = False


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: list
    frames: list = field(default_factory=list)
    """As text. In a long run, walking through them as objects would stall the collector."""
    is_resumable: bool = False

    async def send(self, name, data):
        self.frames.append(json.dumps({"op": 0, "t": name, "s": len(self.frames) + 1, "d": data}))
        await self.catch_up(len(self.frames) - 1)

    async def catch_up(self, seen):
        with suppress(ConnectionError):
            for frame in self.frames[seen:]:
                await self.socket.send_str(frame)


class DiscordGateway(StandIn):
    group = 900_000_000_000_000_003

    def __init__(self):
        super().__init__()
        self.permissions = PERMISSIONS
        self.definitions, self.names, self.interactions = {}, {}, {}
        self._ids = _snowflakes()
        self.sessions = {}
        self.resumes_fail = False
        """Whether the host that sessions are told to resume at is out of service."""
        self.guilds = {}
        """The server of each channel that is not in the usual one."""
        self.private_threads = {}
        """Under the usual channel. For each, whether the bot has been added to it."""
        self._mentioned = set()

    # What members do

    async def command(self, user, name, /, member=None, chat=None, **options):
        """Returns the answer, or None if it was cleared away.

        An option for a member takes a `User`. `member` is the option of that name, or the only one.
        """
        known = {option["name"]: option for option in self.definitions[name]["options"]}
        if member:
            for_members = [key for key, each in known.items() if each["type"] == 6]
            [key] = ["member"] if "member" in for_members else for_members
            options[key] = member
        given, users = [], []
        for key, value in options.items():
            choices = [each["value"] for each in known[key].get("choices", [])]
            assert not choices or value in choices, f"Discord offers no {key} {value}"
            assert isinstance(value, User) == (known[key]["type"] == 6), key
            if isinstance(value, User):
                users.append(value)
                value = value.id
            users += [each for each in self._mentioned if f"<@{each.id}>" in str(value)]
            given.append({"name": key, "type": known[key]["type"], "value": str(value)})
        data = {"id": "1", "name": name, "type": 1, "options": given}
        if users:
            self.names |= {each.id: each.name for each in users}
            data["resolved"] = {"users": {str(each.id): user_json(each) for each in users}}
        interaction = await self._interact(2, user, chat or self.group, data)
        await self.until(lambda: interaction.answered or not self.waits)
        return interaction.original if interaction.original in self.messages else None

    def mention(self, user):
        """What picking a member puts into an option's text. Discord then resolves them too."""
        self._mentioned.add(user)
        return f"<@{user.id}>"

    async def upload(self, user, data, *, size=None, command="review", chat=None, **options):
        key = self.keep(data)
        given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
        given.append({"name": "file", "type": 11, "value": key})
        resolved = {"attachments": {key: self._attachment(key, size)}}
        data = {"id": "1", "name": command, "type": 1, "options": given, "resolved": resolved}
        await self._interact(2, user, chat or self.group, data)

    def _attachment(self, key, size=None):
        url = f"http://{self.address}/attachments/{key}"
        size = size or len(self.files[key])
        return {"id": key, "filename": "match.mat", "size": size, "url": url, "proxy_url": url}

    async def suggest(self, user, name, option, typed):
        focused = {"name": option, "type": 3, "value": typed, "focused": True}
        data = {"id": "1", "name": name, "type": 1, "options": [focused]}
        return (await self._interact(4, user, self.group, data)).choices

    async def press(self, user, message, label=None, data=None):
        pressed = {"custom_id": data or message.buttons[label], "component_type": 2}
        await self._interact(3, user, message.chat, pressed, message)

    async def say(
        self, user, text, *, chat=None, replying=None, pings=True, file=None, event="MESSAGE_CREATE"
    ):
        """As without the message content intent: only what is meant for the bot has its text."""
        chat, self.names[user.id] = chat or self.group, user.name
        is_for_bot = (replying and pings) or f"<@{BOT.id}>" in text
        if is_for_bot and chat in self.private_threads:
            self.private_threads[chat] = True
        is_private = chat == user.id
        said = self._json(Message(next(self._ids), chat, raw=text * bool(is_for_bot or is_private)))
        said |= {"author": user_json(user), "mentions": [user_json(BOT)] if is_for_bot else []}
        said["attachments"] = [self._attachment(self.keep(file))] if file else []
        if not is_private:
            said |= {"guild_id": self._guild(chat), "member": self._member(user)}
        if replying:
            said["message_reference"] = {"message_id": str(replying.id), "channel_id": str(chat)}
            said |= {"type": 19, "referenced_message": self._json(replying)}
        await self._dispatch(event, said)

    async def _interact(self, kind, user, chat, data, message=None):
        number, self.names[user.id] = next(self._ids), user.name
        interaction = self.interactions[f"token{number}"] = Interaction(user, chat, message)
        is_private = chat == user.id
        event = {
            "id": str(number),
            "application_id": str(BOT.id),
            "type": kind,
            "token": f"token{number}",
            "version": 1,
            "data": data,
            "locale": {"en": "en-US"}.get(user.language, user.language),
            "channel_id": str(chat),
            "channel": {"id": str(chat), "type": 1} if is_private else self._channel(chat),
            "app_permissions": str(self.permissions),
            "attachment_size_limit": 10 * 2**20,
            **(
                {"user": user_json(user)}
                if is_private
                else {"guild_id": self._guild(chat), "member": self._member(user)}
            ),
            **({"message": self._json(message)} if message else {}),
        }
        await self._dispatch("INTERACTION_CREATE", event)
        await self.until(lambda: interaction.acknowledged or not self.waits)
        return interaction

    async def repeat(self, event):
        await self._dispatch(*event)

    async def edit(self, user, text, chat=None):
        """Change some earlier message into one for the bot."""
        await self.say(user, f"<@{BOT.id}> {text}", chat=chat, event="MESSAGE_UPDATE")

    # The gateway

    async def drop(self, code=4000):
        """Cut every connection. What happens meanwhile is kept for the bot to resume."""
        for session in list(self.sessions.values()):
            session.is_resumable = session.is_resumable or not session.socket.closed
            await session.socket.close(code=code)

    async def _resume_gateway(self, request):
        return web.Response(status=503) if self.resumes_fail else await self._gateway(request)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == 1:
                await socket.send_json({"op": 11})
            elif payload["op"] == 2 and payload["d"]["intents"] & PRIVILEGED_INTENTS:
                self.faults.append("a privileged intent")
                await socket.close(code=4014)
            elif payload["op"] in (2, 6):
                await (self._greet if payload["op"] == 2 else self._resume)(socket, payload["d"])
                self.is_listening = True
                self.changed()
        return socket

    async def _greet(self, socket, identity):
        session = self.sessions[name := str(next(self._ids))] = Session(
            socket, identity.get("shard", [0, 1])
        )
        await session.send(
            "READY",
            {
                "user": user_json(BOT),
                "guilds": [{"id": str(GUILD), "unavailable": True}],
                "session_id": name,
                "resume_gateway_url": f"ws://{self.address}/resume",
                "application": {"id": str(BOT.id), "flags": 0},
            },
        )
        guild = {"id": str(GUILD), "name": "Club", "channels": [self._channel(self.group)]}
        await session.send("GUILD_CREATE", guild | {"unavailable": False, "member_count": 3})

    async def _resume(self, socket, asked):
        session = self.sessions[asked["session_id"]]
        session.socket, session.is_resumable = socket, False
        await session.catch_up(asked["seq"])
        await session.send("RESUMED", {})

    async def _dispatch(self, name, data):
        """To every session of the shard that has the event's server."""
        for key, session in list(self.sessions.items()):
            number, total = session.shard
            if session.socket.closed and not session.is_resumable:
                self.sessions.pop(key, None)
            elif (int(data.get("guild_id", 0)) >> 22) % total == number:
                if name == "INTERACTION_CREATE":
                    self.interactions[data["token"]].deliveries += 1
                await session.send(name, data)
        self.last_event = name, data

    def _member(self, user):
        permissions = str(MANAGE_GUILD * (user.id in self.moderators))
        return {
            "user": user_json(user),
            "roles": [],
            "flags": 0,
            "joined_at": None,
            "permissions": permissions,
        }

    def _channel(self, chat):
        channel = {"id": str(chat), "type": 0, "name": "club", "position": 0}
        if chat in self.private_threads:
            since = {"archive_timestamp": "2026-01-01T00:00:00+00:00", "auto_archive_duration": 60}
            channel |= {"type": 12, "parent_id": str(self.group), "owner_id": "1"}
            channel |= {"thread_metadata": {"archived": False, **since}}
            channel |= {"message_count": 0, "member_count": 1}
        return channel | {"guild_id": self._guild(chat)}

    def _guild(self, chat):
        return str(self.guilds.get(chat, GUILD))

    def _json(self, message):
        return {
            "id": str(message.id),
            "channel_id": str(message.chat),
            "author": user_json(BOT),
            "content": message.raw,
            "type": 0,
            "flags": EPHEMERAL if message.private_to else 0,
            "edited_timestamp": None,
            **dict.fromkeys(["attachments", "embeds", "mentions", "mention_roles"], ()),
            **dict.fromkeys(["pinned", "tts", "mention_everyone"], False),
        }


def _snowflakes():
    """Yield rising ids that hold the time, from which the bot reads an interaction's age."""
    last = 0
    while True:
        last = max(last + 1, (int(time.time() * 1000) - 1_420_070_400_000) << 22)
        yield last
