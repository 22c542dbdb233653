"""Who won a game of a `.mat` file, in the layouts of the sites and where the evidence conflicts."""

import re

import pytest

from chatbot.analysis.files import read_for_review
from chatbot.api import BACKGAMMON, read_match
from tests.support.games import FIRST, SECOND

OPENING = "  1) 43: 24/20 13/10              61: 13/7 8/7"
RIGHT = " " * 34
NEXT_GAME = "\n Game 2\n Left : {}                        Right : {}\n  1) 31: 8/5 6/5"


def file(*rows, score=(0, 0)):
    names = " Left : {}                        Right : {}".format(*score)
    return "\n".join(["5 point match", "", " Game 1", names, *rows]) + "\n"


def outcome(text):
    replay = read_match(text.encode())
    assert replay.illegal == []
    return replay.games[0].winner, replay.games[0].points, [str(n.why) for n in replay.oddities]


@pytest.mark.parametrize("saved", [str, lambda text: re.sub(" +", " ", text)])
@pytest.mark.parametrize(
    ("rows", "winner"),
    [
        ([OPENING, " Losses 2 point", "", "      Wins 2 point"], FIRST),
        ([OPENING, "  2) 21: 13/11 6/5       55:", " Losses 2 point", "      Wins 2 point"], FIRST),
        ([OPENING, "  2) 21: 13/11 6/5         2)  Losses 2 point        Wins 2 point"], SECOND),
        ([OPENING, "  2) 21:                   2)  Losses 2 point        Wins 2 point"], SECOND),
        (["  1) 43: 24/20 13/10                1)  Losses 2 point        Wins 2 point"], SECOND),
    ],
    ids=["after a play", "after a roll", "number twice", "number twice, unplayed", "first row"],
)
def test_galaxy_players_resign_after_their_own_roll(rows, winner, saved):
    assert outcome(saved(file(*rows))) == (winner, 2, [])


def test_the_opening_play_stays_the_left_players_when_a_concession_follows_it():
    for ending in ("  1)  Losses 1 point   Wins 1 point", f"\n  2) Resigned Game\n{RIGHT}Wins 1"):
        [game] = read_match(file(f"  1) 43: 24/20 13/10 {ending}").encode()).games
        assert [decision.event.seat for decision in game.decisions] == [FIRST]


@pytest.mark.parametrize("words", ["Resigned Game", "Resigned Match", "Forfeits", "Lost on time"])
@pytest.mark.parametrize("column", [" ", RIGHT])
@pytest.mark.parametrize(("indent", "winner"), [("   ", FIRST), (RIGHT, SECOND)])
def test_wins_decides_whichever_column_opengammon_resigns_in(words, column, indent, winner):
    text = file(OPENING, f"  2){column}{words}", f"{indent}Wins 2 points")
    assert outcome(text) == (winner, 2, [])


def test_a_resignation_beside_a_play_is_no_part_of_the_play():
    text = file(OPENING, "  2) 21: 13/11 6/5                Resigned Game", f"{RIGHT}Wins 1 points")
    assert outcome(text) == (SECOND, 1, [])


@pytest.mark.parametrize("reason", ["by forfeit", "as Left resigns"])
def test_words_that_explain_a_win_do_not_move_it_to_the_left(reason):
    assert outcome(file(OPENING, f"{RIGHT}Wins 1 point {reason}")) == (SECOND, 1, [])


def test_a_resignation_with_no_result_is_a_guess_with_a_note():
    winner, points, [note] = outcome(file(OPENING, "  2) Resigned Game"))
    assert (winner, points, "does not say who won" in note) == (SECOND, 1, True)


def test_a_resignation_whose_column_is_lost_is_a_guess_with_a_note():
    winner, _points, [note] = outcome(re.sub(" +", " ", file(OPENING, " Resigns", " Wins 1 point")))
    assert (winner, "layout does not show" in note) == (SECOND, True)


@pytest.mark.parametrize("answer", ["Rejects", ""])
def test_a_resignation_that_was_not_accepted_does_not_end_the_game(answer):
    rows = [OPENING, f"  2)  Resigns                     {answer}", "  3) 21: 13/11 6/5"]
    assert outcome(file(*rows)) == (None, 0, [])


@pytest.mark.parametrize(
    ("text", "winner", "why"),
    [
        (file(OPENING, "  2)  Resigns", "      Wins 1 point"), FIRST, "resign"),
        (file(OPENING, "  2)  Resigns", NEXT_GAME.format(1, 0)), FIRST, "resign"),
        (file(OPENING, "      Wins 1 point", NEXT_GAME.format(0, 1)), SECOND, "result"),
        (file(OPENING, "  2)  Doubles => 2     Drops", f"{RIGHT}Wins 1 point"), FIRST, "result"),
        (file(OPENING, "  2)  Doubles => 2     Drops", NEXT_GAME.format(0, 1)), FIRST, "score"),
        (file(OPENING, "      Wins 2 points and the match", score=(0, 3)), FIRST, "and the match"),
    ],
    ids=lambda value: value if value in ("resign", "result", "score", "and the match") else "",
)
def test_evidence_that_names_the_other_player_is_noted(text, winner, why):
    found, _points, [note] = outcome(text)
    assert (found, "winner is in doubt" in note, why in note) == (winner, True, True)


def test_a_review_shows_no_winner_that_is_in_doubt():
    def winner(*rows):
        return read_for_review(file(OPENING, *rows).encode(), BACKGAMMON).winner

    assert winner("  2)  Resigns", f"{RIGHT}Wins 5 points") is SECOND
    assert winner("  2)  Resigns", "      Wins 5 points") is None
