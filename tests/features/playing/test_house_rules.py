"""Whole matches with `nohitandrun`, `passblock` and `lastroll`, and their pages of `/rules`."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from chatbot.analysis.levels import Engine
from chatbot.api import Position, Roll, read_match
from chatbot.formats.notation import write_steps
from chatbot.messages.text import plain
from chatbot.rules.game import Phase
from tests.support.games import FIRST, SECOND, racing_play

DRAWN = "the game is drawn, and nobody scores"
DRAWN_SEED, SALT = b"11", "1"
"""With these dice, two players who race draw the first game of narde."""


@pytest.fixture
def fixed_seed(club, monkeypatch):
    """Real dice from `DRAWN_SEED` and `SALT`, so that `/verify` can check them."""
    club.dice = None
    secrets = SimpleNamespace(token_bytes=lambda size: DRAWN_SEED)
    monkeypatch.setattr("chatbot.match.offers.secrets", secrets)
    monkeypatch.setattr("chatbot.match.starting.salt_of", lambda origin: SALT)


@pytest.fixture
def quick_engine(monkeypatch):
    """Judge by the rules of thumb, since the networks take minutes over whole games of narde."""
    monkeypatch.setattr("chatbot.engine.engines.engines_for", lambda *_, **__: [Engine.HEURISTIC])


async def race(club, players, until=lambda match: False):
    while not ((match := (await club.stored()).match).ending or until(match)):
        player = players[match.game.actor]
        if match.game.phase is Phase.ROLL:
            await player.says("/roll")
        elif await player.says(f"/move {write_steps(racing_play(match))}"):
            assert await player.says("/done") is None


def everything_shown(club):
    return "\n".join(plain(screen.text) for screen in club.outlet.screens)


async def require_sound_records(club, member):
    """Export, verify and review the match that has ended, and return its file's replay."""
    stored, file = await club.stored(), (await member.says("/export")).screen.file
    replay = read_match(file.data)
    assert replay.rules == replace(stored.terms.rules, max_cube=None)
    assert replay.illegal == replay.oddities == []
    assert "rolls follow from its seed" in (await member.says("/verify")).text
    review = (await member.says("/review")).text
    assert "Ada: PR" in review
    uploaded = (await member.uploads(file.data)).text
    assert uploaded.splitlines()[1:3] == review.splitlines()[1:3]
    return replay


@pytest.mark.long
@pytest.mark.usefixtures("fixed_seed", "quick_engine")
async def test_a_drawn_game_survives_a_restart_and_is_in_every_record(club, ada, ben):
    await ada.says("/challenge narde lastroll passblock", ben)
    await ben.says("/accept")
    await race(club, (ada, ben), until=lambda match: match.game.number == 2)
    await club.restart()
    await race(club, (ada, ben))
    assert "has one last roll" in everything_shown(club)
    assert DRAWN in everything_shown(club)
    assert (await require_sound_records(club, ada)).drawn == [1]
    last_frame = (await ada.says("/replay #1 1")).screen.animation[-1]
    assert [side.checkers[0] for side in last_frame.sides] == [15, 15]


@pytest.mark.long
@pytest.mark.parametrize("terms", ["tavla nohitandrun", "narde lastroll passblock"])
@pytest.mark.usefixtures("fixed_seed", "quick_engine")
async def test_a_whole_match_against_the_computer(club, ada, terms):
    await ada.says(f"/computer medium {terms}")
    await race(club, [ada], until=lambda match: match.game.turns > 20)
    await club.restart()
    await race(club, [ada])
    assert "wins the match" in club.last.text
    await require_sound_records(club, ada)


async def test_a_last_roll_is_played_after_a_restart_with_a_hint(club, ada, ben):
    await club.start_match(ada, ben, "narde lastroll 3 unrated", dice=[(5, 2), (6, 5), (6, 1)])
    await club.arrange(Position.of({6: 1, 1: 1}, {6: 1, 1: 1}), roll=Roll(6, 1), turns=80, throws=2)
    await ada.says("6/off 1/off")
    assert "Ben moved second, and so has one last roll." in club.board.text
    await club.restart()
    assert "cannot lose this game" in (await ada.says("/resign single")).text
    assert "Single" not in " ".join((await ada.says("/resign")).buttons)
    assert "Single" in " ".join((await ben.says("/resign")).buttons)
    assert "Best with 6-1: 6→off 1→off" in (await ben.says("/hint")).text
    await ben.says("6/off 1/off")
    match = (await club.stored()).match
    assert (match.score, match.game.number, match.game.opener) == ((0, 0), 2, SECOND)
    assert DRAWN in club.board.text


@pytest.mark.parametrize("level", ["medium", "hard", "expert", "master"])
async def test_the_computer_draws_with_its_last_roll(club, ada, level):
    club.script([(5, 2), (6, 5), (6, 1)])
    await ada.says(f"/computer {level} narde lastroll")
    position = Position.of({6: 1, 1: 1}, {6: 1, 1: 1})
    await club.arrange(position, mover=FIRST, roll=Roll(6, 1), turns=80, throws=2)
    await ada.says("6/off 1/off")
    assert DRAWN in club.board.text
    assert (await club.stored()).match.game.number == 2


@pytest.mark.parametrize(
    ("terms", "sides", "refused", "rule", "allowed"),
    [
        ("tavla nohitandrun", ({6: 3}, {21: 1, 6: 14}), "6/4*/3", "No hit and run", "6/4* 6/5"),
        (
            "narde passblock",
            ({20: 1, 9: 2, 8: 2, 7: 2, 6: 2, 5: 2}, {24: 15}),
            "6/4 20/19",
            "cannot end your turn holding them",
            "6/4/3",
        ),
    ],
)
async def test_a_refusal_names_the_rule(club, ada, ben, terms, sides, refused, rule, allowed):
    await club.start_match(ada, ben, terms)
    await club.arrange(Position.of(*sides), mover=FIRST, roll=Roll(2, 1), turns=20)
    assert rule in (await ada.says(f"/move {refused}")).text
    assert await ada.says(f"/move {allowed}") is None
    assert (await club.stored()).match.game.turns > 20


@pytest.mark.parametrize(
    ("game", "words"), [("tavla", ["nohitandrun"]), ("narde", ["lastroll", "passblock", "nokoks"])]
)
async def test_the_rules_teach_each_option_on_its_games_page(ada, game, words):
    page = await ada.presses(await ada.says(f"/rules {game}"), "House rules")
    assert page.picture.arrows
    for word in words:
        assert f"\n{word}\n" in page.text
        assert (await ada.says(f"/rules {word}")).text == page.text


async def test_a_game_without_house_rules_has_no_such_page(ada):
    page = await ada.says("/rules backgammon options")
    assert page.text.startswith("Backgammon: Moving")
    assert "House rules" not in page.buttons


async def test_the_terms_of_a_match_lead_to_the_house_rules(ada):
    page = await ada.presses(await ada.says("/help terms"), "Long narde: House rules")
    assert "one last roll" in page.text
