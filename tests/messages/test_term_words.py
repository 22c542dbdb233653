"""Terms in each language's own words."""

from dataclasses import replace

import pytest

from chatbot.analysis.levels import Level
from chatbot.formats.variant_names import variant_named
from chatbot.messages.language import ENGLISH, LANGUAGES, translator_for
from chatbot.messages.term_names import LEVEL_NAMES, VARIANT_NAMES, describe_terms, terms_line
from chatbot.messages.terms import (
    BadTerms,
    read_terms,
    read_variant,
    scanning,
    take_level,
    unknown_option,
)
from chatbot.messages.terms.vocabulary import fillers, key, known_phrases
from chatbot.messages.text import plain
from chatbot.refusal import Refusal
from chatbot.rules.variants import VARIANTS
from tests.messages.many_terms import every_ruleset, many_terms

WITHOUT_ACCENTS = str.maketrans("çğıöşüёй", "cgiosuеи")
TURKISH_CAPITALS = str.maketrans("iı", "İI")


def spellings(line):
    hurried = line.lower().translate(WITHOUT_ACCENTS).replace(" ·", "")
    return {line, line.upper(), line.translate(TURKISH_CAPITALS).upper(), hurried}


def refusal_of(read, *arguments):
    with pytest.raises(Refusal) as caught:
        read(*arguments)
    return plain(ENGLISH(caught.value.reason.value, **caught.value.fields))


@pytest.mark.long
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_printed_summary_is_read_back_in_any_case_and_without_accents(language):
    for terms in many_terms():
        for line in spellings(plain(terms_line(translator_for(language), terms))):
            assert read_terms(line, {}) == terms, line


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_full_description_of_the_rules_is_read_back(language):
    for words in every_ruleset(lengths=("session", 2, 5, 21)):
        terms = read_terms(words, {})
        match, rules, _clock = plain(describe_terms(translator_for(language), terms)).split("\n")
        assert read_terms(f"{match} {rules}", {}) == terms


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_printed_games_and_levels_are_read(language):
    _ = translator_for(language)
    for game, name in VARIANT_NAMES.items():
        for word in spellings(_.label(name)):
            assert read_variant(word) is variant_named(word) is VARIANTS[game]
    for level, name in LEVEL_NAMES.items():
        for word in spellings(_.label(name)):
            assert take_level(f"5 {word} tavla") == (level, "5 tavla")
            assert take_level("", word) == (level, "")


@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        ("5 tavla günlük", "5 tavla daily"),
        ("tavla 5 GUNLUK", "5 tavla daily"),
        ("tavla PUANSIZ", "tavla unrated"),
        ("tavla puansiz 5 puanlık maç", "5 tavla unrated"),
        ("5 puanlı", "5 rated"),
        ("5'lik tavla 30 sn", "5 tavla 30s"),
        ("tavla 7’ye kadar 2 dk.", "7 tavla 2m"),
        ("beşlik tavla vurkaç yasak", "5 tavla nohitandrun"),
        ("tavla 3 dakikalık", "tavla 3m"),
        ("uzun tavla 2 saat", "narde 2h"),
        ("modern tavla seans 10sn+8dk", "bg session 10s+8m"),
        ("нарды до 5", "narde 5"),
        ("короткие нарды до 5 очков 5 мин", "bg 5 5m"),
        ("нарды короткие 1 день", "bg 24h"),
        ("в длинные до трёх без кокса", "narde 3 nokoks"),
        ("в длинные до трех с ничьей", "narde 3 lastroll"),
        ("нарды до 3-х, 30 сек на ход", "narde 3 30s"),
        ("нарды до 5 с коксом", "narde 5"),
        ("нарды до 5 5 с", "narde 5 5s"),
        ("нарды до 5, 1 день на ход", "narde 5 daily"),
        ("ТАВЛУ до 5-ти не на рейтинг", "tavla 5 unrated"),
        ("5-point match 1h30m", "5 90m"),
        ("1 min 20", "20 60s"),
        ("tavla no hit and run", "tavla nohitandrun"),
    ],
)
def test_everyday_words_mean_what_the_keywords_do(typed, keywords):
    assert read_terms(typed, {}) == read_terms(keywords, {})


def test_no_phrase_has_two_meanings():
    meanings = dict.fromkeys(map(key, fillers()))
    for phrase, setting in known_phrases():
        assert meanings.setdefault(key(phrase), setting) == setting, phrase


def test_a_communitys_option_can_be_turned_off_in_words():
    asked = read_terms("с коксом без ничьей", {}, "narde 5 nokoks lastroll")
    assert asked == read_terms("narde 5", {})


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("5 tavla Günlk", "option Günlk. Did you mean günlük?"),
        ("puansz", "Did you mean puansız"),
        ("нарды без ретинга", "option без ретинга. Did you mean без рейтинга"),
        ("5 tvala", "Did you mean tavla"),
        ("no-crawfrod", "option no-crawfrod. Did you mean nocrawford"),
        ("xyzzy5", "option xyzzy5. /help terms lists"),
        ("kolay", "I do not know the option kolay."),
        ("tavla без кокса", "без кокса is for long narde only."),
        ("PUANLI puansız", "PUANLI and puansız do not go together"),
        ("до 30 очков", "not 30 очков."),
        ("10 sn + 8 gün", "not 10 sn + 8 gün."),
    ],
)
def test_a_refusal_quotes_what_was_typed_and_suggests_the_nearest_words(typed, said):
    assert said in refusal_of(read_terms, typed, {})


def test_only_words_that_would_be_accepted_are_suggested():
    assert "Did you mean kolay?" in refusal_of(take_level, "kolya")
    assert "kolay" not in refusal_of(read_terms, "kolya", {})
    assert "Did you mean günlük?" in refusal_of(read_terms, "", {"clock": "günlk"})
    assert "günlük" not in refusal_of(read_variant, "günlk")


def test_another_command_gives_its_own_words_to_suggest():
    refusal = unknown_option("CONFRIM", ["autoroll", "confirm"])
    assert plain(refusal.fields["nearest"]) == "confirm"
    assert unknown_option("confrim").reason is BadTerms.NOT_TAKEN


def test_one_level_may_be_said_twice_but_not_two():
    assert take_level("легкий easy", "Kolay") == (Level.EASY, "")
    assert take_level("tavla 5") == (None, "tavla 5")
    assert "zor and easy do not go together" in refusal_of(take_level, "zor", "easy")


@pytest.mark.long
async def test_the_computer_is_asked_for_in_a_players_own_words(club, ada):
    await ada.says("/computer нарды до 3 ЛЕГКИЙ")
    shown = "\n".join(plain(screen.text) for screen in club.outlet.screens)
    assert "Sheshbesh (easy)" in shown
    assert "Long narde · 3-point match" in shown


@pytest.mark.parametrize("word", ["5 ", "до ", "a move "])
def test_the_work_of_reading_grows_in_line_with_the_text(monkeypatch, word):
    lookups = []

    class Counted(dict):
        def __contains__(self, phrase):
            lookups.append(phrase)
            return super().__contains__(phrase)

    known = scanning.vocabulary()
    monkeypatch.setattr(
        scanning, "vocabulary", lambda: replace(known, phrases=Counted(known.phrases))
    )
    list(scanning.scan(word * 300))
    for_short_text = len(lookups)
    lookups.clear()
    list(scanning.scan(word * 600))
    assert for_short_text < len(lookups) < 2.2 * for_short_text
