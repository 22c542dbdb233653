import socket

import pytest
from aiohttp import web

from chatbot.checks import Health
from chatbot.doctor import probing
from chatbot.doctor.web_board import check_api_token, check_web_board
from chatbot.settings import Settings
from tests.server.proxies import answering, bare_proxy
from tests.support.process import free_port


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def check(tmp_path, port):
    """Run the Web board part, and return the text of its faults and of the rest."""

    async def check(address, **others):
        given = {"http_port": port, "database_url": f"sqlite:///{tmp_path}/missing.db"}
        given |= {"telegram_token": None} | {name.lower(): each for name, each in others.items()}
        checks = await check_web_board(Settings(_env_file=None, public_url=address, **given))
        faults = [text for health, text in checks if health is Health.FAULT]
        return "\n".join(faults), "\n".join(text for _health, text in checks if text not in faults)

    return check


async def test_unset_it_says_what_to_set_and_what_that_gives(check):
    faults, rest = await check(None)
    assert (faults, "PUBLIC_URL is not set" in rest, "Open board" in rest) == ("", True, True)


async def test_an_address_needs_a_port(check):
    faults, _rest = await check("http://127.0.0.1:8000", http_port=None)
    assert "HTTP_PORT is not" in faults


async def test_with_the_bot_stopped_it_listens_in_its_place_and_then_frees_the_port(check, port):
    async with bare_proxy(port, prefix="/club") as address:
        faults, rest = await check(address)
    assert (faults, f"{address}/table/ leads to port {port}" in rest) == ("", True)
    assert "WebSockets pass" in rest
    socket.create_server(("127.0.0.1", port)).close()


async def test_a_running_bot_is_known_by_its_database(check, port, discord, bot):
    async with bare_proxy(port) as address:
        await bot.start(discord, PUBLIC_URL=address, HTTP_PORT=str(port))
        # With a free port of its own, doctor is as in another container.
        for own_port in (port, free_port()):
            faults, rest = await check(address, database_url=bot.url, http_port=own_port)
            assert (faults, "the running bot" in rest, "WebSockets pass" in rest) == ("", 1, 1)
        assert "taken by a Sheshbesh with another database" in (await check(address))[0]
        faults, _rest = await check(address, http_port=free_port())
        assert "leads to a Sheshbesh with another database" in faults
    async with bare_proxy(port, passes_sockets=False) as address:
        assert "does not pass WebSockets" in (await check(address, database_url=bot.url))[0]


async def test_a_bot_that_was_started_without_the_address_must_be_restarted(
    check, port, discord, bot
):
    await bot.start(discord, HTTP_PORT=str(port))
    faults, _rest = await check(f"http://127.0.0.1:{port}", database_url=bot.url)
    assert "restart it with PUBLIC_URL" in faults


async def test_a_proxy_that_drops_the_upgrade_is_named(check, port):
    async with bare_proxy(port, passes_sockets=False) as address:
        assert "does not pass WebSockets (status 400)" in (await check(address))[0]


async def test_a_proxy_that_points_at_a_closed_port_is_told_the_right_one(check, port):
    async with bare_proxy(free_port()) as address:
        faults, _rest = await check(address)
    assert f"cannot reach the bot (status 502). Point it at http://127.0.0.1:{port}." in faults


async def test_a_prefix_that_is_not_stripped_is_named(check, port):
    async with bare_proxy(port) as address:
        assert "strip /club from the path" in (await check(f"{address}/club"))[0]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ({"text": "<h1>It works!</h1>"}, "Another site answers"),
        ({"text": "[1]"}, "Another site answers"),
        ({"body": b"\xff" * 100_000}, "Another site answers"),
        ({"status": 302, "headers": {"Location": "/login"}}, "redirects to '/login'"),
    ],
)
async def test_another_site_is_named(check, answer, why):
    async def site(_request):
        return web.Response(**answer)

    async with answering(site) as address:
        assert why in (await check(address))[0]


async def test_a_closed_port_and_a_port_without_tls_are_told_apart(check, port):
    assert "was refused. Start the proxy" in (await check(f"https://127.0.0.1:{free_port()}"))[0]
    assert "TLS fails" in (await check(f"https://127.0.0.1:{port}"))[0]


async def test_an_address_that_never_answers_is_given_up(check, monkeypatch):
    monkeypatch.setattr(probing, "_TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        faults, _rest = await check(f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert "no answer" in faults


async def test_a_name_that_does_not_resolve_is_named(check, monkeypatch):
    resolve = socket.getaddrinfo

    def without_the_club(host, *others, **options):
        if host == "club.example":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(host, *others, **options)

    monkeypatch.setattr(socket, "getaddrinfo", without_the_club)
    assert "There is no host named club.example" in (await check("https://club.example"))[0]


async def test_it_says_what_to_set_in_botfather(check, telegram):
    async def told(address, **others):
        return "\n".join(await check(address, **telegram.environment | others))

    address = f"https://127.0.0.1:{free_port()}"
    without = await told(address)
    for words in ("leads to the private chat", "Configure Mini App", f"\n{address}/table/\n"):
        assert words in without
    telegram.abilities["has_main_web_app"] = True
    assert f"has a Mini App. In @BotFather it must be at:\n{address}/table/" in await told(address)
    assert "did not say" in await told(address, TELEGRAM_API_URL=f"http://127.0.0.1:{free_port()}")
    assert "needs https" in await told(address.replace("https", "http"))
    assert "no dot" in await told(address.replace("127.0.0.1", "localhost"))


@pytest.mark.parametrize(
    ("settings", "note"),
    [
        ({}, None),
        ({"http_host": "0.0.0.0"}, "so /api/analyse is refused"),
        ({"public_url": "http://localhost:8000"}, "Through a proxy"),
        ({"public_url": "https://club.example"}, "/metrics and /api/analyse are refused"),
        ({"public_url": "https://club.example", "api_token": "x"}, "need API_TOKEN from anyone"),
    ],
)
def test_it_says_when_the_token_is_needed(settings, note):
    notes = check_api_token(Settings(_env_file=None, **settings))
    assert [note in each.text for each in notes] == ([True] if note else [])
