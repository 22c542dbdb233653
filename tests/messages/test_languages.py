import re
from dataclasses import replace
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from chatbot.analysis.levels import Level
from chatbot.messages.language import CATALOGUES, LANGUAGES, translator_for
from chatbot.messages.rolls import _CALLS
from chatbot.messages.screen import Layout
from chatbot.messages.term_names import points
from chatbot.messages.text import Block, Code, plain
from chatbot.render.description import BoardPicture
from scripts.catalogues import marked_messages, updated
from tests.messages.event_tour import event_tour
from tests.messages.practice_tour import practice_tour
from tests.messages.puzzle_tour import puzzle_tour
from tests.messages.study_tour import study_tour
from tests.messages.tour import tour
from tests.support.limits import require_within_limits

pytestmark = pytest.mark.long

FOREIGN = [code for code in LANGUAGES if code != "en"]
# The worst for Telegram, which counts UTF-16 units, and for Discord, which counts escapes.
LONG_NAMES = "🎲" * 64, "*_" * 32


def fields(message):
    return {name for _text, name, *_rest in Formatter().parse(message) if name}


def as_forms(message):
    return (message,) if isinstance(message, str) else message


@pytest.mark.parametrize("language", FOREIGN)
def test_a_catalogue_has_exactly_the_marked_messages_with_their_fields_and_plurals(language):
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        catalogue = read_po(source)
    entries = [entry for entry in catalogue if entry.id]
    assert {entry.id for entry in entries} == {each.id for each in marked_messages() if each.id}
    for entry in entries:
        assert not entry.fuzzy, entry.id
        assert len(as_forms(entry.string)) == (catalogue.num_plurals if entry.pluralizable else 1)
        for form in as_forms(entry.string):
            assert form, entry.id
            assert fields(form) == fields(as_forms(entry.id)[0]), entry.id
            assert set(re.findall(r"/[a-z]{4,}", form)) == set(
                re.findall(r"/[a-z]{4,}", as_forms(entry.id)[0])
            )


def test_updating_a_catalogue_adds_removes_and_flags_messages_and_keeps_its_header():
    header = 'msgid ""\nmsgstr ""\n"Language: tr\\n"\n\n'
    kept = 'msgid "Roll"\nmsgstr "Zar at"\n'
    old = 'msgid "Gone"\nmsgstr "Yok"\n\nmsgid "Take the cube"\nmsgstr "Küpü al"\n\n'
    template = Catalog()
    for message in ("Roll", "Take the cube now", "Beaver"):
        template.add(message)
    assert updated(header + old + kept, template) == (
        f'{header}msgid "Beaver"\nmsgstr ""\n\n{kept}\n'
        '#, fuzzy\nmsgid "Take the cube now"\nmsgstr "Küpü al"\n',
        2,
    )


def test_russian_has_three_plurals():
    said = [plain(points(translator_for("ru"), count)) for count in (1, 3, 11, 21)]
    assert said == ["1 очко", "3 очка", "11 очков", "21 очко"]


@pytest.mark.parametrize(
    ("language", "room"),
    [
        ("en", Layout(5, 20, has_few_edits=True)),
        *((language, Layout(5, 5)) for language in FOREIGN),
    ],
)
async def test_every_screen_is_within_both_platforms_limits_and_in_its_language(
    club, language, room, caplog
):
    club.outlet.room = room
    await club.restart()
    ada, ben = (
        replace(club.member(name), language=language, moderates=True) for name in LONG_NAMES
    )
    await tour(club, ada, ben)
    await event_tour(club, ada, ben)
    await puzzle_tour(club, ada, ben)
    await study_tour(club, ada, ben)
    await practice_tour(club, ada, ben)
    provoked = re.compile(" chat far|No daily puzzle")
    assert [each for each in caplog.records if not provoked.search(each.getMessage())] == []
    assert any("\n…\n" in plain(screen.text) for screen in club.outlet.screens)
    for screen in club.outlet.screens:
        require_within_limits(screen, room)
        if language == "ru":
            assert latin_words(screen) == set(), plain(screen.text)


def latin_words(screen):
    """In Russian, any is a message that was never marked, unless it is something to be typed."""
    prose = [span for span in screen.text if not isinstance(span, Code | Block)]
    texts = [
        plain(prose),
        screen.alt_text,
        *(button.label for row in screen.keyboard for button in row),
    ]
    for picture in filter(None, [screen.picture, *screen.animation[:1]]):
        if isinstance(picture, BoardPicture):
            texts += [picture.heading, *(word for side in picture.sides for word in side[1:])]
        else:
            texts.append(picture.title)
    words = set(re.findall(r"(?<![/.\w])(?![0-9a-f]{64})[A-Za-z][\w-]+", " ".join(texts)))
    names = "Sheshbesh Telegram Discord GNUbg ID bar off English Türkçe create PR XGID bgsage Anki"
    names += " " + " ".join([*Level, "pr2", "pr40"])  # In the computer's name, as they are typed.
    rolls = {word for row in _CALLS for call in row for word in call.split()}
    return words - set(names.split()) - rolls
