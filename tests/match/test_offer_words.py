"""Each kind of offer is called by its own name."""

import pytest

from chatbot.match.store.records import Offer, Report
from chatbot.rules.clock import DAY
from chatbot.rules.seats import Seat
from tests.features.records.test_over_the_board import post_offer

ACCEPT, DECLINE = "accept:1:0:", "decline:1:0:"


@pytest.mark.parametrize(
    ("command", "is_withdrawn", "shown", "refusal"),
    [
        ("/invite", True, "The invitation from Ada was withdrawn.", "invitation was withdrawn"),
        ("/invite", False, "The invitation from Ada has expired.", "invitation has expired"),
        ("/find", True, "Ada is no longer looking for an opponent.", "search for an opponent is"),
        ("/find", False, "I found no opponent for Ada in time.", "search for an opponent is"),
        ("/challenge", True, "The challenge from Ada was withdrawn.", "challenge is no longer"),
        ("/challenge", False, "The challenge from Ada has expired.", "challenge has expired"),
    ],
)
async def test_a_closed_offer(club, ada, command, is_withdrawn, shown, refusal):
    await ada.says(command)
    offer = club.last
    await (ada.sends(DECLINE) if is_withdrawn else club.wait(DAY))
    assert offer.text.splitlines()[0] == shown
    assert refusal in (await ada.sends(DECLINE)).text


@pytest.mark.parametrize(
    ("command", "own", "others"),
    [
        ("/invite", "your own invitation", "someone else's invitation"),
        ("/find", "already looking", "someone else's search"),
    ],
)
async def test_an_offer_that_the_sender_cannot_answer(ada, ben, command, own, others):
    await ada.says(command)
    assert own in (await ada.sends(ACCEPT)).text
    for data in (ACCEPT, DECLINE):
        assert others in (await ben.sends(data)).text


@pytest.mark.parametrize("expires", [False, True])
@pytest.mark.parametrize(
    ("kind", "own", "others", "closed", "expired"),
    [
        (Offer.FIXTURE, "own offer", "offer is for", "offer is no longer", "offer has expired"),
        (Offer.REPORT, "that result", "result is for", "result was declined", "not confirmed"),
    ],
)
async def test_a_fixture_or_a_report(
    club, ada, ben, cem, kind, own, others, closed, expired, expires
):
    report = Report(Seat.FIRST) if kind is Offer.REPORT else None
    async with club.bot.manager.request(ada.origin()) as (change, actor):
        await post_offer(change, actor, kind, ben, report=report)
    assert own in (await ada.sends(ACCEPT)).text
    assert others in (await cem.sends(DECLINE)).text
    await (club.wait(DAY) if expires else ben.sends(DECLINE))
    assert (expired if expires else closed) in (await ben.sends(ACCEPT)).text
    assert "challenge" not in club.last.text
