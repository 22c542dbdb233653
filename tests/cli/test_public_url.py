import pytest
from pydantic import ValidationError

from chatbot.addresses import LONGEST_PUBLIC_URL, local_url
from chatbot.settings import Settings
from tests.cli.test_serving import one_line
from tests.support.forked import sheshbesh
from tests.support.process import free_port


def read(typed):
    return Settings(_env_file=None, public_url=typed)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" https://club.example/ \r", "https://club.example"),
        ("HTTPS://Club.Example", "https://club.example"),
        ("https://club.example:443/table/", "https://club.example"),
        ("https://club.example/table", "https://club.example"),
        ("https://club.example:8443/Tavla//table//", "https://club.example:8443/Tavla"),
        ("https://club.example/timetable/", "https://club.example/timetable"),
        ("https://table", "https://table"),
        ("https://Нарды.example/", "https://xn--80aizn0d.example"),
        ("https://XN--80aizn0d.example", "https://xn--80aizn0d.example"),
        ("https://club.example/şeş beş", "https://club.example/%C5%9Fe%C5%9F%20be%C5%9F"),
        ("http://LOCALHOST:80/", "http://localhost"),
        ("http://[0:0:0:0:0:0:0:1]:8000/", "http://[::1]:8000"),
        ("http://127.0.0.2:8000", "http://127.0.0.2:8000"),
        ("  ", None),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, clean):
    assert read(typed).public_url == clean


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("club.example", "start with https://"),
        ("localhost:8000", "start with https://"),
        ("wss://club.example", "start with https://"),
        ("http://club.example", "only for loopback"),
        ("http://127.0.0.1.example", "only for loopback"),
        ("http://0.0.0.0:8000", "only for loopback"),
        ("https://", "empty host"),
        ("https://club.example:99999", "invalid port"),
        ("https://my club.example", "not a web address"),
        ("https://club.example/?", "a query"),
        ("https://club.example/table/#seat", "a fragment"),
        ("https://ada@club.example", "user name"),
        ("https://club.example/" + "ş" * 60, "381 characters"),
    ],
)
def test_a_slip_is_named(typed, why):
    with pytest.raises(ValidationError, match=why):
        read(typed)


def test_the_longest_address_leaves_200_of_discords_512_characters():
    longest = "https://club.example/".ljust(LONGEST_PUBLIC_URL, "a")
    assert len(read(longest + "/table/").public_url) + 200 == 512
    with pytest.raises(ValidationError):
        read(longest + "a")


@pytest.mark.parametrize(
    ("host", "port", "url"),
    [
        ("0.0.0.0", 8000, "http://127.0.0.1:8000"),
        ("::0", 8000, "http://[::1]:8000"),
        ("LocalHost", 80, "http://localhost"),
    ],
)
def test_a_listeners_own_address_is_written_as_a_browser_writes_it(host, port, url):
    assert local_url(host, port) == url


def test_a_bad_address_is_one_line_without_its_password(tmp_path):
    line = one_line(sheshbesh(tmp_path, "run", PUBLIC_URL="https://ada:hunter2@club.example"))
    assert line.startswith("PUBLIC_URL: It cannot have a user name or a password")
    assert "hunter2" not in line


async def test_an_address_needs_a_port(tmp_path, telegram):
    result = sheshbesh(tmp_path, "run", PUBLIC_URL="https://club.example", **telegram.environment)
    assert one_line(result).startswith("PUBLIC_URL needs HTTP_PORT")


def test_the_role_web_needs_an_address(tmp_path):
    url = f"postgres://127.0.0.1:{free_port()}/club"
    result = sheshbesh(tmp_path, "run", "--roles", "web", DATABASE_URL=url)
    assert one_line(result) == "The role web needs PUBLIC_URL."
