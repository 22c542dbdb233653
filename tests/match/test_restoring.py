"""Playing on from a backup, after the original club has gone on and published its seeds."""

import asyncio
import json
import signal
from contextlib import asynccontextmanager

import pytest

from chatbot.db.copying import back_up, copy
from chatbot.db.opening import Location
from chatbot.formats.matchfiles import proof, read_record
from chatbot.formats.notation import write_steps
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.variants import VARIANTS
from tests.adapters.players import ADA, begin, both_act, move_on
from tests.support.club import TestClub
from tests.support.databases import new_database
from tests.support.forked import ForkedBot, sheshbesh


@asynccontextmanager
async def restored(club, folder, *, after=0):
    (elsewhere := folder / "elsewhere").mkdir()
    back_up(Location.of(club.url), folder / "backup.db")
    with new_database(elsewhere) as url:
        copy(Location.of_file(folder / "backup.db"), Location.of(url))
        again = TestClub(url)
        again.dice, again.now, again.event_ids = None, club.now + after, club.event_ids
        async with again._running:
            await again.restart()
            yield again
        again.sql.engine.dispose()


async def play_turns(club, count):
    for _ in range(count):
        stored = await club.stored()
        steps = write_steps(next(iter(stored.match.turn.plays.values())).steps)
        mover = club.member(("Ada", "Ben")[stored.match.game.actor])
        assert await mover.sends(f"move:1:{stored.decision}:{steps}") is None


async def begin_with_real_dice(club, ada, ben, terms=""):
    club.dice = None
    await ada.says(f"/challenge {terms}", ben)
    await ben.says("/accept")
    await play_turns(club, 4)


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_match_restored_twice_has_new_dice_that_are_proved(
    club, ada, ben, tmp_path, variant
):
    await begin_with_real_dice(club, ada, ben, variant)
    before = await club.stored()
    async with restored(club, tmp_path) as once:
        await play_turns(once, 3)
        async with restored(once, tmp_path / "elsewhere") as twice:
            await play_turns(twice, 3)
            await twice.member("Ada").gives_up()
            seeds = (await twice.stored()).seeds
            told = (await twice.member("Ada").says("/verify")).text
            export = (await twice.member("Ada").says("/export")).screen.file.data
    hashes = list(map(proof.seed_hash, seeds))
    assert (seeds[0], len(set(seeds))) == (before.seed, 3)
    assert all(words in told for words in ("rolls follow from its seed", *hashes))
    assert hashes[1] in once.messages[1].text
    (tmp_path / "match.mat").write_bytes(export)
    report = json.loads(
        (await asyncio.to_thread(sheshbesh, tmp_path, "verify", "match.mat")).stdout
    )
    assert [report["seed_hash"], *report["later_hashes"]] == hashes
    with pytest.raises(proof.DiceMismatch):
        proof.verify(
            read_record(
                export.replace(b'Dice Salt 2 "', b'Dice Salt 2 "0').replace(
                    b'Dice Salt 3 "', b'Dice Salt 3 "0'
                )
            )
        )


async def test_a_button_from_after_the_backup_never_fits_the_restored_match(
    club, ada, ben, tmp_path
):
    await begin_with_real_dice(club, ada, ben)
    async with restored(club, tmp_path) as again:
        await play_turns(club, 2)
        await play_turns(again, 2)
        mover = again.member(("Ada", "Ben")[(await again.stored()).match.game.actor])
        assert "out of date" in (await mover.sends(next(iter(club.board.buttons.values())))).text


@pytest.mark.parametrize(("age", "allowed"), [(60, 5 * 60), (HOUR, DAY)])
async def test_a_live_match_from_an_old_backup_allows_a_day_a_turn(
    club, ada, ben, tmp_path, age, allowed
):
    await begin_with_real_dice(club, ada, ben, "5m")
    async with restored(club, tmp_path, after=age) as again:
        assert (await again.stored()).timer.deadline == again.now + allowed
        assert (bool(again.messages[0].picture), again.last.pings) == (True, ["Ada", "Ben"])


async def test_an_open_offer_is_posted_again_with_a_new_hash_once(club, ada, tmp_path):
    await ada.says("/challenge")
    async with restored(club, tmp_path) as again:
        await again.restart()
        [offer] = again.messages
        assert proof.seed_hash((await again.stored()).seed) in offer.text
        assert offer.text != club.last.text


@pytest.mark.long
async def test_a_finished_match_that_is_restored_is_shown_before_its_clock_runs(
    chat, bot, tmp_path
):
    """The backup is put in the database's place, with no `restore`."""
    chat.hurry()
    await bot.start(chat)
    board = await begin(chat)
    await both_act(chat, bot, board)
    await asyncio.to_thread(sheshbesh, tmp_path, "backup", "backup.db", DATABASE_URL=bot.url)
    await chat.command(ADA, "board")
    await chat.until(lambda: chat.board is not board)
    await chat.press(ADA, finished := chat.board, data="concede:1:0:0 confirmed")
    result = await chat.shown("Dice seed")
    await bot.stop()

    again = ForkedBot(tmp_path, f"sqlite:///{tmp_path}/backup.db")
    try:
        await again.start(chat)
        await chat.shown("restored from a backup")
        assert chat.board is not finished
        [(seed,)] = again.sql("SELECT seed FROM matches")
        assert seed.hex() not in result.text
        await move_on(chat, again, chat.board)
        await chat.press(ADA, chat.board, data="concede:1:0:0 confirmed")
        await chat.shown(seed.hex())
    finally:
        await again.stop(signal.SIGKILL)


async def test_a_new_database_repeats_no_nonce_of_discords(discord, bot, tmp_path):
    await bot.start(discord)
    await discord.command(ADA, "challenge", length=3)
    await discord.shown("3-point match")
    await bot.stop()
    await bot.start(discord, DATABASE_URL=f"sqlite:///{tmp_path}/new.db")
    await discord.command(ADA, "challenge", length=5)
    await discord.shown("5-point match", 10)
