"""The rules and formats, for use without a bot. Everything else in the package is internal."""

from chatbot.formats.gnubg_id import write_gnubg_id
from chatbot.formats.matchfiles import read_match
from chatbot.formats.matchfiles.mat_writer import write_mat
from chatbot.formats.matchfiles.record import UnknownVariant, UnreadableFile
from chatbot.formats.matchfiles.replay import Replay
from chatbot.formats.matchfiles.sgf_writer import write_sgf
from chatbot.formats.notation import write_play
from chatbot.formats.positions import read_position
from chatbot.formats.reading import AmbiguousPlay, read_play
from chatbot.formats.typed import UnreadablePlay
from chatbot.formats.validity import ImpossiblePosition, UnreadableId
from chatbot.formats.xgid import write_xgid
from chatbot.refusal import Refusal
from chatbot.rules.dice import Roll, seeded_dice
from chatbot.rules.game import Game, Phase
from chatbot.rules.match import Match
from chatbot.rules.movement import IllegalPlay, Step
from chatbot.rules.plays import Play, legal_plays
from chatbot.rules.position import BAR, OFF, Position
from chatbot.rules.referee import Referee
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.turn import Draft, Turn
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA, Margin

__all__ = [
    "BACKGAMMON",
    "BAR",
    "NACKGAMMON",
    "NARDE",
    "OFF",
    "SESSION",
    "TAVLA",
    "AmbiguousPlay",
    "Draft",
    "Game",
    "IllegalPlay",
    "ImpossiblePosition",
    "Margin",
    "Match",
    "Pair",
    "Phase",
    "Play",
    "Position",
    "Referee",
    "Refusal",
    "Replay",
    "Roll",
    "Ruleset",
    "Seat",
    "Step",
    "Turn",
    "UnknownVariant",
    "UnreadableFile",
    "UnreadableId",
    "UnreadablePlay",
    "legal_plays",
    "read_match",
    "read_play",
    "read_position",
    "seeded_dice",
    "write_gnubg_id",
    "write_mat",
    "write_play",
    "write_sgf",
    "write_xgid",
]
