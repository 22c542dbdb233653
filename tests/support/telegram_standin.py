"""A loopback Bot API server that enforces Telegram's limits, as far as we know them."""

import asyncio
import html
import itertools
import json
import math
import re
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from tests.support.standin import Message, Refused, StandIn, User, is_picture

BOT = User(7_000_000_001, "Sheshbesh", "sheshbesh_bot", is_bot=True)
_PAIRED = "b", "code", "pre", "tg-time", "tg-spoiler"
_TAG = re.compile(
    r'<tg-time unix="\d+" format="(?:r|wdt)">|</tg-time>|</?tg-spoiler>|</?(?:b|code|pre|a)>|<a href="tg://user\?id=(\d+)">'
)
_START_PARAMETER = re.compile("[A-Za-z0-9_-]{1,64}")
_KINDS = {
    "sendMessage": "text messages",
    "sendPhoto": "photos",
    "editMessageMedia": "photos",
    "sendDocument": "documents",
    "sendAnimation": "animations",
}


def error(status, description, *, is_expected=False, **parameters):
    body = {"ok": False, "error_code": status, "description": description}
    body |= {"parameters": parameters} if parameters else {}
    return Refused(status, body, is_expected=is_expected)


def utf16(text):
    return len(text.encode("utf-16-le")) // 2


class InlineAnswer(NamedTuple):
    results: dict
    """The message that each result would post, by its title."""
    button: dict | None
    is_personal: bool
    cache_time: int


class TelegramStandIn(StandIn):
    token = "7000000001:stand-in-secret-of-telegram"
    group = -1_001_234_567_890

    def __init__(self, group_writes=20, chat_writes=60):
        super().__init__()
        self.group_writes, self.chat_writes = group_writes, chat_writes
        self.toasts, self.presses = {}, []
        self.poll_refusals = []
        """The errors that the next polls get."""
        self.menu_refusals = []
        """The errors that the next changes of the menu get."""
        self.refusals = {}
        """For each chat, the errors that its next writes get."""
        self.closed_topics = set()
        """None is the general one."""
        self.forbidden = set()
        """What members of groups may not send: photos, documents or animations."""
        self.written_last_by_another_bot = set()
        self.seconds_behind = 0
        """How far Telegram's time is behind the host's."""
        self.menus, self.webhook = {}, ""
        self.abilities = {"can_join_groups": True, "can_read_all_group_messages": False}
        self.abilities["supports_inline_queries"] = True
        self.allowed_updates = []
        """The kinds of update that the bot last asked for. Empty means all."""
        self.queries, self.inline_answers = {}, {}
        self.answers_queries = asyncio.Event()
        """While it is clear, answers to inline queries hang."""
        self.answers_queries.set()
        self.member_lookup_seconds = self.member_lookups = 0
        self._updates, self._ids = [], itertools.count(1)
        self._private_chats = set()
        self._arrived = asyncio.Event()

    def hurry(self):
        """Lift the limits on a chat, for tests that play whole matches."""
        self.group_writes = self.chat_writes = 100_000

    @property
    def environment(self):
        environment = {"TELEGRAM_TOKEN": self.token, "TELEGRAM_API_URL": f"http://{self.address}"}
        if self.group_writes > 20:
            environment["TELEGRAM_GROUP_WRITES_PER_MINUTE"] = str(self.group_writes * 9 // 10)
            environment["TELEGRAM_CHAT_WRITES_PER_MINUTE"] = str(self.chat_writes * 9 // 10)
        return environment

    # What members do

    async def command(self, user, name, /, member=None, chat=None, **options):
        text = " ".join([f"/{name}", *map(str, options.values())])
        if member is None:
            return await self.say(user, text, chat=chat)
        named = {"type": "text_mention", "offset": utf16(text) + 1, "length": utf16(member.name)}
        entities = [named | {"user": _user(member)}]
        return await self.say(user, f"{text} {member.name}", chat=chat, entities=entities)

    async def write(self, user, *parts, **where):
        """Say words and mention users: by @username, or by a text mention if they have none."""
        text, entities = "", []
        for part in parts:
            text += " " * bool(text)
            if isinstance(part, User) and not part.username:
                place = {"offset": utf16(text), "length": utf16(part.name)}
                entities.append({"type": "text_mention", "user": _user(part), **place})
                text += part.name
            else:
                text += f"@{part.username}" if isinstance(part, User) else str(part)
        return await self.say(user, text, entities=entities, **where)

    async def say(self, user, text, *, chat=None, replying=None, entities=(), topic=None, **extra):
        chat = chat or self.group
        found = [
            {
                "type": "bot_command" if word[0].startswith("/") else "mention",
                "offset": utf16(text[: word.start()]),
                "length": utf16(word[0]),
            }
            for word in re.finditer(r"^/[\w@]+|(?<!\S)@\w{5,}", text)
            if not any(
                0 <= utf16(text[: word.start()]) - given["offset"] < given["length"]
                for given in entities
            )
        ]
        message = self._envelope(next(self._ids), chat, topic, user)
        message |= {"text": text, "entities": [*found, *entities], **extra}
        if replying:
            message["reply_to_message"] = self._json(replying)
        elif topic:
            created = {"forum_topic_created": {"name": "Club", "icon_color": 0}}
            opener = User(1, "Opener")
            message["reply_to_message"] = self._envelope(topic, chat, topic, opener) | created
        if chat > 0:
            self._private_chats.add(chat)
        if self._passes_privacy_mode(message):
            self.deliver(message=message)
        return message

    def _passes_privacy_mode(self, message):
        chat, first_word = message["chat"]["id"], message["text"].partition(" ")[0].lower()
        if chat > 0 or self.abilities["can_read_all_group_messages"] or not message["text"]:
            return True
        if message.get("reply_to_message", {}).get("from", {}).get("id") == BOT.id:
            return True
        if "@" in first_word:
            return first_word.startswith("/") and first_word.endswith(f"@{BOT.username}")
        return first_word.startswith("/") and chat not in self.written_last_by_another_bot

    async def upload(self, user, data, *, size=None, chat=None, caption="/review"):
        key, chat = self.keep(data), chat or self.group
        message = self._envelope(next(self._ids), chat, None, user)
        message["document"] = {
            "file_id": key,
            "file_unique_id": key,
            "file_size": size or len(data),
        }
        self._private_chats |= {chat} if chat > 0 else set()
        self.deliver(message=message | ({"caption": caption} if caption else {}))
        return message

    async def press(self, user, message, label=None, data=None):
        """Returns the toast."""
        self.presses.append(query := str(next(self._ids)))
        self.deliver(
            callback_query={
                "id": query,
                "from": _user(user),
                "chat_instance": "1",
                "message": self._json(message),
                "data": data or message.buttons[label],
            }
        )
        await self.until(lambda: query in self.toasts or not self.waits)
        return self.toasts.get(query)

    def type_inline(self, user, text):
        """One keystroke after the bot's name, in any chat. Returns the query's id."""
        self.queries[query := str(next(self._ids))] = text
        self.deliver(inline_query={"id": query, "from": _user(user), "query": text, "offset": ""})
        return query

    async def ask_inline(self, user, text):
        query = self.type_inline(user, text)
        return await self.until(lambda: self.inline_answers.get(query))

    async def follow(self, user, link):
        """Open a deep link, and press Start."""
        payload = link.removeprefix(f"https://t.me/{BOT.username}?start=")
        assert _START_PARAMETER.fullmatch(payload), link
        await self.say(user, f"/start {payload}", chat=user.id)

    def block(self, user):
        """Block the bot, until the user next writes to it."""
        self._private_chats.discard(user.id)
        change = {"chat": {"id": user.id, "type": "private"}, "from": _user(user)}
        change["old_chat_member"] = {"status": "member", "user": _user(BOT)}
        change["new_chat_member"] = {"status": "kicked", "user": _user(BOT), "until_date": 0}
        self.deliver(my_chat_member=change | {"date": self._date()})

    def deliver(self, **update):
        if not self.allowed_updates or update.keys() & self.allowed_updates:
            self._updates.append({"update_id": next(self._ids), **update})
        self.last_event = update
        self._arrived.set()

    async def repeat(self, event):
        self.deliver(**event)

    async def edit(self, user, text, chat=None):
        """Change some earlier message into a command."""
        command = {"type": "bot_command", "offset": 0, "length": len(text.split()[0])}
        message = self._envelope(next(self._ids), chat or self.group, None, user)
        self.deliver(edited_message=message | {"text": text, "entities": [command]})

    @property
    def unconfirmed(self):
        return len(self._updates)

    # The Bot API

    def add_routes(self, router):
        router.add_post("/bot{token}/{method}", self._call)
        router.add_get("/file/bot{token}/documents/{file}", self.download)

    def is_write(self, request):
        return request.match_info.get("method", "").startswith(("send", "edit"))

    def respond(self, body, status=200, headers=None):
        return web.json_response(body, status=status, headers=headers)

    async def _call(self, request):
        if request.match_info["token"] != self.token:
            raise error(401, "Unauthorized", is_expected=True)
        method, form = request.match_info["method"], await request.post()
        if method.startswith(("send", "edit", "deleteMessage")):
            self._admit(int(form["chat_id"]), method)
        if not hasattr(self, method):
            raise error(404, "Not Found")
        return self.respond({"ok": True, "result": await getattr(self, method)(form)})

    def _admit(self, chat, method):
        if chat in self.failing:
            raise self.failing[chat]
        if self.refusals.get(chat):
            raise self.refusals[chat].pop(0)
        if chat > 0 and chat not in self._private_chats:
            raise error(403, "Forbidden: bot can't initiate conversation", is_expected=True)
        if chat < 0 and (kind := _KINDS.get(method)) in self.forbidden:
            why = f"Bad Request: not enough rights to send {kind} to the chat"
            raise error(400, why, is_expected=True)
        limits = [("all", 30, 1), (("chat", chat), 1, 60 / self.chat_writes)]
        limits += [(("group", chat), self.group_writes, 60)] if chat < 0 else []
        if wait := math.ceil(self.windows.wait(*limits)):
            raise error(429, f"Too Many Requests: retry after {wait}", retry_after=wait)
        self.writes.append((chat, method))

    async def getMe(self, form):
        return _user(BOT) | self.abilities

    async def getWebhookInfo(self, form):
        return {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": 0}

    async def deleteWebhook(self, form):
        self.webhook = ""
        return True

    async def setMyCommands(self, form):
        if self.menu_refusals:
            raise self.menu_refusals.pop(0)
        commands = json.loads(form["commands"])
        if len(commands) > 100:
            raise error(400, "Bad Request: BOT_COMMANDS_TOO_MUCH")
        for each in commands:
            if not re.fullmatch("[a-z0-9_]{1,32}", each["command"]):
                raise error(400, "Bad Request: BOT_COMMAND_INVALID")
            if not 1 <= len(each["description"]) <= 256:
                raise error(400, "Bad Request: command description must be non-empty")
        self.menus[form.get("language_code")] = commands
        self.commands = [each["command"] for each in commands]
        return True

    async def getUpdates(self, form):
        if "allowed_updates" in form:
            self.allowed_updates = json.loads(form["allowed_updates"])
        self.is_listening = True
        self.changed()
        if self.webhook:
            raise error(409, "Conflict: can't use getUpdates method while webhook is active")
        if self.poll_refusals:
            raise self.poll_refusals.pop(0)
        offset = int(form.get("offset", 0))
        self._updates = [update for update in self._updates if update["update_id"] >= offset]
        if not self._updates and float(form.get("timeout", 0)):
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), float(form["timeout"]))
        return self._updates[: int(form.get("limit", 100))]

    async def answerCallbackQuery(self, form):
        if len(form.get("text", "")) > 200:
            raise error(400, "Bad Request: MESSAGE_TOO_LONG")
        self.toasts[form["callback_query_id"]] = form.get("text")
        return True

    async def answerInlineQuery(self, form):
        await self.answers_queries.wait()
        query, results = form["inline_query_id"], json.loads(form["results"])
        if query not in self.queries or query in self.inline_answers:
            why = (
                "Bad Request: query is too old and response timeout expired or query ID is invalid"
            )
            raise error(400, why, is_expected=query not in self.queries)
        if len(results) > 50:
            raise error(400, "Bad Request: RESULTS_TOO_MUCH")
        if len({result["id"] for result in results}) < len(results):
            raise error(400, "Bad Request: RESULT_ID_DUPLICATE")
        button = json.loads(form.get("button", "null"))
        if button and not (
            button["text"] and _START_PARAMETER.fullmatch(button["start_parameter"])
        ):
            raise error(400, "Bad Request: START_PARAM_INVALID")
        self.inline_answers[query] = InlineAnswer(
            {result["title"]: _article(result) for result in results},
            button,
            json.loads(form.get("is_personal", "false")),
            int(form.get("cache_time", 300)),
        )
        return True

    async def sendMessage(self, form):
        return self._post(form, form["text"], None)

    async def sendPhoto(self, form):
        return self._post(form, form.get("caption", ""), _photo(form["photo"]))

    async def sendDocument(self, form, field="document"):
        displayed(form["caption"], 1024)
        sent = self._post(form, form["caption"], None)
        self.messages[-1].file = form[field].filename, form[field].file.read()
        return sent

    async def sendAnimation(self, form):
        return await self.sendDocument(form, "animation")

    async def getFile(self, form):
        key = form["file_id"]
        return {"file_id": key, "file_unique_id": key, "file_path": f"documents/{key}"}

    async def getChatMember(self, form):
        self.member_lookups += 1
        await asyncio.sleep(self.member_lookup_seconds)
        user = User(int(form["user_id"]), "Member")
        status = "creator" if user.id in self.moderators else "member"
        return {"status": status, "user": _user(user), "is_anonymous": False}

    async def editMessageText(self, form):
        message = self._existing(form, "edit")
        if message.picture:
            raise error(
                400, "Bad Request: there is no text in the message to edit", is_expected=True
            )
        return self._edit(message, form, form["text"], None)

    async def editMessageMedia(self, form):
        media = json.loads(form["media"])
        picture = _photo(form[media["media"].removeprefix("attach://")])
        fields = {**form, "parse_mode": media.get("parse_mode")}
        return self._edit(self._existing(form, "edit"), fields, media.get("caption", ""), picture)

    async def deleteMessage(self, form):
        self.messages.remove(self._existing(form, "delete"))
        return True

    def _existing(self, form, verb):
        if message := self.find(form["chat_id"], form["message_id"]):
            return message
        raise error(400, f"Bad Request: message to {verb} not found", is_expected=True)

    def _post(self, form, raw, picture):
        topic = int(form.get("message_thread_id", 0)) or None
        if topic in self.closed_topics:
            raise error(400, "Bad Request: TOPIC_CLOSED", is_expected=True)
        message = Message(next(self._ids), int(form["chat_id"]), topic=topic)
        _fill(message, form, raw, picture)
        linked = {int(account) for account in _TAG.findall(raw) if account}
        message.pings = linked | set(re.findall(r"(?<!\w)@(\w{5,})", message.text))
        self.messages.append(message)
        self.written_last_by_another_bot.discard(message.chat)
        return self._json(message)

    def _edit(self, message, form, raw, picture):
        before = (message.raw, message.keyboard, message.picture)
        _fill(message, form, raw, picture)
        if before == (message.raw, message.keyboard, message.picture):
            raise error(400, "Bad Request: message is not modified", is_expected=True)
        message.edits += 1
        return self._json(message) | {"edit_date": self._date()}

    def _json(self, message):
        rows = [
            [
                {"text": label, "url" if "://" in data else "callback_data": data}
                for label, data in row
            ]
            for row in message.keyboard
        ]
        shown = {"text": message.text} | (
            {"reply_markup": {"inline_keyboard": rows}} if rows else {}
        )
        return self._envelope(message.id, message.chat, message.topic, BOT) | shown

    def _date(self):
        return int(time.time() - self.seconds_behind)

    def _envelope(self, number, chat, topic, sender):
        return {
            "message_id": number,
            "date": self._date(),
            "chat": {"id": chat, "type": "private" if chat > 0 else "supergroup"},
            "from": _user(sender),
            **({"message_thread_id": topic, "is_topic_message": True} if topic else {}),
        }


def _user(user):
    fields = {"id": user.id, "is_bot": user.is_bot, "first_name": user.name}
    fields["language_code"] = user.language
    return fields | ({"username": user.username} if user.username else {})


def _photo(upload):
    data = upload.file.read()
    if not is_picture(data, 1280):
        raise error(400, "Bad Request: PHOTO_INVALID_DIMENSIONS")
    return data


def _article(result):
    """The message that an inline result posts, in a chat that the bot is not in."""
    if not 1 <= len(result["id"].encode()) <= 64:
        raise error(400, "Bad Request: RESULT_ID_INVALID")
    if not result["title"]:
        raise error(400, "Bad Request: ARTICLE_TITLE_EMPTY")
    message, content = Message(0, -1), result["input_message_content"]
    form = content | {"reply_markup": json.dumps(result.get("reply_markup", {}))}
    _fill(message, form, content["message_text"], None)
    return message


def displayed(raw, limit):
    """The text of some HTML. Raises where Telegram would refuse it."""
    bare = _TAG.sub("", raw)
    balanced = all(raw.count(f"<{tag}") == raw.count(f"</{tag}>") for tag in _PAIRED)
    if re.search(r"[<>]|&(?!(?:lt|gt|amp|quot|#x27);)", bare) or not balanced:
        raise error(400, "Bad Request: can't parse entities")
    if not 0 < utf16(text := html.unescape(bare)) <= limit:
        raise error(400, "Bad Request: message is too long, or empty")
    return text


def check_keyboard(keyboard):
    buttons = [button for row in keyboard for button in row]
    if len(buttons) > 100 or any(len(row) > 8 for row in keyboard):
        raise error(400, "Bad Request: REPLY_MARKUP_TOO_LONG")
    for label, data in buttons:
        if data.startswith(("http://", "https://")):
            if "." not in urlsplit(data).hostname:
                raise error(400, "Bad Request: inline keyboard button URL is invalid")
        elif not label or not (
            data.startswith(("copy://", "app://", "inline://")) or 0 < len(data.encode()) <= 64
        ):
            raise error(400, "Bad Request: BUTTON_DATA_INVALID")


def _data_of(button, chat):
    """A Mini App's address is given with `app://` before it."""
    if "web_app" in button:
        if chat < 0 or not button["web_app"]["url"].startswith("https://"):
            raise error(400, "Bad Request: BUTTON_TYPE_INVALID")
        return f"app://{button['web_app']['url']}"
    if button.get("style", "primary") not in ("primary", "success", "danger"):
        raise error(400, "Bad Request: invalid button style specified")
    if "switch_inline_query" in button:
        return f"inline://{button['switch_inline_query']}"
    if "copy_text" in button:
        if not 0 < len(text := button["copy_text"]["text"]) <= 256:
            raise error(400, "Bad Request: BUTTON_COPY_TEXT_INVALID")
        return f"copy://{text}"
    return button.get("callback_data") or button["url"]


def _fill(message, form, raw, picture):
    rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
    keyboard = [
        [(button["text"], _data_of(button, message.chat)) for button in row] for row in rows
    ]
    check_keyboard(keyboard)
    marked_up = raw if form.get("parse_mode") == "HTML" else html.escape(raw)
    message.text = displayed(marked_up, 1024 if picture else 4096)
    message.raw, message.keyboard, message.picture = raw, keyboard, picture
