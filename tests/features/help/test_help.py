"""`/help` and `/start`, as a beginner meets them."""

from dataclasses import replace

import pytest

from chatbot.features.computer.feature import FEATURE as COMPUTER
from chatbot.features.enabled import FEATURES
from chatbot.features.help.topics import TOPICS
from chatbot.features.opponents.feature import FEATURE as OPPONENTS
from chatbot.messages.screen import Layout
from chatbot.rules.variants import BACKGAMMON, NARDE, TAVLA
from tests.support.features import COMMANDS

PHONE_LETTERS = 36
"""About how many fit across a phone, in one row of buttons."""


async def press_first(member, shown):
    return await member.sends(next(iter(shown.buttons.values())))


@pytest.mark.parametrize("room", [Layout(5, 5), Layout(5, 20, has_few_edits=True)])
@pytest.mark.parametrize(
    ("language", "variant", "example"),
    [("en", BACKGAMMON, "13/8"), ("tr", TAVLA, "13 🎲5"), ("ru", NARDE, "13 🎲5")],
)
async def test_the_first_button_twice_starts_the_usual_game_with_the_buttons_that_were_explained(
    club, ada, room, language, variant, example
):
    club.outlet.room, ada.language = room, language
    await club.restart()
    page = await press_first(ada, await ada.says("/help"))
    assert example in page.text
    assert page.picture.shows_route
    await press_first(ada, page)
    stored = await club.stored()
    assert (stored.terms.rules.variant, stored.terms.rules.length) == (variant, 1)
    assert (stored.level, stored.terms.rated) == ("easy", False)
    assert ("🎲" in next(iter(club.board.buttons))) == ("🎲" in example)


async def test_the_first_game_follows_the_communitys_default_and_my_style_of_buttons(ada):
    await replace(ada, moderates=True).says("/admin defaults 7 tavla")
    await ada.says("/settings buttons notation")
    page = await ada.presses(await ada.says("/help"), "First game")
    assert page.text.startswith("First game: Tavla")
    assert "13/8" in page.text


async def test_start_in_private_and_the_rules_lead_to_a_first_game_of_the_chosen_game(ada):
    ada = ada.privately
    card = await ada.presses(await ada.says("/start"), "Long narde")
    for shown in (card, await ada.says("/rules narde winning")):
        assert (await ada.presses(shown, "First game")).text.startswith("First game: Long narde")


async def test_a_groups_card_points_to_help(ada):
    assert "/help leads you to a first game" in (await ada.says("/start")).text


@pytest.mark.parametrize("language", ["en", "tr", "ru"])
async def test_the_welcome_fits_a_phone_and_has_no_notation(ada, language):
    welcome = await replace(ada, language=language).says("/help")
    assert len(welcome.text) < 250
    assert not any(map(str.isdigit, welcome.text))
    for row in welcome.screen.keyboard:
        assert max(len(button.label) for button in row) <= PHONE_LETTERS / len(row)


def test_every_command_is_under_one_topic():
    listed = [name for topic in TOPICS.values() for name in topic.commands.split()]
    assert sorted([*listed, "help"]) == sorted(COMMANDS)


async def test_a_topic_opens_by_its_button_its_name_or_a_command_and_leads_back(ada):
    welcome = await ada.says("/help")
    topic = await ada.presses(welcome, "The club")
    assert "/ladder – Join a ladder" in topic.text
    for words in ("club", "Ladder", "/league"):
        assert (await ada.says(f"/help {words}")).text == topic.text
    assert (await ada.presses(topic, "Back")).text == welcome.text
    assert (await ada.says("/help me please")).text == welcome.text


async def test_nothing_is_offered_that_a_removed_feature_would_have_to_answer(club, ada):
    club.features = [each for each in FEATURES if each is not COMPUTER and each is not OPPONENTS]
    await club.restart()
    for words in ("/help", "/help first", "/help opponents", "/rules"):
        shown = await ada.says(words)
        assert not {"First game", "Play a match", "Start the game"} & shown.buttons.keys()
        assert "/challenge" not in shown.text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("/challenge xyzzy", "/help terms lists the ones I do."),
        ("/resign xyzzy", "Try one of these: single, gammon, backgammon, mars, koks, match."),
        ("/roll xyzzy", "Send the command without it."),
    ],
)
async def test_an_unknown_option_is_answered_with_what_would_work(club, ada, ben, text, advice):
    await club.start_match(ada, ben)
    assert (await ada.says(text)).text == f"I do not know the option xyzzy. {advice}"
