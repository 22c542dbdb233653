"""`POST /api/analyse`, which takes a position ID and returns the `analyse` command's JSON."""

import asyncio
import logging
from http import HTTPStatus

from aiohttp import web
from pydantic import BaseModel, ConfigDict, ValidationError

from chatbot.analysis.levels import Level, level_named
from chatbot.analysis.options import PLAYS_IN_DEPTH
from chatbot.analysis.reports import Report, analysis_report, refusal_report
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Busy, EngineFailure, Priority
from chatbot.formats.positions import read_position
from chatbot.formats.variant_names import variant_named
from chatbot.refusal import Refusal
from chatbot.rules.variants import VARIANTS
from chatbot.server.access import Access
from chatbot.server.errors import ApiError

MOST_BYTES = 65_536
MOST_AT_ONCE = 16

log = logging.getLogger(__name__)


class _Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str
    level: str = Level.MASTER
    variant: str = "backgammon"


class AnalysisApi:
    """Serves analysis at the priority of reviews, so that players' moves and hints go first."""

    def __init__(self, engines: Engines, access: Access) -> None:
        self._engines, self._access = engines, access
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/api/analyse", self._answer)]

    async def _answer(self, request: web.Request) -> web.Response:
        try:
            self._access.require_for_analysis(request)
            return web.json_response(await self._analyse(await _read_question(request)))
        except ApiError as failure:
            return failure.response

    async def _analyse(self, question: _Question) -> Report:
        try:
            level, variant = level_named(question.level), variant_named(question.variant)
        except Refusal as refusal:
            raise _bad_request(str(refusal)) from None
        if variant is None:
            raise _bad_request(f"The variant is one of {', '.join(VARIANTS)}.")
        try:
            match = read_position(question.id, variant)
            if self._slots.locked():
                raise Refusal(Busy.QUEUE)
            async with self._slots:
                analysis = await self._engines.analyse(
                    match, level, Priority.REVIEW, at_least=PLAYS_IN_DEPTH
                )
        except Refusal as refusal:
            if refusal.reason is Busy.QUEUE:
                raise ApiError(
                    HTTPStatus.TOO_MANY_REQUESTS, "busy", str(refusal), Retry_After="5"
                ) from None
            raise ApiError(HTTPStatus.BAD_REQUEST, **refusal_report(refusal)) from None
        except EngineFailure as failure:
            log.warning("Cannot analyse a position for the API: %s", failure)
            raise ApiError(
                HTTPStatus.SERVICE_UNAVAILABLE, "engine", "No engine answered."
            ) from None
        return analysis_report(analysis)


async def _read_question(request: web.Request) -> _Question:
    """Parse the body, which is a JSON object, or just the ID with any options in the query."""
    try:
        body = await request.clone(client_max_size=MOST_BYTES).read()
    except web.HTTPRequestEntityTooLarge:
        why = f"A request can have {MOST_BYTES} bytes."
        raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "size", why) from None
    text = body.decode("utf-8-sig", errors="replace").strip()
    try:
        if text.startswith("{"):
            given = _Question.model_validate_json(text).model_dump(exclude_unset=True)
        else:
            given = {"id": text}
        return _Question.model_validate({**request.query, **given})
    except ValidationError as error:
        problems = (": ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors())
        raise _bad_request(
            f"{'; '.join(problems)}. The fields are id, level and variant."
        ) from None


def _bad_request(message: str) -> ApiError:
    return ApiError(HTTPStatus.BAD_REQUEST, "request", message)
