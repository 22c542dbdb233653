"""`/progress`."""

from chatbot.features.coach.store import puzzles
from chatbot.features.reviews.progress.screens import Career, progress_screen
from chatbot.features.reviews.store import careers, claims
from chatbot.features.reviews.uploads import claiming
from chatbot.messages.screen import Reply
from chatbot.messages.terms import read_variant
from chatbot.people.store import players
from chatbot.routing.call import Call

MATCHES_SHOWN = 200


async def progress(call: Call) -> Reply:
    """Show the sender's progress in one game: the one named, or else the last that they played."""
    asked, career = read_variant(call.all_words), Career()
    async with call.manager.database.long_read() as tx:
        if player := await players.find(tx, call.origin.sender.account):
            latest = await careers.matches_of(tx, player, None, MATCHES_SHOWN)
            games = dict.fromkeys(each.variant for each in latest if each.losses.decisions)
            variant = asked or next(iter(games), None)
            if len(latest) == MATCHES_SHOWN:
                latest = await careers.matches_of(tx, player, variant, MATCHES_SHOWN)
            career = Career(
                [
                    each
                    for each in reversed(latest)
                    if each.variant is variant and each.losses.decisions
                ],
                [game for game in games if game is not variant],
                len(claiming.open_questions(await claims.of_player(tx, player))),
                (await puzzles.counts_of(tx, player, call.manager.now())).due,
            )
    screen = progress_screen(call.translator, career, is_text=call.reader.preferences.text_board)
    return call.page(call.personal(screen))
