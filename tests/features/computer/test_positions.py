import itertools
from dataclasses import replace

import pytest

from chatbot.api import (
    NARDE,
    Pair,
    Referee,
    Roll,
    Ruleset,
    read_position,
    write_gnubg_id,
    write_mat,
    write_xgid,
)
from chatbot.features.daily.store import days
from chatbot.messages.buttons import MAX_BYTES, read_press
from chatbot.messages.language import ENGLISH
from chatbot.messages.position_buttons import play_from_button, read_position_button
from chatbot.rules.clock import DAY
from chatbot.rules.game import Cube
from chatbot.rules.variants import VARIANTS
from tests.features.computer.test_computer import play_out
from tests.support import practice
from tests.support.games import FIRST, SECOND, at, match_file
from tests.support.practice import figures, xgid
from tests.support.puzzles import invent_puzzles

BOARD = "XGID=-aa---EBB---dDa--c-e----B-"


async def test_the_match_has_the_ids_score_cube_and_dice(club, ada):
    await ada.says(f"/computer hard {BOARD}:1:1:1:61:1:2:0:7:6")
    stored = await club.stored()
    assert (write_xgid(stored.match), stored.level) == (f"{BOARD}:1:1:1:61:1:2:0:7:6", "hard")
    assert "Practice (from a position)" in club.messages[0].text
    assert club.board.text.endswith("with Ada on turn.\n⚪ Ada to play 6-1")


async def test_the_player_takes_the_side_that_is_to_act(club, ada):
    await ada.says(f"/computer {BOARD}:1:-1:-1:61:1:2:0:7:6")
    match = (await club.stored()).match
    assert (match.score, match.game.mover, match.game.cube) == ((2, 1), FIRST, Cube(2, FIRST))
    assert match.game.position == read_position(f"{BOARD}:0:0:-1:00:0:0:0:0:6").game.position


@pytest.mark.parametrize("word", ["swap", "DEĞİŞTİR", "наоборот"])
async def test_swap_gives_that_side_to_the_computer(club, ada, word):
    await ada.says(f"/computer {BOARD}:0:0:1:61:0:0:0:1:6 {word}")
    assert "Sheshbesh (medium) rolls 6-1" in club.board.text


async def test_discords_options_and_a_gnubg_id_are_read_and_words_replace_its_terms(club, ada):
    options = {"position": "Position ID: 4HPkASjg2+ABMA tavla", "length": "5", "level": "easy"}
    assert await club.bot.router.command(ada.origin(), "computer", options, None) is None
    match = (await club.stored()).match
    assert (match.rules.variant.name, match.rules.length) == ("tavla", 5)
    assert write_gnubg_id(match).startswith("4HPkASjg2+ABMA")


async def test_the_usual_start_at_a_score_has_an_opening_roll(club, ada):
    await ada.says("/computer XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:4:1:5:10")
    assert "the Crawford game" in club.board.text
    assert club.board.text.endswith("Ada to play 3-1")
    await ada.gives_up()
    await ada.presses(club.last, "Rematch")
    assert (await club.stored(2)).match == replace((await club.stored()).match, ending=None)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (f"{BOARD.replace('E', 'K')}:0:0:1:61:0:0:0:3:6", "21 checkers"),
        (f"{BOARD}:0:0:1:71:0:0:0:3:6", "not 7"),
        (f"{BOARD}:0:0:1:61:3:0:0:3:6", "score of 3"),
        (f"{BOARD}:0:0:1:61:4:0:0:7:6 3", "score of 4"),
        (f"{BOARD}:0:0:1:61:0:0:1:3:6", "cannot be a Crawford game"),
        (f"{BOARD}:0:0:1:61:0:0:0:99:6", "to 25 at most"),
        (f"{BOARD}:1:0:1:61:0:0:0:7:6", "must have one"),
        (f"{BOARD}:0:1:1:61:0:0:0:7:6", "has no owner"),
        (f"{BOARD}:7:1:1:61:0:0:0:0:6", "64 is the most"),
        (f"{BOARD}:15:1:1:61:0:0:0:0:0 nocap", "512 is the most"),
        (f"{BOARD}:1:-1:1:D:0:0:0:7:6", "owns the cube"),
        (f"{BOARD}:1:1:1:61:0:0:0:7:6 tavla", "without the cube"),
        (f"{BOARD}:0:0:1:61:0:0", "10 fields"),
        (f"{BOARD}:0:0:1:61:0:0:0:3:6 rated", "unrated"),
        (xgid({6: 1}, {}), "That game is over"),
        (xgid({25: 1}, {6: 1}) + " narde", "no bar"),
        (xgid(dict.fromkeys(range(18, 24), 2), {24: 15}, variant=NARDE) + " narde", "six points"),
        (
            write_gnubg_id(at(roll=Roll(6, 1), doubled=True).match),
            "both a roll and an unanswered double",
        ),
        ("swap", "give me a position"),
    ],
)
async def test_an_impossible_position_is_refused_with_its_cause(club, ada, words, why):
    assert why in (await ada.says(f"/computer {words}")).text
    assert club.sql("SELECT id FROM matches") == []


@pytest.mark.parametrize("game", VARIANTS)
async def test_it_is_played_out_replayed_reviewed_exported_and_verified(club, ada, game):
    club.dice = None
    position = xgid({8: 2, 6: 2, 3: 1}, {7: 2, 5: 2, 2: 1}, (2, 2), variant=VARIANTS[game])
    await ada.says(f"/computer {position} {game}")
    start = club.board.picture
    await play_out(club, ada)
    assert "Practice (from a position)" in club.last.text
    assert "follow from its seed" in (await ada.says("/verify")).text
    frame = (await ada.says("/replay")).screen.animation[0]
    assert [side.checkers for side in frame.sides] == [side.checkers for side in start.sides]
    here = await ada.says("/review")
    assert "Ada, 1 of" in (await ada.presses(here, "Step through")).text
    for form in ["mat", "sgf"][: 1 if game == "narde" else 2]:
        read = await ada.uploads((await ada.says(f"/export {form}")).screen.file.data)
        assert figures(read) == figures(here) != []
    assert "has not finished a match" in (await ada.says(f"/profile {game}")).text


async def test_a_position_that_plays_itself_ends_at_once(club, ada):
    club.dice = None
    await ada.says(f"/computer {xgid({1: 1}, {1: 1}, (2, 1))}")
    assert "Ada wins the match" in club.last.text
    assert "all 0 rolls" in (await ada.says("/verify")).text


async def test_a_rematch_begins_from_the_same_position_after_a_restart(club, ada):
    await ada.says(f"/computer {practice.MUST_TAKE}")
    start = (await club.stored()).match
    await ada.sends("concede:1:0:0 confirmed")
    await club.restart()
    await ada.presses(club.last, "Rematch")
    assert (await club.stored(2)).match == start


@pytest.mark.long
async def test_a_reviews_errors_and_steps_can_be_played_from(club, ada, ben):
    review = await ada.uploads(match_file(length=5, turns=6))
    for number, label in enumerate(("Errors: Ben", "Step through"), start=1):
        shown = await ada.presses(review, label)
        await ben.presses(shown, "Play from here")
        assert "already begun" in (await ben.presses(shown, "Play from here")).text
        match = (await club.stored(number)).match
        assert shown.picture.sides[shown.picture.bottom].checkers in [
            after.mine for after in match.turn.plays
        ]
        assert (match.rules.length, club.board.dice) == (5, shown.dice)
        await club.wait(6)


async def test_a_puzzle_can_be_played_from_once_it_is_answered(club, ada):
    await invent_puzzles(club)
    puzzle = await ada.says("/puzzle narde")
    assert "Play from here" not in puzzle.buttons
    await ada.presses(await ada.sends(next(iter(puzzle.buttons.values()))), "Play from here")
    assert (await club.stored()).terms.rules.variant is NARDE
    assert club.board.dice == puzzle.dice


def test_the_button_keeps_every_rule_and_fits():
    names = [
        "crawford",
        "holland",
        "jacoby",
        "beavers",
        "triples",
        "hit_and_run",
        "last_roll",
        "pass_block",
    ]
    for variant, name, limit in itertools.product(VARIANTS.values(), names, (None, 1, 2**15)):
        rules = Ruleset(variant, 0, max_cube=limit)
        rules = replace(rules, **{name: not getattr(rules, name)})
        match = at(rules=rules, score=(3, 1), mover=SECOND, turns=9999, throws=0).match
        data = play_from_button(ENGLISH, match).data
        assert read_position_button(read_press(data).words) == match
        assert len(data) + len("999999999") - 1 <= MAX_BYTES


async def test_a_rated_matchs_position_is_not_played_from(club, ada, ben):
    await club.start_match(ada, ben)
    earlier = write_xgid((await club.stored()).match)
    await ada.says("8/5 6/5")
    match = (await club.stored()).match
    for words in (write_xgid(match), write_xgid(match) + " swap", earlier):
        assert "your rated match #1" in (await ben.says(f"/computer {words}")).text
    assert "your rated match #1" in (await ben.sends(play_from_button(ENGLISH, match).data)).text


async def test_no_help_is_given_where_a_rated_match_has_since_arrived(club, ada, ben):
    await ada.says("/settings tutor on")
    await ada.says(f"/computer {practice.bear_off()}")
    game = (await club.stored()).match.game
    await club.start_match(ada, ben)
    await club.arrange(game.position, match=2, roll=game.roll)
    assert "your rated match #2" in (await ada.says("/hint #1")).text
    await ada.says(f"{practice.BLUNDER} #1")
    assert not any("blunder" in message.text for message in club.messages)
    assert (await club.stored()).event_count > 3


async def test_the_daily_puzzle_is_played_from_only_after_it_has_closed(club, ada, ben):
    await invent_puzzles(club)
    ada.moderates = True
    await ada.says("/daily on")
    async with club.bot.manager.database.read() as tx:
        match = (await days.current(tx, 1)).problem().analysis.match
    assert "Play from here" not in club.last.buttons
    assert "still open" in (await ben.says(f"/computer {write_xgid(match)}")).text
    assert "still open" in (await ben.sends(play_from_button(ENGLISH, match).data)).text
    begun = Referee.begin_at(match.changed(turns=8), club.dice)
    played = begun.play(match.game.mover, next(iter(match.turn.plays.values())).steps)
    file = write_mat(match.rules, Pair("a", "b"), played.events).encode()
    assert "still open" in (await ben.uploads(file)).text
    await ada.says("/daily off")
    await club.wait(2 * DAY)
    assert await ben.says(f"/computer {write_xgid(match)}") is None
    assert (await club.stored()).is_from_position
