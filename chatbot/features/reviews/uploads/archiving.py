"""An archive's life in the database: accepted, reported on, stopped and ended."""

from collections.abc import Iterator, Sequence

from chatbot.features.reviews.store import archives
from chatbot.features.reviews.store.archives import Archive, Stage
from chatbot.formats.archives import Packed
from chatbot.identity import PlayerId
from chatbot.match.manager import Actor, Change, SessionManager
from chatbot.match.store import notices
from chatbot.match.store.notices import Kind
from chatbot.match.timing.chores import Chore
from chatbot.people.store import chats, players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.roles import UNSHARDED
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.variants import Variant

MOST_RUNNING = 20
SHOW_EVERY = 20
"""The seconds between two updates of an archive's progress."""
_REPORT_LIFETIME = 7 * DAY


class ArchiveRefused(Reason):
    ONE_AT_A_TIME = N_("I am still reviewing your last .zip. Send this one when that is done.")
    BUSY = N_("I am reviewing {limit} archives already. Send yours again in a few hours.")
    FORGOTTEN = N_("You have asked me to forget you, so I have not kept that file.")
    NOT_YOURS = N_("You have no .zip that I am reviewing.")


async def accept(
    manager: SessionManager, actor: Actor, files: Sequence[Packed], variant: Variant
) -> None:
    """Store an archive's files for review, a few at a time so that moves need not wait."""
    origin = actor.origin
    async with manager.change() as change:
        player = await players.find(change.tx, origin.sender.account)
        if player is None:
            raise Refusal(ArchiveRefused.FORGOTTEN)
        await _make_room(change, player)
        chat, topic = await chats.register(change.tx, origin.place, player), origin.place.topic
        number = await archives.add(change.tx, player, chat.id, topic, variant, change.now)
    for batch in _batches(files):
        async with manager.change() as change:
            await _require_kept(change, number)
            await archives.add_files(change.tx, number, batch)
    async with manager.change() as change:
        await show_progress(change, await _require_kept(change, number))


async def show_progress(change: Change, archive: Archive) -> None:
    await archives.set_stage(change.tx, archive.id, Stage.RUNNING, change.now)
    await _notify(change, archive, Kind.ARCHIVE)


async def end(change: Change, archive: Archive) -> None:
    """Close the archive's progress card and post its report. `STOPPING` deletes unread files."""
    await STOPPING.begin(change, archive.id)
    await archives.set_stage(change.tx, archive.id, Stage.DONE, change.now)
    await _notify(change, archive, Kind.ARCHIVE)
    await _notify(change, archive, Kind.ARCHIVE_REPORT)


async def stop(change: Change, player: PlayerId, number: int) -> None:
    archive = await archives.get(change.tx, number)
    if not (archive and archive.player == player and archive.stage is Stage.RUNNING):
        raise Refusal(ArchiveRefused.NOT_YOURS)
    await end(change, archive)


async def prune(change: Change) -> bool:
    for stage, lifetime in ((Stage.ARRIVING, HOUR), (Stage.DONE, _REPORT_LIFETIME)):
        if old := await archives.any_older(change.tx, stage, change.now - lifetime):
            await archives.remove_some(change.tx, old)
            return True
    return False


async def _stop_some(change: Change, archive: int) -> bool:
    return await archives.stop_some(change.tx, archive)


STOPPING = Chore("stopped archive", _stop_some)


async def _make_room(change: Change, player: PlayerId) -> None:
    for archive in await archives.of_player(change.tx, player):
        if archive.stage is Stage.RUNNING:
            raise Refusal(ArchiveRefused.ONE_AT_A_TIME)
        if archive.stage is Stage.ARRIVING or archive.changed_at < change.now - HOUR:
            await archives.remove_some(change.tx, archive.id)  # Pruning takes any rest.
    if len(await archives.running(change.tx, UNSHARDED)) >= MOST_RUNNING:
        raise Refusal(ArchiveRefused.BUSY, limit=MOST_RUNNING)


async def _require_kept(change: Change, number: int) -> Archive:
    if (archive := await archives.get(change.tx, number)) is None:
        raise Refusal(ArchiveRefused.FORGOTTEN)
    return archive


async def _notify(change: Change, archive: Archive, kind: Kind) -> None:
    chat, expires_at = await chats.get(change.tx, archive.chat), change.now + _REPORT_LIFETIME
    await notices.replace_for(change.tx, kind, None, chat, archive.topic, expires_at, archive.id)
    change.touched.add(chat.address)


def _batches(files: Sequence[Packed]) -> Iterator[list[tuple[int, Packed]]]:
    batch: list[tuple[int, Packed]] = []
    for numbered in enumerate(files):
        batch.append(numbered)
        if (
            len(batch) == 200
            or sum(len(file.compressed) for _, file in batch) > archives.BYTES_AT_ONCE
        ):
            yield batch
            batch = []
    if batch:
        yield batch
