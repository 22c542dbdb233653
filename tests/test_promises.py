"""Released names. Programs use them, and buttons that carry them stay in chats for good."""

import hashlib
import inspect
import re

import aiohttp
import pytest
import typer

from chatbot import api, cli
from chatbot.match.page_links import signature
from chatbot.messages.text import plain
from chatbot.settings import Settings
from tests.support.demo import Demo
from tests.support.features import BUTTON_VERBS, COMMANDS
from tests.support.games import match_file
from tests.support.puzzles import invent_puzzles

CHAT_COMMANDS = """
    play challenge computer invite join find accept decline roll move undo done double take drop
    beaver resign stop board leaderboard profile tournament position review replay hint analyse
    puzzle games history export verify link forget settings admin rules help vacation table watch
    league ladder result daily progress takeback
"""
OTHER_VERBS = "step pick rematch levels errors solve concede tap hop cancel open inline guess"
EXPORT_VERBS = "sgf deck xgids"
STUDY_VERBS = "study iam who stopzip studypage"
PRACTICE_VERBS = "retry playon playfrom rollout"
SETTINGS = """
    discord_token telegram_token database_url discord_api_url discord_gateway_url
    telegram_api_url telegram_group_writes_per_minute telegram_chat_writes_per_minute
    user_actions_per_minute engine_workers review_during_play use_bgsage http_host http_port
    api_token public_url
"""
PYTHON_NAMES = """
    AmbiguousPlay BACKGAMMON BAR Draft Game IllegalPlay ImpossiblePosition Margin Match
    NACKGAMMON NARDE OFF Pair Phase Play Position Referee Refusal Replay Roll Ruleset SESSION
    Seat Step TAVLA Turn UnknownVariant UnreadableFile UnreadableId UnreadablePlay legal_plays
    read_match read_play read_position seeded_dice write_gnubg_id write_mat write_play
    write_sgf write_xgid
"""
PARAMETERS = {
    "Position": "mine theirs",
    "Roll": "one other",
    "Ruleset": "variant length crawford holland max_cube jacoby beavers triples",
    "Step": "source target die hits",
    "Turn": "start roll variant",
    "legal_plays": "position roll variant",
    "read_match": "data variant",
    "read_play": "text turn",
    "read_position": "text variant",
    "seeded_dice": "seed salt",
    "write_gnubg_id": "match",
    "write_mat": "rules players happened headers",
    "write_play": "steps",
    "write_sgf": "rules players happened date",
    "write_xgid": "match",
}
COMMAND_LINE = {
    "run": "--roles",
    "demo": "",
    "console": "",
    "doctor": "",
    "migrate": "",
    "backup": "path",
    "restore": "path",
    "plays": "ids --variant",
    "render": "ids --out --variant --theme",
    "check": "files --variant",
    "verify": "files",
    "analyse": "ids --level --variant --bgsage --no-bgsage",
    "review": "files --variant --bgsage --no-bgsage --anki --player --language --theme",
}
ROUTES = (
    ("POST", "/chat/files", 204),  # It waits for the start to be complete, and so goes first.
    ("GET", "/healthz", 200),
    ("GET", "/metrics", 200),
    ("POST", "/api/analyse", 400),
    ("GET", "/", 200),
    ("GET", "/page.css", 200),
    ("GET", "/page.js", 200),
    ("GET", "/icon.svg", 200),
    ("GET", "/table/", 200),
    ("GET", "/table/study/1", 200),
    ("GET", "/chat", 400),
    ("POST", "/chat/files/1", 405),
)
# Each line is who presses, the button's whole data, and words that are then shown.
BUTTONS = {
    "a match": """
        ada | challenge:0:0:bg 5 live | Ada is looking for an opponent
        ben | accept:1:0: | Ada to play 3-1
        ada | pick:1:1:8 | Where does the checker on 8 go?
        ada | step:1:1:8/5 | Still to play: 1
        ada | undo:1:1: | Nothing played yet
        ada | step:1:1:8/5 | Still to play: 1
        ada | step:1:1:6/5 | Press Done
        ada | done:1:1: | Ben to roll or double
        ben | roll:1:2: | Ben to play 6-5
        ben | move:1:3:24/18 18/13 | Ben rolls 6-5: 1/12
        ada | double:1:4: | Ben to take or drop
        ben | take:1:5: | Ben takes
        ada | board:1:6: | Ada to play 4-2
        ada | resign:1:6: | What do you resign
        ada | concede:1:6:0 gammon | Ada offers to resign: gammon
        ben | decline:1:6: | Ben declines the resignation
        ben | concede:1:6:1 single | Ben offers to resign: single game
        ada | accept:1:6: | Ada wins the game by resignation
        ben | concede:1:7:1 match | Give up match #1?
        ben | concede:1:7:1 confirmed | Ben gave up
        ben | leaderboard:0:0:backgammon | 1. Ada
        ben | leaderboard:0:0:backgammon season 1 page 1 | 2. Ben
        ben | leaderboard:0:0:backgammon everywhere page 1 | everywhere
        ben | replay:1:8: | game 1 of 2
        ben | replay:1:8:2 | game 2 of 2
        ben | export:1:8: | Match #1, as a .mat file
        ben | review:1:8: | Review of #1
        ben | errors:0:0:1 0 | Review of #1
        ben | sgf:1:8: | Match #1, as an .sgf file
        ben | deck:1:0: | in match #1
        ben | xgids:0:0:narde | no errors of yours
        ben | rematch:1:8: | Ben asks Ada for a rematch
        ada | decline:2:0: | was declined
    """,
    "a session": """
        ada | challenge:0:0:bg session live beavers | beavers
        ben | accept:1:0: | Ada to play 3-1
        ada | move:1:1:8/5 6/5 | Ben to roll or double
        ben | double:1:2: | Ada to take or drop
        ada | beaver:1:3: | Ada beavers to 4
        ben | move:1:4:24/18 18/13 | Ada to roll or double
        ada | double:1:5: | Ben to take or drop
        ben | drop:1:6: | Ben drops
    """,
    "the card": """
        ada | play:0:0:tavla 1 live | Tavla · 1-point match
        ada | play:0:0:to nack 7 daily unrated | Nackgammon · 7-point match · unrated
        ada | levels:0:0:narde 3 live | Master
        ada | computer:0:0:easy bg 3 | Ada plays Sheshbesh (easy) in match #1
        ada | hint:1:1: | Best with 3-1
        ada | invite:0:0:narde 5 30s nokoks | Ada invites a friend
        ada | find:0:0:bg 3 tournament | I am looking for an opponent
        ben | find:0:0:bg 3 tournament | Opponent found
        ben | accept:4:0: | Ben ✓
    """,
    "practice": """
        ada | settings:0:0:tutor on | ✓ Tutor
        ada | playfrom:0:0:4HPwATDgc/ABMA:cIllAAAAAAAE b196 0 | Ada to play 3-1
        ada | move:1:1:6/3 6/5 | is a blunder
        ada | retry:1:3: | Ada to play 3-1
        ada | move:1:4:6/3 6/5 | is a blunder
        ada | playon:1:6: | Ada to roll or double
        ada | takeback:1:9: | Taken back
    """,
    "menus": """
        ada | help:0:0:terms | Length: 1 to 25
        ada | help:0:0:first tavla | First game: Tavla
        ada | help:0:0:study | /puzzle
        ada | rules:0:0:narde winning | Long narde: Winning
        ada | settings:0:0:walnut | ✓ Walnut
        ada | settings:0:0:confirm on | ✓ Always confirm
        ada | settings:0:0:auto | ✓ Auto
        ada | admin:0:0:allow | this is one
        ada | admin:0:0:anywhere | started anywhere
        ada | admin:0:0:threads on | ✓ A thread for each match
        ada | admin:0:0:season | Start a new season?
        ada | admin:0:0:season 2 | Season 2 has begun
        ada | puzzle:0:0:tavla | Puzzle
        ada | solve:0:0:1 0 0 tavla | Next puzzle
        ada | forget:0:0:1 | I have forgotten you
    """,
    "a tournament": """
        ada | tournament:0:0:create roundrobin | Tournament: Round robin
        ada | tournament:0:0:join 1 | Signed up (1)
        ada | tournament:0:0:leave 1 | Signed up (0)
        ada | tournament:0:0:join 1 | Signed up (1)
        ben | tournament:0:0:join 1 | Signed up (2)
        ada | tournament:0:0:start 1 | Round 1 of 1
        ben | tournament:0:0:standings 1 1 | Round 1 of 1
        ben | tournament:0:0:pairings 1 1 0 | to be played
        ben | tournament:0:0:log 1 1 | The event has begun
    """,
    "a league": """
        ada | league:0:0:create | League: season 1
        ada | league:0:0:join 1 | Signed up (1)
        ben | league:0:0:join 1 | Signed up (2)
        ada | league:0:0:start 1 | Fixtures decided: 0 of 1
        ada | league:0:0:play 1 2 | to play their fixture
        ben | league:0:0:next 1 | creator or a moderator
    """,
    "a ladder": """
        ada | ladder:0:0:create | Nobody has joined yet
        ada | ladder:0:0:join 1 | 1. Ada
        ben | ladder:0:0:join 1 | 2. Ben
        ben | ladder:0:0:challenge 1 1 | Ben challenges Ada
        ada | ladder:0:0:play 1 | Accepted
    """,
}


def test_no_released_name_is_gone():
    assert set(CHAT_COMMANDS.split()) <= set(COMMANDS)
    assert {*CHAT_COMMANDS.split(), *OTHER_VERBS.split()} <= set(BUTTON_VERBS)
    assert set(EXPORT_VERBS.split()) <= set(BUTTON_VERBS)
    assert set(STUDY_VERBS.split()) <= set(BUTTON_VERBS)
    assert set(PRACTICE_VERBS.split()) <= set(BUTTON_VERBS)
    assert set(SETTINGS.split()) <= set(Settings.model_fields)
    assert set(PYTHON_NAMES.split()) <= set(api.__all__)


def test_released_calls_still_fit():
    for name, released in PARAMETERS.items():
        signature, names = inspect.signature(getattr(api, name)), released.split()
        assert list(signature.parameters)[: len(names)] == names
        signature.bind(*names)


def test_the_command_line_keeps_its_commands_and_options():
    commands = typer.main.get_command(cli.app).commands
    for name, released in COMMAND_LINE.items():
        options = commands[name].params
        known = {each for option in options for each in (*option.opts, *option.secondary_opts)}
        assert set(released.split()) <= known, name


@pytest.mark.long
async def test_released_routes_still_answer(tmp_path):
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo:
        for method, path, status in ROUTES:
            body = b"?" if method == "POST" else None
            async with aiohttp.request(method, demo.address + path, data=body) as response:
                assert (path, response.status) == (path, status)


def everything_shown(screens):
    labels = (button.label for screen in screens for row in screen.keyboard for button in row)
    return " ".join([*(plain(screen.text) for screen in screens), *labels])


@pytest.mark.parametrize("story", BUTTONS)
async def test_released_buttons_still_do_what_they_did(club, ada, ben, story):
    ada.moderates = True
    for line in BUTTONS[story].strip().splitlines():
        who, data, expected = line.strip().split(" | ")
        before = len(club.outlet.screens)
        await {"ada": ada, "ben": ben}[who].sends(data)
        assert expected in everything_shown(club.outlet.screens[before:]), data


async def test_the_buttons_of_a_files_review_still_turn_its_pages(club, ada):
    await ada.uploads(file := match_file(turns=6))
    key = hashlib.sha256(b"backgammon" + file).hexdigest()[:24]
    assert "Best was" in (await ada.sends(f"errors:0:0:{key} 1")).text
    assert "Show the best play" in (await ada.sends(f"errors:0:0:{key} 1 played")).buttons


async def test_a_released_link_to_a_study_still_opens_it(club, ada):
    await club.turn_on_pages()
    await ada.uploads(file := match_file(turns=2))
    key = hashlib.sha256(b"backgammon" + file).hexdigest()[:24]
    [link] = (await ada.sends(f"studypage:0:0:{key} 1")).buttons.values()
    signed = signature(club.bot.manager.page_links.secret, f"study {key}-1 0")
    assert link.startswith(f"{club.address}/table/study/{key}-1-{signed}?at=1&")


async def test_the_buttons_of_puzzles_by_topic_and_of_the_daily_one_still_work(club, ada, ben):
    await invent_puzzles(club)
    ada.moderates = True
    await ada.says("/daily on")
    for data, expected in (
        ("puzzle:0:0:back_checkers narde", "Puzzle: Back checkers · Long narde"),
        ("solve:0:0:1 0 0 back_checkers narde", "Right"),
        ("daily:0:0:", "Daily puzzle 1"),
        ("guess:0:0:1 0", "is right"),
        ("daily:0:0:scores", "No scores yet"),
    ):
        assert expected in (await ben.sends(data)).text


async def test_released_start_links_still_lead_where_they_did(club, ada):
    tim = club.on_telegram("Tim", "555")
    assert "Play a match" in (await tim.says("/start play")).text
    await ada.says("/invite")
    await tim.says("/start join_" + re.search(r"/join (\w+)", club.last.text)[1])
    board = club.seen_by(tim)[-1]
    await tim.says("/start board_1")
    assert club.last is not board
    assert (club.last.chat, club.last.text) == ("555", board.text)


async def test_the_released_verify_button_still_proves_the_dice(club, ada, ben):
    club.dice = None
    await ada.sends("challenge:0:0:bg 1 live")
    await ben.sends("accept:1:0:")
    await ben.sends("concede:1:1:1 confirmed")
    assert "from its seed" in (await ada.sends("verify:1:2:")).text
