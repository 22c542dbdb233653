import gc
import inspect
import os
import random
import secrets
import signal

import pytest
from hypothesis import HealthCheck, settings

from chatbot.features.tournaments.store import pairings
from tests.support.club import WORKER, TestClub
from tests.support.databases import migrated_database, new_database
from tests.support.discord_standin import DiscordStandIn
from tests.support.forked import ForkedBot
from tests.support.guard import sitecustomize  # noqa: F401
from tests.support.process import IS_INSTALLED, Bot
from tests.support.telegram_standin import TelegramStandIn

if "PYTEST_XDIST_WORKER" in os.environ:
    os.nice(15)  # Engine workers lower their own priority, and other tests would starve them.
gc.set_threshold(20_000)
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("waits"))


def pytest_collection_finish():
    """Keep the garbage collector from walking through every library, again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _worker():
    yield
    WORKER.close()


@pytest.fixture(autouse=True)
def _repeatable_seeds(monkeypatch):
    """A club in the test's own process has the same dice and puzzles in every run."""
    monkeypatch.setattr(secrets, "token_bytes", random.Random(1).randbytes)
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
    monkeypatch.setattr(pairings, "_remembered", {})  # Its random keys repeat in every test too.


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    with migrated_database(tmp_path_factory.mktemp("template")) as url:
        yield url


@pytest.fixture
def url(tmp_path, migrated):
    with new_database(tmp_path, migrated) as url:
        yield url


@pytest.fixture
async def club(url, caplog, request):
    """An error in the log fails the test, unless the test reads the log itself."""
    async with TestClub.open(url) as club:
        yield club
    if "caplog" not in inspect.signature(request.function).parameters:
        assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
def ada(club):
    return club.member("Ada")


@pytest.fixture
def ben(club):
    return club.member("Ben")


@pytest.fixture
def cem(club):
    return club.member("Cem")


@pytest.fixture
async def discord():
    async with DiscordStandIn().running() as standin:
        yield standin
    assert standin.faults == []


@pytest.fixture
async def telegram():
    async with TelegramStandIn().running() as standin:
        yield standin
    assert standin.faults == []


@pytest.fixture(params=["discord", "telegram"])
def chat(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def kind_of_bot():
    return Bot if IS_INSTALLED else ForkedBot


@pytest.fixture
async def bot(tmp_path, url, kind_of_bot):
    bot = kind_of_bot(tmp_path, url)
    yield bot
    await bot.stop(signal.SIGKILL)
    assert "Traceback" not in bot.log, bot.log
    assert "secret" not in bot.log
