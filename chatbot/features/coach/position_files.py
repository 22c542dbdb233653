"""Analysing a position that a player sends as a file."""

from collections.abc import AsyncIterator

from chatbot.analysis.decisions import require_judgeable
from chatbot.analysis.levels import Level
from chatbot.engine.pool import Priority
from chatbot.features.coach import fair_play
from chatbot.features.coach.analysis_buttons import roll_out_row
from chatbot.formats.matchfiles import check_file_size
from chatbot.formats.matchfiles.record import BadFile, UnreadableFile
from chatbot.formats.matchfiles.xgp import position_in
from chatbot.identity import Upload
from chatbot.match.views.analysis import PLAYS_SHOWN, analysis_screen
from chatbot.messages.screen import Reply
from chatbot.routing.call import Call
from chatbot.rules.variants import Variant


async def analysis_if_position(call: Call, data: bytes, variant: Variant) -> Reply | None:
    """Return the analysis of an `.xgp` file, or None for any other file. Raises `Refusal`.

    It waits for a worker, so call it from a `SlowResponse`.
    """
    if (match := position_in(data, variant)) is None:
        return None
    position = require_judgeable(match).game.position
    await fair_play.require_open_to_analysis(call.manager, call.origin, position)
    engines = call.services.engines
    analysis = await engines.analyse(match, Level.MASTER, Priority.QUESTION, at_least=PLAYS_SHOWN)
    return Reply(analysis_screen(call.position_view(), analysis, roll_out_row(call, match)))


async def analysis_of_upload(call: Call, upload: Upload, variant: Variant) -> AsyncIterator[Reply]:
    check_file_size(upload.size)
    if (reply := await analysis_if_position(call, await upload.fetch(), variant)) is None:
        raise UnreadableFile(BadFile.NO_POSITION)
    yield reply
