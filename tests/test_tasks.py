import asyncio
from types import SimpleNamespace

from chatbot import tasks


async def test_paced_work_is_followed_by_a_pause_in_proportion(monkeypatch):
    now, pauses = [100.0], []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(tasks, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(tasks, "asyncio", SimpleNamespace(sleep=sleep, Lock=asyncio.Lock))
    pacer = tasks.Pacer(0.25)
    for _ in range(2):
        async with pacer.turn():
            now[0] += 1
    assert pauses[1] == 3
