"""The buttons that play or roll out from a position. Each carries the whole position itself.

A button's words are a GNUbg ID, followed by what that ID cannot hold: the variant, the rule options
and the number of turns played.
"""

import re
from dataclasses import replace
from typing import Any

from chatbot.formats.gnubg_id import read_gnubg_id, write_gnubg_id
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button
from chatbot.rules.match import Match
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA

PLAY_FROM, ROLL_OUT = "playfrom", "rollout"

# Buttons stay in chats, so these letters and this order keep their meaning.
_GAMES = {"b": BACKGAMMON, "n": NACKGAMMON, "t": TAVLA, "l": NARDE}
_SWITCHES = "crawford", "holland", "beavers", "triples", "hit_and_run", "last_roll", "pass_block"
_WORDS = re.compile(r"(\S{27}) ([bntl])([0-9a-f]{2})([0-9a-f-]) ([0-9]{1,4})")
_MOST_TURNS = 9999


def play_from_button(_: Translator, match: Match) -> Button:
    return button(_.label("Play from here"), PLAY_FROM, words=_words_for(match))


def roll_out_button(_: Translator, match: Match) -> Button:
    return button(_.label("Roll out"), ROLL_OUT, words=_words_for(match))


def _words_for(match: Match) -> str:
    rules = match.rules
    game = next(letter for letter, variant in _GAMES.items() if variant is rules.variant)
    switches = sum(getattr(rules, name) << place for place, name in enumerate(_SWITCHES))
    limit = f"{rules.max_cube.bit_length() - 1:x}" if rules.max_cube else "-"
    turns = min(match.game.turns, _MOST_TURNS)
    return f"{write_gnubg_id(match)} {game}{switches:02x}{limit} {turns}"


def read_position_button(words: str) -> Match:
    """Return the state in such a button. Raises `Refusal`, since a client can send anything."""
    if not (found := _WORDS.fullmatch(words)):
        raise UnreadableId(BadId.NEITHER)
    position_id, game, switches, limit, turns = found.groups()
    match = read_gnubg_id(position_id, _GAMES[game])
    options: dict[str, Any] = {
        name: bool(int(switches, 16) >> place & 1) for place, name in enumerate(_SWITCHES)
    }
    rules = replace(match.rules, max_cube=None if limit == "-" else 2 ** int(limit, 16), **options)
    return replace(match.changed(turns=int(turns)), rules=rules)
