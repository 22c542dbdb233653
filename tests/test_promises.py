"""Released names. Programs use them, and buttons that carry them stay in chats for good."""

import inspect

from chatbot import api
from chatbot.settings import Settings
from chatbot.ui.commands import BUTTON_VERBS, COMMANDS

CHAT_COMMANDS = """
    play challenge computer invite join find accept decline roll move undo done double take drop
    beaver resign stop board leaderboard profile tournament position review replay hint analyse
    puzzle games history export verify link forget settings admin rules help
"""
OTHER_VERBS = "step pick rematch levels errors solve concede"
SETTINGS = """
    discord_token telegram_token database_url discord_api_url discord_gateway_url
    telegram_api_url telegram_group_writes_per_minute telegram_chat_writes_per_minute
    user_actions_per_minute engine_workers review_during_play use_bgsage http_host http_port
    api_token
"""
PYTHON_NAMES = """
    AmbiguousPlay BACKGAMMON BAR Draft Game IllegalPlay ImpossiblePosition Margin Match
    NACKGAMMON NARDE OFF Pair Phase Play Position Referee Refusal Replay Roll Ruleset SESSION
    Seat Step TAVLA Turn UnknownVariant UnreadableFile UnreadableId UnreadablePlay legal_plays
    read_match read_play read_position seeded_dice write_gnubg_id write_mat write_play
    write_xgid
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
    "write_xgid": "match",
}


def test_no_released_name_is_gone():
    assert set(CHAT_COMMANDS.split()) <= set(COMMANDS)
    assert {*CHAT_COMMANDS.split(), *OTHER_VERBS.split()} <= set(BUTTON_VERBS)
    assert set(SETTINGS.split()) <= set(Settings.model_fields)
    assert set(PYTHON_NAMES.split()) <= set(api.__all__)


def test_released_calls_still_fit():
    for name, released in PARAMETERS.items():
        signature, names = inspect.signature(getattr(api, name)), released.split()
        assert list(signature.parameters)[: len(names)] == names
        signature.bind(*names)
