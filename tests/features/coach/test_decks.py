"""Decks, as Anki's own package imports and shows them."""

import html
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, CubeAction, CubeEquities, Option
from chatbot.api import NACKGAMMON, NARDE, TAVLA, Pair, Roll, Ruleset
from chatbot.features.coach.cards import PastError, draw_cards, without_repeats
from chatbot.features.coach.deck_maker import MAX_CARDS
from chatbot.features.coach.decks import write_deck
from chatbot.messages.language import ENGLISH
from chatbot.messages.reasons import why
from chatbot.messages.text import plain
from chatbot.people.store.preferences import Preferences
from chatbot.rules.game import Cube
from tests.support.games import FIRST, SECOND, at, random_match
from tests.support.judgements import EVEN

NOW = 1_700_000_000
NAMES = Pair("Ada", "Ben")


def error_in(match, loss=0.1, names=NAMES):
    best, *others = list(match.turn.plays.values())[:3]
    options = Option(best, 0, EVEN), *(Option(play, -loss, EVEN) for play in others)
    return PastError(Mistake(Analysis(match, Engine.BGSAGE, options), others[-1]), names)


def opening(roll=(3, 1), **fields):
    return at(roll=Roll(*roll), **fields).match


def missed_double():
    options = Option(CubeAction.DOUBLE, 0.7, EVEN), Option(CubeAction.NO_DOUBLE, 0.6, EVEN)
    analysis = Analysis(at().match, Engine.BGSAGE, options, CubeEquities(0.6, 0.7))
    return PastError(Mistake(analysis, CubeAction.NO_DOUBLE), NAMES)


def deck(*errors, now=NOW, language="en", **preferences):
    return write_deck(draw_cards(errors, language, Preferences(**preferences)), now)


def import_deck(collection, data):
    path = Path(collection.path).with_name("deck.apkg")
    path.write_bytes(data)
    return collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path))).log


def cards_in(collection):
    return [collection.get_card(card) for card in sorted(collection.find_cards(""))]


@pytest.fixture
def anki(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as collection:
        yield collection


def test_a_deck_that_is_imported_twice_has_each_card_once_with_its_pictures(anki):
    errors = error_in(opening()), error_in(opening((6, 2))), missed_double()
    assert len(import_deck(anki, deck(*errors)).new) == 3
    for again in (deck(*errors), deck(*errors, now=NOW + 60)):
        assert list(import_deck(anki, again).new) == []
    assert (anki.note_count(), anki.card_count()) == (3, 3)
    assert [each.name for each in anki.decks.all_names_and_ids()] == ["Default", "Sheshbesh"]
    assert sum("Sheshbesh" in each.name for each in anki.models.all_names_and_ids()) == 1
    media = anki.media.check()
    assert (list(media.missing), list(media.unused)) == ([], [])
    pictures = [path.read_bytes()[:4] for path in Path(anki.media.dir()).iterdir()]
    assert pictures == [b"\x89PNG"] * 5


def test_a_match_without_errors_gives_a_deck_that_anki_accepts(anki):
    assert list(import_deck(anki, deck()).new) == []


def test_a_later_deck_updates_a_card_and_keeps_its_schedule(anki):
    import_deck(anki, deck(error_in(opening())))
    [card] = cards_in(anki)
    anki.sched.set_due_date([card.id], "12!")
    studied = anki.get_card(card.id)

    later = error_in(opening(), 0.25), missed_double()
    log = import_deck(anki, deck(*later, now=NOW + 60, language="ru", theme="walnut"))
    updated, _new = cards_in(anki)
    assert (len(log.updated), len(log.new)) == (1, 1)
    assert (updated.id, updated.ivl, updated.due) == (card.id, 12, studied.due)
    assert "0.250" in updated.answer()
    assert "How do you play" not in updated.question()
    assert list(anki.media.check().missing) == []


def test_the_front_asks_and_only_the_back_answers(anki):
    error = error_in(opening())
    import_deck(anki, deck(error, text_board=True))
    [card] = cards_in(anki)
    front, back, note = card.question(), card.answer(), card.note()
    assert "How do you play <b>3-1</b>?" in front
    assert note["Board"] in front
    assert note["BoardAfter"] in back
    assert note["BoardAfter"] not in front
    for part in ("Best: ", "which cost 0.100", "Ada – Ben", "XGID="):
        assert (part in front, part in back) == (False, True)
    assert plain(why(ENGLISH, error.mistake)) in html.unescape(re.sub("<.*?>", "", back))
    assert back.count("<tr class=") == 3
    assert "sheshbesh::blunder" in note.tags


@pytest.mark.parametrize(
    "name", ["<script>x()</script>", '" onload="x()', "[sound:a.mp3]", "[$]x[/$]", "a\x1fb"]
)
def test_a_name_stays_text(anki, name):
    import_deck(anki, deck(error_in(opening(), names=Pair(name, "Ben"))))
    [card] = cards_in(anki)
    shown = card.question() + card.answer()
    assert name not in shown
    assert (card.question_av_tags(), card.answer_av_tags()) == ([], [])
    assert "<script" not in shown
    assert "latex" not in shown
    assert "Ben · game 1" in card.note()["Source"]


def test_the_same_question_is_one_card_whatever_the_match_seat_or_names():
    first = error_in(opening(score=(2, 4), cube=Cube(2, FIRST)))
    nine = Ruleset(NACKGAMMON, 9, max_cube=None)
    same = opening(score=(6, 4), cube=Cube(2, SECOND), mover=SECOND, number=3, turns=9)
    same = error_in(replace(same, rules=nine), 0.05, Pair("Cem", "Dan"))
    assert without_repeats([first, same]) == [first]


def test_another_roll_score_cube_or_game_is_another_card():
    matches = [
        opening(),
        opening((4, 1)),
        opening(score=(1, 0)),
        opening(score=(0, 1)),
        opening(cube=Cube(2, FIRST)),
        opening(cube=Cube(2, SECOND)),
        opening(rules=Ruleset(TAVLA, 7)),
        opening(rules=Ruleset(TAVLA, 7, hit_and_run=False)),
        opening(rules=Ruleset(length=0)),
    ]
    assert len(without_repeats(map(error_in, matches))) == len(matches)


def test_a_cards_identity_is_the_one_that_learners_already_have(anki):
    import_deck(anki, deck(error_in(opening())))
    [card] = cards_in(anki)
    assert (card.note().guid, card.note().mid) == ("o]kiev{2.W", 1_731_906_453)


@pytest.mark.parametrize("rules", [Ruleset(length=7), Ruleset(NARDE, 7)])
def test_a_full_deck_fits_discords_ten_megabytes(rules):
    states = (referee.match for referee in random_match(rules, 1, resigns=0))
    busy = (each for each in states if each.game.roll and len(each.turn.plays) > 5)
    errors = [error_in(each, names=Pair("Ж" * 32, "W" * 32)) for each in islice(busy, 5, 45, 4)]
    assert len(deck(*errors, language="ru", theme="walnut")) / 10 * MAX_CARDS < 9_000_000


def test_writing_a_deck_leaves_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    deck(missed_double())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.long
def test_the_bot_starts_without_importing_genanki():
    script = "import sys, chatbot.app, chatbot.cli; sys.exit('genanki' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
