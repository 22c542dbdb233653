"""`/export errors` and `/export xgids`: a player's errors as an Anki deck, or as a list."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from typing import NamedTuple

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.features.coach.cards import PastError, deserves_card
from chatbot.features.coach.deck_maker import MAX_CARDS, DeckMaker
from chatbot.features.reviews import finding
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.reviews.store import careers, studies
from chatbot.formats.xgid_lists import write_xgid_list
from chatbot.identity import DecisionId, MatchId
from chatbot.messages.buttons import button
from chatbot.messages.screen import Button, File, Reply, Screen, SlowResponse
from chatbot.messages.terms import read_variant
from chatbot.messages.text import Code, Text, lines
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call
from chatbot.routing.forms import Form
from chatbot.routing.options import VARIANT
from chatbot.rules.seats import Seat
from chatbot.rules.variants import NARDE, TAVLA, Variant

MAX_XGIDS = 1000
MAX_MATCHES = 500
"""How many of a player's latest matches are searched for errors."""
_LOADED_AT_ONCE = 10

_ONE_GAME = replace(VARIANT, description=N_("For your errors: only those in this game"))
_DECK = Form(
    "export",
    "format",
    "errors",
    "deck",
    N_("My errors for Anki"),
    (N_("mistakes"), "error", "anki", "deck", "apkg"),
    (_ONE_GAME,),
)
_XGIDS = Form(
    "export", "format", "xgids", "xgids", N_("My errors as XGIDs"), ("xgid",), (_ONE_GAME,)
)
FORMS = _DECK, _XGIDS


class NoErrors(Reason):
    YET = N_("I have no errors of yours to export. They come from matches that /review has judged.")
    IN_MATCH = N_("You made no error or blunder in match #{match}.")
    NOT_YOURS = N_("You did not play in match #{match}, and I export only your own errors.")
    RUNNING = N_("Match #{match} is still running. Its review is secret until it ends.")


class _Selection(NamedTuple):
    """The matches that were asked for. None stands for all."""

    match: MatchId | None
    variant: Variant | None


_Writer = Callable[[Call, list[PastError]], Awaitable[tuple[Text, File]]]


async def deck(call: Call) -> SlowResponse:
    return await _export(call, _write_deck, MAX_CARDS, other=_XGIDS)


async def xgids(call: Call) -> SlowResponse:
    return await _export(call, _write_xgids, MAX_XGIDS, other=_DECK)


async def _write_deck(call: Call, errors: list[PastError]) -> tuple[Text, File]:
    _, maker = call.translator, call.services.get(DeckMaker)
    data = await maker.deck(errors, _.language, call.reader.preferences)
    text = lines(
        _.plural(
            "Your errors for Anki: {n} card.", "Your errors for Anki: {n} cards.", len(errors)
        ),
        _(
            "Open the file in Anki, the flash card app. A later deck adds your new errors, and "
            "keeps your progress."
        ),
    )
    return text, File("sheshbesh-errors.apkg", data)


async def _write_xgids(call: Call, errors: list[PastError]) -> tuple[Text, File]:
    _, positions = call.translator, [error.mistake.analysis.match for error in errors]
    text = _.plural(
        "Your errors as XGIDs: {n} position.", "Your errors as XGIDs: {n} positions.", len(errors)
    )
    if any(match.rules.variant in (TAVLA, NARDE) for match in positions):
        note = _("An XGID does not name its game, so tavla or narde is written after it.")
        text = lines(text, note)
    return text, File("sheshbesh-errors.txt", write_xgid_list(positions).encode())


async def _export(call: Call, write: _Writer, limit: int, other: Form) -> SlowResponse:
    variant = read_variant(call.all_words)
    async with call.manager.database.read() as tx:
        asked = _Selection(await which_match.named_match(tx, call), variant)

    async def replies() -> AsyncIterator[Reply]:
        async with call.services.get(DeckMaker).place_for(call.origin.sender.account):
            errors = await _latest_errors(call, asked, limit + 1)
            if not errors:
                reason = NoErrors.IN_MATCH if asked.match else NoErrors.YET
                raise Refusal(reason, match=asked.match)
            text, file = await write(call, errors[:limit])
        if len(errors) > limit:
            text = lines(text, _cut_note(call, asked, limit))
        yield Reply(Screen(text, ((_button(call, other, asked),),), file=file))

    return SlowResponse(replies())


def _cut_note(call: Call, asked: _Selection, limit: int) -> Text:
    _ = call.translator
    if asked.match:
        return _("There are more, but one file holds {limit}. Blunders come first.", limit=limit)
    return _(
        "There are more, but one file holds {limit}, so these are the latest. For an older match, "
        "give its number: {example}",
        limit=limit,
        example=Code("/export errors 12"),
    )


def _button(call: Call, form: Form, asked: _Selection) -> Button:
    made_for = DecisionId(asked.match, 0) if asked.match else None
    words = asked.variant.name if asked.variant else ""
    return button(call.translator.label(form.label), form.verb, made_for, words)


async def _latest_errors(call: Call, asked: _Selection, limit: int) -> list[PastError]:
    """Return up to `limit` different errors of the sender's, from the latest match backwards."""
    found: dict[str, PastError] = {}
    for key, seat in await _own_reviews(call, asked):
        async with aclosing(_errors_in(call, key, seat)) as errors:
            async for error in errors:
                found.setdefault(error.key, error)
                if len(found) == limit:
                    return list(found.values())
    return list(found.values())


async def _own_reviews(call: Call, asked: _Selection) -> list[tuple[str, Seat]]:
    """Return each review's key with the sender's seat. A match that is named is reviewed first."""
    async with call.manager.database.long_read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        if asked.match is None:
            own = await careers.matches_of(tx, player, asked.variant, MAX_MATCHES) if player else []
            return [(each.key, each.seat) for each in own]
        stored = await which_match.visible(tx, call, asked.match)
    if (seat := stored.seat_of(player)) is None:
        raise Refusal(NoErrors.NOT_YOURS, match=stored.id)
    if not stored.match.ending:
        raise Refusal(NoErrors.RUNNING, match=stored.id)
    async for _done in call.services.get(Reviewer).finish(stored.id):
        pass
    return [(str(stored.id), seat)]


async def _errors_in(call: Call, key: str, seat: Seat) -> AsyncGenerator[PastError, None]:
    """Yield the seat's blunders and then its errors, reading a few at a time."""
    database = call.manager.database
    async with database.long_read() as tx:
        outline = await studies.outline(tx, key)
        wanted = [
            index
            for severity in (Severity.BLUNDER, Severity.ERROR)
            for index, mark in enumerate(outline)
            if (mark.seat, mark.severity) == (seat, severity)
        ]
        if outline and not wanted:
            return
        reviewed = await finding.load(tx, call.translator, call.platform, key, None)
    if reviewed is None:
        return
    if not outline:  # An old review has no study, and keeps only its worst mistakes.
        for mistake in reviewed.review.mistakes:
            if mistake.seat is seat and deserves_card(mistake):
                yield PastError(mistake, reviewed.names)
    for at in range(0, len(wanted), _LOADED_AT_ONCE):
        async with database.long_read() as tx:
            judged = await studies.judgements(tx, key, wanted[at : at + _LOADED_AT_ONCE])
        for each in judged:
            yield PastError(Mistake(each.analysis, each.played), reviewed.names)
