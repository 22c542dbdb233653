"""A visit to the screens of puzzles, and of the daily one."""

from dataclasses import replace

from chatbot.delivery.outlet import FilesRefused
from chatbot.engine.pool import EngineFailure
from chatbot.formats.xgid import write_xgid
from chatbot.identity import Address, Person, Place
from chatbot.rules.clock import DAY
from tests.support.club import PLATFORM
from tests.support.puzzles import error, give, invent_puzzles, misses, solves, wrong_take


async def puzzle_tour(club, ada, ben):
    engines = await invent_puzzles(club)
    ada, ben = (
        each.at(Place(Address(PLATFORM, "far too"), "puzzle server")) for each in (ada, ben)
    )
    await ada.says("/admin defaults tavla")
    await own_puzzles(engines, ada, ben)
    await the_daily_puzzle(club, engines, ada, ben)


async def own_puzzles(engines, ada, ben):
    for reader, answers in ((ada, solves), (ben, misses)):
        await give(reader, error(), wrong_take())
        for words in ("points backgammon", "wrong_take"):
            await answers(reader, await reader.says(f"/puzzle {words}"))
    for words in ("missed_double", "cube tavla", "hitting narde", "?"):
        await ada.says(f"/puzzle {words}")
    await ada.sends("solve:0:0:999999 0 0")
    engines.trouble = [None]
    await ada.says("/puzzle gammons narde")


async def the_daily_puzzle(club, engines, ada, ben):
    await ada.says("/admin timezone Moscow")
    engines.trouble = [EngineFailure()]
    await ada.says("/daily on 21:00")
    engines.trouble = []
    for words in ("?", "on 99", "solution", "scores", "on"):
        await ada.says(f"/daily {words}")
    crowd = [
        replace(ada, person=Person(Address(PLATFORM, f"solver {n}"), (ada, ben)[n % 2].person.name))
        for n in range(12)
    ]
    post = await ada.says("/daily")
    for member in (*crowd, ada, ada):
        await solves(member, post)
    await misses(ben, post)
    asked = engines.made[-2].analysis.match
    await ben.says(f"/analyse {write_xgid(asked)}")
    club.outlet.failures["far too"] = [FilesRefused()]
    await club.wait(1.5 * DAY)
    await solves(ben, post)
    for words in ("", "solution", "scores", "off"):
        await ben.says(f"/daily {words}")
