"""The SGF that we write, as GNU Backgammon and our own reader understand it."""

import datetime
import itertools
import math
import re
from collections import Counter

import pytest

from chatbot.analysis.files import read_for_review
from chatbot.api import (
    NACKGAMMON,
    NARDE,
    TAVLA,
    Margin,
    Pair,
    Referee,
    Ruleset,
    UnknownVariant,
    read_match,
    read_position,
    write_sgf,
)
from chatbot.formats.matchfiles import read_record
from chatbot.rules import events
from chatbot.rules.history import replay_events
from tests.support.games import FIRST, SECOND, playing, random_match, scripted
from tests.support.gnubg import gnubg
from tests.support.shared import cases, shared

NAMES = Pair("Şeş", "Беш")
RULES = [
    Ruleset(length=1),
    Ruleset(length=3),
    Ruleset(length=5, holland=True, max_cube=4),
    Ruleset(length=4, crawford=False, max_cube=None),
    Ruleset(length=0, beavers=True),
    Ruleset(length=0, beavers=True, jacoby=True),
    Ruleset(NACKGAMMON, 3),
    Ruleset(TAVLA, 5),
    Ruleset(TAVLA, 3, hit_and_run=False),
    Ruleset(TAVLA, 0),
]
DECISIONS = events.Played, events.Doubled, events.Took, events.Beavered, events.Dropped
SCORE = re.compile(r"The score \(after \d+ games?\) is: (.*) (\d+), (.*?) (\d+)(?: \(|\.?$)", re.M)
NOT_A_WARNING = re.compile(r" *(GNU Backgammon|Match ID)|[ v^][|+]|Will not|The score|$")


@pytest.fixture(scope="module")
def matches():
    """For each of `RULES`, a match that is played out and one with many resignations."""
    return [
        list(random_match(rules, seed, resigns=resigns))
        for seed, (rules, resigns) in enumerate(itertools.product(RULES, (0.002, 0.04)))
    ]


def sgf(referee, names=NAMES):
    return write_sgf(referee.match.rules, names, referee.events, datetime.date(2026, 3, 9), 12)


def load_in_gnubg(folder, texts, *commands):
    """Return what gnubg says as it loads each text and runs the commands, numbered by `{}`."""
    script = ["set display off"]
    for number, text in enumerate(texts):
        (folder / f"{number}.sgf").write_text(text, encoding="utf-8")
        script += [f"load match {number}.sgf", *(each.format(number) for each in commands)]
    return gnubg(folder, *script).partition("computer moves.")[2]


def decisions(replay):
    found = (event for game in replay.games for _before, event in game.decisions)
    return [without_dice_order(event) for event in found]


def without_dice_order(event):
    """A file gives each step's points, but not which die bore a checker off."""
    if isinstance(event, events.Played):
        return event.seat, event.roll, sorted((step.source, step.target) for step in event.steps)
    return event


def wins(referee):
    return [(e.seat, e.points) for e in referee.events if isinstance(e, events.GameWon)]


def results(replay):
    return [(game.winner, game.points) for game in replay.games if game.winner is not None]


def for_the_mover(match):
    game, mover = match.game, match.game.mover
    cube = game.cube.value, game.cube.owner is mover, game.doubled, game.crawford
    return game.position, game.roll, cube, match.score[mover], match.score[mover.other]


def crawford_games(data):
    return [game.is_crawford for game in read_record(data).games]


def test_the_seeded_matches_have_every_kind_of_event(matches):
    happened = [event for *_, last in matches for event in last.events]
    seen = Counter(getattr(event, "victory", type(event)) for event in happened)
    assert min(seen[kind] for kind in (*events.Victory, *DECISIONS)) >= 2
    assert sum(getattr(event, "crawford", False) for event in happened) >= 2
    assert any(re.search(r";X[WB]\[", sgf(last)) for *_, last in matches)


def test_we_read_back_the_same_rules_players_decisions_and_results(matches):
    for *_, last in matches:
        replay = read_match(sgf(last).encode(), NARDE)
        assert (replay.rules, replay.players) == (last.match.rules, NAMES)
        assert (replay.illegal, replay.oddities, results(replay)) == ([], [], wins(last))
        made = [without_dice_order(e) for e in last.events if isinstance(e, DECISIONS)]
        assert decisions(replay) == made


def test_gnubg_opens_each_match_without_a_warning_and_with_the_same_score(matches, tmp_path):
    finished = [last for *_, last in matches]
    said = load_in_gnubg(tmp_path, map(sgf, finished), "show score")
    assert [line for line in said.splitlines() if not NOT_A_WARNING.match(line)] == []
    assert SCORE.findall(said) == [
        ("Şeş", str(last.match.score[FIRST]), "Беш", str(last.match.score[SECOND]))
        for last in finished
    ]


def test_gnubg_saves_again_the_same_cube_actions_crawford_games_and_resignations(matches, tmp_path):
    texts = [sgf(last) for *_, last in matches]
    load_in_gnubg(tmp_path, texts, "save match again{}.sgf")
    for number, text in enumerate(texts):
        again = (tmp_path / f"again{number}.sgf").read_text(encoding="utf-8")
        for pattern in (r"RE\[.*?\]", r"\[[wb]s:\d+\]", r";[WB]\[(?:double|take|drop|\d\d)"):
            assert re.findall(pattern, again) == re.findall(pattern, text)
        assert crawford_games(again.encode()) == crawford_games(text.encode())
        assert read_match(again.encode()).illegal == []
        for word in ("Nackgammon", "Jacoby", "NoCube"):
            assert (word in again) == (word in text)


def test_gnubg_opens_an_unfinished_match_at_the_same_position_cube_and_score(matches, tmp_path):
    stopped = [each for states in matches for each in states[9:-1:61] if each.match.game.turns]
    stopped += [each for states in matches for each in states if each.match.game.doubled][::9]
    said = load_in_gnubg(tmp_path, map(sgf, stopped))
    shown = re.findall(r"Position ID: (\S+)\s+Match ID\s*: (\S+)", said)
    assert len(shown) == len(stopped) > 30
    for ids, referee in zip(shown, stopped, strict=True):
        theirs, ours = read_position(":".join(ids)), referee.match
        assert for_the_mover(theirs) == for_the_mover(ours)


@pytest.mark.parametrize("length", [1, 3, 7, 25])
def test_a_forfeit_gives_the_match_to_its_winner(length, tmp_path):
    begun = Referee.begin(Ruleset(length=length), scripted((3, 1)))
    # gnubg takes a file with one play for a position, and opens it before that play.
    opened = playing(playing(begun, "8/5 6/5").roll(SECOND), "13/10")
    opened = playing(opened.roll(FIRST), "13/10")
    states = [opened, opened.roll(SECOND)]
    if length > 1:
        states += [opened.double(SECOND), opened.double(SECOND).take(FIRST)]
    texts = [sgf(state.leave(FIRST)) for state in states]
    for text in texts:
        replay = read_match(text.encode())
        [(winner, points)] = results(replay)
        assert (winner, points >= length, replay.oddities) == (SECOND, True, [])
    scores = SCORE.findall(load_in_gnubg(tmp_path, [*texts, sgf(begun.leave(FIRST))], "show score"))
    assert [(first, int(second) >= length) for _, first, _, second in scores] == [("0", True)] * (
        len(states) + 1
    )


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("a]b[c", "a]b[c"),
        ('(;GM[1]) "x": y', '(;GM[1]) "x": y'),
        ("ends with \\", "ends with /"),
        ("two\nlines\0", "two lines"),
        ("Ж" * 40, "Ж" * 15),
        ("%s%n 🎲", "%s%n 🎲"),
        ("\N{RIGHT-TO-LEFT MARK}שש בש", "שש בש"),
        ("  ", "Player 1"),
    ],
)
def test_an_awkward_name_stays_a_name(name, kept, tmp_path):
    opened = playing(Referee.begin(Ruleset(length=3), scripted((3, 1))), "8/5 6/5")
    text = sgf(opened, Pair(name, "Ben"))
    assert read_match(text.encode()).players == (kept, "Ben")
    assert SCORE.findall(load_in_gnubg(tmp_path, [text], "show score")) == [(kept, "0", "Ben", "0")]


def test_what_we_write():
    rules = Ruleset(length=3)
    referee = playing(Referee.begin(rules, scripted((1, 3), (6, 4))), "8/5 6/5")
    referee = playing(referee.roll(FIRST), "24/18/14").double(SECOND).drop(FIRST)
    text = write_sgf(rules, Pair("Ada", "Ben"), referee.events, datetime.date(2026, 3, 9), 12)
    details = "PW[Ada]PB[Ben]DT[2026-03-09]ID[12]RU[Crawford]HR[Backgammon][CubeLimit:64]"
    assert text.splitlines() == [
        f"(;FF[4]GM[6]CA[UTF-8]MI[length:3][game:0][ws:0][bs:0]{details}RE[B+1]",
        ";B[31qtst]",
        ";W[64xrrn]",
        ";B[double]",
        ";W[drop])",
        f"(;FF[4]GM[6]CA[UTF-8]MI[length:3][game:1][ws:0][bs:1]{details}",
        ";PL[W]DI[21])",
    ]
    assert read_record(text.encode()).headers == {"eventdate": "2026.03.09", "match id": "12"}
    assert read_for_review(text.encode(), TAVLA).played_at == datetime.datetime(2026, 3, 9)


def test_narde_is_refused_with_a_pointer_to_the_mat_file():
    with pytest.raises(UnknownVariant, match=r"cannot play long narde.*\.mat"):
        sgf(Referee.begin(Ruleset(NARDE), scripted((3, 1))))


def as_if_played_here(data):
    """A file's replay, and the events that its match would have left."""
    replay, happened = read_match(data), []
    for number, (recorded, game) in enumerate(
        zip(read_record(data).games, replay.games, strict=True), start=1
    ):
        start, last = game.decisions[0].before.game, game.decisions[-1].event
        happened.append(events.GameBegan(start.mover, number, recorded.score, start.crawford, ()))
        for _before, event in game.decisions:
            if isinstance(event, events.Played):
                happened.append(events.Rolled(event.seat, event.roll))
            happened.append(event)
        *_, (_, _, end) = replay_events(replay.rules, happened)
        victory = events.Victory.RESIGNED
        if isinstance(last, events.Dropped):
            victory = events.Victory.DROPPED
        elif end.game.position.flipped().is_won:
            victory = events.Victory.BORNE_OFF
        margin, rest = divmod(game.points, end.game.cube.value)
        if margin in (1, 2, 3) and not rest:
            happened.append(events.GameWon(game.winner, game.points, Margin(margin), victory))
        else:
            happened.append(events.MatchEnded(game.winner, events.Cause.GAVE_UP))
    return replay, happened


def test_gnubg_opens_the_shared_matches_with_the_scores_of_their_files(tmp_path):
    files = [
        shared(folder) / case["file"]
        for folder in ("matches", "wild")
        for case in cases(f"{folder}/expected.jsonl")
        if not case["has_illegal_play"]
    ]
    played = [as_if_played_here(file.read_bytes()) for file in files]
    texts = [write_sgf(replay.rules, NAMES, happened) for replay, happened in played]
    # gnubg opens a match of one play before that play, so go to the end.
    said = load_in_gnubg(tmp_path, texts, "next 9", "show score")
    assert len(files) >= 20
    for file, (replay, _), shown in zip(files, played, SCORE.findall(said), strict=True):
        last, score = replay.games[-1], read_record(file.read_bytes()).games[-1].score
        score = score.put(last.winner, score[last.winner] + last.points)
        # Some sites leave out the points beyond the match's length, and gnubg counts them.
        most = replay.rules.length or math.inf
        theirs = [min(int(points), most) for points in shown[1::2]]
        assert theirs == [min(points, most) for points in score], file.name
