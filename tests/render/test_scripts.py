"""Names in every script, on every picture that shows a name."""

from dataclasses import replace

import pytest

from chatbot.api import Pair
from chatbot.match.views.picture import position_picture
from chatbot.messages.language import ENGLISH
from chatbot.render.animation import animate
from chatbot.render.board import render
from chatbot.render.sheets import Bracket, Row, Standings, WinChanceChart, render_sheet
from tests.ratings.test_ratings import beats
from tests.support.games import at, match_file

PAIRS = {
    "Chinese": ("王小明", "李婷"),
    "traditional Chinese": ("陳志偉", "張雅婷"),
    "Japanese": ("山田たろう", "サトウ"),
    "Korean": ("김민준", "이서연"),
    "Arabic": ("محمد", "عبد الله"),
    "Persian": ("پژمان", "علی\u200cرضا"),
    "Hebrew": ("דוד", "שרה"),
    "Thai": ("น้ำฝน", "สมชาย"),
    "Devanagari": ("राहुल", "प्रिया"),
    "Georgian": ("გიორგი", "ნინო"),
    "Armenian": ("Արամ", "Անի"),
    "Ethiopic": ("አበበ", "ሰላም"),
    "emoji": ("🎲", "🔥"),
    "boxed letters": ("🅰🅳🅰", "🅱🅴🅽"),
    "mixed": ("Ali علي", "Ali 王"),
}
KHMER = "សុខា", "ចាន់"


def board(name):
    return position_picture(ENGLISH, at().match, Pair(name, "Ben"))


PICTURES = {
    "board": lambda name: render(board(name)),
    "replay": lambda name: animate([board(name)]),
    "table": lambda name: render_sheet(Standings("", (Row("1", name, ()),))),
    "review": lambda name: render_sheet(WinChanceChart("", (name, "Ben"), ((0.5,),))),
    "bracket": lambda name: render_sheet(Bracket("", ((name, "Ben"), ("",)))),
}


@pytest.mark.parametrize("script", PAIRS)
@pytest.mark.parametrize("kind", PICTURES)
def test_two_names_look_unlike_each_other_and_unlike_no_name(kind, script):
    assert len({PICTURES[kind](name) for name in (*PAIRS[script], "?")}) == 3


def test_a_board_tells_apart_names_that_differ_only_in_emoji():
    def drawn(*names):
        return render(position_picture(ENGLISH, at().match, Pair(*names)))

    assert drawn("Ali 🔥", "Ali 🎲") == drawn("Ali (White)", "Ali (Black)")


async def test_a_leaderboard_numbers_the_players_whose_names_cannot_be_drawn(club):
    first, second = map(club.member, KHMER)
    await beats(club, first, second)
    table = (await first.says("/leaderboard")).picture
    ids = dict(club.sql("SELECT name, id FROM players"))
    rows = tuple(row._replace(name=f"Player {ids[row.name]}") for row in table.rows)
    assert len(rows) == 2
    assert render_sheet(table) == render_sheet(replace(table, rows=rows))


@pytest.mark.parametrize("format", ["knockout", "roundrobin"])
async def test_a_tournament_numbers_the_players_whose_names_cannot_be_drawn(club, format):
    members = [club.member(name) for name in (*KHMER, "\u3164", "ᏣᎳᎩ")]
    await members[0].says(f"/tournament create {format}")
    for member in members:
        await member.says("/tournament join")
    await members[0].says("/tournament start")
    sheet = next(message.picture for message in club.messages if message.picture)
    numbered = {name: f"Player {id}" for name, id in club.sql("SELECT name, id FROM players")}
    if format == "knockout":
        columns = tuple(tuple(numbered.get(name, name) for name in each) for each in sheet.columns)
        expected = replace(sheet, columns=columns)
    else:
        rows = tuple(row._replace(name=numbered[row.name]) for row in sheet.rows)
        expected = replace(sheet, rows=rows)
    assert sheet != expected
    assert render_sheet(sheet) == render_sheet(expected)


async def test_a_profiles_chart_is_headed_with_the_name(club, ben):
    charts = set()
    await beats(club, player := club.member("王小明"), ben)
    for name in ("王小明", "محمد", KHMER[0]):
        club.sql("UPDATE accounts SET shown_as = ? WHERE external_id = '王小明'", name)
        charts.add(render_sheet((await ben.says("/profile", player)).picture))
    assert len(charts) == 3


async def test_a_charts_colours_are_in_the_readers_language(ada):
    chart = (await replace(ada, language="tr").uploads(match_file(turns=2, names=KHMER))).picture
    assert render_sheet(chart) == render_sheet(replace(chart, names=("Beyaz", "Siyah")))


async def test_an_uploads_chart_shows_its_names_or_else_the_colours(ada):
    chart = (await ada.uploads(match_file(turns=2, names=("王小明", KHMER[0])))).picture
    assert render_sheet(chart) == render_sheet(replace(chart, names=("王小明", "Black")))
    assert render_sheet(chart) != render_sheet(replace(chart, names=("White", "Black")))
