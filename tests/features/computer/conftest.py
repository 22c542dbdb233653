import pytest

from chatbot.engine.engines import Engines
from tests.support.club import WORKER
from tests.support.engines import Meddling


@pytest.fixture
async def pool(club):
    club.engines = Engines(pool := Meddling(WORKER))
    await club.restart()
    return pool
