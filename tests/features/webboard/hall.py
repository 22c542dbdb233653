"""The real process with its web board turned on, and the members' ways to a page."""

import json
from dataclasses import replace

from chatbot.match.store import snapshot
from chatbot.rules.seats import Pair
from tests.adapters.players import ADA, BEN, begin
from tests.support.process import free_port
from tests.support.telegram_standin import TelegramStandIn


class Hall:
    def __init__(self, bot):
        self.bot, self.port = bot, free_port()
        self.address = f"http://127.0.0.1:{self.port}"

    async def start(self, chat, **settings):
        self.chat = chat
        if isinstance(chat, TelegramStandIn):
            chat.hurry()
        own = {"PUBLIC_URL": self.address, "HTTP_PORT": str(self.port)}
        await self.bot.start(chat, **own | settings)

    async def begin(self, chat, **terms):
        """Start the bot and a match between Ada and Ben, and return its board."""
        await self.start(chat)
        return await begin(chat, **terms)

    async def link(self, user, board=None):
        """Press Open board as a member would, and return the link that they are given."""
        chat, board = self.chat, board or self.chat.board
        known, target = list(chat.messages), board.buttons["Open board"]
        if target.startswith("https://t.me/"):
            await chat.say(user, "/start " + target.partition("?start=")[2], chat=user.id)
        else:
            await chat.press(user, board, "Open board")
        answer = await chat.until(
            lambda: chat.newest(lambda each: each not in known and _link_in(each))
        )
        assert user.id in (answer.private_to, answer.chat)
        return _link_in(answer)

    async def links(self):
        return [await self.link(user) for user in (ADA, BEN)]

    def arrange(self, position=None, *, match=1, score=(0, 0), **game):
        """Put a running match in some later state, in which both players have acted."""
        query = f"SELECT CAST(snapshot AS text) FROM matches WHERE id = {match}"
        stored = snapshot.decode(json.loads(self.bot.sql(query)[0][0]))
        game = replace(stored.state.game, position=position or stored.state.game.position, **game)
        state = replace(stored.state, score=Pair(*score), game=game)
        data = json.dumps(snapshot.encode(stored._replace(state=state, has_acted=Pair(True, True))))
        self.bot.sql(
            f"UPDATE matches SET snapshot = '{data}', decision = decision + 1, "
            f"revision = revision + 1 WHERE id = {match}"
        )


def _link_in(message):
    links = (data for data in message.buttons.values() if data.startswith("http"))
    return next((link for link in links if "/table/" in link), None)
