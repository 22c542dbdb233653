"""Several events at once, in a club on two platforms, from threads and from private chats."""

from dataclasses import replace

from chatbot.delivery.outlet import ChatGone
from chatbot.identity import Place, Platform
from chatbot.match.delivered import chat_moved
from chatbot.rules.clock import DAY, HOUR, MINUTE
from tests.features.accounts.test_accounts import link_code
from tests.features.tournaments.events import (
    begin,
    card_of,
    checks,
    in_telegram_group,
    moderator,
    play_round,
    said,
    share_a_club,
    sign_up,
    with_button,
)
from tests.support.club import GROUP

THREAD = Place(GROUP.chat._replace(id="thread"), "server", parent="group")
ELSEWHERE = Place(GROUP.chat._replace(id="other"), "other server")


async def across_platforms(club):
    await share_a_club(club)
    [ada], _card = await sign_up(club, "", 1)
    tim = in_telegram_group(club, "Tim", "1")
    await tim.says("/tournament join")
    await ada.says("/tournament start")
    return ada, tim


async def test_each_chat_has_the_card_and_each_player_plays_from_their_own(club):
    ada, tim = await across_platforms(club)
    assert {each.chat for each in said(club, "Sign-up is closed")} == {"group", "-100"}
    assert {(m.chat, *m.pings) for m in with_button(club, "Ready")} == {
        ("group", "P01"),
        ("-100", "Tim"),
    }
    for player in (ada, tim):
        await player.says("/accept")
    await ada.gives_up()
    assert {each.chat for each in said(club, "Tim wins the tournament")} == {"group", "-100"}
    assert "Tim" in (await ada.says("/leaderboard")).screen.alt_text


async def test_nobody_loses_a_ready_check_while_their_platform_is_down(club):
    ada, tim = await across_platforms(club)
    await ada.says("/accept")
    club.bot.heartbeat.disconnected(Platform.TELEGRAM)
    for _ in range(30):
        club.now += MINUTE
        club.sql("UPDATE heartbeats SET at = ? WHERE platform = 'discord'", club.now)
        await club.sweep()
    await club.bot.heartbeat.connected(Platform.TELEGRAM)
    await club.wait(9 * MINUTE)
    await tim.says("/accept")
    assert club.sql("SELECT status FROM matches") == [("running",)]


async def test_a_player_whose_thread_is_gone_is_called_in_the_events_chat(club, ben):
    [ada], _card = await sign_up(club, "", 1)
    await ben.at(THREAD).says("/tournament join")
    club.outlet.refusing["thread"] = ChatGone()
    await ada.says("/tournament start")
    await ada.says("/accept")
    await club.wait(15 * MINUTE)
    assert checks(club) == [["Ben", "P01"]]


async def test_a_group_that_gets_a_new_id_keeps_its_ready_checks_and_their_time(club):
    players = await begin(club, "", 2)
    new = replace(GROUP, chat=GROUP.chat._replace(id="new"), community="new")
    await club.wait(9 * MINUTE)
    await chat_moved(club.bot.manager, GROUP.chat, new.chat)
    await club.bot.drain()
    await club.wait(9 * MINUTE)
    assert (club.last.chat, club.last.pings) == ("new", ["P01", "P02"])
    for player in players:
        await player.at(new).says("/accept")
    assert club.sql("SELECT status FROM matches") == [("running",)]


async def test_a_chat_that_leaves_the_club_takes_its_players_out(club):
    ada, _tim = await across_platforms(club)
    boss = replace(in_telegram_group(club, "Boss", "9"), moderates=True)
    question = await boss.says("/admin club leave")
    await boss.presses(question, next(iter(question.buttons)))
    assert ("P01 wins" in (await ada.says("/tournament")).text, checks(club)) == (True, [])


async def test_a_bar_in_one_chat_takes_a_player_out_of_the_other_chats_event(club):
    _ada, tim = await across_platforms(club)
    await replace(in_telegram_group(club, "Boss", "9"), moderates=True).says("/admin bar", tim)
    assert "P01 wins" in card_of(club).text


async def test_one_of_several_events_is_picked_by_number_name_or_button(club, ada, ben, cem):
    for words in ('swiss "Winter Cup"', "knockout", "double tavla"):
        await ada.says(f"/tournament create {words}")
    assert "Winter Cup #1" in (await ben.says("/tournament join winter cup")).text
    assert "Knockout #2" in (await ben.says("/tournament join 2")).text
    assert "Double elimination #3" in (await ben.says("/tournament join")).text
    await cem.presses(await cem.says("/tournament join"), "Knockout #2")
    assert "Which event?" in (await ada.says("/tournament add", ada)).text
    await ada.says("/tournament start #2")
    assert checks(club) == [["Ben", "Cem"]]
    assert "Knockout #2 · running · 2 players" in (await cem.says("/tournament")).text
    assert "needs another command: /tournament" in (await cem.says("/league join #1")).text


async def test_a_member_can_hold_three_events_and_a_moderator_more(club, ada):
    for length in (1, 3, 5):
        await ada.says(f"/tournament create {length}")
    assert "You have 3 events open" in (await ada.says("/league create")).text
    assert await replace(ada, moderates=True).says("/league create") is None


async def test_another_club_can_neither_see_nor_touch_an_event(club):
    _players, card = await sign_up(club, "", 2)
    stranger, before = moderator(club).at(ELSEWHERE), club.dump()
    for member in (stranger, stranger.privately):
        for data in (*card.buttons.values(), "tournament:0:0:export 1", "tournament:0:0:log 1"):
            assert "no event #1" in (await member.sends(data)).text
    assert club.dump() == before


async def test_a_signup_that_is_asked_for_moves_down_and_is_kept_in_a_thread_too(club, ada):
    players, old = await sign_up(club, "", 2)
    await ada.says("/tournament")
    await ada.at(THREAD).says("/tournament")
    await ada.says("/tournament join")
    cards = with_button(club, "Join")
    assert (old in cards, ["Signed up (3)" in each.text for each in cards]) == (False, [True, True])
    await players[0].says("/tournament start")
    assert with_button(club, "Join") == []


async def test_from_a_private_chat_a_player_follows_and_a_creator_directs(club, ada):
    players = await begin(club, "roundrobin", 2)
    assert "Round 1 of 1" in (await players[1].privately.says("/tournament")).text
    assert "has been no tournament" in (await ada.privately.says("/tournament")).text
    assert "announced where" in (await players[0].privately.says("/tournament result P02")).text
    assert "P02 wins" in card_of(club).text


async def test_a_link_keeps_a_place_and_the_right_to_direct(club):
    players = await begin(club, "knockout", 3)
    await players[0].says("/tournament extend 1h")
    elsewhere = club.on_telegram("Pia", "77")
    await players[0].links(await link_code(elsewhere))
    await elsewhere.says("/tournament result P03")
    await play_round(club, players)
    assert "P01 wins" in card_of(club).text
    assert (await players[1].says("/tournament log")).text.count("Director: P01") == 3


async def test_a_forgotten_player_is_out_and_nameless(club):
    players = await begin(club, "swiss", 2)
    await players[0].presses(await players[0].says("/forget"), "Yes, forget me")
    await club.wait(HOUR)
    for words in ("", "log", "pairings"):
        text = (await players[1].says(f"/tournament {words}")).text
        assert ("Player 1" in text, "P01" in text) == (True, False)


async def test_a_longer_time_to_get_ready_is_kept(club):
    await begin(club, "ready 2d", 2)
    await club.wait(2 * DAY - MINUTE)
    assert len(checks(club)) == 1
    await club.wait(2 * MINUTE)
    assert checks(club) == []


async def test_asking_for_an_event_by_its_name_creates_none(club, ada, ben):
    await ada.says('/tournament create swiss "Friday Swiss Cup"')
    await ben.says('/tournament "Friday Swiss Cup"')
    assert club.sql("SELECT format, name FROM tournaments") == [("swiss", "Friday Swiss Cup")]
