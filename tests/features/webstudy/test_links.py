"""Who is given a link to a study, and how long it works."""

import pytest

from chatbot.features.enabled import FEATURES
from chatbot.features.reviews.store import uploads
from chatbot.features.webstudy.feature import FEATURE
from tests.features.accounts.test_accounts import link_code
from tests.features.webstudy.studies import BUTTON, Study, play_short_match
from tests.support.games import match_file

INVALID = 404, "This link is not a valid one. To get a new link, send me /review in the chat."
DELETED = 404, "I no longer have that review. Send the file again."


async def forget(member):
    await member.presses(await member.says("/forget"), "Yes, forget me")


@pytest.mark.parametrize(("has_address", "is_enabled"), [(1, 1), (1, 0), (0, 1)])
async def test_the_button_needs_an_address_and_the_feature(club, ada, ben, has_address, is_enabled):
    club.features = [each for each in FEATURES if is_enabled or each is not FEATURE]
    await (club.turn_on_pages() if has_address else club.restart())
    await play_short_match(club, ada, ben)
    for summary in (await ada.says("/review"), await ada.uploads(match_file(turns=2))):
        for screen in (summary, await ada.presses(summary, "Step through")):
            assert (BUTTON in screen.buttons) == bool(has_address and is_enabled)
    if not has_address:
        assert "not turned on" in (await ada.sends("studypage:0:0:1 0")).text


async def test_a_link_opens_where_the_reader_was_and_with_their_settings(study, ben, cem):
    step = await ben.presses(await ben.presses(await ben.says("/review"), "Step through"), "▶")
    assert (await Study.asked_by(ben, step)).link.endswith("?at=1&language=en&seat=1")
    await cem.says("/settings tr walnut flip")
    [link] = (await cem.sends("studypage:0:0:1 999")).buttons.values()
    assert link.endswith("?at=3&language=tr&theme=walnut&flip=1")


async def test_only_those_who_may_see_a_review_get_its_link(study, ada, cem):
    assert "no match #1" in (await cem.privately.sends("studypage:0:0:1 0")).text
    assert "Send the file again" in (await cem.sends(f"studypage:0:0:{'a' * 24} 0")).text
    for words in ("", "1", "1 -1", "x 0"):
        assert "do not know that button" in (await ada.sends(f"studypage:0:0:{words}")).text


async def test_no_part_of_a_link_can_be_changed(web, study, ada, ben):
    await play_short_match(web, ben, ada)
    await ada.says("/review 2")
    match, asker, signed = study.key.split("-", 2)
    watching = web.bot.manager.page_links.key(await web.stored())
    keys = [f"2-{asker}-{signed}", f"{match}-0-{signed}", f"9-{asker}-{signed}", watching, "1", "²"]
    for forged in (study.altered(-1), *map(study.with_key, keys)):
        assert await forged.refusal() == INVALID


async def test_a_link_gives_no_seat_and_no_board(web, study, visit):
    assert (await visit(f"{web.address}/table/{study.key}")).refusal


async def test_a_link_is_not_for_a_later_match_with_the_same_number(web, study):
    web.sql("UPDATE matches SET created_at = created_at + 1")
    assert await study.refusal() == INVALID


async def test_a_link_outlasts_a_restart_and_a_year(web, study):
    before = await study.get("0")
    await web.restart(after=365 * 86400)
    assert await study.get("0") == before


async def test_forget_takes_the_name_from_a_match_and_ends_an_uploads_link(study, ada):
    upload = await Study.asked_by(ada, await ada.uploads(match_file(turns=2)))
    assert (await upload.get("overview"))["names"] == ["Ada", "Ben"]
    await forget(ada)
    assert await upload.refusal() == DELETED
    assert (await study.get("overview"))["names"] == ["Player 1", "Ben"]
    assert "Ada" not in str(await study.get("0"))


async def test_an_uploads_link_ends_when_newer_files_push_it_out(web, ada, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOADS_KEPT", 1)
    upload = await Study.asked_by(ada, await ada.uploads(match_file(turns=2)))
    await ada.uploads(match_file(seed=2, turns=2))
    assert await upload.refusal() == DELETED


async def test_the_links_of_both_accounts_work_after_link(web, study, ada):
    adelaide = web.on_telegram("Adelaide", "777")
    upload = await Study.asked_by(adelaide, await adelaide.uploads(match_file(turns=2)))
    await adelaide.links(await link_code(ada))
    for each in (study, upload):
        assert (await each.get("0"))["options"]
    await forget(ada)
    assert await upload.refusal() == DELETED


async def test_a_spectator_of_the_board_is_given_a_link_once_the_match_ends(
    web, visit, ada, ben, cem
):
    await web.start_match(ada, ben)
    page = await visit(cem)
    assert page.state["study"] is None
    await ada.says("/move 8/5 6/5")
    await ben.gives_up()
    study = Study(f"{web.address}/table/{await page.until(lambda: page.state['study'])}")
    status, words = await study.refusal()
    assert status == 503
    assert "send /review 1" in words
    await ben.says("/review")
    assert (await study.get("overview"))["title"].startswith("Review of #1")
