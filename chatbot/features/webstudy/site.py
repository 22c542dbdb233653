"""The routes of a study's page. Each request carries the link's key, and is checked anew."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path

from aiohttp import web

from chatbot.analysis.judgements import Judgement
from chatbot.db.errors import DatabaseUnavailable
from chatbot.features.reviews.finding import TitledReview
from chatbot.features.webboard.files import PageFiles
from chatbot.features.webboard.views.steps import step_graph
from chatbot.features.webstudy import access, requests
from chatbot.features.webstudy.access import Link, NoStudy, NotJudged
from chatbot.features.webstudy.limits import Limited, Limits
from chatbot.features.webstudy.requests import Reader
from chatbot.features.webstudy.trying import Tries
from chatbot.features.webstudy.views.decision import decision_json, option_json
from chatbot.features.webstudy.views.overview import overview_json
from chatbot.identity import Platform
from chatbot.match.page_links import PATH, STUDIES
from chatbot.messages.for_pages import Json
from chatbot.refusal import Reason, Refusal
from chatbot.routing.errors import RoutingRefused
from chatbot.routing.sites import Site, SiteContext
from chatbot.tasks import in_thread

_FOLDER = Path(__file__).with_name("page")
_compact = partial(json.dumps, separators=(",", ":"), ensure_ascii=False)

log = logging.getLogger(__name__)

_Answer = Callable[[web.Request, Link, Reader], Awaitable[Json]]


class StudySite(Site):
    """Serves the studies. Legal plays are listed in a thread, since a double can have thousands."""

    def __init__(self, context: SiteContext) -> None:
        super().__init__(context)
        self._files = PageFiles(context.links.public_url, f"{PATH}/{STUDIES}", _FOLDER)
        self._limits = Limits()
        self._tries = Tries(context.engines, self._limits)

    def routes(self) -> list[web.RouteDef]:
        study = f"/{PATH}/{STUDIES}/{{key}}"
        decision = study + "/{index:[0-9]{1,6}}"
        return [
            *self._files.routes(),
            web.get(f"{study}/overview", partial(self._respond, self._overview)),
            web.get(decision, partial(self._respond, self._decision)),
            web.get(f"{decision}/steps", partial(self._respond, self._steps)),
            web.post(f"{decision}/try", partial(self._respond, self._try)),
        ]

    async def serve(self) -> None:
        try:
            await asyncio.Future()
        finally:
            await self._tries.stop()

    async def _overview(self, request: web.Request, link: Link, reader: Reader) -> Json:
        async with self._turn(link, reader) as reviewed:
            async with self._context.manager.database.read() as tx:
                outline = await access.outline_of(tx, reviewed)
            return overview_json(reader.translator, reviewed, outline)

    async def _decision(self, request: web.Request, link: Link, reader: Reader) -> Json:
        async with self._turn(link, reader) as reviewed:
            judged = await self._judgement(request, reviewed)
            return await in_thread(decision_json, reader, reviewed.names, judged)

    async def _steps(self, request: web.Request, link: Link, reader: Reader) -> Json:
        async with self._turn(link, reader) as reviewed:
            match = requests.require_roll((await self._judgement(request, reviewed)).analysis.match)
            return {"steps": await in_thread(step_graph, match.turn)}

    async def _try(self, request: web.Request, link: Link, reader: Reader) -> Json:
        moves = await requests.read_moves(request)
        async with self._turn(link, reader) as reviewed:
            stored = (await self._judgement(request, reviewed)).analysis
            # The copy keeps the legal plays out of what is sent to a worker and remembered.
            play = await in_thread(requests.play_of, replace(stored.match), moves)
            async with self._context.manager.database.read() as tx:
                tried = stored.match.game.position, play.after
                await access.require_not_at_stake(tx, link, tried)
        now = self._context.manager.now()
        analysis = await self._tries.analysis(link.asker, stored, play, now)
        async with self._turn(link, reader):
            place = next(at for at, each in enumerate(analysis.options) if each.is_for(play))
            option = await in_thread(option_json, reader, analysis, analysis.options[place])
        return {"option": option, "listedAt": place if analysis is stored else None}

    @asynccontextmanager
    async def _turn(self, link: Link, reader: Reader) -> AsyncIterator[TitledReview]:
        """Wait for the request's turn, and give the review. Raises `Refusal`."""
        manager = self._context.manager
        async with self._limits.turn(link.asker, manager.now()):
            async with manager.database.read() as tx:
                reviewed = await access.review_of(tx, reader.translator, Platform.WEB, link.subject)
            yield reviewed

    async def _judgement(self, request: web.Request, reviewed: TitledReview) -> Judgement:
        async with self._context.manager.database.read() as tx:
            return await access.decision_of(tx, reviewed, int(request.match_info["index"]))

    async def _respond(self, answer: _Answer, request: web.Request) -> web.Response:
        reader, status = Reader.of(request), HTTPStatus.OK
        try:
            try:
                async with self._context.manager.database.read() as tx:
                    link = await access.link_of(tx, self._context.links, request.match_info["key"])
                data = await answer(request, link, reader)
            except DatabaseUnavailable as failure:
                log.warning("Cannot serve a study: %s", failure)
                raise Refusal(RoutingRefused.NO_DATABASE) from failure
        except Refusal as refusal:
            data = {"refused": reader.translator.label(refusal.reason.value, **refusal.fields)}
            status = _status_of(refusal.reason)
        headers = self._files.headers | {"Cache-Control": "no-store"}
        response = web.json_response(data, status=status, headers=headers, dumps=_compact)
        response.enable_compression()
        return response


def _status_of(reason: Reason) -> HTTPStatus:
    """Return a refusal's HTTP status. The page asks again by itself after a 429 or a 503."""
    if reason in (NoStudy.NOT_YET, RoutingRefused.NO_DATABASE):
        return HTTPStatus.SERVICE_UNAVAILABLE
    if isinstance(reason, Limited):
        return HTTPStatus.TOO_MANY_REQUESTS
    if isinstance(reason, NotJudged):
        return HTTPStatus.FORBIDDEN
    return HTTPStatus.NOT_FOUND if isinstance(reason, NoStudy) else HTTPStatus.BAD_REQUEST
