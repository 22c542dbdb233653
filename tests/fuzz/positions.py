"""Position IDs, and the buttons that carry one: what is accepted is valid, and reads back."""

from dataclasses import replace
from urllib.parse import quote

from chatbot.api import Pair, read_match, read_position, write_gnubg_id, write_mat, write_xgid
from chatbot.features.computer.practice.positions import playable
from chatbot.formats.positions import split_off_play, split_off_words
from chatbot.formats.xgid_lists import split_off_variant, write_xgid_list
from chatbot.messages.buttons import MAX_BYTES, read_press
from chatbot.messages.language import ENGLISH
from chatbot.messages.position_buttons import play_from_button, read_position_button
from tests.fuzz.properties import attempt, checks, read, require_valid
from tests.fuzz.samples import GAMES, played_on, states
from tests.fuzz.target import Target, picked, text_of

_SURROUNDINGS = (
    "{xgid}",
    "{gnubg}",
    "{position}",
    "`{xgid}`\t8/5 6/5",
    "What would you play in {gnubg}?",
    "https://example.org/?id={quoted}&side=1",
    "Position ID: {position}\nMatch ID   : {match}\n +13-14-15-16-17-18------19-20-21-22-23-24-+",
    "{xgid}\n\nX:Ada   O:Ben\nScore is X:0 O:0\nGNUbg ID: {gnubg}",
)
_WORDS = "XGID= xgid: %3A %2F %253A \\- — AA AAAA :D: :-1: ]( </b> [/code] :// tavla narde"


@checks
def check_id(choice, data):
    variant, text = picked(choice, GAMES), text_of(data)
    attempt(split_off_words, text)
    split_off_variant(text, variant)
    split = attempt(split_off_play, text, variant)
    match = read(read_position, text, variant)
    require_valid(match)
    assert match.rules.is_session or max(match.score) < match.rules.length
    assert read_position(split[0], variant) == match
    for write in (write_xgid, write_gnubg_id):
        again = read_position(write(match), variant)
        assert _shared_by_both_ids(again) == _shared_by_both_ids(match), write(match)
    if split[0].startswith("XGID="):
        assert read_position(write_xgid(match), variant) == match


def _shared_by_both_ids(match):
    return match.game, match.score, match.rules.length, match.rules.jacoby


def id_seeds():
    for number, match in enumerate(states()[::23]):
        xgid, gnubg = write_xgid(match), write_gnubg_id(match)
        position, match_id = gnubg.split(":")
        ids = {"xgid": xgid, "gnubg": gnubg, "position": position, "match": match_id}
        choice = GAMES.index(match.rules.variant)
        yield choice, picked(number, _SURROUNDINGS).format(**ids, quoted=quote(gnubg, safe=""))
        yield choice, write_xgid_list([match])


@checks
def check_button(choice, data):
    """A position that may be played from can be played on, and that match's export reads back."""
    match = read(read_position_button, text_of(data))
    require_valid(match)
    written = play_from_button(ENGLISH, match).data
    assert len(written.encode()) <= MAX_BYTES
    assert read_position_button(read_press(written).words) == match
    start = read(lambda: playable(match, swaps=bool(choice % 2)))
    referee = played_on(start, 4)
    replay = read_match(write_mat(start.rules, Pair("Ada", "Ben"), referee.events).encode())
    assert (replay.illegal, replay.oddities) == ([], [])
    if not start.is_before_opening:
        for before, _event in replay.games[0].decisions[:1]:
            assert _before_the_roll(before) == _before_the_roll(start)


def _before_the_roll(match):
    return match.score, replace(match.game, roll=None, doubled=False, is_given=False)


def button_seeds():
    for choice, match in enumerate(states()[::31]):
        yield choice, read_press(play_from_button(ENGLISH, match).data).words


IDS = Target(check_id, id_seeds, _WORDS.split(), longest=21_000)
POSITION_BUTTONS = Target(check_button, button_seeds, longest=MAX_BYTES)
