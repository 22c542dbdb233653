import asyncio
import re

import pytest

from chatbot.analysis.options import CubeAction
from chatbot.api import NARDE, SESSION, Position, Refusal, Roll, Ruleset, write_xgid
from chatbot.engine import rolling
from chatbot.features.rollouts import runner
from chatbot.features.rollouts.runner import Runner
from chatbot.messages.language import ENGLISH
from chatbot.messages.position_buttons import roll_out_button
from chatbot.rules.variants import VARIANTS
from tests.support.games import at

pytestmark = pytest.mark.long

MONEY = Ruleset(length=SESSION)
LAST_ROLLS = Position.of({5: 1, 2: 1}, {1: 2})


@pytest.fixture
def held_up(monkeypatch):
    """Make rollouts wait, after the real first block, until the returned event is set."""
    release, real = asyncio.Event(), rolling.roll_out

    async def roll_out(*arguments):
        async for rollout in real(*arguments):
            yield rollout
            await release.wait()

    monkeypatch.setattr(rolling, "roll_out", roll_out)
    return release


async def rolled_out(member, match):
    analysis = await member.says(f"/analyse {match.rules.variant.name} {write_xgid(match)}")
    return await member.presses(analysis, "Roll out")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_the_close_plays_of_an_analysis_are_rolled_out(club, ada, variant):
    position = Position.of({8: 1, 7: 1, 3: 1}, {6: 2, 4: 1})
    shown = await rolled_out(ada, at(position, rules=Ruleset(variant, 1), roll=Roll(2, 1)).match)
    assert shown.text.startswith("Rollout\nBest: ")
    assert len(re.findall(r"\n    [−+]0\.\d{3} ± 0\.\d{3}", shown.text)) in (2, 3)
    assert shown.picture.arrows


async def test_the_plays_rolled_out_are_the_first_three_that_the_analysis_showed(ada):
    analysis = await ada.says("/analyse XGID=--BCCCC----------A-----ba-:0:0:1:31:0:0:0:0:10")
    best = re.findall(r"(?m)^[123]\. ([\d/ ]+) ", analysis.text)
    shown = await ada.presses(analysis, "Roll out")
    assert sorted(re.findall(r"(?m)^[\d/ ]+$", shown.text)) == sorted(best) != []


async def test_a_double_is_rolled_out_from_either_side(club, ada):
    doubling = await rolled_out(ada, at(LAST_ROLLS, rules=MONEY).match)
    assert doubling.text.splitlines()[1:7] == [
        "Best: Double",
        "No double",
        "    +0.056 ± 0.000",
        "Double, take",
        "    +0.111 ± 0.000",
        "Chance to win: 52.8%",
    ]
    answering = await rolled_out(ada, at(LAST_ROLLS, rules=MONEY, doubled=True).match)
    assert "Best: Take\nTake\n    −0.111 ± 0.000\nDrop\n    −1.000" in answering.text
    assert "Chance to win: 47.2%\n" in answering.text
    assert "I played it out 144 times" in answering.text


async def test_an_old_button_gives_no_help_in_a_rated_match(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("24/20 24/23")
    await ada.says("/done")
    pressed = roll_out_button(ENGLISH, (await club.stored()).match)
    assert "your rated match #1" in (await ben.sends(pressed.data)).text


async def test_a_hint_has_the_button_unless_the_rules_have_a_last_roll(club, ada, ben, cem):
    await ada.says("/computer")
    assert "Roll out" in (await ada.says("/hint")).buttons
    await club.start_match(ben, cem, "unrated narde lastroll")
    state = (await club.stored(2)).match
    assert "Roll out" not in (await (ben, cem)[state.game.actor].says("/hint")).buttons
    assert "last-roll" in (await ben.sends(roll_out_button(ENGLISH, state).data)).text
    assert state.rules.variant is NARDE


async def test_the_computer_moves_during_a_rollout_and_others_wait_their_turn(club, ada, held_up):
    rollouts, match = Runner(club.bot.manager, club.engines), at(LAST_ROLLS, rules=MONEY).match
    first, *waiting, refused = (
        rollouts.run(each, match) for each in range(runner.MOST_AT_ONCE + 1)
    )
    for steps in (first, *waiting):
        assert await anext(steps) is None
    assert (await anext(first)).cube_action is CubeAction.DOUBLE
    second = asyncio.ensure_future(anext(waiting[0]))
    club.script([(1, 3), (6, 5)])
    await ada.says("/computer master")
    assert "Sheshbesh (master) rolls 3-1" in club.board.text
    assert not second.done()
    with pytest.raises(Refusal, match="too much to analyse"):
        await anext(refused)
    with pytest.raises(Refusal, match="not done yet"):
        await anext(rollouts.run(0, match))
    await first.aclose()
    assert (await second).cube_action is CubeAction.DOUBLE
    for steps in waiting:
        await steps.aclose()


async def test_when_time_is_up_it_gives_the_games_so_far_or_says_that_it_is_busy(
    club, ada, held_up, monkeypatch
):
    match, clock = at(LAST_ROLLS, rules=MONEY).match, iter([0, 0, runner.SECONDS] * 2)
    monkeypatch.setattr(runner, "monotonic", lambda: next(clock))
    assert "I played it out 72 times" in (await rolled_out(ada, match)).text
    clock = iter([0, runner.SECONDS])
    assert "too much to analyse" in (await rolled_out(ada, match)).text
