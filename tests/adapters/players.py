"""Two members who can play through either stand-in."""

import json
import random

from chatbot.formats.notation import write_play, write_steps
from chatbot.match.store import snapshot
from chatbot.rules.game import Phase
from tests.support.standin import User

ADA = User(5_000_000_001, "Ada", "ada_plays")
BEN = User(5_000_000_002, "Ben", "ben_plays")
CEM = User(5_000_000_003, "Cem")
CONTROLS = "Undo", "Done", "Hint", "Resign"


def decision_of(board):
    """The decision that a board's buttons carry, or None once it has none."""
    return next((int(data.split(":")[2]) for data in board.buttons.values()), None)


def stored_match(bot, match=1):
    [(data,)] = bot.sql(f"SELECT CAST(snapshot AS text) FROM matches WHERE id = {match}")
    return snapshot.decode(json.loads(data)).state


def actor(bot, match=1):
    return (ADA, BEN)[stored_match(bot, match).game.actor]


async def begin(chat, **terms):
    await chat.command(ADA, "challenge", BEN, **terms)
    await chat.press(BEN, await chat.shown("challenges"), "Accept")
    return await chat.until(lambda: chat.board)


async def begin_in(chat, room, **terms):
    def newest(fits):
        return chat.newest(lambda message: message.chat == room and fits(message))

    await chat.command(ADA, "challenge", BEN, room, **terms)
    offer = await chat.until(lambda: newest(lambda message: "Accept" in message.buttons))
    await chat.press(BEN, offer, "Accept")
    return await chat.until(lambda: newest(lambda message: message.picture))


def next_move(bot, board, match=1):
    """Who is to act, and the data of a button that ends their decision."""
    state = stored_match(bot, match)
    if not state.game.roll:
        return actor(bot, match), f"roll:{match}:{decision_of(board)}:"
    steps = write_steps(next(iter(state.turn.plays.values())).steps)
    return actor(bot, match), f"move:{match}:{decision_of(board)}:{steps}"


def typed_play(bot):
    return write_steps(next(iter(stored_match(bot).turn.plays.values())).steps)


async def press_on(chat, bot, board, match=1):
    player, data = next_move(bot, board, match)
    await chat.press(player, board, data=data)


async def move_on(chat, bot, board, match=1):
    before = decision_of(board)
    await press_on(chat, bot, board, match)
    await chat.until(lambda: decision_of(board) != before)


async def both_act(chat, bot, board, match=1):
    """Until then, nothing that ends a match is rated."""
    for _ in range(2):
        await move_on(chat, bot, board, match)


async def next_decision(chat, decision):
    await chat.until(lambda: chat.board and decision_of(chat.board) != decision)


async def turn_by_buttons(chat, bot, choose=random):
    """Press until the move is complete, and then Done, so as not to wait for it to be played."""
    board, player = chat.board, actor(bot)
    decision = decision_of(board)
    while True:
        labels = [label for label in board.buttons if label not in CONTROLS]
        label, edits = "Roll" if "Roll" in labels else choose.choice(labels), board.edits
        is_step = board.buttons[label].startswith(("hop:", "tap:", "pick:"))
        toast = await chat.press(player, board, label)
        if not is_step:
            break
        if toast is None:  # No toasts here: the board itself confirms the step.
            await chat.until(lambda edits=edits: board.edits > edits)
        if "I will play that" in (toast or board.text):
            await chat.press(player, board, data=f"done:1:{decision}:")
            break
    await next_decision(chat, decision)


async def turn_by_text(chat, bot, choose=random):
    decision, match, player = decision_of(chat.board), stored_match(bot), actor(bot)
    if match.game.phase is Phase.ROLL:
        await chat.command(player, "roll")
    else:
        shown = chat.board
        # Hitting nothing keeps a game short.
        plays = list(match.turn.plays.values())
        quiet = [play for play in plays if not any(step.hits for step in play.steps)]
        play = write_play(choose.choice(quiet or plays).steps)
        if choose.random() < 0.5:
            await chat.command(player, "move", play=play)
        else:
            await chat.say(player, play, replying=shown)
        await chat.until(lambda: chat.board is not shown)
        if "Still to play" in chat.board.text:  # As in 6/off with 6-1, which could go on.
            await chat.command(player, "done")
    await next_decision(chat, decision)
