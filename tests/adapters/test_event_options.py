"""Each of Discord's options for events and results, and Telegram's ways of naming a member."""

from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from tests.adapters.events import Member, rows_of, shows_time
from tests.adapters.players import ADA, BEN, CEM
from tests.support.standin import User

pytestmark = pytest.mark.long

DORA = User(5_000_000_004, "Dora 🎲 Lee")
NEXT_WEEK = (datetime.now(UTC) + timedelta(7)).replace(hour=19, minute=0, second=0, microsecond=0)
DAY_AND_TIME = f"{NEXT_WEEK:%d %B %H:%M}"


@pytest.fixture
async def ada(chat, bot):
    """A moderator."""
    chat.hurry()
    chat.moderators.add(ADA.id)
    await bot.start(chat)
    return Member(ADA, chat)


on_discord = pytest.mark.parametrize("chat", ["discord"], indirect=True)
on_telegram = pytest.mark.parametrize("chat", ["telegram"], indirect=True)


def require_words(message, *expected):
    assert [words for words in expected if words not in message.text] == [], message.text


def entrants(bot):
    """The names of those who are in an event, the best seed first."""
    query = """SELECT shown_as FROM entrants JOIN accounts USING (player_id)
        WHERE NOT has_left ORDER BY seed, entrants.id"""
    return [name for (name,) in bot.sql(query)]


@on_discord
async def test_a_tournament_is_created_from_options(ada):
    card = await ada.asks(
        "Signed up",
        "tournament",
        format="swiss",
        rounds=4,
        final=7,
        start=f"{DAY_AND_TIME} weekly",
        length=3,
        variant="tavla",
        clock="5m",
        options="unrated ready 30m",
        name='The "Final" 5',
    )
    require_words(card, 'The "Final" 5', "Swiss", "Up to 4 rounds", "Final to 7", "every week")
    require_words(card, "Tavla", "3-point", "5 min", "unrated", "30 min to get ready")
    assert shows_time(card, NEXT_WEEK.timestamp())


@on_discord
async def test_a_director_names_players_by_options_and_by_mentions_in_text(ada, bot):
    direct, mention = partial(ada.chat.command, ADA, "tournament"), ada.chat.mention
    await direct(action="create", format="knockout")
    await direct(action="create", format="roundrobin")
    await direct(action="add", event=2, member=ADA, options=f"{mention(BEN)} {mention(CEM)}")
    assert entrants(bot) == ["Ada", "Ben", "Cem"]
    await direct(action="replace", event="#2", opponent=DORA, member=CEM)
    await direct(action="remove", event=2, member=ADA)
    await direct(action="seed", event=2, options=f"{mention(DORA)}{mention(BEN)}")
    assert entrants(bot) == [DORA.name, "Ben"]
    await direct(action="start", event=2)
    await direct(action="result", opponent=DORA, member=BEN)
    [row] = rows_of(await direct(action="export", event=2))
    assert (row["winner"], row["how"]) == ("Ben", "director")


@on_discord
async def test_the_name_option_picks_an_event_for_every_action(ada, bot):
    await ada.chat.command(ADA, "tournament", action="create", name="Other")
    act = partial(ada.chat.command, ADA, "tournament", name="Cup 2030")
    await act(action="create")
    await act(action="join")
    await act(action="add", member=BEN)
    await act(action="start", start=DAY_AND_TIME)
    await act(action="extend", options="1h")
    card = await ada.finds("Join", "Cup 2030")
    await ada.chat.until(lambda: shows_time(card, NEXT_WEEK.timestamp() + 3600))
    await act(action="start")
    assert bot.sql("SELECT name FROM tournaments WHERE stage = 'running'") == [("Cup 2030",)]
    for action in ("standings", "pairings", "log", "export"):
        require_words(await act(action=action), "Cup 2030", "#2")
    await ada.asks("no event called Cup 2031", "tournament", action="pause", name="Cup 2031")


@on_telegram
async def test_a_typed_name_with_a_year_is_neither_a_time_nor_a_player(ada):
    await ada.chat.say(ADA, '/tournament create "Cup 2030"')
    await ada.chat.write(ADA, "/tournament add", ADA, CEM)
    await ada.asks("Ada – Cem. Both press Ready", "tournament", options="start Cup 2030")
    await ada.asks("More time to play", "tournament", options="extend 1h Cup 2030")
    await ada.asks("Ada – Cem: to be played", "tournament", options="pairings Cup 2030")


@on_telegram
async def test_a_directors_commands_keep_their_order_while_the_moderator_check_is_slow(ada):
    ada.chat.member_lookup_seconds = 1
    await ada.asks("Signed up (0)", "tournament", action="create")
    await ada.chat.write(ADA, "/tournament add", ADA, CEM, DORA)
    for action in ("start", "pause"):
        await ada.sends("tournament", action=action)
    await ada.chat.shown("The event is paused. Director: Ada.")


@on_discord
async def test_an_event_is_created_without_the_action_option(ada):
    await ada.asks("Up to 3 rounds", "tournament", options="swiss rounds 3")
    await ada.asks("every week", "tournament", format="double", options="start friday 9:00 weekly")
    await ada.asks("2 divisions", "league", divisions=2)
    await ada.asks("Ada has signed up for League #3", "league", options="join")


@on_discord
async def test_a_league_is_run_by_options(ada):
    league = partial(ada.chat.command, ADA, "league", name="Winter 2030")
    plan = {"divisions": 2, "deadline": "3 weeks", "start": DAY_AND_TIME}
    await league(
        action="create", **plan, length=5, variant="narde", clock="daily", options="promote 1"
    )
    card = await ada.finds("Join")
    require_words(card, "Winter 2030", "2 divisions", "21 days", "5-point", "Long narde")
    assert shows_time(card, NEXT_WEEK.timestamp())
    await league(action="add", member=ADA, opponent=BEN)
    await league(action="add", member=CEM, opponent=DORA)
    await league(action="start")
    await league(action="play")
    assert (await ada.finds("Accept")).pings == {BEN.id}
    await league(action="result", member=DORA, opponent=CEM, event=1)
    await league(action="end")
    await ada.chat.shown(f"{DORA.name} wins the division")
    await league(action="next", deadline=DAY_AND_TIME)
    assert shows_time(await ada.finds("Join", "season 2"), NEXT_WEEK.timestamp())


@on_discord
async def test_a_ladder_is_run_by_options(ada):
    terms = {"length": 3, "variant": "tavla", "clock": "1h", "options": "unrated"}
    plan = {"reach": 1, "idle": "3 weeks", "name": "Rungs"}
    ladder = await ada.asks("Rungs", "ladder", action="create", **plan, **terms)
    require_words(ladder, "can reach: 1", "21 days", "3-point", "Tavla", "unrated")
    await ada.chat.command(ADA, "ladder", action="add", member=BEN, opponent=CEM, event=1)
    await ada.chat.command(ADA, "ladder", action="join")
    await ada.asks("rung", "ladder", BEN, action="challenge")
    await ada.chat.command(ADA, "ladder", action="challenge", opponent=CEM)
    assert (await ada.finds("Accept")).pings == {CEM.id}


@on_discord
async def test_results_and_a_claim_are_given_by_options(ada):
    result, mention = partial(ada.asks, "Recorded.", "result"), ada.chat.mention
    full = await result(loser=BEN, winner=CEM, length=7, score="8 - 3", variant="tavla")
    require_words(full, "Cem beat Ben 8–3", "Tavla", "7-point")
    require_words(await result(guest="Ann Lee", loser=BEN), "Ann Lee beat Ben")
    require_words(await result(winner=BEN, guest="Ann Lee", score="5:1"), "Ben beat Ann Lee 5–1")
    typed = await result(options=f"{mention(DORA)} {mention(BEN)} unrated")
    require_words(typed, f"{DORA.name} beat Ben", "Ratings are unchanged")
    require_words(await result(loser=CEM, options=mention(BEN)), "Ben beat Cem")

    await ada.asks("Is the guest Ann Lee the member Cem?", "result", CEM, claim="ann lee")
    await ada.presses("Confirm")
    await ada.chat.shown("Cem now has that guest's results")


@on_telegram
async def test_members_without_a_username_are_named_by_text_mentions(ada, bot):
    telegram = ada.chat
    await telegram.say(BEN, "/tournament create roundrobin")
    await ada.finds("Join")
    await Member(BEN, telegram).presses("Join")
    await telegram.write(BEN, "/tournament@sheshbesh_bot add", DORA, CEM)
    await telegram.write(BEN, "/tournament seed", DORA, BEN, CEM)
    await telegram.shown("in this order")
    assert entrants(bot) == [DORA.name, "Ben", "Cem"]
    await telegram.write(CEM, "/result", DORA, CEM, "5 5-2")
    report = await ada.finds("Confirm", f"{DORA.name} beat Cem 5–2")
    assert report.pings == {DORA.id}
    await telegram.press(DORA, report, "Confirm")
    await telegram.shown("Recorded.")


@on_telegram
@pytest.mark.parametrize("winner", ["me", "@ada_plays"])
async def test_a_reply_names_the_loser_of_a_result(ada, winner):
    said = await ada.chat.say(CEM, "Well played")
    await ada.chat.say(ADA, f"/result {winner} 5-2", reply_to_message=said)
    assert "Ada beat Cem 5–2" in (await ada.chat.until(lambda: ada.chat.messages))[0].text


@on_telegram
async def test_a_reply_names_its_author_to_a_director_only_if_a_player_is_missing(ada, bot):
    telegram = ada.chat

    async def reply(author, expected, *command):
        said = await telegram.say(author, "A word for the director")
        await telegram.after(telegram.write(ADA, *command, reply_to_message=said), expected)

    await ada.asks("Signed up", "tournament", action="create")
    await reply(BEN, "Added: Ben.", "/tournament add")
    await reply(CEM, "Added: Cem.", "/tournament add")
    await reply(BEN, "Removed:", "/tournament remove Cem")
    assert entrants(bot) == ["Ben"]
    await reply(CEM, "Added:", "/tournament add", DORA)
    assert entrants(bot) == ["Ben", DORA.name]
    await reply(CEM, f"Cem takes the place of {DORA.name}", "/tournament replace", DORA)
