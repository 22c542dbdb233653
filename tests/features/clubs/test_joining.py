import re
from dataclasses import replace

import pytest

from chatbot.features.clubs.joining.actions import CODE_LIFETIME, MOST_COMMUNITIES
from chatbot.identity import Address, Person, Place, Platform
from chatbot.match.delivered import chat_moved
from chatbot.render.description import BoardPicture
from tests.features.accounts.test_accounts import link_code, require_ratings_equal_their_ledgers
from tests.ratings.test_ratings import OTHER_SERVER, SAME_SERVER, beats
from tests.support.club import OPENING, Member

NOT_A_MODERATOR = "Only those who can manage this server or group can do that."


def telegram_group(number):
    return Place(Address(Platform.TELEGRAM, number), community=number)


TELEGRAM_GROUP = telegram_group("-100")
TOPIC = replace(TELEGRAM_GROUP, topic="7")
THREAD = Place(Address(Platform.DISCORD, "thread"), "server", parent="group")


def in_group(club, name, place=TELEGRAM_GROUP, *, moderates=False):
    person = Person(Address(Platform.TELEGRAM, name.lower()), name)
    return Member(club, person, place, moderates=moderates)


@pytest.fixture
def mod(club):
    return replace(club.member("Mod"), moderates=True)


@pytest.fixture
def far_mod(club):
    return in_group(club, "Fatma", moderates=True)


@pytest.fixture
def tim(club):
    return in_group(club, "Tim")


@pytest.fixture
def uma(club):
    return in_group(club, "Uma")


def last_seen(member):
    return member.club.seen_by(member)[-1]


def board_of(member):
    seen = member.club.seen_by(member)
    return next((m for m in reversed(seen) if isinstance(m.picture, BoardPicture)), None)


async def code_from(moderator):
    return re.search(r"/admin club (\w{12})", (await moderator.says("/admin club")).text)[1]


async def ask_to_join(host, joiner):
    await joiner.says(f"/admin club {await code_from(host)}")
    return last_seen(host)


async def join(host, joiner):
    return await host.presses(await ask_to_join(host, joiner), "Confirm")


async def leave(moderator):
    return await moderator.presses(await moderator.says("/admin club leave"), "Yes, leave the club")


async def start_across(maker, accepter):
    maker.club.script(OPENING)
    await maker.says("/challenge")
    assert await accepter.presses(last_seen(accepter), "Accept") is None


async def standings(member, words=""):
    """The leaderboard's title and rows."""
    return (await member.says(f"/leaderboard {words}")).text.splitlines()[:-1]


def shared_by(club):
    return club.sql("SELECT count(*) FROM club_members")[0][0]


@pytest.mark.parametrize("host_is_on", [Platform.DISCORD, Platform.TELEGRAM])
async def test_a_community_joins_a_club_on_the_other_platform(club, mod, far_mod, host_is_on):
    host, joiner = (mod, far_mod) if host_is_on is Platform.DISCORD else (far_mod, mod)
    request = await ask_to_join(host, joiner)
    where = "Telegram group" if joiner is far_mod else "Discord server"
    assert f"{joiner.person.name}, a moderator of a {where}, asks" in request.text
    assert shared_by(club) == 0
    assert "Another chat has joined this club" in (await host.presses(request, "Confirm")).text
    assert "This chat has joined a club" in last_seen(joiner).text
    for moderator in (host, joiner):
        assert "Servers and groups in this club: 2" in (await moderator.says("/admin club")).text


async def test_a_member_is_refused_at_each_step(club, mod, far_mod, ada, tim):
    async def require_refused(act):
        before = club.dump()
        assert (await act).text == NOT_A_MODERATOR
        assert club.dump() == before

    await require_refused(ada.says("/admin club"))
    await require_refused(tim.says(f"/admin club {await code_from(mod)}"))
    request = await ask_to_join(mod, far_mod)
    await require_refused(ada.presses(request, "Confirm"))
    await require_refused(ada.presses(request, "Decline"))
    await mod.presses(request, "Confirm")
    await require_refused(tim.says("/admin club here"))
    await require_refused(tim.says("/admin club leave"))
    question = await far_mod.says("/admin club leave")
    await require_refused(tim.presses(question, "Yes, leave the club"))


@pytest.mark.parametrize("words", ["", "CODE", "here", "leave"])
async def test_a_private_chat_has_no_club(club, mod, far_mod, words):
    words = words.replace("CODE", await code_from(mod))
    before = club.dump()
    assert "not a private chat" in (await far_mod.privately.says(f"/admin club {words}")).text
    assert club.dump() == before


async def test_a_thread_and_a_topic_can_make_a_club_and_play_in_it(club, mod, far_mod, ada, tim):
    await join(mod.at(THREAD), far_mod.at(TOPIC))
    assert ("has joined a club" in last_seen(tim).text, last_seen(tim).topic) == (True, "7")
    await start_across(tim.at(TOPIC), ada.at(THREAD))
    assert (board_of(tim).topic, board_of(ada.at(THREAD)).chat) == ("7", "thread")
    assert club.seen_by(ada) == []
    await tim.at(TOPIC).gives_up()
    for member in (ada, ada.at(THREAD), tim):
        assert (await standings(member))[1] == "1. Ada 1510? (1–0)"


async def test_a_match_that_moves_to_a_thread_is_played_only_there(
    club, mod, far_mod, ada, ben, tim
):
    async def open_thread(chat, message, name):
        return THREAD.chat.id

    club.outlet.open_thread = open_thread
    await join(mod, far_mod)
    await mod.says("/admin threads on")
    await start_across(ada, ben)
    assert (board_of(ada), board_of(tim)) == (None, None)
    assert await ada.at(THREAD).says("8/5 6/5") is None
    assert "Ada rolls" in board_of(ada.at(THREAD)).text
    assert "no match running here" in (await tim.says("/board")).text
    await ben.at(THREAD).gives_up()
    assert (await standings(tim))[1] == "1. Ada 1510? (1–0)"


async def test_an_open_challenge_is_not_shown_where_matches_are_not_allowed(mod, far_mod, ada, tim):
    await join(mod, far_mod)
    await mod.at(SAME_SERVER).says("/admin allow")
    assert await tim.says("/challenge") is None
    assert "Tim is looking" in last_seen(tim).text
    assert "Tim is looking" not in last_seen(ada).text


async def test_only_the_chat_that_gave_the_code_can_confirm(club, mod, far_mod):
    request = await ask_to_join(mod, far_mod)
    for stranger in (far_mod, mod.at(OTHER_SERVER)):
        assert "no longer open" in (await stranger.presses(request, "Confirm")).text
    assert "code is wrong" in (await mod.says("/admin club confirm 1")).text
    assert shared_by(club) == 0
    assert "no longer open" in (await mod.presses(request, "Confirm", times=2)).text
    assert shared_by(club) == 2


async def test_a_declined_or_expired_request_joins_nothing(club, mod, far_mod):
    request = await ask_to_join(mod, far_mod)
    assert "was declined" in (await mod.presses(request, "Decline")).text
    assert "declined the request" in last_seen(far_mod).text
    assert "no longer open" in (await mod.presses(request, "Confirm")).text
    request = await ask_to_join(mod, far_mod)
    await club.wait(CODE_LIFETIME)
    assert "no longer open" in (await mod.presses(request, "Confirm")).text
    assert shared_by(club) == 0


async def test_a_code_that_is_own_used_expired_or_wrong_is_refused(club, mod, far_mod):
    code = await code_from(mod)
    assert "from this club" in (await mod.at(SAME_SERVER).says(f"/admin club {code}")).text
    assert "I have asked" in (await far_mod.says(f"/admin club {code}")).text
    fresh = await code_from(mod)
    assert "wrong, used or expired" in (await mod.at(OTHER_SERVER).says(f"/admin club {code}")).text
    await club.wait(CODE_LIFETIME)
    for bad in (fresh, "000000000000", "?"):
        assert "wrong, used or expired" in (await far_mod.says(f"/admin club {bad}")).text


@pytest.mark.parametrize(
    "typed",
    [
        lambda code: code.lower(),
        lambda code: f"{code[:4]}-{code[4:8]} {code[8:]}",
        lambda code: f' "{code}". ',
        lambda code: f"/admin club {code}",
        lambda code: code.replace("0", "O").replace("1", "l"),
    ],
)
async def test_a_code_is_read_however_it_is_copied(mod, far_mod, typed):
    assert "I have asked" in (await far_mod.says(f"/admin club {typed(await code_from(mod))}")).text


async def test_a_code_can_come_in_discords_options(club, mod, far_mod):
    options = {"action": "club", "options": await code_from(far_mod)}
    await club.bot.router.command(mod.origin(), "admin", options, None)
    await club.bot.drain()
    assert "Confirm" in last_seen(far_mod).buttons


async def test_two_chats_that_ask_each_other_make_one_club(club, mod, far_mod):
    first, second = await ask_to_join(mod, far_mod), await ask_to_join(far_mod, mod)
    await mod.presses(first, "Confirm")
    assert "from this club" in (await far_mod.presses(second, "Confirm")).text
    assert club.sql("SELECT DISTINCT club_id FROM club_members") == [(1,)]


@pytest.mark.parametrize("threads", ["on", "off"])
async def test_an_open_challenge_is_played_from_both_chats(club, mod, far_mod, ada, tim, threads):
    await join(mod, far_mod)
    await mod.says(f"/admin threads {threads}")
    await ada.says("/challenge")
    offers = last_seen(ada), last_seen(tim)
    assert [list(offer.buttons) for offer in offers] == [["Accept", "Withdraw"], ["Accept"]]
    assert await tim.presses(offers[1], "Accept") is None
    assert all("Ada and Tim play match #1" in offer.text for offer in offers)
    assert await ada.says("8/5 6/5") is None
    assert all("Ada rolls" in board_of(member).text for member in (ada, tim))
    await tim.gives_up()
    for member in (ada, tim):
        assert "Ada 1500 → 1510" in last_seen(member).text
        assert (await standings(member))[1:] == ["1. Ada 1510? (1–0)", "2. Tim 1490? (0–1)"]

    club.script(OPENING)
    await tim.presses(last_seen(tim), "Rematch")
    assert await ada.presses(last_seen(ada), "Accept") is None
    await tim.gives_up()
    assert "(2–0)" in (await standings(tim))[1]


async def test_an_open_challenge_that_is_taken_at_home_closes_everywhere(
    club, mod, far_mod, ada, ben, tim
):
    await join(mod, far_mod)
    await ada.says("/challenge")
    far_offer = last_seen(tim)
    accept = far_offer.buttons["Accept"]
    await ben.presses(last_seen(ben), "Accept")
    assert "Ada and Ben play match #1" in far_offer.text
    assert "already been accepted" in (await tim.sends(accept)).text
    assert board_of(tim) is None
    assert "no match running here" in (await tim.says("/board")).text


async def test_an_open_challenge_expires_in_every_chat(club, mod, far_mod, ada, tim):
    await join(mod, far_mod)
    await tim.says("/challenge")
    await club.wait(600)
    assert all("from Tim has expired" in last_seen(member).text for member in (ada, tim))


async def test_the_joiners_standings_become_a_past_season(club, mod, far_mod, ada, ben, tim, uma):
    await beats(club, ada, ben)
    await beats(club, tim, uma, "tavla")
    await join(mod, far_mod)
    for member, whose in (
        (ada, "another chat, before it joined"),
        (tim, "before this chat joined"),
    ):
        current = await member.says("/leaderboard")
        assert current.text.startswith("Leaderboard: Backgammon · season 2\n1. Ada")
        past = await member.says("/leaderboard season 1")
        assert past.text.startswith(f"Leaderboard: Tavla · season 1 · {whose}\n1. Tim")
        assert "season 2" in (await member.presses(past, "Season 2")).text


async def test_a_season_that_either_side_starts_is_the_clubs(
    club, mod, far_mod, ada, ben, tim, uma
):
    await beats(club, tim, uma)
    await join(mod, far_mod)
    await beats(club, ada, ben)
    await far_mod.presses(await far_mod.says("/admin season"), "Start season 3")
    await beats(club, uma, tim)
    for member in (ada, tim):
        leaders = [(await standings(member, f"season {n}"))[1].split()[1] for n in (1, 2, 3)]
        assert leaders == ["Tim", "Ada", "Uma"]


async def test_a_profile_covers_the_club(club, mod, far_mod, ada, tim, uma):
    await beats(club, tim, uma)
    assert "has not finished" in (await ada.says("/profile", tim)).text
    await join(mod, far_mod)
    assert "Matches 1–0" in (await ada.says("/profile", tim)).text
    await beats(club, uma, tim)
    assert "here: 1490? (0–1) · place 2" in (await ada.says("/profile Tim")).text
    assert "Against Uma: 1–1" in (await tim.says("/profile")).text


async def test_a_bar_holds_in_both_chats_and_each_lifts_its_own(club, mod, far_mod, ada, tim):
    await join(mod, far_mod)
    await tim.says("/challenge")
    await mod.says("/admin bar", tim)
    assert "was withdrawn" in last_seen(ada).text
    assert "barred" in (await tim.says("/challenge")).text
    assert "still barred" in (await far_mod.says("/admin unbar", tim)).text
    await far_mod.says("/admin bar", tim)
    assert "still barred" in (await mod.says("/admin unbar", tim)).text
    await ada.says("/challenge")
    assert "barred" in (await tim.presses(last_seen(tim), "Accept")).text
    assert "may play here again" in (await far_mod.says("/admin unbar", tim)).text
    assert await tim.presses(last_seen(tim), "Accept") is None


async def test_a_bar_of_the_other_side_ends_with_the_club(mod, far_mod, tim):
    await join(mod, far_mod)
    await mod.says("/admin bar", tim)
    await leave(far_mod)
    assert await tim.says("/challenge") is None


async def test_each_chat_keeps_its_own_settings(mod, far_mod, ada, tim):
    await join(mod, far_mod)
    await mod.says("/admin defaults 5 tavla")
    await mod.says("/admin tr")
    await tim.says("/challenge")
    assert last_seen(tim).text.startswith("Tim is looking for an opponent.\nBackgammon")
    assert last_seen(ada).text.startswith("Tim rakip arıyor.")


async def test_here_moves_where_open_challenges_are_shown(club, mod, far_mod, ada, tim):
    assert "shares no club" in (await mod.says("/admin club here")).text
    await join(mod, far_mod)
    assert "now shown here" in (await mod.at(SAME_SERVER).says("/admin club here")).text
    await tim.says("/challenge")
    assert "Tim is looking" in last_seen(ada.at(SAME_SERVER)).text
    assert not any("Tim is looking" in message.text for message in club.seen_by(ada))


async def test_a_third_community_joins_through_either(club, mod, far_mod, ada, tim, cem):
    third_mod, cem = mod.at(OTHER_SERVER), cem.at(OTHER_SERVER)
    await join(mod, far_mod)
    await join(far_mod, third_mod)
    assert "Another chat has joined" in last_seen(ada).text
    await start_across(tim, cem)
    assert board_of(ada) is None
    await tim.gives_up()
    assert (await standings(ada))[1] == "1. Cem 1510? (1–0)"
    await leave(far_mod)
    assert await standings(tim) == ["Leaderboard: Backgammon"]
    assert (await standings(cem))[1] == "1. Cem 1510? (1–0)"


async def test_a_chat_is_in_one_club_and_a_club_has_a_limit(club, mod, far_mod):
    await join(mod, far_mod)
    code = await code_from(mod.at(OTHER_SERVER))
    for moderator in (mod, far_mod):
        assert "already shares a club" in (await moderator.says(f"/admin club {code}")).text
    for number in range(MOST_COMMUNITIES - 2):
        await join(mod, far_mod.at(telegram_group(f"-{number}")))
    answer = await mod.at(OTHER_SERVER).says(f"/admin club {await code_from(mod)}")
    assert f"at most {MOST_COMMUNITIES}" in answer.text


@pytest.mark.parametrize("host_leaves", [False, True])
async def test_after_leaving_each_side_has_its_own_standings(
    club, mod, far_mod, ada, tim, uma, host_leaves
):
    await beats(club, uma, tim)
    await join(mod, far_mod)
    await start_across(ada, tim)
    await tim.gives_up()
    await ada.says("/challenge")
    far_offer = last_seen(tim)
    assert "has left" in (await leave(mod if host_leaves else far_mod)).text
    assert "was withdrawn" in far_offer.text
    assert "a club by itself again" in last_seen(tim).text
    assert (await standings(tim))[:2] == ["Leaderboard: Backgammon", "1. Uma 1510? (1–0)"]
    assert (await standings(ada))[:2] == ["Leaderboard: Backgammon", "1. Ada 1510? (1–0)"]
    assert "shares no club" in (await far_mod.says("/admin club leave")).text
    assert shared_by(club) == 0


async def test_a_host_that_leaves_ends_a_club_of_three(club, mod, far_mod):
    await join(mod, far_mod)
    await join(mod, mod.at(OTHER_SERVER))
    assert "End the club?" in (await mod.says("/admin club leave")).text
    await leave(mod)
    assert shared_by(club) == 0


async def test_a_match_that_runs_during_a_join_counts_in_the_club(
    club, mod, far_mod, ada, tim, uma
):
    await club.start_match(tim, uma)
    await join(mod, far_mod)
    await uma.gives_up()
    assert (await standings(ada))[:2] == ["Leaderboard: Backgammon", "1. Tim 1510? (1–0)"]


async def test_a_chat_that_leaves_takes_its_own_running_matches(club, mod, far_mod, ada, tim, uma):
    await join(mod, far_mod)
    await start_across(tim, uma)
    await club.start_match(tim, uma)
    await leave(far_mod)
    assert "not one of this community's" in (await mod.says("/admin abort 2")).text
    assert "is aborted" in (await far_mod.says("/admin abort 2")).text
    await uma.gives_up()
    assert (await standings(tim))[1:2] == ["1. Tim 1510? (1–0)"]
    assert (await standings(ada))[1:] == []


async def test_a_match_between_the_chats_goes_on_and_counts_for_the_host(mod, far_mod, ada, tim):
    await join(mod, far_mod)
    await start_across(tim, ada)
    await leave(far_mod)
    await ada.gives_up()
    assert (await standings(ada))[1] == "1. Tim 1510? (1–0)"
    assert (await standings(tim))[1:] == []


@pytest.mark.parametrize("is_host", [False, True])
async def test_a_group_that_gets_a_new_id_stays_in_its_club(club, mod, far_mod, ada, tim, is_host):
    await (join(far_mod, mod) if is_host else join(mod, far_mod))
    tim = tim.at(telegram_group("-100200"))
    await tim.says("/settings confirm")
    await ada.says("/challenge")
    await chat_moved(club.bot.manager, TELEGRAM_GROUP.chat, tim.place.chat)
    await club.bot.drain()
    await tim.presses(last_seen(tim), "Accept")
    await ada.gives_up()
    assert (await standings(tim))[1] == (await standings(ada))[1] == "1. Tim 1510? (1–0)"


async def test_a_request_survives_a_new_id_of_the_joining_group(club, mod, far_mod):
    request = await ask_to_join(mod, far_mod)
    moved = far_mod.at(telegram_group("-100200"))
    await chat_moved(club.bot.manager, TELEGRAM_GROUP.chat, moved.place.chat)
    await mod.presses(request, "Confirm")
    assert "has joined a club" in last_seen(moved).text


async def test_each_step_survives_a_restart(club, mod, far_mod, ada, tim):
    code = await code_from(mod)
    await club.restart()
    await far_mod.says(f"/admin club {code}")
    await club.restart()
    await mod.presses(last_seen(mod), "Confirm")
    await club.restart()
    await start_across(ada, tim)
    await club.restart()
    await tim.gives_up()
    assert (await standings(tim))[1] == "1. Ada 1510? (1–0)"


async def test_linked_accounts_have_one_rating_in_the_club(club, mod, far_mod, ada, ben, tim, uma):
    await join(mod, far_mod)
    await beats(club, ada, ben, "5")
    await beats(club, tim, uma)
    await tim.privately.links(await link_code(ada))
    assert (await standings(ben))[1] == "1. Ada 1522? (2–0)"
    assert (await standings(uma))[1] == "1. Tim 1522? (2–0)"
    await ada.says("/challenge")
    assert "your own challenge" in (await tim.presses(last_seen(tim), "Accept")).text
    require_ratings_equal_their_ledgers(club)


async def test_a_link_of_its_moderator_ends_a_request(club, mod, far_mod, ada):
    request = await ask_to_join(mod, far_mod)
    assert "Linked" in (await far_mod.privately.links(await link_code(ada))).text
    assert "no longer open" in (await mod.presses(request, "Confirm")).text
    assert "has joined this club" in (await join(mod, far_mod)).text


async def test_forgetting_a_moderator_ends_their_request_but_not_the_club(club, mod, far_mod):
    request = await ask_to_join(mod, far_mod)
    await far_mod.presses(await far_mod.says("/forget"), "Yes, forget me")
    assert "no longer open" in (await mod.presses(request, "Confirm")).text
    await join(mod, far_mod)
    for moderator in (mod, far_mod):
        await moderator.presses(await moderator.says("/forget"), "Yes, forget me")
    assert shared_by(club) == 2


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Istanbul", "Europe/Istanbul"),
        ("İSTANBUL", "Europe/Istanbul"),
        ("new york", "America/New_York"),
        ("America / New_York", "America/New_York"),
        ("UTC+3", "Etc/GMT-3"),
        ("gmt −05:00", "Etc/GMT+5"),
        ("utc", "UTC"),
    ],
)
async def test_a_time_zone_has_several_spellings(club, mod, typed, zone):
    await mod.says(f"/admin timezone {typed}")
    [(settings,)] = club.sql("SELECT CAST(settings AS TEXT) FROM communities")
    assert f'"{zone}"' in settings


@pytest.mark.parametrize("typed", ["", "Atlantis", "UTC+99", "../UTC"])
async def test_an_unknown_time_zone_is_refused_with_an_example(mod, typed):
    assert "/admin timezone Europe/Istanbul" in (await mod.says(f"/admin timezone {typed}")).text
