"""`/puzzle`, and the buttons that answer one."""

import re
from collections.abc import AsyncIterator

from chatbot.features.coach.puzzles import actions
from chatbot.features.coach.puzzles.screens import answer_screen, none_found_screen, puzzle_screen
from chatbot.features.coach.puzzles.searches import Searches
from chatbot.features.coach.puzzles.selections import read_selection
from chatbot.messages.screen import Reply, SlowResponse
from chatbot.refusal import Refusal
from chatbot.routing.call import Call

_ANSWER = re.compile(r"(\d{1,9}) (\d{1,9}) (\d) ?(.*)")


async def puzzle(call: Call) -> SlowResponse:
    asked = read_selection(call.translator, call.all_words)
    usual = call.default_terms.rules.variant

    async def replies() -> AsyncIterator[Reply]:
        searches = call.services.get(Searches)
        if found := await actions.next_puzzle(call.manager, searches, call.origin, asked, usual):
            yield Reply(call.personal(puzzle_screen(call.position_view(), found, asked, usual)))
        else:
            yield Reply(none_found_screen(call.translator, asked))

    return SlowResponse(replies())


async def solve(call: Call) -> Reply:
    given = _ANSWER.fullmatch(call.words)
    if given is None:
        raise Refusal(actions.PuzzleRefused.NOT_YOURS)
    number, attempt, place = map(int, given.groups()[:3])
    asked = read_selection(call.translator, given[4])
    answered = await actions.answer(call.manager, call.origin, number, attempt, place)
    return call.page(answer_screen(call.position_view(), answered, asked))
