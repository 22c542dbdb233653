"""What becomes of a player's uploads when accounts are linked or forgotten, or chats merged."""

from chatbot.features.reviews.store import archives, uploads
from chatbot.features.reviews.store.archives import Stage
from chatbot.features.reviews.uploads import archiving
from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.people.store.chats import Chat


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await archives.merge_players(change.tx, kept, absorbed)


async def move_uploads(change: Change, kept: PlayerId, absorbed: PlayerId) -> bool:
    return await uploads.move_some(change.tx, kept, absorbed)


async def forget_player(change: Change, player: PlayerId) -> bool:
    for archive in await archives.of_player(change.tx, player):
        if archive.stage is Stage.RUNNING:
            await archiving.show_progress(change, archive)  # The card then says that it is over.
            await archives.set_stage(change.tx, archive.id, Stage.DONE, change.now)
        if await archives.stop_some(change.tx, archive.id):
            return True
    await archives.remove_all(change.tx, player)
    return await uploads.remove_some(change.tx, player)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await archives.merge_chats(change.tx, kept.id, absorbed.id)
