"""Matches that begin from a position: in the referee, in our files, and in gnubg."""

import random
import re
from dataclasses import replace

import pytest

from chatbot.analysis.decisions import decisions_in
from chatbot.analysis.files import read_for_review
from chatbot.analysis.options import CubeAction
from chatbot.api import (
    BACKGAMMON,
    NACKGAMMON,
    NARDE,
    TAVLA,
    Pair,
    Referee,
    Ruleset,
    UnreadableFile,
    read_match,
    read_position,
    seeded_dice,
    write_gnubg_id,
    write_mat,
    write_sgf,
)
from chatbot.formats.matchfiles import proof, read_record
from chatbot.formats.positions import split_off_words
from chatbot.match.store import events as stored_events
from chatbot.rules import events
from chatbot.rules.history import before_last_decision, replay_events, unusual_start
from tests.support.games import FIRST, racing_play, random_match
from tests.support.gnubg import gnubg

BOARD = "-aa---EBB---dDa--c-e----B-"
OPENING = "-b----E-C---eE---c-e----B-"
LONG = "---aa-Aa-bA-i----AAABa--H-"
SEED, NAMES = b"seed", Pair("Ada", "Ben")
STARTS = {
    "a roll": (f"{BOARD}:0:0:1:61:0:0:0:3:6", BACKGAMMON),
    "the opponent's doubles": (f"{BOARD}:1:1:-1:33:1:2:0:7:6", BACKGAMMON),
    "the opponent's cube": (f"{BOARD}:2:-1:1:00:1:2:0:7:6", BACKGAMMON),
    "a double": (f"{BOARD}:1:-1:-1:D:0:2:0:7:6", NACKGAMMON),
    "crawford": (f"{BOARD}:0:0:1:00:2:4:1:5:6", BACKGAMMON),
    "after crawford": (f"{BOARD}:0:0:1:00:2:4:0:5:6", BACKGAMMON),
    "only a score": (f"{OPENING}:0:0:1:00:2:4:0:5:6", BACKGAMMON),
    "tavla": (f"{BOARD}:0:0:-1:00:1:0:0:3:6", TAVLA),
    "narde": (f"{LONG}:0:0:1:52:1:0:0:3:6", NARDE),
}


def start_of(name):
    xgid, variant = STARTS[name]
    return read_position(xgid, variant).changed(turns=0 if OPENING in xgid else 8)


def played_out(start):
    """Play to the end. The first seat doubles whenever it may, and every double is taken."""
    referee = Referee.begin_at(start, seeded_dice(SEED, "salt"))
    while not (match := referee.match).ending:
        seat = match.game.actor
        if match.game.doubled:
            referee = referee.take(seat)
        elif match.game.roll:
            referee = referee.play(seat, racing_play(match))
        elif seat is FIRST and not match.doubling_obstacle:
            referee = referee.double(seat)
        else:
            referee = referee.roll(seat)
    return referee


def decisions_of(referee):
    moments = replay_events(referee.match.rules, referee.events)
    return list(decisions_in((each.before, each.event) for each in moments))


def described(decisions):
    return [(m.score, m.game, getattr(choice, "after", choice)) for m, choice in decisions]


def exported(referee, write):
    rules, happened = referee.match.rules, referee.events
    headers = [proof.proof_headers(SEED, "salt", happened)] if write is write_mat else []
    return write(rules, NAMES, happened, *headers).encode()


FILES = [(name, write) for name in STARTS for write in (write_mat, write_sgf)][:-1]


@pytest.mark.parametrize(("name", "write"), FILES)
def test_an_export_reads_back_with_the_same_decisions(name, write):
    referee = played_out(start_of(name))
    data = exported(referee, write)
    replayed = read_match(data)
    assert (replayed.illegal, replayed.oddities) == ([], [])
    read = read_for_review(data, BACKGAMMON)
    assert described(read.decisions) == described(decisions_of(referee))
    assert read.winner is referee.match.ending.winner


@pytest.mark.parametrize("name", STARTS)
def test_the_events_keep_the_start_when_they_are_stored(name):
    start = start_of(name)
    happened = [stored_events.decode(stored_events.encode(e)) for e in played_out(start).events]
    assert unusual_start(start.rules, happened).changed(is_given=False) == start


@pytest.mark.parametrize("name", STARTS)
def test_every_roll_but_a_given_one_is_verified(name):
    referee = played_out(start := start_of(name))
    data = exported(referee, write_mat)
    rolls = sum(isinstance(event, events.Rolled) for event in referee.events)
    assert proof.verify(read_record(data)).rolls == rolls - bool(start.game.roll)
    with pytest.raises(proof.DiceMismatch):
        proof.verify(read_record(data.replace(b'"salt"', b'"pepper"')))


def test_a_given_roll_or_double_is_nobodys_decision():
    first, _second, third = decisions_of(played_out(start_of("a roll")))[:3]
    assert first.choice.steps
    assert third.choice.steps
    assert decisions_of(played_out(start_of("a double")))[0].choice is CubeAction.TAKE


@pytest.mark.parametrize(
    ("name", "write"),
    # gnubg misreads a .mat file that sets up a game at match point.
    [
        (n, write)
        for n, write in FILES
        if n != "narde" and ("crawford" not in n or write is write_sgf)
    ],
)
def test_gnubg_plays_an_export_through_to_the_same_position(tmp_path, name, write):
    referee = played_out(start_of(name))
    (tmp_path / "ours").write_bytes(exported(referee, write))
    loading = "import mat ours" if write is write_mat else "load match ours"
    output = gnubg(tmp_path, loading, "save match theirs")
    assert not re.search("(?i)warning|illegal|invalid|unrecognized", output), output
    theirs, ours = (read_match((tmp_path / file).read_bytes()) for file in ("theirs", "ours"))

    def course(replayed):
        decisions = (each for game in replayed.games for each in game.decisions)
        return [(write_gnubg_id(m)[:14], m.game.cube, m.game.mover, m.score) for m, _ in decisions]

    assert course(theirs) == course(ours)
    assert [game.winner for game in theirs.games] == [game.winner for game in ours.games]


def test_another_programs_set_up_needs_none_of_our_headers():
    text = f"7 point match\nGame 1\na : 1   b : 2\n; Set Pos={BOARD}/-1\n1) 61: 13/7 8/7"
    [(before, _played)] = read_match(text.encode()).games[0].decisions
    assert (write_gnubg_id(before)[:14], before.game.cube) == ("4HPkASjg2+ABMA", (2, FIRST))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (f"Pos={BOARD}", f"Pos={BOARD.replace('E', 'K')}", "not possible"),
        (f"Pos={BOARD}/0", "Pos=what", "I cannot read line"),
        ("  2)", f"; Set Pos={BOARD}/0\n  2)", "only at the start of a game"),
        (":0:0:1:61", ":0:0:1:91", "said to start from"),
        ('Turn "9"', 'Turn "soon"', "said to start from"),
    ],
)
def test_a_damaged_set_up_is_refused(old, new, why):
    text = exported(played_out(start_of("a roll")), write_mat).decode()
    with pytest.raises(UnreadableFile, match=why):
        read_match(text.replace(old, new, 1).encode())


@pytest.mark.parametrize(
    "rules",
    [Ruleset(BACKGAMMON, 0, beavers=True), Ruleset(TAVLA, 3), Ruleset(NARDE, 2, last_roll=True)],
)
def test_the_state_before_a_decision_is_the_one_that_the_referee_had(rules):
    referees = list(random_match(rules, seed=3, resigns=0))
    states = {len(each.events): each.match for each in referees}
    for referee in random.Random(1).sample(referees[5:], 25):
        index, match = before_last_decision(rules, referee.events, FIRST)
        assert (match, referee.events[index].seat) == (states[index], FIRST)


@pytest.mark.parametrize("name", ["a roll", "a double"])
def test_going_back_to_the_start_keeps_what_was_given(name):
    begun = Referee.begin_at(start_of(name), seeded_dice(SEED, "salt"))
    rules, happened = begun.match.rules, played_out(start_of(name)).events
    assert before_last_decision(rules, happened[:3], FIRST) == (2, replace(begun.match))
    assert before_last_decision(rules, happened[:3], FIRST.other) is None


XGID = f"XGID={BOARD}:0:0:1:61:0:0:0:3:6"


@pytest.mark.parametrize(
    ("text", "found", "words"),
    [
        ("hard 5 nohitandrun tavla", None, "hard 5 nohitandrun tavla"),
        (f"hard `{XGID}` tavla", XGID, "hard tavla"),
        (f"{XGID}\n\nX:Player 1   O:Player 2\nScore is X:0 O:0", XGID, ""),
        (f"easy https://example.org/p?xgid={XGID[5:]}&a=1 swap", XGID, "easy swap"),
        ("GNU Backgammon  Position ID: 4HPkASjg2+ABMA\n +13-14-15", "4HPkASjg2+ABMA", ""),
    ],
)
def test_an_id_is_told_from_the_words_around_it(text, found, words):
    named, others = split_off_words(text)
    assert (named, others.split()) == (found, words.split())
