"""A visit to the screens of the tutor, matches from a position and rollouts, in any language."""

from tests.messages.tour import press
from tests.support import practice

LAST_DOUBLE = "XGID=--A--A------------------b-:0:0:1:00:0:0:0:0:10"
LAST_PLAY = "XGID=---A---AA----------b-a----:0:0:1:21:0:0:0:1:10"


async def practice_tour(club, ada, ben):
    for member in (ada.privately, ben.privately):  # The second has a text board.
        await member.says("/settings tutor on")
        for position, blunder in ((practice.MUST_TAKE, "/drop"), ("5", "/move 6/3 6/5")):
            club.script([(3, 1), (6, 5), (4, 2)])
            await member.says(f"/computer {position}")
            [(match,)] = club.sql("SELECT max(id) FROM matches")
            await member.says(f"{blunder} #{match}")
            await press(member, club.seen_by(member)[-1], "playon")
            await member.says(f"/takeback #{match}")
            await member.says(f"/takeback #{match}")
            await member.sends(f"concede:{match}:0:0 confirmed")
        await member.says("/history")
        await member.says("/computer pr99")
        for position in (LAST_DOUBLE, LAST_PLAY):
            await press(member, await member.says(f"/analyse {position}"), "rollout")
