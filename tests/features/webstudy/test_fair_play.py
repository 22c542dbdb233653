"""A study gives no analysis of a running rated match."""

from types import SimpleNamespace

import pytest

from chatbot.features.coach import fair_play
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.webstudy import access
from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from tests.features.accounts.test_accounts import link_code
from tests.features.webstudy.studies import BEST, UNLISTED, Study
from tests.support.games import match_file

RUNNING = "Match #1 is still running. Its review is secret until it ends."
AT_STAKE = "That position is also in a rated match that is still running. Try it when that is over."
REFUSED = 403, {"refused": AT_STAKE}


async def test_a_running_match_is_not_shown_even_with_a_good_key(web, ada, ben):
    await web.start_match(ada, ben)
    await ada.says("/move 6/3 24/23")
    await Reviewer(web.bot.manager, web.engines).judge_recent()
    assert web.sql("SELECT 1 FROM judgements")
    assert (await ada.sends("studypage:0:0:1 0")).text == RUNNING
    links = web.bot.manager.page_links
    study = Study(links.url(f"study/{links.study_key(await web.stored(), 1)}"))
    assert await study.refusal() == (404, RUNNING)


@pytest.mark.parametrize("player", ["Ben", "Cem"], ids=["an owner", "the asker"])
async def test_no_play_is_judged_in_the_position_of_a_rated_match(web, study, cem, player):
    member, dan = web.member(player), web.member("Dan")
    await web.start_match(member, dan, "unrated")
    asked = await Study.asked_by(cem)
    assert (await asked.tries(UNLISTED[0]))[0] == 200
    await member.gives_up()
    await web.start_match(dan, member)
    for steps in (BEST, *UNLISTED[:2]):
        assert await asked.tries(steps) == REFUSED
    await member.gives_up()
    assert (await asked.tries(UNLISTED[1]))[0] == 200


async def test_a_try_cannot_lead_to_the_position_of_a_rated_match(web, study, ada, cem):
    await web.start_match(ada, cem)
    after = Position.of({24: 2, 13: 5, 8: 3, 6: 4, 2: 1}, {24: 2, 13: 5, 8: 3, 6: 5})
    await web.arrange(after.flipped(), match=2, roll=Roll(6, 6))
    assert await study.tries(UNLISTED[0]) == REFUSED
    assert (await study.tries(UNLISTED[1]))[0] == 200


async def test_the_sender_of_a_file_gains_nothing_by_anothers_link_or_by_link(web, ada, ben, cem):
    adelaide = web.on_telegram("Adelaide", "777")
    review = await adelaide.uploads(match_file(turns=2))
    study = await Study.asked_by(cem, review)
    played = [[source, die] for source, _, die, _ in (await study.get("0"))["options"][0]["steps"]]
    await web.start_match(ada, ben)
    assert (await study.tries(played))[0] == 200
    await ada.gives_up()
    await adelaide.links(await link_code(ada))
    await web.start_match(ada, ben)
    assert await study.tries(played) == REFUSED


async def test_a_try_does_not_load_the_computers_other_matches(web, ada, monkeypatch):
    asked = []

    async def rated_positions(_tx, player):
        asked.append(player)
        return {}

    await ada.says("/computer easy")
    stored = await web.stored()
    monkeypatch.setattr(fair_play, "rated_positions", rated_positions)
    await access.require_not_at_stake(None, SimpleNamespace(subject=stored, asker=stored.maker), [])
    assert asked == [stored.maker]


async def test_a_try_cannot_bring_its_own_position_or_dice(study):
    for extra in (
        {"xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:5:10"},
        {"dice": [6, 5]},
    ):
        assert (await study.ask("0/try", "POST", json={"steps": BEST} | extra))[0] == 400
    assert (await study.tries([[24, 6], [18, 5]]))[0] == 400
