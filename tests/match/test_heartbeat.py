from chatbot.match.timing.heartbeat import Heartbeat
from chatbot.roles import Shard
from tests.support.club import PLATFORM


async def test_no_clock_runs_out_while_one_shard_is_away(club, ada, ben):
    await club.start_match(ada, ben, "30s")
    await club.arrange()
    club.bot.heartbeat.disconnected(PLATFORM)
    first, second = Heartbeat(club.bot.manager), Heartbeat(club.bot.manager)
    for number, heartbeat in enumerate((first, second)):
        await heartbeat.connected(PLATFORM, Shard(number, 2))

    async def wait(seconds, *heartbeats):
        for _ in range(seconds // 5):
            club.now += 5
            for heartbeat in heartbeats:
                await heartbeat.tick()
            await club.sweep()

    await wait(100, first)
    assert (await club.stored()).match.ending is None
    await wait(25, first, second)
    assert (await club.stored()).match.ending is None
    await wait(20, first, second)
    assert (await club.stored()).match.ending.winner == 1
