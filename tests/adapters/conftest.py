import signal

import pytest

from tests.support.discord_standin import DiscordStandIn
from tests.support.process import Bot
from tests.support.telegram_standin import TelegramStandIn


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
async def bot(tmp_path):
    bot = Bot(tmp_path)
    yield bot
    await bot.stop(signal.SIGKILL)
    assert "Traceback" not in bot.log, bot.log
    assert "secret" not in bot.log
