"""Steps that the real-process tests of tournaments, leagues, ladders and results share."""

import csv
import io
from typing import NamedTuple

from chatbot.formats.notation import write_steps
from tests.adapters.players import decision_of, stored_match
from tests.support.standin import StandIn, User

_SEATED = """SELECT accounts.external_id FROM seats JOIN accounts USING (player_id)
    WHERE match_id = ? ORDER BY seat"""


class Member(NamedTuple):
    user: User
    chat: StandIn
    room: int | None = None
    """Where they send commands, if not in the usual group."""

    @property
    def name(self):
        return self.user.name

    async def sends(self, command, member=None, **options):
        return await self.chat.command(self.user, command, member, self.room, **options)

    async def asks(self, expected, command, member=None, **options):
        """Send a command, and return the first new message that has the `expected` words."""
        return await self.chat.after(self.sends(command, member, **options), expected, self.room)

    async def finds(self, label, words=""):
        """Wait for a message with that button and these words."""
        return await with_button(self.chat, label, words)

    async def presses(self, label, words=""):
        return await self.chat.press(self.user, await self.finds(label, words), label)

    async def accepts(self, label, match):
        """Press that button of the match's offer or ready check."""

        def fits(message):
            return message.buttons.get(label, "::").split(":")[1] == str(match)

        offer = await self.chat.until(lambda: self.chat.newest(fits))
        await self.chat.press(self.user, offer, label)

    async def board(self, match, decision):
        """Wait for the match's board to reach that decision."""

        def fits(message):
            is_board = message.picture and message.text.startswith(f"#{match} ")
            return is_board and decision_of(message) == decision

        return await self.chat.until(lambda: self.chat.newest(fits))


async def with_button(chat, label, words=""):
    return await chat.until(lambda: chat.newest(lambda m: label in m.buttons and words in m.text))


async def play_out(bot, match, winner, loser):
    """Both act in a match that has been agreed, so that it is rated, and the loser gives up."""
    await bot.until(f"SELECT 1 FROM matches WHERE id = {match} AND status = 'running'")
    by_account = {str(each.user.id): each for each in (winner, loser)}
    seated = [by_account[account] for (account,) in bot.sql(_SEATED, match)]
    for _ in seated:
        state = stored_match(bot, match)
        [(decision,)] = bot.sql("SELECT decision FROM matches WHERE id = ?", match)
        mover = seated[state.game.actor]
        data = f"roll:{match}:{decision}:"
        if state.game.roll:
            steps = write_steps(next(iter(state.turn.plays.values())).steps)
            data = f"move:{match}:{decision}:{steps}"
        await mover.chat.press(mover.user, await mover.board(match, decision), data=data)
        await bot.until(f"SELECT 1 FROM matches WHERE id = {match} AND decision > {decision}")
    await loser.sends("stop")
    await loser.accepts("Yes, give up the match", match)
    await bot.until(f"SELECT 1 FROM matches WHERE id = {match} AND winner IS NOT NULL")


def rows_of(message):
    """The rows of a message's CSV file."""
    _name, data = message.file
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def shows_time(message, at):
    """Whether each reader of the message sees that moment in their own zone."""
    unix = int(at)
    return f"<t:{unix}:F>" in message.raw or f'<tg-time unix="{unix}" format="wdt">' in message.raw
