"""A loopback Discord API and gateway that enforce Discord's limits, as far as we know them."""

import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.standin import Message, Refused, StandIn, User, is_picture

BOT = User(900_000_000_000_000_001, "Sheshbesh", is_bot=True)
GUILD = 900_000_000_000_000_002
PERMISSIONS = 274878024704
ATTACH_FILES = 1 << 15
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
_EPHEMERAL = 64
_MANAGE_GUILD = 1 << 5
CREATE_PUBLIC_THREADS = 1 << 35


def error(status, code, message, *, is_expected=False):
    return Refused(status, {"code": code, "message": message}, is_expected=is_expected)


@dataclass
class Interaction:
    user: User
    chat: int
    original: Message | None
    created: float = field(default_factory=time.monotonic)
    is_acknowledged: bool = False
    is_answered: bool = False
    choices: list = field(default_factory=list)


class DiscordStandIn(StandIn):
    token = "stand-in.secret.of-discord"
    group = 900_000_000_000_000_003

    def __init__(self, route_writes=5):
        super().__init__()
        self.route_writes = route_writes
        """How many calls one route of one channel takes in five seconds."""
        self.permissions = PERMISSIONS
        self.refusals = {}
        """For each channel, the errors that its next writes get."""
        self.definitions = {}
        self.names, self.threads = {}, {}
        self._interactions, self._nonces = {}, {}
        self._ids = itertools.count((int(time.time() * 1000) - 1_420_070_400_000) << 22)
        self._sequence = itertools.count(1)
        self._socket = None

    def hurry(self):
        """Lift the limit on a channel, for tests that play whole matches."""
        self.route_writes = 100_000

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": f"http://{self.address}/api/v10",
            "DISCORD_GATEWAY_URL": f"ws://{self.address}/gw",
        }

    # What members do

    async def command(self, user, name, member=None, chat=None, **options):
        """Returns the answer, or None if it was cleared away."""
        known = {option["name"]: option for option in self.definitions[name]["options"]}
        given = [
            {"name": key, "type": known[key]["type"], "value": str(value)}
            for key, value in options.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": given}
        if member:
            self.names[member.id] = member.name
            [option] = [each for each in known.values() if each["type"] == 6]
            given.append({"name": option["name"], "type": 6, "value": str(member.id)})
            data["resolved"] = {"users": {str(member.id): _user(member)}}
        interaction = await self._interact(2, user, chat or self.group, data)
        await self.until(lambda: interaction.is_answered)
        return interaction.original if interaction.original in self.messages else None

    async def suggest(self, user, name, option, typed):
        focused = {"name": option, "type": 3, "value": typed, "focused": True}
        data = {"id": "1", "name": name, "type": 1, "options": [focused]}
        return (await self._interact(4, user, self.group, data)).choices

    async def press(self, user, message, label=None, data=None):
        pressed = {"custom_id": data or message.buttons[label], "component_type": 2}
        await self._interact(3, user, message.chat, pressed, message)

    async def say(self, user, text, *, chat=None, replying=None):
        """As without the message content intent: only what is meant for the bot has its text."""
        chat, self.names[user.id] = chat or self.group, user.name
        is_for_bot = replying or f"<@{BOT.id}>" in text
        is_private = chat == user.id
        said = self._json(Message(next(self._ids), chat, raw=text * bool(is_for_bot or is_private)))
        said |= {"author": _user(user), "mentions": [_user(BOT)] if is_for_bot else []}
        if not is_private:
            said |= {"guild_id": str(GUILD), "member": self._member(user)}
        if replying:
            said["message_reference"] = {"message_id": str(replying.id), "channel_id": str(chat)}
            said |= {"type": 19, "referenced_message": self._json(replying)}
        await self._dispatch("MESSAGE_CREATE", said)

    async def _interact(self, kind, user, chat, data, message=None):
        number, self.names[user.id] = next(self._ids), user.name
        interaction = self._interactions[f"token{number}"] = Interaction(user, chat, message)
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
                {"user": _user(user)}
                if is_private
                else {"guild_id": str(GUILD), "member": self._member(user)}
            ),
            **({"message": self._json(message)} if message else {}),
        }
        await self._dispatch("INTERACTION_CREATE", event)
        await self.until(lambda: interaction.is_acknowledged)
        return interaction

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == 1:
                await socket.send_json({"op": 11})
            elif payload["op"] == 2 and payload["d"]["intents"] & _PRIVILEGED_INTENTS:
                self.faults.append("a privileged intent")
                await socket.close(code=4014)
            elif payload["op"] in (2, 6):
                self._socket = socket
                await (self._greet() if payload["op"] == 2 else self._dispatch("RESUMED", {}))
                self.is_listening = True
                self.changed()
        return socket

    async def _greet(self):
        await self._dispatch(
            "READY",
            {
                "user": _user(BOT),
                "guilds": [{"id": str(GUILD), "unavailable": True}],
                "session_id": "session",
                "resume_gateway_url": f"ws://{self.address}/gw",
                "application": {"id": str(BOT.id), "flags": 0},
            },
        )
        guild = {"id": str(GUILD), "name": "Club", "channels": [self._channel(self.group)]}
        await self._dispatch("GUILD_CREATE", guild | {"unavailable": False, "member_count": 3})

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    # The HTTP API

    def add_routes(self, router):
        router.add_get("/gw", self._gateway)
        messages, hook = "/channels/{chat}/messages", "/webhooks/{application}/{token}"
        for method, path, handler in [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{application}/commands", self._define),
            ("POST", messages, self._send),
            ("PATCH", messages + "/{message}", self._edit),
            ("DELETE", messages + "/{message}", self._delete),
            ("POST", messages + "/{message}/threads", self._open_thread),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("POST", hook, self._follow_up),
            ("PATCH", hook + "/messages/@original", self._edit_original),
            ("DELETE", hook + "/messages/@original", self._delete_original),
        ]:
            router.add_route(method, "/api/v10" + path, self._route(handler))

    def respond(self, body, status=200, headers=None):
        # discord.py reads JSON only under exactly this content type.
        headers = {"Content-Type": "application/json", "Via": "1.1 google", **(headers or {})}
        return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)

    def _route(self, handler):
        async def route(request):
            headers = {} if "token" in request.match_info else self._admit(request)
            body = await handler(request)
            if body is None:
                return web.Response(status=204, headers=headers)
            return self.respond(body, headers=headers)

        return route

    def _admit(self, request):
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise error(401, 0, "401: Unauthorized", is_expected=True)
        chat = int(request.match_info.get("chat", 0))
        if self.refusals.get(chat):
            raise self.refusals[chat].pop(0)
        bucket = request.method, chat or request.path
        if wait := self.windows.wait(("all", 50, 1), (bucket, self.route_writes, 5)):
            raise Refused(429, {"message": "Rate limited", "retry_after": wait, "global": False})
        self.writes.append((chat, request.method))
        return {
            "X-RateLimit-Bucket": request.method,
            "X-RateLimit-Limit": str(self.route_writes),
            "X-RateLimit-Remaining": str(self.route_writes - self.windows.used(bucket)),
            "X-RateLimit-Reset-After": "5",
        }

    async def _me(self, request):
        return _user(BOT)

    async def _application(self, request):
        flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0, "icon": None}
        texts = {"name": BOT.name, "description": "", "verify_key": ""}
        return {"id": str(BOT.id), "owner": _user(BOT), **flags, **texts}

    async def _define(self, request):
        commands = await request.json()
        for command in commands:
            options = command["options"]
            required = [option["required"] for option in options]
            _check(required == sorted(required, reverse=True), "required options come first")
            for each in (command, *options):
                _check(re.fullmatch(r"[a-z_-]{1,32}", each["name"]), "name")
                translated = each.get("description_localizations", {}).values()
                _check(
                    all(0 < len(text) <= 100 for text in (each["description"], *translated)),
                    "description",
                )
                _check(len(each.get("choices", [])) <= 25, "choices")
        self.definitions = {command["name"]: command for command in commands}
        self.commands = list(self.definitions)
        return commands

    async def _send(self, request):
        payload, files = await _body(request)
        _check(len(nonce := str(payload.get("nonce", ""))) <= 25, "nonce")
        if files and not self.permissions & ATTACH_FILES:
            raise error(403, 50013, "Missing Permissions", is_expected=True)
        if not (payload.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = self._create(int(request.match_info["chat"]), payload, files)
        return self._json(self._nonces[nonce])

    async def _edit(self, request):
        return self._update(self._existing(request), *await _body(request))

    async def _delete(self, request):
        self.messages.remove(self._existing(request))

    async def _open_thread(self, request):
        message, name = self._existing(request), (await request.json())["name"]
        _check(0 < len(name) <= 100, "name")
        if not self.permissions & CREATE_PUBLIC_THREADS:
            raise error(403, 50013, "Missing Permissions", is_expected=True)
        self.threads[message.id] = name
        return {"id": str(message.id), "type": 11, "name": name}

    async def _acknowledge(self, request):
        interaction = self._interactions[request.match_info["token"]]
        if interaction.is_acknowledged:
            raise error(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - interaction.created > 3:
            raise error(404, 10062, "Unknown interaction")
        payload, _files = await _body(request)
        data = payload.get("data") or {}
        if payload["type"] == 5:
            thinking = {"content": "…", "flags": data.get("flags", 0)}
            interaction.original = self._create(interaction.chat, thinking, {}, interaction.user)
        interaction.choices = [choice["value"] for choice in data.get("choices", [])]
        interaction.is_acknowledged = True
        return {"interaction": {"id": request.match_info["id"], "type": 2}}

    async def _follow_up(self, request):
        interaction = self._acknowledged(request)
        return self._json(self._create(interaction.chat, *await _body(request), interaction.user))

    async def _edit_original(self, request):
        body = await _body(request)
        return self._update(self._original(request), *body)

    async def _delete_original(self, request):
        self.messages.remove(self._original(request))

    def _acknowledged(self, request):
        interaction = self._interactions[request.match_info["token"]]
        if not interaction.is_acknowledged or time.monotonic() - interaction.created > 900:
            raise error(404, 10015, "Unknown Webhook", is_expected=True)
        return interaction

    def _original(self, request):
        interaction = self._acknowledged(request)
        interaction.is_answered = True
        return self._present(self.find(interaction.chat, interaction.original.id))

    def _existing(self, request):
        return self._present(self.find(request.match_info["chat"], request.match_info["message"]))

    def _present(self, message):
        if message is None:
            raise error(404, 10008, "Unknown Message", is_expected=True)
        return message

    def _create(self, chat, payload, files, asker=None):
        message = Message(next(self._ids), chat)
        message.private_to = asker.id if payload.get("flags", 0) & _EPHEMERAL else None
        self._fill(message, payload, files)
        allowed = payload.get("allowed_mentions", {"parse": ["users", "everyone"]})
        for mentioned in re.findall(r"(?<!\\)<@(\d+)>", message.raw):
            if "users" in allowed["parse"] or mentioned in map(str, allowed.get("users", [])):
                message.pings.add(int(mentioned))
        if "everyone" in allowed["parse"]:
            message.pings.update(re.findall("@(everyone|here)", message.raw))
        self.messages.append(message)
        return message

    def _update(self, message, payload, files):
        self._fill(message, payload, files)
        message.edits += 1
        return self._json(message)

    def _fill(self, message, payload, files):
        raw = payload.get("content", message.raw) or ""
        _check(len(raw) <= 2000 and (raw or files), "content")
        if "components" in payload:
            rows = [row["components"] for row in payload["components"]]
            keyboard = [
                [(button["label"], button.get("custom_id") or button["url"]) for button in row]
                for row in rows
            ]
            check_keyboard(keyboard)
            message.keyboard = keyboard
        if "attachments" in payload:
            message.picture = message.file = None
            for attachment in payload["attachments"]:
                name, data = attachment["filename"], files[f"files[{attachment['id']}]"]
                message.alt_text = attachment.get("description", "")
                _check(len(message.alt_text) <= 1024, "description")
                if name.endswith(".png"):
                    _check(is_picture(data, 4096), "picture")
                    message.picture = data
                else:
                    message.file = name, data
        message.raw, message.text = raw, self._displayed(raw)

    def _displayed(self, raw):
        def shown(markup):
            escaped, mentioned, code = markup.groups()
            return self.names[int(mentioned)] if mentioned else escaped or code or ""

        return re.sub(r"\\(\W|_)|<@(\d+)>|`+([^`]*)`+|[*_~]|\|\|", shown, raw)

    def _member(self, user):
        permissions = str(_MANAGE_GUILD * (user.id in self.moderators))
        return {
            "user": _user(user),
            "roles": [],
            "flags": 0,
            "joined_at": None,
            "permissions": permissions,
        }

    def _channel(self, chat):
        return {"id": str(chat), "type": 0, "name": "club", "position": 0, "guild_id": str(GUILD)}

    def _json(self, message):
        return {
            "id": str(message.id),
            "channel_id": str(message.chat),
            "author": _user(BOT),
            "content": message.raw,
            "type": 0,
            "flags": _EPHEMERAL if message.private_to else 0,
            "edited_timestamp": None,
            **dict.fromkeys(["attachments", "embeds", "mentions", "mention_roles"], ()),
            **dict.fromkeys(["pinned", "tts", "mention_everyone"], False),
        }


def check_keyboard(keyboard):
    buttons = [button for row in keyboard for button in row]
    _check(len(keyboard) <= 5 and all(0 < len(row) <= 5 for row in keyboard), "rows")
    _check(all(0 < len(label) <= 80 and 0 < len(data) <= 100 for label, data in buttons), "button")
    _check(len({data for _label, data in buttons}) == len(buttons), "custom_id is not unique")


def _check(is_valid, what):
    if not is_valid:
        raise error(400, 50035, f"Invalid Form Body: {what}")


async def _body(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = await request.post()
    files = {name: part.file.read() for name, part in form.items() if name != "payload_json"}
    return json.loads(form["payload_json"]), files


def _user(user):
    names = {"username": user.username or "member", "global_name": user.name, "discriminator": "0"}
    return {"id": str(user.id), "avatar": None, "bot": user.is_bot, **names}
