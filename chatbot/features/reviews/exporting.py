"""`/export errors` and `/export xgids`: a player's errors as an Anki deck, or as a list."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from typing import NamedTuple

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.features.coach import fair_play
from chatbot.features.coach.cards import PastError, card_key, deserves_card
from chatbot.features.coach.deck_maker import MAX_CARDS, DeckMaker
from chatbot.features.reviews import finding
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.reviews.store import careers, studies
from chatbot.formats.xgid_lists import write_xgid_list
from chatbot.identity import DecisionId, MatchId
from chatbot.messages.buttons import button
from chatbot.messages.screen import Button, File, Reply, Screen, SlowResponse
from chatbot.messages.terms import read_variant
from chatbot.messages.text import Text, lines
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call
from chatbot.routing.forms import Form
from chatbot.routing.options import VARIANT
from chatbot.rules.position import Position
from chatbot.rules.seats import Seat
from chatbot.rules.variants import NARDE, TAVLA, Variant
from chatbot.tasks import in_thread

MAX_XGIDS = 1000
MAX_MATCHES = 500
"""How many of a player's latest matches are searched for errors."""
MAX_SEARCHED = 5000
"""How many of those matches' errors are read. Each file reads the earlier files' errors again, and
a repeated error takes as long as a new one."""
_LOADED_AT_ONCE = 10
_SKIP = re.compile(r"\bskip=([0-9]{1,5})\b")
"""In a button's words: how many errors the files before this one had."""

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
    OLDER = N_("I have no more errors of yours to export.")
    SEARCH_LIMIT = N_(
        "I look no further back than {matches} matches or {errors} errors. For an older match, "
        "give its number."
    )
    IN_MATCH = N_("You made no error or blunder in match #{match}.")
    NOT_YOURS = N_("You did not play in match #{match}, and I export only your own errors.")
    RUNNING = N_("Match #{match} is still running. Its review is secret until it ends.")


class _Selection(NamedTuple):
    """The errors that were asked for. None stands for all matches, or all games."""

    match: MatchId | None
    variant: Variant | None
    skip: int


class _Error(NamedTuple):
    mistake: Mistake
    review: str
    """The key of its match's review."""

    @property
    def position(self) -> Position:
        return self.mistake.analysis.match.game.position


class _Search(NamedTuple):
    found: list[_Error]
    is_cut_short: bool = False
    """Whether it stopped at `MAX_MATCHES` or `MAX_SEARCHED`, with more left to search."""


_Writer = Callable[[Call, list[_Error], str], Awaitable[tuple[Text, File]]]


async def deck(call: Call) -> SlowResponse:
    return await _export(call, _write_deck, MAX_CARDS, other=_XGIDS)


async def xgids(call: Call) -> SlowResponse:
    return await _export(call, _write_xgids, MAX_XGIDS, other=_DECK)


async def _write_deck(call: Call, errors: list[_Error], name: str) -> tuple[Text, File]:
    _, maker = call.translator, call.services.get(DeckMaker)
    reviews = {key: await _review(call, key) for key in {error.review for error in errors}}
    # A review may have been deleted since its errors were read.
    named = [PastError(mistake, found.names) for mistake, key in errors if (found := reviews[key])]
    data = await maker.deck(named, _.language, call.reader.preferences)
    text = lines(
        _.plural("Your errors for Anki: {n} card.", "Your errors for Anki: {n} cards.", len(named)),
        _(
            "Open the file in Anki, the flash card app. A later deck adds your new errors, and "
            "keeps your progress."
        ),
    )
    return text, File(f"{name}.apkg", data)


async def _write_xgids(call: Call, errors: list[_Error], name: str) -> tuple[Text, File]:
    _, positions = call.translator, [error.mistake.analysis.match for error in errors]
    text = _.plural(
        "Your errors as XGIDs: {n} position.", "Your errors as XGIDs: {n} positions.", len(errors)
    )
    if any(match.rules.variant in (TAVLA, NARDE) for match in positions):
        note = _("An XGID does not name its game, so tavla or narde is written after it.")
        text = lines(text, note)
    return text, File(f"{name}.txt", (await in_thread(write_xgid_list, positions)).encode())


async def _export(call: Call, write: _Writer, limit: int, other: Form) -> SlowResponse:
    _, skip = call.translator, _SKIP.search(call.all_words)
    variant = read_variant(_SKIP.sub("", call.all_words))
    async with call.manager.database.read() as tx:
        match = await which_match.named_match(tx, call)
    asked = _Selection(match, variant, int(skip[1]) if skip else 0)
    bounds = {"matches": MAX_MATCHES, "errors": MAX_SEARCHED}

    async def replies() -> AsyncIterator[Reply]:
        async with call.services.get(DeckMaker).place_for(call.origin.sender.account):
            found, is_cut_short = await _latest_errors(call, asked, limit + 1)
            if is_cut_short and not found:
                raise Refusal(NoErrors.SEARCH_LIMIT, **bounds)
            if not found:
                none = NoErrors.IN_MATCH if asked.match else NoErrors.YET
                raise Refusal(NoErrors.OLDER if asked.skip else none, match=asked.match)
            errors = await _without_rated_positions(call, found[:limit])
            part = f"-{asked.skip // limit + 1}" if asked.skip else ""
            text, file = await write(call, errors, f"sheshbesh-errors{part}")
        keyboard = [(_button(_.label(other.label), other.verb, asked._replace(skip=0)),)]
        if withheld := len(found[:limit]) - len(errors):
            note = _("Left out until your rated match has moved on: {count}", count=withheld)
            text = lines(text, note)
        if len(found) > limit:
            text = lines(text, _("There are more, but one file holds {limit}.", limit=limit))
            rest = asked._replace(skip=asked.skip + limit)
            keyboard.insert(0, (_button(_.label("The next file"), call.verb, rest),))
        if is_cut_short:
            text = lines(text, _(NoErrors.SEARCH_LIMIT.value, **bounds))
        yield Reply(Screen(text, tuple(keyboard), file=file))

    return SlowResponse(replies())


def _button(label: str, verb: str, asked: _Selection) -> Button:
    made_for = DecisionId(asked.match, 0) if asked.match else None
    words = [asked.variant.name] if asked.variant else []
    words += [f"skip={asked.skip}"] if asked.skip else []
    return button(label, verb, made_for, " ".join(words))


async def _without_rated_positions(call: Call, errors: list[_Error]) -> list[_Error]:
    """Leave out positions of the sender's running rated matches. Raises `Refusal` if all are."""
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        at_stake = await fair_play.rated_positions(tx, player)
    kept = [error for error in errors if error.position not in at_stake]
    if not kept:
        fair_play.require_none_of(at_stake, [error.position for error in errors])
    return kept


async def _latest_errors(call: Call, asked: _Selection, limit: int) -> _Search:
    """Find up to `limit` different errors of the sender's, from the latest match backwards."""
    seen: set[str] = set()
    found: list[_Error] = []
    reviews, searched = await _own_reviews(call, asked), 0
    for key, seat in reviews[:MAX_MATCHES]:
        async with aclosing(_errors_in(call, key, seat)) as mistakes:
            async for mistake in mistakes:
                if searched == MAX_SEARCHED and asked.match is None:
                    return _Search(found, is_cut_short=True)
                searched += 1
                seen.add(card_key(mistake))
                if len(seen) > asked.skip + len(found):
                    found.append(_Error(mistake, key))
                if len(found) == limit:
                    return _Search(found)
    return _Search(found, is_cut_short=len(reviews) > MAX_MATCHES)


async def _own_reviews(call: Call, asked: _Selection) -> list[tuple[str, Seat]]:
    """Return each review's key with the sender's seat. A match that is named is reviewed first."""
    async with call.manager.database.long_read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        if asked.match is None:
            most = MAX_MATCHES + 1  # The last only shows that there are more.
            own = await careers.matches_of(tx, player, asked.variant, most) if player else []
            return [(each.key, each.seat) for each in own]
        stored = await which_match.visible(tx, call, asked.match)
    if (seat := stored.seat_of(player)) is None:
        raise Refusal(NoErrors.NOT_YOURS, match=stored.id)
    if not stored.match.ending:
        raise Refusal(NoErrors.RUNNING, match=stored.id)
    async for _done in call.services.get(Reviewer).finish(stored.id):
        pass
    return [(str(stored.id), seat)]


async def _errors_in(call: Call, key: str, seat: Seat) -> AsyncGenerator[Mistake, None]:
    """Yield the seat's blunders and then its errors, reading a few at a time."""
    database, pacer = call.manager.database, call.services.get(DeckMaker).reading
    async with pacer.turn(), database.long_read() as tx:
        outline = await studies.outline(tx, key)
    # An old review has no study, and keeps only its worst mistakes.
    if not outline and (old := await _review(call, key)):
        for mistake in old.review.mistakes:
            if mistake.seat is seat and deserves_card(mistake):
                yield mistake
    wanted = [
        index
        for severity in (Severity.BLUNDER, Severity.ERROR)
        for index, mark in enumerate(outline)
        if (mark.seat, mark.severity) == (seat, severity)
    ]
    for at in range(0, len(wanted), _LOADED_AT_ONCE):
        async with pacer.turn(), database.long_read() as tx:
            judged = await studies.judgements(tx, key, wanted[at : at + _LOADED_AT_ONCE])
        for each in judged:
            yield Mistake(each.analysis, each.played)


async def _review(call: Call, key: str) -> finding.TitledReview | None:
    pacer = call.services.get(DeckMaker).reading
    async with pacer.turn(), call.manager.database.long_read() as tx:
        return await finding.load(tx, call.translator, call.platform, key, None)
