import asyncio
import os
import pickle
import signal
import subprocess
from dataclasses import replace

import pytest

from chatbot.messages import drawing
from chatbot.messages.drawing import Drawing
from chatbot.render.board import render
from chatbot.rules.variants import VARIANTS
from chatbot.tasks import cancel
from tests.adapters.players import ADA, BEN, begin, stored_match, typed_play
from tests.render.test_board import start
from tests.support.process import COMMAND, Bot, eventually

PICTURES = [replace(start(variant), heading=f"Şeş {name}") for name, variant in VARIANTS.items()]
_ALWAYS_BUSY = """import os, chatbot.messages.drawing as drawing
drawing.BUSY_SHARE, os.cpu_count = -1, lambda: 2
import chatbot.__main__"""


@pytest.fixture
async def busy(monkeypatch):
    """Drawing whose second process is ready, and the task that runs it."""
    monkeypatch.setattr(drawing, "BUSY_SHARE", -1)
    monkeypatch.setattr(drawing, "LONGEST_WAIT", 60)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    boards = Drawing()
    running = asyncio.create_task(boards.use_process_when_busy())
    await asyncio.sleep(0)
    await boards.draw(PICTURES[0])
    await eventually(lambda: boards._process)
    yield boards, running
    await cancel(running)


async def test_the_second_process_draws_the_same_boards_although_one_is_given_up(busy, monkeypatch):
    boards, _running = busy
    monkeypatch.setattr(drawing, "render", None)
    first, *others = (asyncio.create_task(boards.draw(picture)) for picture in PICTURES)
    await asyncio.sleep(0)
    first.cancel()
    assert await asyncio.gather(*others) == list(map(render, PICTURES[1:]))


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
async def test_no_board_is_lost_when_the_second_process_fails(busy, monkeypatch, caplog, fate):
    boards, running = busy
    monkeypatch.setattr(drawing, "LONGEST_WAIT", 0.1 if fate is signal.SIGSTOP else 60)
    os.kill(boards._process.pid, fate)
    assert await asyncio.gather(*map(boards.draw, PICTURES)) == list(map(render, PICTURES))
    await running
    assert "The drawing process has stopped" in caplog.text
    assert await boards.draw(PICTURES[0]) == render(PICTURES[0])


def test_the_second_process_ends_quietly_when_the_first_has_gone():
    asked = pickle.dumps(PICTURES[0])
    ended = subprocess.run(drawing._COMMAND, input=asked, capture_output=True, check=True)
    assert (ended.stdout[8:], ended.stderr) == (render(PICTURES[0]), b"")


@pytest.mark.parametrize(("share", "cores", "starts"), [(9, 2, 0), (-1, 1, 0), (-1, 2, 1)])
async def test_it_starts_only_when_busy_on_a_host_with_two_cores(monkeypatch, share, cores, starts):
    monkeypatch.setattr(drawing, "BUSY_SHARE", share)
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    boards = Drawing()
    boards._busy = asyncio.Event()
    await boards.draw(PICTURES[0])
    assert boards._busy.is_set() == starts


@pytest.mark.long
async def test_a_busy_bot_plays_on_with_its_drawing_process(tmp_path, url, chat):
    bot = Bot(tmp_path, url, command=[COMMAND[0], "-c", _ALWAYS_BUSY])
    await bot.start(chat, USE_BGSAGE="false")
    try:
        before = (await begin(chat)).picture
        await bot.logs("Boards are now drawn in a process of their own")
        mover = (ADA, BEN)[stored_match(bot).game.actor]
        await chat.command(mover, "move", play=typed_play(bot))
        await chat.until(lambda: f"{mover.name} rolls" in chat.board.text)
        assert chat.board.picture not in (None, before)
    finally:
        await bot.stop()
    assert "Traceback" not in bot.log
    assert "drawing process has stopped" not in bot.log
