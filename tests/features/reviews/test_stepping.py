"""Stepping through a finished match by buttons."""

import json

import pytest

from chatbot.features.reviews.reviewer import Reviewer
from chatbot.messages.buttons import may_redraw
from chatbot.rules.variants import VARIANTS
from tests.features.reviews.files import file_of


async def four_turns(club, ada, ben):
    """Each player makes a blunder and a best play. Return the review's summary."""
    await club.start_match(ada, ben, "1", [(3, 1), (6, 5), (4, 2), (6, 1)])
    for member, play in ((ada, "6/2"), (ben, "24/13"), (ada, "8/4 6/4"), (ben, "8/2 8/7")):
        await member.says(play)
    await ada.gives_up()
    return await ada.says("/review")


async def walk(member, shown, label):
    """Press a button for as long as it is there, and return every screen on the way."""
    seen = [shown]
    while label in seen[-1].buttons:
        seen.append(await member.presses(seen[-1], label))
    return seen


def headings(screens):
    return [each.text.partition(" · ")[0] for each in screens]


def arrows(shown):
    return {(arrow.source, arrow.target) for arrow in shown.picture.arrows}


async def test_every_decision_is_shown_with_its_rivals_and_chances(club, ada, ben):
    steps = await walk(
        ada, await ada.presses(await four_turns(club, ada, ben), "Step through"), "▶"
    )
    assert headings(steps) == ["Ada, 1 of 4", "Ben, 2 of 4", "Ada, 3 of 4", "Ben, 4 of 4"]
    assert "❌ 6/2 was a blunder" in steps[0].text
    assert "✅ 24/13 was best." in steps[1].text
    assert all("\n3. " in each.text and "Chance to win: " in each.text for each in steps)
    back = await walk(ada, steps[-1], "◀")
    assert [each.text for each in reversed(back)] == [each.text for each in steps]


async def test_the_board_shows_what_was_played_and_on_request_the_best_play(club, ada, ben):
    step = await ada.presses(await four_turns(club, ada, ben), "Step through")
    assert arrows(step) == {(6, 2)}
    best = await ada.presses(step, "Show the best play")
    assert arrows(best) == {(8, 5), (6, 5)}
    assert (await ada.presses(best, "Show what was played")).text == step.text


async def test_next_error_passes_over_good_plays(club, ada, ben):
    first = await ada.presses(await four_turns(club, ada, ben), "Step through")
    errors = await walk(ada, first, "Next error")
    assert headings(errors) == ["Ada, 1 of 4", "Ben, 4 of 4"]
    assert headings(await walk(ada, errors[-1], "Previous error")) == headings(errors[::-1])


async def test_a_player_can_keep_to_their_own_and_an_onlooker_to_eithers(club, ada, ben, cem):
    summary = await four_turns(club, ada, ben)
    own = await ben.presses(await ben.presses(summary, "Step through"), "Mine only")
    assert headings(await walk(ben, own, "▶")) == ["Ben, 1 of 2", "Ben, 2 of 2"]
    assert headings([await ben.presses(own, "Both players")]) == ["Ben, 2 of 4"]
    onlooker = await cem.presses(summary, "Step through")
    assert "Mine only" not in onlooker.buttons
    only = await cem.presses(onlooker, "Only Ada")
    assert headings(await walk(cem, only, "▶")) == ["Ada, 1 of 2", "Ada, 2 of 2"]


async def test_in_a_group_each_reader_steps_in_their_own_message(club, ada, ben):
    step = await ada.presses(await four_turns(club, ada, ben), "Step through")
    assert may_redraw(ada.person.account, "study", step.buttons.values())
    assert not may_redraw(ben.person.account, "study", step.buttons.values())


async def test_cube_errors_are_counted_by_kind_and_each_game_can_be_reached(club, ada, ben):
    await club.start_match(ada, ben, "7", [(3, 1), (6, 5), (4, 2)])
    for member, text in ((ada, "8/5 6/5"), (ben, "/double"), (ada, "/drop"), (ada, "24/13")):
        await member.says(text)
    await ada.gives_up()
    summary = await ada.says("/review")
    assert summary.text.count("Checker play PR 0.0 · cube PR ") == 1
    assert "Wrong drops 1" in summary.text
    assert "Wrong doubles 1" in summary.text
    first = await ada.presses(summary, "Step through")
    double, drop = (await walk(ada, first, "Next error"))[1:]
    assert "Double was a blunder" in double.text
    assert "Drop was a blunder" in drop.text
    assert "Ada, 4 of 4 · game 2, turn 1" in (await ada.presses(first, "Next game")).text


async def test_errors_past_the_twenty_worst_are_reached_in_order(ada, monkeypatch):
    monkeypatch.setattr("chatbot.analysis.review.MAX_MISTAKES", 1)
    worst = await ada.presses(await ada.uploads(file_of(turns=14)), "Errors: Zoë")
    label = next(label for label in worst.buttons if label.startswith("All "))
    errors = await walk(ada, await ada.presses(worst, label), "Next error")
    assert label == f"All {len(errors)}, in order"
    assert len(errors) > 1
    assert all(each.text.startswith("Zoë") and "❌" in each.text for each in errors)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_each_game_is_stepped_through_after_a_restart(club, ada, variant):
    summary = await ada.uploads(file_of(variant=variant), f"/review {variant.name}")
    await club.restart()
    steps = await walk(ada, await ada.presses(summary, "Step through"), "▶")
    assert len(steps) == 4
    assert all(each.picture.arrows for each in steps)


async def test_a_button_cannot_be_made_to_show_a_running_or_a_strangers_match(club, ada, ben, cem):
    await club.start_match(ada, ben)
    await ada.says("6/2")
    await club.bot.services.get(Reviewer).judge_recent()
    assert "secret until it ends" in (await ben.sends("study:0:0:1 0 all")).text
    await ada.gives_up()
    await ada.says("/review")
    assert "no match #1" in (await cem.privately.sends("study:0:0:1 0 all")).text
    assert "Ada, 1 of 1" in (await cem.sends("study:0:0:1 999 all")).text
    for words in ("", "1", "1 -1 all", "f" * 24 + " 0 all"):
        assert "no longer have that review" in (await cem.sends(f"study:0:0:{words}")).text


def keep_only_what_0008_kept(club):
    club.sql("DELETE FROM studies")
    club.sql("DELETE FROM claims")
    club.sql("UPDATE reviews SET fingerprint = NULL, breakdowns = NULL")
    for table in ("reviews", "uploads"):
        for (text,) in club.sql(f"SELECT CAST(data AS text) FROM {table}"):
            data = json.loads(text)
            del data["breakdowns"], data["without_luck"]
            club.sql(f"UPDATE {table} SET data = ?", json.dumps(data))


async def test_an_old_review_is_judged_again_when_it_is_stepped_through(club, ada, ben):
    new = await four_turns(club, ada, ben)
    puzzles = club.sql("SELECT * FROM puzzles")
    keep_only_what_0008_kept(club)
    old = await ada.says("/review")
    assert "luck taken out" in new.text
    assert "luck taken out" not in old.text
    assert len(await walk(ada, await ada.presses(old, "Step through"), "▶")) == 4
    assert (await ada.says("/review")).text == new.text
    assert club.sql("SELECT * FROM puzzles") == puzzles


async def test_an_old_upload_keeps_its_errors_and_is_whole_once_sent_again(club, ada):
    summary = await ada.uploads(file_of())
    keep_only_what_0008_kept(club)
    assert "Best was" in (await ada.presses(summary, "Errors: Yan")).text
    assert "Send it again" in (await ada.presses(summary, "Step through")).text
    await ada.uploads(file_of())
    assert "Zoë, 1 of 4" in (await ada.presses(summary, "Step through")).text


async def test_a_match_that_was_half_judged_by_0008_is_reviewed_whole(club, ada, ben):
    await club.start_match(ada, ben, "1")
    await ada.says("6/2")
    await club.bot.services.get(Reviewer).judge_recent()
    old = {"engine": "bgsage", "seat": 0, "game": 1, "loss": 0, "counts": True, "mistake": None}
    club.sql("UPDATE judgements SET data = ?", json.dumps([old | {"luck": 0, "chance": 0.5}]))
    await ben.says("24/13")
    await ada.gives_up()
    steps = await walk(ada, await ada.presses(await ada.says("/review"), "Step through"), "▶")
    assert headings(steps) == ["Ada, 1 of 2", "Ben, 2 of 2"]
    assert "a blunder" in steps[0].text
