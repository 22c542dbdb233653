"""What becomes of a player's uploads when accounts are linked or forgotten, or chats merged."""

from chatbot.features.reviews.store import archives, uploads
from chatbot.features.reviews.store.archives import Stage
from chatbot.features.reviews.uploads import archiving
from chatbot.identity import PlayerId
from chatbot.match.manager import Change
from chatbot.people.store.chats import Chat


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await uploads.merge_players(change.tx, kept, absorbed)
    await archives.merge_players(change.tx, kept, absorbed)


async def forget_player(change: Change, player: PlayerId) -> None:
    for archive in await archives.of_player(change.tx, player):
        if archive.stage is Stage.RUNNING:
            await archiving.show_progress(change, archive)  # The card then says that it is over.
    await archives.remove_all(change.tx, player)
    await uploads.remove_all(change.tx, player)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await archives.merge_chats(change.tx, kept.id, absorbed.id)
