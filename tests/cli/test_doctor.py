import asyncio

from tests.store.dumps import DUMPS, unpacked
from tests.support.databases import Sql
from tests.support.discord_wire import BOT, PERMISSIONS
from tests.support.forked import sheshbesh
from tests.support.process import free_port


async def doctor(folder, **settings):
    result = await asyncio.to_thread(
        sheshbesh, folder, "doctor", **{"USE_BGSAGE": "false"} | settings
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
