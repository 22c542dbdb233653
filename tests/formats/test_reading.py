import pickle

import pytest

from chatbot.formats.notation import write_play, write_steps
from chatbot.formats.reading import AmbiguousPlay, OtherSidesNumbers, read_play, read_steps
from chatbot.formats.typed import UnreadablePlay
from chatbot.rules.dice import Roll
from chatbot.rules.movement import IllegalPlay
from chatbot.rules.position import BAR, Position
from chatbot.rules.turn import Turn
from chatbot.rules.variants import BACKGAMMON

START = BACKGAMMON.start
ON_THE_BAR = Position.of({BAR: 1, 13: 2, 6: 2}, {6: 2, 5: 2})
BEARING_OFF = Position.of({6: 1, 3: 2}, {1: 2})


def read(text, position, *dice):
    return write_play(read_play(text, Turn(position, Roll(*dice))).steps)


@pytest.mark.parametrize(
    "text",
    [
        "8/4 6/4",
        "6/4 8/4",
        "8-4,6-4",
        "8—4; 6‑4",
        "8−4 6－4",
        "8→4 6➡️4",
        "8->4 and 6=>4",
        "8 to 4 then 6 TO 4",
        "8\\4\n6|4",
        "8 4 6 4",
        "8,4 6,4",
        "8.4 6.4",
        "8/4. 6/4.",
        "8\N{NO-BREAK SPACE}/\N{THIN SPACE}4\N{ZERO WIDTH SPACE} 6/4",
        "８／４　６／４",
        "08/04 06/04",
        "`8/4 6/4`!",
        "```8/4 6/4```",
        "**8/4 6/4**",
        "«8/4 6/4»",
        "42: 8/4 6/4",
        "2-4: 8/4 6/4",
        "(4-2) 8/4 6/4",
        "42 8/4 6/4",
        "4-2 8/4 6/4",
        "8/4* 6/4",
        "с 8 на 4 и с 6 на 4",
        "8/4 VE 6/4",
        "42 - 8/4 6/4",
        "4-2 - 8/4 6/4",
        "1) 42: 8/4 6/4",
        "(6/4) (8/4)",
        "8/4 | 6/4",
        "8-4 / 6-4",
        "8-4/6-4",
        "> 8/4 6/4。",
        "8 - 4 6 - 4",
    ],
)
def test_however_a_play_is_typed_it_is_the_same_play(text):
    assert read(text, START, 4, 2) == "8/4 6/4"


@pytest.mark.parametrize(
    "repeat",
    [
        "{}(2)",
        "{} (2)",
        "{}x2",
        "{} X 2",
        "{}×2",
        "{}х2",
        "{}Х2",
        "{}ч2",
        "{} (x2)",
        "2x{}",
        "{} 2x",
        "2 × {}",
        "{0} {0}",
    ],
)
def test_repeats(repeat):
    text = f"{repeat.format('8/5')} {repeat.format('6/3')}"
    assert read(text, START, 3, 3) == "8/5(2) 6/3(2)"


@pytest.mark.parametrize(
    "text", ["24/14", "24/20/14", "24-18-14", "24 18 14", "24 - 18 - 14", "18/14 24/18"]
)
def test_one_checker_with_both_dice(text):
    assert read(text, START, 6, 4) == "24/14"


@pytest.mark.parametrize(
    "bar", ["bar", "BAR", "b", "25", "Бар", "bаr", "ифк", "и", "KIRIK", "kırık"]
)
def test_names_for_the_bar(bar):
    assert read(f"13/12 {bar}/22", ON_THE_BAR, 3, 1) == "bar/22 13/12"


@pytest.mark.parametrize("off", ["off", "Off", "o", "0", "оff", "выброс", "щаа"])
def test_names_for_off(off):
    assert read(f"6/{off} 3/{off}", BEARING_OFF, 6, 3) == "6/off 3/off"


def test_a_route_that_does_not_hit_is_taken_unless_a_star_asks_for_the_hit():
    position = Position.of({24: 1}, {7: 1})
    assert read("24/14", position, 6, 4) == "24/14"
    assert read("24/18/14", position, 6, 4) == "24/18*/14"
    assert read("24/14*", position, 6, 4) == "24/18*/14"


def test_routes_that_hit_different_blots_are_both_offered():
    with pytest.raises(AmbiguousPlay) as refusal:
        read("24/14", Position.of({24: 1}, {7: 1, 5: 1}), 6, 4)
    assert sorted(map(write_play, refusal.value.choices)) == ["24/18*/14", "24/20*/14"]


@pytest.mark.parametrize(
    ("text", "position", "dice", "why"),
    [
        ("7/3 6/4", START, (4, 2), "no checker on 7"),
        ("bar/21 6/4", START, (4, 2), "no checker on the bar"),
        ("13/12 6/3", START, (3, 1), "12-point is blocked"),
        ("24/14 13/8(2)", START, (5, 5), "19-point is blocked"),
        ("19/13 24/19", START, (6, 5), "19-point is blocked"),
        ("6-5 24/19 13/7", START, (6, 5), "19-point is blocked"),
        ("8/3 6/4", START, (4, 2), "your roll, 4-2"),
        ("8/4 8/4", START, (4, 2), "your roll, 4-2"),
        ("31: 8/4 6/4", START, (4, 2), "your roll, 4-2"),
        ("8/4", START, (4, 2), "must play both"),
        ("8/4(3)", START, (4, 4), "more of your 4-4"),
        ("6/off 13/8", START, (6, 5), "until all your checkers are home"),
        ("13/10 6/5", ON_THE_BAR, (3, 1), "must enter first"),
        ("3/off 6/2", Position.of({6: 2, 3: 2}, {1: 2}), (5, 4), "higher checker"),
        ("24/19", Position.of({24: 1, 1: 14}, {12: 2}), (6, 5), "must be the higher"),
        ("30/26 6/4", START, (4, 2), "no point 30"),
        ("6/10 6/8", START, (4, 2), "24 down to 1"),
    ],
)
def test_an_illegal_play_names_the_rule(text, position, dice, why):
    with pytest.raises(IllegalPlay, match=why):
        read(text, position, *dice)


def test_the_other_sides_numbers_are_recognised():
    with pytest.raises(OtherSidesNumbers) as refusal:
        read("17/21 19/21", START, 4, 2)
    assert write_play(refusal.value.meant) == "8/4 6/4"


@pytest.mark.parametrize(
    "text",
    ["", "nice roll", "8/4 6", "8/", "/4", "8/4 6/x", "8/4(0)", "2 and 1 off", "🎲", "8/4 " * 60],
)
def test_text_that_is_no_play_is_unreadable(text):
    with pytest.raises(UnreadablePlay):
        read(text, START, 4, 2)


def test_part_of_a_play_joins_the_draft_and_a_whole_one_replaces_it():
    first = read_steps("8/4", Turn(START, Roll(4, 2)).draft())
    second, whole = read_steps("6/4", first.draft), read_steps("24/18", first.draft)
    assert (first.is_whole, second.is_whole, whole.is_whole) == (False, False, True)
    assert write_play(second.draft.steps) == "8/4 6/4"
    assert write_play(whole.draft.steps) == "24/18"


def test_text_that_could_be_whole_or_part_is_part():
    reading = read_steps("6/off", Turn(BEARING_OFF, Roll(6, 1)).draft())
    assert (write_steps(reading.draft.steps), reading.is_whole) == ("6/off", False)


def test_a_count_goes_with_the_step_before_it_unless_it_touches_the_next():
    assert read("13/11 3x 6/4", START, 2, 2) == "13/11(3) 6/4"
    assert read("13/11 3x6/4", START, 2, 2) == "13/11 6/4(3)"


@pytest.mark.parametrize(
    ("text", "position"), [("24/14", Position.of({24: 1}, {7: 1, 5: 1})), ("1/11", START)]
)
def test_a_refusal_keeps_its_steps_on_the_way_back_from_another_process(text, position):
    with pytest.raises((AmbiguousPlay, OtherSidesNumbers)) as refusal:
        read(text, position, 6, 4)
    assert vars(pickle.loads(pickle.dumps(refusal.value))) == vars(refusal.value)
