"""A visit to every screen. Buttons are found by what they carry, so it works in any language."""

from dataclasses import replace

from chatbot.api import Position, Roll, Seat
from chatbot.db import keys
from chatbot.delivery.outlet import ChatGone, FilesRefused
from chatbot.features.help.rules import PAGES
from chatbot.features.help.topics import TOPICS
from chatbot.identity import Address, Person, Place, Platform
from chatbot.rules.variants import VARIANTS
from tests.support.club import PLATFORM
from tests.support.features import COMMANDS
from tests.support.games import match_file

SCATTERED = Position.of(
    dict.fromkeys((24, 22, 20, 18, 16, 14, 13, 11, 9, 8, 7, 6, 5, 4, 3), 1), {2: 15}
)


async def press(member, shown, verb, ending=""):
    data = next(
        d for d in shown.buttons.values() if d.startswith(verb + ":") and d.endswith(ending)
    )
    return await member.sends(data)


async def begin(club, ada, ben, terms, dice=((3, 1), (6, 5), (4, 2))):
    club.script(dice)
    await ada.says(f"/challenge {terms}", ben)
    await press(ben, club.last, "accept")
    return club.sql("SELECT max(id) FROM matches")[0][0]


async def tour(club, ada, ben):
    for name in COMMANDS:
        await ada.privately.says(f"/{name}")
    for variant in VARIANTS:
        for page in PAGES:
            await ada.says(f"/rules {variant} {page}")
    await offers(club, ada, ben)
    await a_long_match(club, ada, ben)
    await other_games(club, ada, ben)
    await the_club(club, ada, ben)
    await the_coach(club, ada, ben)
    await plain_turns(club, ada, ben)
    await the_breaks(club, ada, ben)
    await the_web_board(club, ada, ben)
    for name in COMMANDS:
        await ada.says(f"/{name}")


async def offers(club, ada, ben):
    for decliner in (ada, ben):
        await ada.says("/challenge 25 holland nocap tournament", ben)
        await press(decliner, club.last, "decline")
    await ada.says("/challenge session jacoby beavers 90s")
    await club.wait(600)


async def a_long_match(club, ada, ben):
    match = await begin(club, ada, ben, "25 tournament")
    await club.arrange(SCATTERED, match=match, roll=Roll(1, 1))
    assert len((await club.stored(match)).match.turn.plays) >= 600
    await ben.says("/settings text")
    await ben.says("/resign backgammon")
    await club.arrange(SCATTERED, match=match, roll=Roll(2, 1))
    await ada.sends(f"pick:{match}:1:24")
    for text in (
        "24/23",
        "1/2",
        "?",
        "/position",
        "/resign",
        "/games",
        "/decline",
        "/undo",
        "24/21",
        "/double",
    ):
        await ada.says(text)
    await ben.says("/double")
    await ada.says("/drop")
    await club.wait(2100)
    await ada.privately.says("/board")
    await press(ada, await ada.says("/stop"), "concede")
    await press(ben, club.last, "rematch")
    await ada.says("/decline")


async def other_games(club, ada, ben):
    # Neither side has a choice for dozens of turns, which is more than a caption can tell.
    match = await begin(club, ada, ben, "tavla daily", [(2, 1), (3, 1), *[(1, 1)] * 40])
    await club.arrange(Position.of({24: 1, 1: 14}, {1: 15}), match=match, roll=Roll(6, 6))
    await ada.says("24/off")
    await begin(club, ada, ben, "narde 3 daily")
    await ada.says("/resign koks")
    await ben.says("/accept")
    await begin(club, ada, ben, "session beavers daily", [(6, 5)])
    await press(ada, club.board, "move")
    await ben.says("/double")
    await press(ada, club.board, "beaver")
    await begin(club, ada, ben, "nack")
    await ada.says("/roll")
    await club.wait(200)


async def the_club(club, ada, ben):
    await ada.says("/play session 167h nocap jacoby beavers nack")
    for page in (*TOPICS, "terms", "all", "first", "first bg", "first narde"):
        await ada.says(f"/help {page}")
    await ada.says("/find 3")
    await club.wait(60)
    await ben.privately.says("/find 3")
    await ada.says("/accept")
    await club.wait(600)
    for text in ("/verify", "/link", "/forget", "/leaderboard everywhere"):
        await ada.privately.says(text)
    for act in ("allow", "anywhere", "defaults 3 daily", "abort 4", "void 4", "season"):
        await ada.says(f"/admin {act}")
    await press(ada, await ada.says("/admin season"), "admin")
    for act in ("bar", "unbar"):
        await ada.says(f"/admin {act}", ben)
    crowd = [
        replace(ada, person=Person(Address(PLATFORM, str(n)), (ada, ben)[n % 2].person.name))
        for n in range(32)
    ]
    await ada.says("/tournament create knockout")
    for member in crowd:
        await member.says("/tournament join")
    await ada.says("/tournament start")
    await ada.says("/tournament cancel")
    await ada.says("/tournament create roundrobin live")
    for member in crowd[:12]:
        await member.says("/tournament join")
    await ada.says("/tournament start")
    for member in crowd[:12]:
        await member.says("/accept")
    for member in crowd[:12]:
        if (question := await member.says("/stop")).buttons:
            await press(member, question, "concede")
    await ada.says("/leaderboard")


async def the_coach(club, ada, ben):
    await press(ada, await ada.says("/play session 167h nocap jacoby beavers nack"), "levels")
    club.script([(3, 1), (6, 5), (4, 2)])
    await ben.privately.says("/computer hard 7")
    [(match,)] = club.sql("SELECT max(id) FROM matches")
    for text in ("/hint", "24/23 24/21", "/hint", "/double"):
        await ben.privately.says(f"{text} #{match}")
    await club.arrange(SCATTERED, match=match, mover=Seat.FIRST, roll=Roll(2, 2), doubled=False)
    await ben.privately.says(f"/hint #{match}")
    await ben.privately.sends(f"concede:{match}:0:0 confirmed")
    await ben.privately.says(f"/review {match}")
    await ben.privately.says("/profile")
    for reader in (ada, ben):  # The second has a text board.
        await press(reader, await reader.says("/puzzle"), "solve")
        names = ada.person.name, ben.person.name
        summary = await reader.uploads(match_file(names=names, turns=5))
        await press(reader, await press(reader, summary, "errors"), "errors", "played")
        for dice in ("00", "D", "11"):
            await reader.says(f"/analyse XGID=-b----E-C---eE---c-e---AA-:0:0:1:{dice}:0:0:2:0:10")


async def plain_turns(club, ada, ben):
    """Plain buttons, a casual clock's first timeout, and a vacation."""
    ada, ben = (each.at(Place(Address(PLATFORM, "plain"), "plain server")) for each in (ada, ben))
    match = await begin(club, ada, ben, "tavla casual nohitandrun", [(2, 1), (5, 3), (6, 4)])
    await club.arrange(Position.of({25: 1, 13: 5}, {3: 1, 6: 5}), match=match)
    await club.wait(310)
    for words in ("25 5", "13 5", "13 3", "13 3"):
        await ada.sends(f"tap:{match}:1:{words}")
    await club.wait(3)
    await press(ben, await press(ben, club.board, "resign"), "cancel")
    await ada.sends(f"concede:{match}:0:0 confirmed")
    match = await begin(club, ada, ben, "narde daily lastroll passblock")
    for member in (ada, ben):
        for words in ("2d", "", "40d"):
            await member.says(f"/vacation {words}")
    await ada.says("/vacation off")
    await ada.sends(f"concede:{match}:0:0 confirmed")
    await club.wait(2 * 24 * 3600)


async def the_web_board(club, ada, ben):
    """The fullest boards have room for Open board, and `/watch` has a full page."""
    await club.turn_on_pages("https://club.example.com")
    for _ in range(9):
        match = await begin(club, ada, ben, "25 nack")
    await club.arrange(SCATTERED, match=match, roll=Roll(1, 1))
    await ada.sends(f"hop:{match}:1:24/23")
    await ben.says(f"/resign gammon #{match}")
    await ada.privately.says("/table")
    await replace(club.member("7"), language=ada.language).says(
        f"/table {match}", has_private_reply=True
    )
    await press(ada, await ada.says("/watch"), "watch")


async def the_breaks(club, ada, ben):
    """No pictures, a lost chat, a restore and a link."""
    ada, ben = (each.at(Place(Address(PLATFORM, "far"), "far server")) for each in (ada, ben))
    club.outlet.failures["far"] = []
    match = await begin(club, ada, ben, "25")
    club.outlet.failures["far"].append(FilesRefused())
    await club.arrange(SCATTERED, match=match, roll=Roll(1, 1))
    for command in ("/rules", f"/export {match}"):
        club.outlet.failures["far"].append(FilesRefused())
        club.bot.publisher.reply(
            origin := ada.origin(), await club.bot.router.typed(origin, command)
        )
        await club.bot.drain()
    for _ in range(4):
        async with club.bot.manager.change() as change:
            await keys.put(change.tx, keys.RESTORED, b"1")
        await club.restart()
    club.outlet.refusing["far"] = ChatGone()
    await ada.says("/board")
    await club.wait(700)
    for member in (ada, ben):
        await member.privately.says("/games")
        await member.privately.says(f"/board #{match}")
    await ada.privately.sends(f"concede:{match}:0:0 confirmed")
    await ada.privately.says("/link")
    other = replace(ada, person=replace(ada.person, account=Address(Platform.TELEGRAM, "555")))
    [(code,)] = club.sql("SELECT code FROM link_codes")
    await press(other.privately, await other.privately.says(f"/link {code}"), "link", code)
