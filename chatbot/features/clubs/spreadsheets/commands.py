"""`/admin export` and `/admin import`."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from chatbot.features.clubs.spreadsheets import actions, screens
from chatbot.features.clubs.spreadsheets.exporting import export_club
from chatbot.features.clubs.spreadsheets.pacing import Pacing
from chatbot.formats.folding import fold, fold_accents
from chatbot.formats.spreadsheets.records import Record
from chatbot.formats.spreadsheets.refusals import check_size
from chatbot.identity import Upload
from chatbot.messages.buttons import may_redraw
from chatbot.messages.language import in_every_language
from chatbot.messages.screen import Reply, Response, Screen, SlowResponse
from chatbot.messages.text import Code, quoted
from chatbot.people.authority import require_moderator
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call

_ALL = "all"
_MOST_BYTES_SENT = 10_000_000
"""Discord takes no larger file."""


class ExportRefused(Reason):
    PART = N_("I cannot export {value}. Choose one of these, or none for everything: {choices}.")
    TOO_LARGE = N_("That file would be too large to send. Try /admin export ratings.")


async def export(call: Call) -> Response:
    await require_moderator(call.origin)
    return _slowly(partial(_export, call))


async def import_file(call: Call) -> Response:
    await require_moderator(call.origin)
    _, is_press = call.translator, call.decision is not None
    match fold(call.words).split():
        case ["confirm", number] if is_press and number.isdecimal():
            return _slowly(partial(_confirm, call, int(number[:9])))
        case ["cancel", number] if is_press and number.isdecimal():
            await actions.cancel(call.manager, call.origin, int(number[:9]))
            return call.page(Screen(_("Cancelled. Nothing has changed.")))
    if call.origin.upload is None:
        return Reply(screens.instructions_screen(_, call.platform))
    check_size(call.origin.upload.size)
    return _slowly(partial(_preview, call, call.origin.upload))


async def _export(call: Call) -> Reply:
    only = _read_part(call.all_words)
    async with call.services.get(Pacing).turn(call.origin.sender.account):
        made = await export_club(call.manager, call.origin.place, only)
    if len(made.data) > _MOST_BYTES_SENT:
        raise Refusal(ExportRefused.TOO_LARGE)
    return Reply(screens.export_screen(call.translator, made))


def _read_part(words: str) -> Record | None:
    key = fold_accents(words)
    if key in ("", _ALL):
        return None
    for record, label in screens.PARTS.items():
        if key == record or key in in_every_language(label):
            return record
    choices = ", ".join(label.lower() for label in screens.PARTS.values())
    raise Refusal(ExportRefused.PART, value=words, choices=choices)


async def _preview(call: Call, upload: Upload) -> Reply:
    data = await upload.fetch()
    async with call.services.get(Pacing).turn(call.origin.sender.account):
        preview = await actions.preview(call.manager, call.origin, data)
    return Reply(screens.preview_screen(call.translator, preview))


async def _confirm(call: Call, number: int) -> Reply:
    account, buttons = call.origin.sender.account, call.origin.buttons
    async with call.services.get(Pacing).turn(account):
        imported = await actions.confirm(call.manager, call.origin, number)
    screen = screens.imported_screen(call.translator, imported)
    # The router makes this check only for an answer that is ready at once.
    can_redraw = buttons is None or may_redraw(account, "admin", buttons)
    return call.page(screen) if can_redraw else Reply(screen)


def _slowly(work: Callable[[], Awaitable[Reply]]) -> SlowResponse:
    """Do the work without holding up other events, and quote any text of the file in a refusal."""

    async def replies() -> AsyncIterator[Reply]:
        try:
            yield await work()
        except Refusal as refusal:
            for name in refusal.fields.keys() & {"value", "column"}:
                refusal.fields[name] = Code(quoted(str(refusal.fields[name])[:200]))
            raise

    return SlowResponse(replies())
