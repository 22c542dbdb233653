"""One admitted page: handling what it sends, and sending it each change."""

import asyncio
import json
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import assert_never

from aiohttp import web

from chatbot.features.webboard import passes
from chatbot.features.webboard.acting import Seated
from chatbot.features.webboard.requests import Attention, Listing, Look, Press, Request, Shown
from chatbot.features.webboard.rooms import Room, Viewer
from chatbot.features.webboard.views.match_list import match_list
from chatbot.features.webboard.views.scene import Scene
from chatbot.features.webboard.views.state import Viewpoint, log_json, state_json
from chatbot.features.webboard.views.steps import step_graph
from chatbot.features.webboard.views.words import page_words
from chatbot.features.webboard.visitors import Visitor
from chatbot.identity import Person
from chatbot.match import pages
from chatbot.match.page_links import OPEN_STUDY, study_address
from chatbot.match.store.records import StoredMatch
from chatbot.match.turns import TurnRefused
from chatbot.match.views.refusals import refusal_reply
from chatbot.messages.for_pages import Json, text_json
from chatbot.messages.language import ENGLISH, translator_for
from chatbot.messages.screen import Reply, SlowResponse, Tone
from chatbot.people.store import players
from chatbot.people.store.players import Player
from chatbot.people.store.preferences import Preferences
from chatbot.refusal import Refusal
from chatbot.render.themes import DEFAULT_THEME, THEMES
from chatbot.routing.sites import SiteContext
from chatbot.tasks import BackgroundTasks, Pacer

_SEND_TIMEOUT = 10
_SPECTATOR_DELAY = 0.25
"""Seconds by which spectators wait, so that the players are served first."""
_compact = partial(json.dumps, separators=(",", ":"), ensure_ascii=False)


class Connection:
    def __init__(
        self,
        context: SiteContext,
        socket: web.WebSocketResponse,
        visitor: Visitor,
        viewer: Viewer,
        room: Room | None,
        browser_language: str,
        unseated: Pacer,
    ) -> None:
        self._turn = unseated.turn if visitor.seat is None else nullcontext
        self.translator = ENGLISH
        self.slow_answers = BackgroundTasks()
        self._context, self._socket, self._visitor = context, socket, visitor
        self._viewer, self._room, self._browser_language = viewer, room, browser_language
        self._player: Player | None = None
        self._chosen = Preferences()
        self._unsaved_look: Json = {}
        """What somebody without a seat has chosen, which lasts as long as the connection."""
        self._sending = asyncio.Lock()
        self._sent: Json = {}
        self._sent_events = self._take_backs = 0
        self._sent_steps_of: int | None = None

    async def open(self, version: str) -> None:
        """Send the page all that it shows."""
        if holder := self._visitor.holder:
            async with self._context.manager.database.read() as tx:
                self._player = await players.with_account(tx, holder.person.account)
        await self._send({"token": self._visitor.token, "version": version})
        await self._send_changes()
        await self._send_list()

    async def push_changes(self) -> None:
        """Send each change until cancelled. A page that is slow to read gets only the newest."""
        while await self._viewer.is_outdated.wait():
            if self._visitor.seat is None:
                await asyncio.sleep(_SPECTATOR_DELAY)
                await self._context.manager.overload.give_way()
            await self._person()
            await self._send_changes()

    async def handle(self, request: Request) -> None:
        manager, match, seat = self._context.manager, self._visitor.match, self._visitor.seat
        person = await self._person()
        match request:
            case Press():
                await self._press(person, request)
            case Shown(decision=decision):
                if match and seat is not None:
                    await pages.position_shown(manager, match, seat, decision)
            case Attention(is_attended=is_attended):
                self._viewer.is_attended = is_attended
                if is_attended and match and seat is not None:
                    await pages.report_presence(manager, match, seat, is_on_page=True)
            case Listing():
                await self._send_list()
            case Look():
                await self._change_look(person, request)
            case _:
                assert_never(request)

    async def _person(self) -> Person | None:
        """Return whose page it is. Raises `Refusal` if its token has expired or been withdrawn."""
        manager, token = self._context.manager, self._visitor.token
        if token is None:
            return None
        async with manager.database.read() as tx:
            return (await passes.holder_of(tx, token, manager.now())).person

    @property
    def _seated(self) -> Seated | None:
        _holder, _token, match, seat = self._visitor
        return None if match is None or seat is None else Seated(self._context, match, seat)

    async def _press(self, person: Person | None, press: Press) -> None:
        """Handle a press. The page is sent its effect before it is told that it was handled."""
        seated = self._seated
        try:
            if not (seated and person):
                raise Refusal(TurnRefused.NOT_PLAYING)
            self._viewer.is_attended = True
            response = await seated.press(person, press)
        except Refusal as error:
            response = refusal_reply(self.translator, error)
        await self._send_changes()
        answer: Json = {"answered": press.id, "refusal": None}
        if isinstance(response, Reply) and response.tone is Tone.REFUSAL:
            answer["refusal"] = text_json(response.screen.text)
        elif seated and isinstance(response, Reply):
            answer["reply"] = await seated.reply_json(response)
        if seated and isinstance(response, SlowResponse):
            await self.slow_answers.cancel_all()
            await self._send(answer | {"isWaiting": True})
            self.slow_answers.start(self._send_replies(seated, response))
        else:
            await self._send(answer)

    async def _send_replies(self, seated: Seated, later: SlowResponse) -> None:
        with suppress(ConnectionError, TimeoutError):
            async for reply in later.replies:
                await self._send({"reply": await seated.reply_json(reply)})

    async def _change_look(self, person: Person | None, look: Look) -> None:
        if person and (seated := self._seated):
            await seated.save_look(person, look)
            async with self._context.manager.database.read() as tx:
                self._player = await players.with_account(tx, person.account)
        else:
            self._unsaved_look |= look.model_dump(exclude={"kind"}, exclude_none=True)
        await self._send_changes()
        await self._send_list()

    async def _send_list(self) -> None:
        listed = None
        if holder := self._visitor.holder:
            async with self._turn(), self._context.manager.database.read() as tx:
                listed = await match_list(tx, self.translator, holder.player, self._context.links)
        await self._send({"matches": listed})

    async def _send_changes(self) -> None:
        async with self._sending:
            async with self._turn():
                self._viewer.is_outdated.clear()
                scene = await self._room.scene() if self._room else None
                message = self._look_changes(scene)
                if scene:
                    message |= self._match_changes(scene)
            if message:
                await self._send(message | {"now": self._context.manager.now()})

    def _look_changes(self, scene: Scene | None) -> Json:
        seat, player = self._visitor.seat, self._player
        if scene and player and seat is not None and not scene.stored.match.ending:
            player = self._player = scene.view.player(seat)  # It may have changed in the chat.
        chosen = replace(player.preferences if player else Preferences(), **self._unsaved_look)
        self._chosen = chosen
        self.translator = translator_for(
            chosen.language,
            scene.club_language if scene else None,
            player.client_language if player else None,
            self._browser_language,
        )
        language, theme = self.translator.language, chosen.theme
        look = {"language": language, "flip": chosen.flip}
        look["theme"] = theme if theme in THEMES else DEFAULT_THEME
        old = self._sent.get("look", {})
        if old == look:
            return {}
        self._sent["look"] = look
        if old.get("language") == language:
            return {"look": look}
        self._sent_events = 0
        return {"look": look, "words": page_words(self.translator)}

    def _match_changes(self, scene: Scene) -> Json:
        seen, stored = Viewpoint(scene, self._visitor.seat, self.translator), scene.stored
        state = state_json(seen, self._context.links) | {"study": self._study_address(stored)}
        if stored.take_backs != self._take_backs:  # The whole log replaces the page's.
            self._sent_events, self._take_backs = 0, stored.take_backs
        if state == self._sent.get("state") and self._sent_events == stored.event_count:
            return {}
        message: Json = {"state": state, "log": log_json(seen, self._sent_events)}
        if seen.is_playing_roll and self._sent_steps_of != stored.decision:
            message["steps"], self._sent_steps_of = step_graph(stored.match.turn), stored.decision
        self._sent["state"], self._sent_events = state, stored.event_count
        return message

    def _study_address(self, stored: StoredMatch) -> str | None:
        if not (stored.match.ending and self._context.router.knows(OPEN_STUDY)):
            return None
        holder = self._visitor.holder
        key = self._context.links.study_key(stored, holder.player if holder else None)
        return study_address(key, self.translator.language, self._chosen, self._visitor.seat)

    async def _send(self, message: Json) -> None:
        async with asyncio.timeout(_SEND_TIMEOUT):
            await self._socket.send_str(_compact(message))
