"""The web board without a browser: a socket that does what the page's scripts do."""

import asyncio
import hmac
import itertools
import json
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode, urlsplit

import aiohttp

from chatbot.features.webboard.steps import COMPLETE

_PRESS_IDS = itertools.count(time.time_ns())


def init_data(user, bot_token, /, *, age=0, **fields):
    """What Telegram gives a Mini App, signed as its documentation says."""
    person = json.dumps({"id": user.id, "first_name": user.name}, ensure_ascii=False)
    fields = {"user": person, "auth_date": int(time.time() - age), "signature": "x"} | fields
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    secret = hmac.new(b"WebAppData", bot_token.encode(), "sha256").digest()
    return urlencode(fields | {"hash": hmac.new(secret, signed.encode(), "sha256").hexdigest()})


def words_of(spans):
    return "".join(span["text"] for span in spans or ())


class PageSocket:
    """Keeps the newest value of each field that the server has sent, in `seen`."""

    def __init__(self, socket):
        self.socket, self.seen, self.log = socket, {}, []
        self.messages = []

    @classmethod
    @asynccontextmanager
    async def open(cls, link, *, at=None, **hello):
        """Open a link. `at` is where the bot listens, if that is not the link's own address."""
        address = urlsplit(link)
        folder, _slash, key = address.path.rpartition("/")
        root = f"{at}/table" if at else f"{address.scheme}://{address.netloc}{folder}"
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{root}/socket") as socket,
        ):
            page = cls(socket)
            await socket.send_json({"key": key, "token": address.fragment} | hello)
            await page.until(lambda: "matches" in page.seen or page.refusal)
            yield page

    @property
    def state(self):
        return self.seen["state"]

    @property
    def refusal(self):
        return self.seen.get("refused")

    @property
    def buttons(self):
        own = (each for row in ("controls", "answers", "menu") for each in self.state[row])
        rows = self.seen.get("reply", {}).get("keyboard", [])
        return {each["label"]: each["data"] for each in itertools.chain(*rows, own)}

    async def until(self, look, seconds=20):
        async with asyncio.timeout(seconds):
            while not (found := look()):
                message = await self.socket.receive_json()
                self.messages.append(message)
                self.seen |= message
                self.log += message.get("log", [])
        return found

    async def send(self, kind, **fields):
        """Send a message, and wait until it has been handled."""
        await self.socket.send_json({"kind": kind, **fields})
        await self.refresh()

    async def refresh(self):
        self.seen.pop("matches", None)
        await self.socket.send_json({"kind": "list"})
        await self.until(lambda: "matches" in self.seen or self.refusal)

    async def attend(self):
        """Report what a page in view does once it has drawn the position."""
        await self.send("shown", decision=self.state["decision"])
        await self.send("attention", isAttended=True)

    async def press(self, label=None, *, data=None, id=None):
        """Returns the refusal's words, if any."""
        id = id or str(next(_PRESS_IDS))
        self.seen.pop("answered", None)
        await self.socket.send_json(
            {"kind": "press", "id": id, "data": data or self.buttons[label]}
        )
        await self.until(lambda: self.seen.get("answered") == id or self.refusal)
        return self.refusal or words_of(self.seen["refusal"])

    def data(self, verb, words=""):
        return f"{verb}:{self.state['match']}:{self.state['decision']}:{words}"

    def a_play(self, choose=lambda steps: steps[0]):
        graph, moves = self.seen["steps"], []
        node = len(graph) - 1
        while node != COMPLETE:
            source, _target, die, _hits, node = choose(graph[node])
            moves.append(f"{source}-{die}")
        return " ".join(moves)

    async def catch_up(self):
        """Wait until the page shows the match as it is stored now."""
        await self.press(data="cancel:0:0:")

    async def decide(self):
        """Make the decision that is due: roll, take, or play the first steps that are offered."""
        if self.state["draft"] is None:
            return await self.press(data=self.state["controls"][-1]["data"])
        return await self.press(data=self.data("finish", self.a_play()))
