"""Match files: every play that is accepted is legal, and what is read writes back."""

import os
import struct
import zlib
from pathlib import Path

from chatbot.analysis.files import read_for_review
from chatbot.api import Pair, Referee, Seat, read_match, write_mat, write_sgf
from chatbot.formats.matchfiles import read_record
from chatbot.formats.matchfiles.proof import proof_headers, verify
from chatbot.formats.matchfiles.replay import replay
from chatbot.formats.matchfiles.sgf_writer import has_sgf
from chatbot.formats.matchfiles.xg_reader import RECORD_BYTES, UNLIMITED, XG_MAGIC
from chatbot.formats.matchfiles.xgp import position_in
from chatbot.rules import events
from chatbot.rules.history import replay_events
from tests.fuzz.properties import (
    attempt,
    checks,
    read,
    require_showable,
    require_tellable,
    require_valid,
)
from tests.fuzz.samples import GAMES, short_matches
from tests.fuzz.target import Target, picked, text_of

_NAMES = Pair("Ada", "Беш")
MAT_WORDS = (
    "Doubles => 2|Beavers => 4|Raccoons|Takes|Drops|Resigns|Losses 1 point|Resigned Match|Forfeits|"
    "Lost on time|Wins 2 points|and the match|Cannot Move|????|bar|off|66:|Game 2|money session|"
    '; [EventDate "2026.03.09"]\n|; [EventTime "18.30"]\n|; [Dice Until "1:2"]\n|; Set Pos=|'
    f"{' ' * 34}|Illegal play (0;0;0;1;0;a;b;0;0;0;1;0;0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-3;0;-5;"
    "0;0;0;0;2;0;3;1;)"
)
_SGF_WORDS = (
    ";W[double] ;B[double] ;W[take] ;B[drop] ;CV[2] ;CP[c] ;AE[a:y] AW[y] AB[z] RE[W+2R] RE[B+] "
    "RU[NoCube] RU[Hypergammon3] [CubeLimit:3] [Beavers] ;W[66] ;XB[21] (;C[x]) \\] DT[2026-02-30]"
)
_XG_HEAD = 136
"""The bytes of each `.xg` record that are fuzzed. The others hold XG's analysis."""
_XG_SIDES = Pair(1, -1)


@checks
def check_file(choice, data):
    variant = picked(choice, GAMES)
    record = read(read_record, data, variant)
    attempt(verify, record)
    replayed = read(replay, record)
    require_showable("".join(replayed.players))
    for finding in (*replayed.illegal[:3], *replayed.oddities[:3]):
        require_tellable(finding.why)
    for game in replayed.games:
        assert game.points >= 0
        assert bool(game.points) == (game.winner is not None)
        for before, event in game.decisions:
            require_valid(before)
            if isinstance(event, events.Played):
                Referee(before, lambda _game, _throw: (2, 1)).play(event.seat, event.steps)
    if reviewed := attempt(read_for_review, data, variant):
        assert reviewed.played_at is None or reviewed.played_at.year >= 1970
    is_plain = not any(entry.set_up for game in record.games for entry in game.entries)
    is_at_zero = not any(record.games[0].score)
    if is_plain and is_at_zero and not (replayed.illegal or replayed.oddities):
        _check_writing_back(record, replayed)


def _check_writing_back(record, replayed):
    happened = list(_events_of(record, replayed))
    if _plays_of(replayed):
        for write in _writers_for(replayed.rules):
            again = read_match(write(replayed.rules, replayed.players, happened).encode())
            assert _plays_of(again) == _plays_of(replayed), write.__name__


def _events_of(record, replayed):
    """Yield the plays of each game as a `Referee` records them."""
    for number, (recorded, game) in enumerate(zip(record.games, replayed.games, strict=True), 1):
        yield events.GameBegan(Seat.FIRST, number, recorded.score, False, ())
        for _before, event in game.decisions:
            if isinstance(event, events.Played):
                yield from (events.Rolled(event.seat, event.roll), event)


def _plays_of(replayed):
    return [
        (event.seat, event.roll, before.turn.draft(event.steps).position)
        for game in replayed.games
        for before, event in game.decisions
        if isinstance(event, events.Played)
    ]


def _writers_for(rules):
    return (write_mat, write_sgf) if has_sgf(rules) else (write_mat,)


def mat_seeds():
    for number, referee in enumerate(short_matches()):
        headers = proof_headers(str(number).encode(), "", referee.events) if number % 3 else {}
        yield 0, write_mat(referee.match.rules, _NAMES, referee.events, headers)
    yield from _real_files(".mat", ".txt")


def sgf_seeds():
    for referee in short_matches():
        if has_sgf(referee.match.rules):
            yield 0, write_sgf(referee.match.rules, _NAMES, referee.events)
    yield from _real_files(".sgf")


def _real_files(*suffixes):
    """Yield the short files of other programs, from the folder that `SHESHBESH_DATA` names."""
    folder = os.environ.get("SHESHBESH_DATA")
    for file in sorted(Path(folder).glob("*/*")) if folder else ():
        if file.suffix in suffixes and file.stat().st_size < 4000:
            yield 0, file.read_bytes()


def check_xg(choice, data):
    """The input is the head of each record, since a mutation would only damage packed ones."""
    heads = (data[at : at + _XG_HEAD] for at in range(0, len(data), _XG_HEAD))
    records = b"".join(head.ljust(RECORD_BYTES, b"\0") for head in heads)
    file = XG_MAGIC.ljust(8232, b"\0") + zlib.compress(records, 1)
    if position := attempt(position_in, file, picked(choice, GAMES)):
        require_valid(position)
    return check_file(choice, file) or bool(position)


def xg_seeds():
    for referee in short_matches()[:3]:
        rules = referee.match.rules
        length = rules.length or UNLIMITED
        records = [_xg_head(0, (9, "4p", b"Ada"), (92, "i", length), (128, "d", 46_000))]
        for transition in replay_events(rules, referee.events):
            records += _xg_records(*transition)
        choice = GAMES.index(rules.variant)
        yield choice, b"".join(records[:12])
        yield choice, b"".join(records[:3])


def _xg_records(before, event, after):
    side = _XG_SIDES[getattr(event, "seat", 0)]
    match event:
        case events.GameBegan():
            yield _xg_head(1, (12, "2i", *event.score))
        case events.Played(seat, roll):
            boards = *_xg_board(before, Seat.FIRST), *_xg_board(after, seat)
            yield _xg_head(3, (9, "52b", *boards), (64, "i", side), (100, "2i", *roll.dice[:2]))
        case events.Took() | events.Dropped():
            answer = int(isinstance(event, events.Took))
            board = _xg_board(before, Seat.FIRST)
            yield _xg_head(2, (12, "3i", -side, 1, answer), (36, "26b", *board))
        case events.GameWon():
            yield _xg_head(4, (24, "2i", side, event.points))


def _xg_board(match, seat):
    mine, theirs = match.game.seen_by(seat)
    return [-theirs[25], *(mine[at] - theirs[25 - at] for at in range(1, 25)), mine[25]]


def _xg_head(kind, *fields):
    head = bytearray(_XG_HEAD)
    for offset, layout, *values in ((8, "b", kind), *fields):
        struct.pack_into("<" + layout, head, offset, *values)
    return head


def check_names(choice, data):
    """No pair of names, each on a line, changes how an export's games are read."""
    first, _newline, second = text_of(data).partition("\n")
    referee = picked(choice, short_matches())
    for write in _writers_for(referee.match.rules):
        usual, named = (
            read_record(write(referee.match.rules, names, referee.events).encode())
            for names in (_NAMES, Pair(first, second))
        )
        assert (named.rules, named.games) == (usual.rules, usual.games), write.__name__
        assert all(named.players)
    return True


def name_seeds():
    return enumerate(["Ada\nBen", "Zoë 2\nשלום", "5 point match\nGame 1", "(;GM[6]\n1) 31: 8/5"])


MAT = Target(check_file, mat_seeds, MAT_WORDS.split("|"), longest=6000)
SGF = Target(check_file, sgf_seeds, _SGF_WORDS.split(), longest=6000)
XG = Target(check_xg, xg_seeds, longest=20 * _XG_HEAD)
NAMES = Target(check_names, name_seeds, [*MAT_WORDS.split("|"), *_SGF_WORDS.split()], longest=300)
