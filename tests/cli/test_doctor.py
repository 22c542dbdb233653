import asyncio
import re

import pytest

from tests.db.dumps import DUMPS, unpacked
from tests.support.databases import Sql
from tests.support.discord_wire import ATTACH_FILES, BOT, GUILD, PERMISSIONS, READ_MESSAGE_HISTORY
from tests.support.forked import sheshbesh
from tests.support.process import free_port


async def doctor(folder, *options, **settings):
    result = await asyncio.to_thread(
        sheshbesh, folder, "doctor", *options, **{"USE_BGSAGE": "false"} | settings
    )
    assert "secret" not in result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout


async def test_a_sound_set_up_gets_its_invite_links(tmp_path, url, discord, telegram):
    status, told = await doctor(
        tmp_path, DATABASE_URL=url, **discord.environment, **telegram.environment
    )
    assert (status, "FAULT" in told) == (0, False)
    assert f"client_id={BOT.id}&scope=bot+applications.commands&permissions={PERMISSIONS}" in told
    for words in ("t.me/sheshbesh_bot?startgroup", "up to date", "narde is played by deep_network"):
        assert words in told
    assert "Web board\n  note   PUBLIC_URL is not set" in told
    assert not discord.is_listening
    assert not telegram.is_listening


async def test_with_nothing_set_it_names_both_tokens_and_makes_no_file(tmp_path):
    status, told = await doctor(tmp_path)
    assert status == 1
    for words in ("DISCORD_TOKEN is not set", "TELEGRAM_TOKEN is not set", "/newbot", "be created"):
        assert words in told
    assert list(tmp_path.iterdir()) == []


async def test_every_fault_is_found_in_one_run(tmp_path, discord, telegram):
    settings = discord.environment | telegram.environment
    settings |= {"DISCORD_TOKEN": "wrong.secret", "DATABASE_URL": "sqlite:///missing/club.db"}
    status, told = await doctor(
        tmp_path, **settings | {"TELEGRAM_API_URL": f"http://127.0.0.1:{free_port()}"}
    )
    assert (status, told.count("  FAULT ")) == (1, 3)
    for words in ("refused DISCORD_TOKEN", "NetworkError", "missing, where I cannot write"):
        assert words in told


async def test_the_platforms_own_settings_are_checked_and_nothing_is_upgraded(
    tmp_path, discord, telegram
):
    discord.application = {
        "interactions_endpoint_url": "https://club.example",
        "bot_require_code_grant": True,
    }
    telegram.abilities = {"can_join_groups": False, "can_read_all_group_messages": True}
    telegram.webhook = "https://club.example"
    unpacked(DUMPS[0], tmp_path / "sheshbesh.db")
    status, told = await doctor(tmp_path, **discord.environment, **telegram.environment)
    assert status == 1
    for words in (
        "Endpoint URL",
        "Code Grant",
        "/setjoingroups",
        "/setprivacy",
        "webhook",
        "be upgraded",
    ):
        assert words in told
    assert Sql(f"sqlite:///{tmp_path}/sheshbesh.db")("SELECT * FROM alembic_version") == [("0001",)]


async def test_a_chat_with_every_right_is_tried_and_left_as_it_was(tmp_path, chat):
    chat.hurry()
    status, told = await doctor(tmp_path, "--chat", chat.group, **chat.environment)
    assert (status, "Posted, edited and deleted a board." in told) == (0, True)
    assert (
        len([each for each, _method in chat.writes if each == chat.group]) >= 9,
        chat.messages,
    ) == (True, [])


async def test_each_right_that_a_telegram_group_withholds_is_named(tmp_path, telegram):
    telegram.hurry()
    telegram.forbidden = {"photos", "animations"}
    status, told = await doctor(tmp_path, "--chat", telegram.group, **telegram.environment)
    assert (status, re.findall("Allow the bot: (.*)", told)) == (1, ["Send Photos.", "Send GIFs."])


async def test_each_permission_that_a_discord_channel_withholds_is_named(tmp_path, discord):
    discord.hurry()
    discord.permissions &= ~(ATTACH_FILES | READ_MESSAGE_HISTORY)
    link = f"https://discord.com/channels/{GUILD}/{discord.group}"
    status, told = await doctor(tmp_path, "--chat", link, **discord.environment)
    named = set(re.findall("Allow the bot: (.*)", told))
    assert (status, named) == (1, {"Attach Files.", "Read Message History."})


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("general", "is not a chat's id"),
        ("-1001", "TELEGRAM_TOKEN is not set"),
        ("900000000000000077", "In a private thread, mention it"),
    ],
)
async def test_a_chat_that_cannot_be_tried_is_explained(tmp_path, discord, given, why):
    discord.private_threads[900000000000000077] = False
    status, told = await doctor(tmp_path, "--chat", given, **discord.environment)
    assert (status, why in told.partition("Chat\n")[2]) == (1, True)
