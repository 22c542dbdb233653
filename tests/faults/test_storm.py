from tests.faults.storm import Storm


async def test_a_short_storm_breaks_no_check(tmp_path, url, discord, telegram):
    storm = Storm(tmp_path, url, discord, telegram, seed=1)
    await storm.blow(kills=6, events=200)
    assert storm.total("kill") == 6
    assert storm.counts["played", "matches"] >= 6
