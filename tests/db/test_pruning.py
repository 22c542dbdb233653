from chatbot.db import receipts
from chatbot.rules.clock import DAY


async def test_receipts_outlast_any_redelivery_and_are_then_pruned(club, ada, ben, monkeypatch):
    monkeypatch.setattr(receipts, "_RECEIPTS_AT_ONCE", 1)
    for theme in ("walnut", "classic", "contrast", "walnut"):
        club.now += 1
        await ada.says(f"/settings {theme}")
    await club.wait(DAY + 600)
    await ben.says("/settings walnut")
    assert len(club.sql("SELECT 1 FROM receipts")) == 5
    await club.wait(DAY)
    assert len(club.sql("SELECT 1 FROM receipts")) == 3
    await club.sweep()
    assert len(club.sql("SELECT 1 FROM receipts")) == 1


async def test_notices_for_a_lost_chat_and_old_link_codes_are_pruned(club, ada, ben):
    await ada.privately.says("/link")
    await club.start_match(ada, ben)
    await club.restart(connected=False)
    await ada.sends("concede:1:1:0 confirmed")
    await club.wait(6 * DAY)
    assert (club.sql("SELECT kind FROM notices"), club.sql("SELECT 1 FROM link_codes")) == (
        [("result",)],
        [],
    )
    await club.wait(2 * DAY)
    assert club.sql("SELECT kind FROM notices") == []
