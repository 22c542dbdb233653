import pytest

from chatbot.adapters.discord import slash
from chatbot.adapters.discord.markup import content_of, parts_of
from chatbot.messages.screen import File, Screen
from tests.adapters.players import (
    ADA,
    BEN,
    CEM,
    actor,
    begin,
    both_act,
    stored_match,
    turn_by_buttons,
)
from tests.support.discord_wire import (
    BOT,
    CREATE_PUBLIC_THREADS,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    error,
)
from tests.support.features import COMMANDS

pytestmark = pytest.mark.long


async def test_refusals_are_private_and_presses_redraw_outside_the_channel_route(discord, bot):
    await bot.start(discord)
    for member, why in [(ADA, "yourself"), (BOT, "a bot")]:
        answer = await discord.command(ADA, "challenge", member)
        assert (why in answer.text, answer.private_to) == (True, ADA.id)
    answer = await discord.command(ADA, "challenge", clock="5")
    assert "from 5s to 7d" in answer.text

    await discord.command(ADA, "tournament", action="join")
    assert (await discord.shown("no tournament open")).private_to == ADA.id

    board = await begin(discord)
    assert "167 pips" in board.alt_text
    await discord.press(CEM, board, next(iter(board.buttons)))
    assert (await discord.shown("not playing")).private_to == CEM.id
    await discord.shown("Accepted")
    writes = len(discord.writes)
    await turn_by_buttons(discord, bot)
    assert board.edits > 0
    assert len(discord.writes) == writes


async def test_a_missing_permission_is_named(discord, bot):
    await bot.start(discord)
    discord.permissions &= ~SEND_MESSAGES
    answer = await discord.command(ADA, "challenge", BEN)
    assert answer.text.endswith("must allow me: Send Messages.")
    await discord.press(ADA, card := await discord.command(ADA, "play"), "Challenge the chat")
    await discord.until(lambda: "Send Messages" in card.text)
    assert bot.sql("SELECT * FROM matches") == []
    assert "/challenge" in (await discord.command(ADA, "help")).text


async def test_options_are_suggested(discord, bot):
    await bot.start(discord)
    assert await discord.suggest(ADA, "challenge", "clock", "L") == ["live"]


async def test_a_mention_or_a_private_message_is_heard_and_other_talk_is_not(discord, bot):
    await bot.start(discord)
    await begin(discord)
    await discord.say(actor(bot), "1/2")
    await discord.say(actor(bot), f"<@{BOT.id}> 9/8 9/7")
    await discord.shown("no checker on 9")
    await discord.say(CEM, "help", chat=CEM.id)
    assert (await discord.shown("backgammon club")).chat == CEM.id
    assert not discord.newest(lambda message: "24 down to 1. For" in message.text)


async def test_the_resign_menu_is_private_and_clears_itself_away(discord, bot):
    await bot.start(discord)
    await both_act(discord, bot, await begin(discord, length=5))
    menu = await discord.command(ADA, "resign")
    assert menu.private_to == ADA.id
    await discord.press(ADA, menu, "The whole match")
    await discord.shown("Give up match #1?")
    await discord.press(ADA, menu, "Yes, give up the match")
    await discord.shown("Ben 1500 → 1522")
    await discord.until(lambda: menu not in discord.messages)


async def test_a_lost_channel_pauses_the_match_until_somebody_is_heard_there(discord, bot):
    await bot.start(discord)
    board = await begin(discord)
    await discord.shown("Accepted")
    discord.failing[discord.group] = error(403, 50001, "Missing Access", is_expected=True)
    await discord.command(ADA, "board")
    await bot.until("SELECT 1 FROM chats, matches WHERE lost AND deadline IS NULL")
    discord.failing.clear()
    await discord.command(ADA, "help")
    await discord.until(lambda: discord.board is not board)
    assert "Missing Access" in bot.log
    assert stored_match(bot).ending is None


@pytest.mark.parametrize("allowed", [True, False])
async def test_with_threads_on_a_match_gets_one_if_the_bot_may_open_it(discord, bot, allowed):
    discord.permissions |= CREATE_PUBLIC_THREADS * allowed
    discord.moderators.add(CEM.id)
    await bot.start(discord)
    assert "Only those who can manage" in (await discord.command(ADA, "admin")).text
    await discord.press(CEM, await discord.command(CEM, "admin"), "A thread for each match")
    await discord.until(lambda: discord.newest(lambda m: "✓ A thread for each match" in m.buttons))
    board = await begin(discord)
    assert discord.threads == ({board.chat: "#1 Ada – Ben"} if allowed else {})
    assert (board.chat == discord.group) is not allowed
    await turn_by_buttons(discord, bot)
    if allowed:
        assert "its own thread" in (await discord.command(ADA, "board")).text
    described = discord.definitions["roll"]["description_localizations"]
    assert described == {"tr": "Zar at", "ru": "Бросить кости"}


async def test_an_archived_thread_is_reopened_and_a_locked_one_pauses_the_match(discord, bot):
    await bot.start(discord)
    board = await begin(discord)
    await discord.shown("Accepted")
    discord.archived.add(discord.group)
    await discord.command(ADA, "board")
    await discord.until(lambda: board not in discord.messages)
    discord.archived.add(discord.group)
    discord.locked.add(discord.group)
    await discord.command(ADA, "board")
    await bot.until("SELECT 1 FROM chats, matches WHERE lost AND deadline IS NULL")


async def test_a_mention_is_answered_where_the_bot_may_not_read_the_history(discord, bot):
    discord.permissions &= ~READ_MESSAGE_HISTORY
    await bot.start(discord)
    await discord.say(ADA, f"<@{BOT.id}> help")
    await discord.shown("backgammon club")


async def test_a_session_that_cannot_be_resumed_gives_way_to_a_new_one(discord, bot):
    await bot.start(discord)
    await bot.logs("Serving Discord")
    discord.resumes_fail = True
    await discord.drop()
    await discord.until(lambda: len(discord.sessions) == 2)
    assert "/challenge" in (await discord.command(ADA, "help")).text
    assert "503" in bot.log


async def test_an_upload_is_let_go_as_soon_as_the_library_has_sent_it():
    [upload] = (await parts_of(Screen((), file=File("match.mat", b"1 point match")))).files
    assert upload.fp.read() == b"1 point match"
    upload.close()
    assert upload.fp.closed


def test_commands_are_offered_only_in_the_bots_servers_and_its_own_private_chats():
    for command in slash.definitions(COMMANDS.values()):
        assert (command["integration_types"], command["contexts"]) == ([0], [0, 1])


def test_ranks_do_not_make_a_list_that_discord_would_number_afresh():
    ranks = Screen(("1. Ada 2.5\n1. Ben\n", "37. ", "Cem"))
    assert content_of(ranks).splitlines() == [r"1\. Ada 2.5", r"1\. Ben", r"37\. Cem"]
