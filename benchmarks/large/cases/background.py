"""Start-up, pruning, the operator's commands, `/link`, `/forget`, a restore, and a chat's loss."""

from benchmarks.large.history import ADA
from benchmarks.large.stage import Case, CaseFailed, Stage, Work, presses, says
from chatbot.db import keys
from chatbot.features.clubs import operator
from chatbot.match import delivered, refused_writes
from chatbot.match.restoring import renew_if_restored
from chatbot.match.timing.chores import RESUME_AFTER
from tests.support.club import GROUP, PLATFORM

UNBALANCED = """SELECT id FROM ratings WHERE 1e-6 < abs(
    points - 1500 - (SELECT total(change) FROM ledger WHERE rating_id = ratings.id))"""
_VOIDED = 100


async def _catch_up(stage: Stage) -> None:
    """Do what a start does, with every running match's board out of date."""
    bot = stage.bot
    bot.heartbeat.disconnected(PLATFORM)
    await bot.heartbeat.connected(PLATFORM)
    await bot.publisher.catch_up()
    await bot.engine_tasks.catch_up()
    await bot.drain()


def _start(stage: Stage) -> Work:
    behind = "wanted = wanted + 1, needed = wanted + 1, behind_since = ?"
    stage.sql(f"UPDATE boards SET {behind} WHERE NOT is_over AND purpose = 'table'", stage.now)
    return _catch_up(stage)


async def _prune(stage: Stage) -> None:
    sweeper = stage.bot.sweeper
    sweeper._next_pruning = 0
    while sweeper._next_pruning <= stage.now:
        await sweeper.sweep()


async def _time_out(stage: Stage) -> None:
    stage.now += 1
    await stage.sweep()
    if stage.sql("SELECT 1 FROM matches WHERE status = 'running' AND deadline < ?", stage.now):
        raise CaseFailed("a clock did not run out")


def _clocks(stage: Stage) -> Work:
    late = "SELECT id FROM matches WHERE status = 'running' ORDER BY id LIMIT 20 OFFSET 100"
    overdue = f"warned = true, deadline = {stage.now}, wake_at = {stage.now}"
    stage.sql(f"UPDATE matches SET {overdue} WHERE id IN ({late})")
    return _time_out(stage)


async def _delist(stage: Stage) -> None:
    player, _name = await operator.find_player(stage.manager, "Ada")
    await operator.set_delisted(stage.manager, player, True)


def _void(stage: Stage) -> Work:
    theirs = "SELECT match_id FROM seats WHERE player_id = ? ORDER BY 1 LIMIT ? OFFSET 100"
    return operator.void_all(stage.manager, [each for (each,) in stage.sql(theirs, ADA, _VOIDED)])


async def _restore(stage: Stage) -> None:
    async with stage.manager.change() as change:
        await keys.put(change.tx, keys.RESTORED, b"1")
    await renew_if_restored(stage.manager)
    await stage.bot.drain()


async def _move_chat(stage: Stage) -> None:
    await delivered.chat_moved(stage.manager, GROUP.chat, GROUP.chat._replace(id="moved"))
    stage.now += RESUME_AFTER
    await stage.sweep_while_due()
    await stage.bot.drain()


async def _lose_chat(stage: Stage) -> None:
    [(chat,)] = stage.sql("SELECT external_id FROM chats WHERE id = 1")
    for _refusal in range(3):
        await refused_writes.chat_refused(stage.manager, GROUP.chat._replace(id=chat))
    await stage.sweep_while_due()
    await stage.bot.drain()


START = [Case("Catching up at a start", _start)]
SCENES = (
    [Case("Pruning a year's backlog", _prune)],
    [Case("20 clocks run out", _clocks)],
    [Case("sheshbesh delist", _delist), Case("sheshbesh void, 100 matches", _void)],
    [
        says("Ada/private", "/link"),
        says("Tia/telegram", "/link {link}", "with the code"),
        presses("Tia/telegram", "link:.*yes", "Confirm /link: 10,000 and 5,000 matches"),
    ],
    [says("Ada", "/forget"), presses("Ada", "forget", "Confirm /forget")],
    [Case("The first start after a restore", _restore)],
    [Case("The chat gets a new id", _move_chat)],
    [Case("The chat is lost", _lose_chat)],
)
