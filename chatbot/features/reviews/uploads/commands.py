"""What happens when a file is sent, and the buttons that follow it."""

import re
from collections.abc import AsyncIterator
from functools import partial

from chatbot.engine.engines import JOB_TIMEOUT
from chatbot.engine.pool import Priority
from chatbot.features.coach.position_files import analysis_if_position
from chatbot.features.reviews import finding, showing
from chatbot.features.reviews.store import claims
from chatbot.features.reviews.uploads import archiving, claiming, copies, screens
from chatbot.features.reviews.uploads.archive_reviewer import ArchiveReviewer
from chatbot.features.reviews.uploads.judging import JudgedUpload
from chatbot.features.reviews.uploads.screens import EVERYWHERE, NEITHER, WITHDRAW
from chatbot.features.reviews.uploads.single import Uploads
from chatbot.formats.archives import check_upload_size, is_archive, read_archive
from chatbot.identity import Upload
from chatbot.match.manager import Actor
from chatbot.messages.screen import Reply, Screen
from chatbot.messages.terms import read_variant
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call
from chatbot.rules.seats import Seat
from chatbot.rules.variants import BACKGAMMON, Variant

_ANSWER = re.compile(rf"({finding.KEY}) (0|1|{NEITHER}|{WITHDRAW})( {EVERYWHERE})?")


class NotSender(Reason):
    FILE = N_("Only whoever sent that file can answer. Send it yourself to make it count for you.")


async def review_upload(call: Call, upload: Upload) -> AsyncIterator[Reply]:
    throttle, variant = showing.ProgressThrottle(call), read_variant(call.all_words) or BACKGAMMON
    check_upload_size(upload.size, upload.name)
    async with call.manager.request(call.origin) as (_change, actor):
        uploads = call.services.get(Uploads)
    with uploads.slot(actor.player):
        data = await upload.fetch()
        if is_archive(data):
            yield await _accept_archive(call, actor, data, variant)
            return
        if analysis := await analysis_if_position(call, data, variant):
            yield analysis
            return
        async for step in uploads.review(call.origin, actor.player, data, variant):
            if isinstance(step, JudgedUpload):
                reviewed = finding.titled_upload(call.translator, step.upload)
                yield Reply(await showing.summary(call, reviewed))
            elif progress := throttle.progress(step):
                yield progress


async def answer(call: Call) -> Reply:
    """Handle a button that says which player the sender of a file is."""
    if not (given := _ANSWER.fullmatch(call.words)):
        raise Refusal(NotSender.FILE)
    key, word, everywhere = given.groups()
    async with call.manager.request(call.origin) as (change, actor):
        tx, theirs = change.tx, await claims.of_player(change.tx, actor.player, key)
        if not theirs:
            raise Refusal(NotSender.FILE)
        claim = theirs[-1]
        if word == WITHDRAW:
            await claiming.withdraw(tx, claim)
        elif word == NEITHER:
            asked = await claims.of_player(tx, actor.player) if everywhere else [claim]
            # An upload that came after the question was not part of it.
            ids = [
                each.upload
                for each in claiming.open_questions(asked)
                if each.upload <= claim.upload
            ]
            await claims.answer(tx, ids, None)
        elif not claim.is_answered:
            await claiming.claim_seat(tx, claim, Seat(int(word)), everywhere=bool(everywhere))
    call.services.get(ArchiveReviewer).wake()
    if everywhere:
        return await who(call)
    return call.page(await showing.summary(call, await showing.find(call, key)))


async def who(call: Call) -> Reply:
    """Ask about the sender's uploads that do not count yet."""
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        theirs = await claims.of_player(tx, player) if player else []
    return call.page(call.personal(screens.who_screen(call.translator, theirs)))


async def stop_archive(call: Call) -> None:
    number = int(call.words) if re.fullmatch("[0-9]{1,9}", call.words) else 0
    async with call.manager.request(call.origin) as (change, actor):
        await archiving.stop(change, actor.player, number)
    await archiving.STOPPING.finish(call.manager, number)


async def _accept_archive(call: Call, actor: Actor, data: bytes, variant: Variant) -> Reply:
    unpack = partial(read_archive, data)
    files = await call.services.engines.pool.run(Priority.REVIEW, JOB_TIMEOUT, unpack)
    await copies.fingerprint_old_reviews(call.manager, actor.player)
    await archiving.accept(call.manager, actor, files, variant)
    call.services.get(ArchiveReviewer).wake()
    _ = call.translator
    text = _.plural(
        "I have your .zip, with {n} file. /progress shows the matches as I review them.",
        "I have your .zip, with {n} files. /progress shows the matches as I review them.",
        len(files),
    )
    return Reply(Screen(text))
