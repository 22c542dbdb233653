"""What a member with as many uploads as are kept costs the others, and the disk.

    python -m benchmarks.study

The corpus is sent as one `.zip`, and the longest review is then copied up to the limit. The
baseline is the write lock's time for one step of a move.
"""

import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import Awaitable
from contextlib import closing

from benchmarks import corpus
from benchmarks.timing import time_writes
from chatbot.features.reviews.store import claims, studies, uploads
from chatbot.features.reviews.store.claims import Identity
from chatbot.rules.seats import Seat
from tests.features.reviews.files import forget, zipped
from tests.support.club import WORKER, TestClub

_TICK = 0.001
_LARGEST = "SELECT key FROM studies GROUP BY key ORDER BY sum(length(data)) DESC LIMIT 1"
_BYTES = "SELECT (SELECT sum(length(data)) FROM studies) + (SELECT sum(length(data)) FROM uploads)"


async def _longest_stall(work: Awaitable[object]) -> float:
    task, longest = asyncio.ensure_future(work), 0.0
    while not task.done():
        start = time.perf_counter()
        await asyncio.sleep(_TICK)
        longest = max(longest, time.perf_counter() - start - _TICK)
    await task
    return longest


async def _fill(club: TestClub) -> None:
    """Give the one member who has sent files as many claimed matches as are kept."""
    [(key,)], [(player,)] = club.sql(_LARGEST), club.sql("SELECT DISTINCT player_id FROM uploads")
    async with club.bot.manager.change() as change:
        tx = change.tx
        upload, study = await uploads.get(tx, key), await studies.load(tx, key)
        assert upload is not None
        for copy in range(uploads.UPLOADS_KEPT):
            name = f"{copy:024x}"
            number = await uploads.save(tx, player, upload._replace(key=name), study, change.now)
            identity = Identity(name, 1, change.now - copy)
            await claims.add(tx, number, upload.players, identity, upload.review)
            await claims.answer(tx, [number], Seat.FIRST)
    club.sql("UPDATE claims SET needs_puzzles = false")


async def _measure(folder: str) -> None:
    async with TestClub.open(f"sqlite:///{folder}/club.db") as club:
        ada, cem = club.member("Ada"), club.member("Cem").privately
        await club.start_match(ada, club.member("Ben"))
        gc.freeze()  # As the bot does once it has started.
        held = time_writes(club.bot.manager.database)
        for press in ("step:1:1:8/5", "undo:1:1:") * 15:
            await ada.sends(press)
        baseline = statistics.median(held)
        print(f"Matches from {corpus.SOURCE}. A step holds the lock for {baseline * 1000:.1f} ms.")
        print(f"{'':16}{'whole ms':>10}{'CPU ms':>10}{'stall ms':>10}{'lock ms':>10}  x baseline")

        async def report(name: str, work: Awaitable[object]) -> None:
            held.clear()
            start, cpu = time.perf_counter(), time.process_time()
            stall, lock = await _longest_stall(work), max(held, default=0)
            times = time.perf_counter() - start, time.process_time() - cpu, stall, lock
            figures = "".join(f"{each * 1000:10.0f}" for each in times)
            print(f"{name:16}{figures}{lock / baseline:12.0f}", flush=True)

        await report("the .zip", cem.uploads(zipped(corpus.match_files())))
        [(stored,)], [(count,)] = club.sql(_BYTES), club.sql("SELECT count(*) FROM uploads")
        await _fill(club)
        for command in ("/progress", "/export xgids", "/export errors"):
            await report(command, cem.says(command))
        await report("/forget", forget(cem))
        print(f"{count} matches were stored in {stored / count / 1000:.0f} kB each.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, closing(WORKER):
        asyncio.run(_measure(name))
