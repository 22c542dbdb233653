"""`/hint` and `/analyse`."""

import re
from collections.abc import AsyncIterator

from chatbot.analysis.decisions import require_judgeable
from chatbot.analysis.levels import Level
from chatbot.analysis.options import Analysis
from chatbot.engine.pool import Priority
from chatbot.features.coach import fair_play
from chatbot.features.coach.analysis_buttons import roll_out_row
from chatbot.features.coach.position_files import analysis_of_upload
from chatbot.formats.notation import write_steps
from chatbot.formats.positions import read_position
from chatbot.formats.variant_names import NAMES
from chatbot.match.store.records import StoredMatch
from chatbot.match.turns import load_for_player
from chatbot.match.views.analysis import PLAYS_SHOWN, analysis_screen, choice_label
from chatbot.match.views.people import names_of
from chatbot.messages.buttons import button
from chatbot.messages.screen import Keyboard, Reply, SlowResponse, Style
from chatbot.messages.terms import read_variant
from chatbot.messages.text import Code
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call
from chatbot.rules.match import Match
from chatbot.rules.plays import Play
from chatbot.rules.variants import BACKGAMMON

_GAMES = "|".join(sorted(NAMES, key=len, reverse=True))
_VARIANT = re.compile(rf"(?<!\S)(?<!GNU )(?:{_GAMES})(?!\S)", re.IGNORECASE)


class NoPosition(Reason):
    GIVEN = N_("Give me a position as an XGID or a GNUbg ID, as in {example}")


async def hint(call: Call) -> SlowResponse:
    stored, seat = await load_for_player(call.manager, await which_match.attempt(call))
    fair_play.require_unrated(stored)
    stored.match.require(seat, stored.match.game.phase)
    await fair_play.require_open_to_help(call.manager, stored)
    async with call.manager.database.read() as tx:
        people = await players.named(tx, call.platform, *stored.players)
    position_view = call.position_view(names_of(stored, people))

    async def replies() -> AsyncIterator[Reply]:
        analysis = await _analyse_match(call, stored.match)
        keyboard = _best_play_button(call, stored, analysis) + roll_out_row(call, stored.match)
        yield Reply(analysis_screen(position_view, analysis, keyboard))

    return SlowResponse(replies())


async def analyse(call: Call) -> SlowResponse:
    named, text = _VARIANT.search(call.all_words), _VARIANT.sub(" ", call.all_words, count=1)
    variant = read_variant(named[0] if named else "") or BACKGAMMON
    if call.origin.upload and ":" not in text:  # An ID that is typed in reply to a file wins.
        return SlowResponse(analysis_of_upload(call, call.origin.upload, variant))
    if not text.strip():
        example = Code("/analyse XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:5:10")
        raise Refusal(NoPosition.GIVEN, example=example)
    match = require_judgeable(read_position(text, variant))
    await fair_play.require_open_to_analysis(call.manager, call.origin, match.game.position)

    async def replies() -> AsyncIterator[Reply]:
        analysis = await _analyse_match(call, match)
        yield Reply(analysis_screen(call.position_view(), analysis, roll_out_row(call, match)))

    return SlowResponse(replies())


async def _analyse_match(call: Call, match: Match) -> Analysis:
    engines = call.services.engines
    return await engines.analyse(match, Level.MASTER, Priority.QUESTION, at_least=PLAYS_SHOWN)


def _best_play_button(call: Call, stored: StoredMatch, analysis: Analysis) -> Keyboard:
    """Return a button that makes the best play, unless the player has begun a draft."""
    _, best = call.translator, analysis.best.choice
    if not isinstance(best, Play) or not best.steps or stored.steps:
        return ()
    plain = call.position_view().is_plain(stored.match)
    label = _.label("Play {play}", play=choice_label(_, best, plain=plain))
    return ((button(label, "move", stored.decision_id, write_steps(best.steps), Style.PRIMARY),),)
