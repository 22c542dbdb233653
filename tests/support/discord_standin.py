"""A loopback Discord API and gateway that enforce Discord's limits, as far as we know them."""

import json
import re
import time

from aiohttp import web

from tests.support.discord_gateway import DiscordGateway
from tests.support.discord_wire import (
    ATTACH_FILES,
    BOT,
    CREATE_PUBLIC_THREADS,
    ENTRY_POINT,
    EPHEMERAL,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    body_of,
    check,
    check_keyboard,
    command_size,
    error,
    user_json,
)
from tests.support.standin import Message, Refused, is_picture


class DiscordStandIn(DiscordGateway):
    token = "stand-in.secret.of-discord"

    def __init__(self, route_writes=5):
        super().__init__()
        self.route_writes = route_writes
        """How many calls one route of one channel takes in five seconds."""
        self.refusals = {}
        """For each channel, the errors that its next writes get."""
        self.decodes_pictures, self.application = True, {}
        self.entry_point = None
        """The command that enabling Activities creates."""
        self.commands_refusal = None
        self.threads, self._nonces = {}, {}
        self.archived, self.locked = set(), set()
        """Threads. A post reopens an archived one, unless it is also locked."""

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

    def add_routes(self, router):
        router.add_get("/gw", self._gateway)
        router.add_get("/resume", self._resume_gateway)
        router.add_get("/attachments/{file}", self.download)
        messages, hook = "/channels/{chat}/messages", "/webhooks/{application}/{token}"
        for method, path, handler in [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/channels/{chat}", self._get_channel),
            ("GET", "/guilds/{guild}", self._get_guild),
            ("GET", "/guilds/{guild}/members/{user}", self._get_member),
            ("POST", "/users/@me/channels", self._open_private_chat),
            ("GET", "/applications/{application}/commands", self._list_commands),
            ("PUT", "/applications/{application}/commands", self._define),
            ("POST", messages, self._send),
            ("PATCH", messages + "/{message}", self._edit),
            ("DELETE", messages + "/{message}", self._delete),
            ("POST", messages + "/{message}/threads", self._open_thread),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("POST", hook, self._follow_up),
            ("PATCH", hook + "/messages/@original", self._edit_original),
            ("DELETE", hook + "/messages/@original", self._delete_original),
            ("PATCH", hook + r"/messages/{message:\d+}", self._edit_follow_up),
        ]:
            router.add_route(method, "/api/v10" + path, self._route(handler))

    def is_write(self, request):
        return request.method in ("POST", "PATCH") and "/messages" in request.path

    def respond(self, body, status=200, headers=None):
        # discord.py reads JSON only under exactly this content type.
        headers = {"Content-Type": "application/json", "Via": "1.1 google", **(headers or {})}
        return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)

    def _route(self, handler):
        async def route(request):
            self._fail_write(request)
            headers = {} if "token" in request.match_info else self._admit(request)
            body = await handler(request)
            if body is None:
                return web.Response(status=204, headers=headers)
            return self.respond(body, headers=headers)

        return route

    def _fail_write(self, request):
        """An outage takes the interactions' routes too. A channel's lost permissions do not."""
        interaction = self.interactions.get(request.match_info.get("token"))
        chat = interaction.chat if interaction else int(request.match_info.get("chat", 0))
        failure = self.failing.get(chat) if self.is_write(request) else None
        if failure and (failure.status >= 500 or not interaction):
            raise failure

    def _admit(self, request):
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise error(401, 0, "401: Unauthorized", is_expected=True)
        chat = int(request.match_info.get("chat", 0))
        if self.refusals.get(chat):
            raise self.refusals[chat].pop(0)
        if self.private_threads.get(chat) is False:
            raise error(403, 50001, "Missing Access", is_expected=True)
        if request.method == "POST" and chat not in self.locked:
            self.archived.discard(chat)
        if chat in self.archived:
            raise error(400, 50083, "Thread is archived", is_expected=True)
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
        return user_json(BOT)

    async def _application(self, request):
        flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0, "icon": None}
        texts = {"name": BOT.name, "description": "", "verify_key": ""}
        return {"id": str(BOT.id), "owner": user_json(BOT), **flags, **texts} | self.application

    async def _get_channel(self, request):
        return self._channel(int(request.match_info["chat"]))

    async def _get_guild(self, request):
        guild = request.match_info["guild"]
        everyone = {"id": guild, "name": "@everyone", "permissions": str(self.permissions)}
        return {"id": guild, "name": "Club", "owner_id": "1", "roles": [everyone]}

    async def _get_member(self, request):
        return self._member(BOT)

    async def _open_private_chat(self, request):
        return {"id": str((await request.json())["recipient_id"]), "type": 1}

    async def _list_commands(self, request):
        return [*self.definitions.values(), *filter(None, [self.entry_point])]

    async def _define(self, request):
        if self.commands_refusal:
            raise self.commands_refusal
        given = await request.json()
        commands = [command for command in given if command["type"] != ENTRY_POINT]
        if self.entry_point and self.entry_point not in given:
            why = "You cannot remove this app's Entry Point command in a bulk update operation."
            raise error(400, 50240, why)
        check(len(commands) <= 100, "commands")
        for command in commands:
            options = command["options"]
            check(len({option["name"] for option in options}) == len(options) <= 25, "options")
            check(command_size(command) <= 8000, "command size")
            required = [option["required"] for option in options]
            check(required == sorted(required, reverse=True), "required options come first")
            for each in (command, *options):
                check(re.fullmatch(r"[a-z_-]{1,32}", each["name"]), "name")
                translated = each.get("description_localizations", {}).values()
                check(
                    all(0 < len(text) <= 100 for text in (each["description"], *translated)),
                    "description",
                )
                check(len(each.get("choices", [])) <= 25, "choices")
                check(not (each.get("choices") and each.get("autocomplete")), "autocomplete")
        self.definitions = {command["name"]: command for command in commands}
        self.commands = list(self.definitions)
        return commands

    async def _send(self, request):
        payload, files = await body_of(request)
        check(len(nonce := str(payload.get("nonce", ""))) <= 25, "nonce")
        self._require(SEND_MESSAGES | ATTACH_FILES * bool(files))
        if "message_reference" in payload and not self.permissions & READ_MESSAGE_HISTORY:
            why = "Cannot reply without permission to read message history"
            raise error(400, 160002, why, is_expected=True)
        if not (payload.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = self._create(int(request.match_info["chat"]), payload, files)
        return self._json(self._nonces[nonce])

    async def _edit(self, request):
        payload, files = await body_of(request)
        self._require(ATTACH_FILES * bool(files))
        return self._update(self._existing(request), payload, files)

    def _require(self, permissions):
        if self.permissions & permissions != permissions:
            raise error(403, 50013, "Missing Permissions", is_expected=True)

    async def _delete(self, request):
        self.messages.remove(self._existing(request))

    async def _open_thread(self, request):
        message, name = self._existing(request), (await request.json())["name"]
        check(0 < len(name) <= 100, "name")
        self._require(CREATE_PUBLIC_THREADS)
        self.threads[message.id] = name
        return {"id": str(message.id), "type": 11, "name": name}

    async def _acknowledge(self, request):
        interaction = self.interactions[request.match_info["token"]]
        if interaction.acknowledged:
            why = "Interaction has already been acknowledged."
            raise error(400, 40060, why, is_expected=interaction.deliveries > 1)
        if time.monotonic() - interaction.created > 3:
            raise error(404, 10062, "Unknown interaction", is_expected=interaction.deliveries > 1)
        payload, _files = await body_of(request)
        data = payload.get("data") or {}
        if payload["type"] == 5:
            thinking = {"content": "…", "flags": data.get("flags", 0)}
            interaction.original = self._create(interaction.chat, thinking, {}, interaction.user)
            interaction.is_thinking = True
        interaction.choices = choices = [choice["value"] for choice in data.get("choices", [])]
        check(len(choices) <= 25 and all(0 < len(each) <= 100 for each in choices), "choices")
        interaction.acknowledged = time.monotonic()
        return {"interaction": {"id": request.match_info["id"], "type": 2}}

    async def _follow_up(self, request):
        interaction = self._acknowledged(request)
        if interaction.is_thinking:  # It takes the place of "thinking…", and is just as public.
            return await self._edit_original(request)
        message = self._create(interaction.chat, *await body_of(request), interaction.user)
        interaction.follow_ups.append(message.id)
        return self._json(message)

    async def _edit_follow_up(self, request):
        interaction, wanted = self._acknowledged(request), int(request.match_info["message"])
        if interaction.original and wanted == interaction.original.id:
            return await self._edit_original(request)
        message = self.find(interaction.chat, wanted) if wanted in interaction.follow_ups else None
        return self._update(self._present(message), *await body_of(request))

    async def _edit_original(self, request):
        body = await body_of(request)
        return self._update(self._original(request), *body)

    async def _delete_original(self, request):
        self.messages.remove(self._original(request))

    def _acknowledged(self, request):
        interaction = self.interactions[request.match_info["token"]]
        if not interaction.acknowledged or time.monotonic() - interaction.created > 900:
            raise error(404, 10015, "Unknown Webhook", is_expected=True)
        return interaction

    def _original(self, request):
        interaction = self._acknowledged(request)
        interaction.answered = interaction.answered or time.monotonic()
        interaction.is_thinking = False
        return self._present(self.find(interaction.chat, interaction.original.id))

    def _existing(self, request):
        return self._present(self.find(request.match_info["chat"], request.match_info["message"]))

    def _present(self, message):
        if message is None:
            raise error(404, 10008, "Unknown Message", is_expected=True)
        return message

    def _create(self, chat, payload, files, asker=None):
        message = Message(next(self._ids), chat)
        message.private_to = asker.id if payload.get("flags", 0) & EPHEMERAL else None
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
        check(len(raw) <= 2000 and (raw or files), "content")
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
                check(len(message.alt_text) <= 1024, "description")
                if name.endswith(".png"):
                    check(not self.decodes_pictures or is_picture(data, 4096), "picture")
                    message.picture = data
                else:
                    message.file = name, data
        message.raw, message.text = raw, self._displayed(raw)

    def _displayed(self, raw):
        def shown(markup):
            escaped, mentioned, code = markup.groups()
            return self.names[int(mentioned)] if mentioned else escaped or code or ""

        raw = re.sub(r"(?m)^-# ", "", re.sub(r"(?<!\\)<t:\d+:R>", "in a while", raw))
        return re.sub(r"\\(\W|_)|<@(\d+)>|`+([^`]*)`+|[*_~]|\|\|", shown, raw)
