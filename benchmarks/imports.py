"""How long an import holds the write lock, and how long it keeps another club's presses waiting.

    python -m benchmarks.imports

A member of another club presses a button every 20 ms while a file is previewed and confirmed. The
baseline is the median time of the same press with no import. Each figure is a median of 3 imports.
"""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from datetime import date, timedelta

from benchmarks.timing import time_writes
from chatbot.formats.spreadsheets.refusals import MOST_RATINGS, MOST_RESULTS
from chatbot.people.store import guests
from tests.features.clubs.sheets import moderator, preview
from tests.ratings.test_ratings import OTHER_SERVER
from tests.support.club import TestClub

_PRESSES = "step:1:1:8/5", "undo:1:1:"
_SIZES = (
    (128, 128, 0),
    (50, 0, 1000),
    (guests.MOST, 0, MOST_RESULTS),
    (guests.MOST, MOST_RATINGS, MOST_RESULTS),
)
"""Players, ratings and results."""
_ROUNDS = 3


def _sheet(players: int, ratings: int, results: int) -> str:
    chance, rows = random.Random(1), ["record,season,name,rating,date,winner,loser,length,score"]
    for number in range(ratings):
        season, player = divmod(number, players)
        rows.append(f"rating,{season + 1},Guest {player},{chance.uniform(1200, 1800)}")
    for _ in range(results):
        day = date(2020, 1, 1) + timedelta(chance.randrange(2000))
        winner, loser = chance.sample(range(players), 2)
        rows.append(f"result,,,,{day},Guest {winner},Guest {loser},7,7-{chance.randrange(7)}")
    return "\n".join(rows)


async def _measure(folder: str, sheet: str) -> tuple[float, float, float, float]:
    """Return the seconds of the baseline, the import, its longest lock and the slowest press."""
    async with TestClub.open(f"sqlite:///{folder}/club.db") as club:
        ada, mod = club.member("Ada"), moderator(club.member("Mod")).at(OTHER_SERVER)
        await club.start_match(ada, club.member("Ben"))
        presses = itertools.cycle(_PRESSES)

        async def press() -> float:
            due = time.perf_counter() + 0.02
            await asyncio.sleep(0.02)
            await ada.sends(next(presses))
            return time.perf_counter() - due

        async def run_import() -> float:
            start = time.perf_counter()
            answer = await mod.presses(await preview(mod, sheet), "Confirm")
            assert answer.text.startswith("Imported"), answer.text
            return time.perf_counter() - start

        baseline = statistics.median([await press() for _ in range(30)])
        held, waits = time_writes(club.bot.manager.database), []
        importing = asyncio.create_task(run_import())
        while not importing.done():
            waits.append(await press())
        return baseline, await importing, max(held), max(waits)


def main() -> None:
    print("players  ratings  results  press ms  import ms  lock ms  slowest press ms  x baseline")
    for players, ratings, results in _SIZES:
        rounds = []
        for _ in range(_ROUNDS):
            with tempfile.TemporaryDirectory() as folder:
                rounds.append(asyncio.run(_measure(folder, _sheet(players, ratings, results))))
        press, whole, lock, slowest = (
            statistics.median(each) * 1000 for each in zip(*rounds, strict=True)
        )
        figures = f"{press:10.1f}{whole:11.0f}{lock:9.0f}{slowest:18.0f}{slowest / press:12.0f}"
        print(f"{players:7}{ratings:9}{results:9}{figures}", flush=True)


if __name__ == "__main__":
    main()
