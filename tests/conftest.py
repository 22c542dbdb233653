import asyncio
import inspect
import shutil

import pytest
from hypothesis import HealthCheck, settings

from chatbot.store.database import Database
from tests.support.club import WORKER, TestClub
from tests.support.guard import sitecustomize  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _worker():
    yield
    WORKER.close()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "club.db"

    async def migrate():
        async with Database.open(f"sqlite:///{path}"):
            pass

    asyncio.run(migrate())
    return path


@pytest.fixture
async def club(tmp_path, migrated, caplog, request):
    """An error in the log fails the test, unless the test reads the log itself."""
    async with TestClub.open(shutil.copy(migrated, tmp_path)) as club:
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
