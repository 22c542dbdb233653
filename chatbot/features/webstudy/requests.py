"""Reading what a study's page sends. It names a stored decision, and never gives a position."""

import asyncio
from typing import NamedTuple

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from chatbot.features.webstudy import limits
from chatbot.match.turns import Moves, draft_of
from chatbot.messages.language import Translator, translator_accepted_by
from chatbot.messages.play_words import NOTATION
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.match import Match
from chatbot.rules.plays import Play


class BadRequest(Reason):
    BODY = N_("Send a play as JSON, with a point and a die for each step: {example}")
    NO_ROLL = N_("This is a decision about the cube, so there is no play to try.")


class Reader(NamedTuple):
    translator: Translator
    knows_notation: bool

    @classmethod
    def of(cls, request: web.Request) -> "Reader":
        """Read the link's query. What it lacks, or has wrong, is left to the browser."""
        languages = request.query.get("language", ""), request.headers.get("Accept-Language", "")
        knows_notation = request.query.get("plays") == NOTATION
        return cls(translator_accepted_by(",".join(languages)), knows_notation)


class _Try(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    steps: list[tuple[int, int]] = Field(max_length=4)


async def read_moves(request: web.Request) -> Moves:
    """Return the point and die of each step in the body, or raise `Refusal`."""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            body = await request.clone(client_max_size=limits.BODY_BYTES).read()
        return _Try.model_validate_json(body).steps
    except (ValidationError, TimeoutError, web.HTTPException, web.RequestPayloadError) as error:
        raise Refusal(BadRequest.BODY, example='{"steps": [[8, 3], [6, 1]]}') from error


def require_roll(match: Match) -> Match:
    if not match.game.roll:
        raise Refusal(BadRequest.NO_ROLL)
    return match


def play_of(match: Match, moves: Moves) -> Play:
    """Return the whole, legal play that these steps make, or raise `Refusal`."""
    return draft_of(require_roll(match).turn, moves).finish()
