"""`sheshbesh rollout`, and the levels by PR in `analyse`."""

import pytest
from typer.testing import CliRunner

from chatbot import cli
from chatbot.cli.rollouts import format_rollout
from tests.cli.test_reviewing import run
from tests.messages.practice_tour import LAST_DOUBLE, LAST_PLAY

IMPOSSIBLE = "XGID=-P----------------------b-:0:0:1:00:0:0:0:0:10"


@pytest.mark.long
def test_a_position_and_a_roll_are_rolled_out_and_a_bad_one_is_named(tmp_path):
    asked = LAST_DOUBLE, IMPOSSIBLE, LAST_PLAY
    done, (cube, bad, roll) = run(tmp_path, "rollout", *asked, "--games", "80", "--seed", "5")
    assert (done.returncode, bad["error"]["kind"]) == (1, "impossible")
    assert "15" in bad["error"]["message"]
    assert (cube["games"], cube["seed"], cube["cube"]["action"]) == (80, 5, "double")
    assert cube["chances"]["win"] == pytest.approx(19 / 36, abs=1e-5)
    assert (cube["equity"], cube["equity_se"]) == pytest.approx((4 / 36, 0), abs=1e-5)
    assert "Double, take                  +0.1111 ± 0.0000  80 games" in format_rollout(cube)
    equities = [play["equity"] for play in roll["plays"]]
    assert len(equities) > 1
    assert equities == sorted(equities, reverse=True)
    assert (roll["equity"], roll["chances_se"]) == (equities[0], roll["plays"][0]["chances_se"])
    assert format_rollout(roll).count("wins ") == len(equities)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["rollout", "--games", "100001"], "100000"),
        (["rollout", "--games", "1"], "equal to 2"),
        (["analyse", "--level", "pr41"], "pr40"),
    ],
)
def test_a_number_out_of_range_is_refused_with_the_limit(arguments, limit):
    result = CliRunner().invoke(cli.app, [*arguments, LAST_PLAY])
    assert result.exit_code == 2
    assert limit in result.output


def test_a_weak_level_puts_its_own_choice_first(tmp_path):
    openings = [
        f"XGID=-b----E-C---eE---c-e----B-:0:0:1:{roll}:0:0:0:0:10"
        for roll in ("21", "32", "41", "43", "52", "54", "63", "64")
    ]
    _done, reports = run(tmp_path, "analyse", "--level", "PR40", *openings)
    equities = [[play["equity"] for play in report["plays"]] for report in reports]
    assert any(each[0] < max(each) for each in equities)
    assert all(each[1:] == sorted(each[1:], reverse=True) for each in equities)
