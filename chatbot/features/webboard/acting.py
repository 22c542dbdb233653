"""Passing a seated player's presses to the router, as if they came from the chat's buttons."""

import secrets
from base64 import b64encode
from dataclasses import replace

from chatbot.features.webboard.requests import Look, Press
from chatbot.identity import MatchId, Origin, Person, Place
from chatbot.match.page_links import OPEN_STUDY
from chatbot.match.store import boards
from chatbot.messages.attachments import attachment
from chatbot.messages.buttons import CANCEL, read_press
from chatbot.messages.for_pages import Json, keyboard_json, text_json
from chatbot.messages.screen import Button, Reply, Response, Style
from chatbot.people.store import chats
from chatbot.refusal import Refusal
from chatbot.routing.errors import RoutingRefused
from chatbot.routing.sites import SiteContext
from chatbot.rules.seats import Seat

_MATCH_VERBS = {
    *("roll", "double", "take", "beaver", "drop", "draft", "finish", "move", "hint"),
    *("resign", "concede", "accept", "decline", "rematch", "review"),
    *("retry", "playon", "takeback"),
}
_REVIEW_VERBS = {"errors", "study", OPEN_STUDY}
"""The verbs whose words begin with the number of the reviewed match."""


class Seated:
    """A player on their match's page. Only buttons for that match or its review are allowed."""

    def __init__(self, context: SiteContext, match: MatchId, seat: Seat) -> None:
        self._context, self._match, self._seat = context, match, seat

    async def press(self, person: Person, press: Press) -> Response:
        if not self._allows(press.data):
            raise Refusal(RoutingRefused.BUTTON)
        return await self._context.router.press(await self._origin(person, press.id), press.data)

    async def save_look(self, person: Person, look: Look) -> None:
        flip = {True: "flip on", False: "flip off", None: None}[look.flip]
        words = " ".join(filter(None, (look.language, look.theme, flip)))
        # It redraws boards in the chats, so it counts towards the chat's limit.
        origin = replace(await self._origin(person, secrets.token_hex(8)), is_page=False)
        await self._context.router.typed(origin, f"/settings {words}")

    async def reply_json(self, reply: Reply) -> Json:
        """Describe a reply, leaving out the buttons that a page may not press."""
        screen = reply.screen
        rows = (tuple(filter(self._shows, row)) for row in screen.keyboard)
        file = await attachment(screen) if screen.picture else None
        return {
            "tone": reply.tone.name.lower(),
            "text": text_json(screen.text),
            "keyboard": keyboard_json(tuple(filter(None, rows))),
            "picture": file and f"data:image/png;base64,{b64encode(file.data).decode()}",
            "altText": screen.alt_text,
        }

    def _shows(self, button: Button) -> bool:
        # Of the two ways to step through a match, the chat's is shown only if there is no other.
        needless = "study" if self._context.router.knows(OPEN_STUDY) else OPEN_STUDY
        is_press = button.style not in (Style.COPY, Style.LINK)
        return is_press and self._allows(button.data) and not button.data.startswith(f"{needless}:")

    def _allows(self, data: str) -> bool:
        press = read_press(data)
        if press is None:
            return False
        if press.verb in _MATCH_VERBS:
            return press.match == self._match
        if press.verb in _REVIEW_VERBS:
            return press.words.startswith(f"{self._match} ")
        return press.verb == CANCEL

    async def _origin(self, person: Person, event: str) -> Origin:
        """Return the origin of a page's action, placed in the chat of the player's board.

        A press's `event` comes from the page, so the bot cannot choose a rematch's dice salt.
        """
        async with self._context.manager.database.read() as tx:
            [board, *_others] = boards.played_on(await boards.of_match(tx, self._match), self._seat)
            chat = board.chat
            place = Place(chat.address, await chats.server_of(tx, chat.address), board.topic)
        event_id = f"page {self._match} {self._seat}:{event}"
        return Origin(event_id, person, place, has_private_reply=True, is_page=True)
