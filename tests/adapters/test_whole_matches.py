"""The real process and the real libraries, against each stand-in."""

import random
import signal

import pytest

from chatbot.api import read_match
from chatbot.formats.notation import write_steps
from tests.adapters.players import (
    ADA,
    BEN,
    actor,
    begin,
    decision_of,
    stored_match,
    turn_by_buttons,
    turn_by_text,
)
from tests.support.features import COMMANDS
from tests.support.standin import User


@pytest.mark.long
@pytest.mark.parametrize("turn", [turn_by_buttons, turn_by_text])
async def test_two_newcomers_play_from_challenge_to_leaderboard(chat, bot, turn):
    chat.hurry()
    await bot.start(chat)
    assert chat.commands == list(COMMANDS)
    first_board = await begin(chat)
    choose = random.Random(1)
    while chat.board.buttons:
        await turn(chat, bot, choose)

    result = await chat.shown("1500 → 1510")
    assert "Rematch" in result.buttons
    seat = stored_match(bot).ending.winner
    winner, loser = (ADA, BEN)[seat], (ADA, BEN)[seat.other]
    await chat.command(ADA, "leaderboard")
    standings = await chat.shown("Leaderboard")
    assert f"1. {winner.name} 1510? (1–0)\n2. {loser.name} 1490? (0–1)" in standings.text
    assert (standings.private_to, bool(standings.picture)) == (None, True)
    assert (chat.board is first_board) == (turn is turn_by_buttons)
    await chat.until(lambda: sum(bool(message.picture) for message in chat.messages) == 2)
    assert await bot.stop() == 0


@pytest.mark.long
@pytest.mark.parametrize("variant", ["nackgammon", "tavla", "narde"])
async def test_the_other_games_are_played_to_their_own_leaderboard_and_exported(chat, bot, variant):
    chat.hurry()
    await bot.start(chat)
    await begin(chat, variant=variant)
    await turn_by_buttons(chat, bot)
    while chat.board.buttons:
        await turn_by_text(chat, bot)

    await chat.shown("1500 → 1510")
    await chat.command(ADA, "leaderboard", variant=variant)
    await chat.shown("1510? (1–0)")
    await chat.command(ADA, "export")
    name, data = (await chat.shown(".mat file")).file
    replay = read_match(data)
    assert (name, replay.rules.variant.name, replay.illegal) == ("sheshbesh-1.mat", variant, [])
    assert replay.games[0].winner == stored_match(bot).ending.winner
    if variant == "tavla":
        await chat.command(ADA, "replay")
        assert (await chat.shown("game 1 of 1")).file[1].startswith(b"GIF89a")
    await chat.command(ADA, "rules", variant=variant)
    assert (await chat.shown(": Moving")).picture


@pytest.mark.long
async def test_killed_mid_turn_it_has_the_same_dice_and_draft_and_the_old_buttons_work(chat, bot):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat)
    while not any(data.startswith("hop:") for data in board.buttons.values()):
        await turn_by_buttons(chat, bot)
    player, old_buttons, before = actor(bot), board.buttons, stored_match(bot)
    step = before.turn.draft().next_steps()[0]
    words = f":{write_steps([step])}"
    [label] = [label for label, data in old_buttons.items() if data.endswith(words)]
    await chat.press(player, board, label)
    await chat.shown("Still to play")

    await bot.stop(signal.SIGKILL)
    await bot.start(chat)

    assert stored_match(bot) == before
    await chat.command(player, "board")
    await chat.until(lambda: chat.board is not board)
    assert f"to play {before.game.roll}" in chat.board.text
    assert f"{label}. Still to play" in chat.board.text
    await chat.press(player, chat.board, data=f"undo:1:{decision_of(chat.board)}:")
    await chat.until(lambda: "Still to play" not in chat.board.text)
    decision = decision_of(chat.board)
    await turn_by_buttons(chat, bot)
    assert decision_of(chat.board) == decision + 1


@pytest.mark.long
async def test_a_player_who_walks_away_is_warned_then_loses_and_is_rated_once(chat, bot):
    chat.hurry()
    await bot.start(chat)
    await begin(chat, clock="6s")
    await turn_by_text(chat, bot)
    await turn_by_text(chat, bot)
    while bot.sql("SELECT snapshot ->> 'has_acted' FROM matches") != [("[true,true]",)]:
        await turn_by_text(chat, bot)
    absent = actor(bot)

    warning = await chat.shown("is running out")
    assert warning.pings == {absent.id}
    result = await chat.shown("1500 → 1490")
    assert f"{absent.name} ran out of time" in result.text
    assert chat.messages.index(warning) < chat.messages.index(result)

    await bot.stop()
    await bot.start(chat)
    await chat.command(absent, "profile")
    assert "here: 1490? (0–1)" in (await chat.shown("place 2")).text
    assert bot.sql("SELECT change FROM ledger ORDER BY 1") == [(-10,), (-10,), (10,), (10,)]


async def test_names_stay_text_and_ping_nobody(chat, bot):
    chat.hurry()
    await bot.start(chat)
    loud, tagged = User(11, "@everyone *x* <@12>"), User(12, "<b>&`_a_` [l](u) @someone")
    await chat.command(loud, "challenge", tagged)
    offer = await chat.shown("challenges")
    await chat.press(tagged, offer, "Accept")
    board = await chat.until(lambda: chat.board)

    text = board.text.replace("\N{ZERO WIDTH SPACE}", "").replace("\N{WORD JOINER}", "")
    assert f"{loud.name} 0–0 {tagged.name}" in text
    assert offer.pings == {tagged.id}
    assert board.pings == {(loud, tagged)[stored_match(bot).game.actor].id}


async def test_a_deleted_board_is_posted_again(chat, bot):
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat)
    chat.messages.remove(board)
    await chat.press(actor(bot), board, next(iter(board.buttons)))
    assert (await chat.until(lambda: chat.board)).id != board.id


async def test_a_refused_token_is_one_line(chat, bot):
    settings = {name: value for name, value in chat.environment.items() if "URL" in name}
    [setting] = set(chat.environment) - set(settings)
    await bot.start(**settings, **{setting: "123:wrong-secret"})
    assert await bot.exit_status() == 1
    [line] = (line for line in bot.log.splitlines() if "played by the engine" not in line)
    assert f"refused {setting}" in line


@pytest.mark.parametrize("broken", ["DISCORD_TOKEN", "TELEGRAM_TOKEN"])
async def test_one_platform_failing_leaves_the_other_running(discord, telegram, bot, broken):
    working = telegram if broken == "DISCORD_TOKEN" else discord
    settings = discord.environment | telegram.environment | {broken: "123:wrong-secret"}
    await bot.start(working, **settings)
    assert (await begin(working)).buttons
    assert f"refused {broken}" in bot.log


async def test_one_process_serves_both_platforms(discord, telegram, bot):
    await bot.start(discord, telegram)
    assert (await begin(discord)).text.startswith("#1")
    assert (await begin(telegram)).text.startswith("#2")


@pytest.mark.long
async def test_a_telegram_player_and_a_discord_player_finish_a_rated_match(discord, telegram, bot):
    for chat in (discord, telegram):
        chat.hurry()
    await bot.start(discord, telegram)
    await discord.command(ADA, "invite")
    invitation = await discord.shown("/join ")
    payload = invitation.buttons["Join on Telegram"].removeprefix(
        "https://t.me/sheshbesh_bot?start="
    )
    await telegram.say(BEN, f"/start {payload}", chat=BEN.id)
    chats, decision = {ADA: discord, BEN: telegram}, None
    for chat in chats.values():
        await chat.until(lambda chat=chat: chat.board)
    assert discord.board.picture != telegram.board.picture

    while not (match := stored_match(bot)).ending:
        player, [(decision,)] = actor(bot), bot.sql("SELECT decision FROM matches")
        chat, other = chats[player], chats[ADA if player is BEN else BEN]
        await chat.until(lambda chat=chat, now=decision: decision_of(chat.board) == now)
        await other.until(lambda other=other: not other.board.buttons)
        plays = sorted(match.turn.plays.values(), key=lambda play: sum(s.hits for s in play.steps))
        await chat.press(
            player, chat.board, data=f"move:1:{decision}:{write_steps(plays[0].steps)}"
        )
        await chat.until(lambda chat=chat, now=decision: decision_of(chat.board) != now)

    for chat in chats.values():
        await chat.shown("1500 → 1510")
    assert bot.sql("SELECT community_id FROM pools") == [(None,)]
    assert not any(str(BEN.id) in message.raw for message in discord.messages)
    assert not any(str(ADA.id) in message.raw for message in telegram.messages)
