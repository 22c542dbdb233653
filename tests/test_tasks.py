import asyncio
import itertools
import sys
import threading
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


async def test_other_tasks_run_while_a_slow_iterator_is_collected(monkeypatch):
    monkeypatch.setattr(tasks, "time", SimpleNamespace(perf_counter=itertools.count().__next__))
    done = []
    asyncio.get_running_loop().call_soon(done.append, "another")
    assert await tasks.gradually(len(done) for _ in range(2)) == [0, 1]


async def test_threads_switch_quickly_until_the_last_long_work_has_ended():
    usual, may_end = sys.getswitchinterval(), threading.Event()
    longer = asyncio.create_task(tasks.in_thread(may_end.wait))
    await tasks.in_thread(int)
    during = sys.getswitchinterval()
    may_end.set()
    await longer
    assert during < usual == sys.getswitchinterval()
