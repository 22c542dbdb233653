"""The Roll out button."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from chatbot.analysis.decisions import require_judgeable
from chatbot.analysis.rollouts import require_rollable
from chatbot.features.coach import fair_play
from chatbot.features.rollouts.runner import GAMES, Runner
from chatbot.features.rollouts.screens import progress_screen, rollout_screen
from chatbot.messages.position_buttons import read_position_button
from chatbot.messages.screen import Reply, SlowResponse, Tone
from chatbot.routing.call import Call


async def roll_out(call: Call) -> SlowResponse:
    match = require_judgeable(read_position_button(call.words))
    require_rollable(match, GAMES)
    await fair_play.require_open_to_analysis(call.manager, call.origin, match.game.position)

    async def replies() -> AsyncIterator[Reply]:
        steps, last = call.services.get(Runner).run(call.origin.sender.account, match), None
        async with aclosing(steps):
            async for last in steps:
                yield Reply(progress_screen(call.translator, last), Tone.PROGRESS)
        assert last is not None
        yield Reply(rollout_screen(call.position_view(), last))

    return SlowResponse(replies())
