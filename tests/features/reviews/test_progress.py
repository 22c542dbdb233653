"""`/progress`."""

from chatbot.render.charts import ProgressChart
from chatbot.rules.variants import TAVLA
from tests.features.reviews.files import claimed, file_of


def pr_in(summary):
    return float(summary.text.partition("Zoë: PR ")[2].partition(",")[0])


async def test_without_a_match_it_says_how_to_get_one(ada):
    assert "send me a match file" in (await ada.says("/progress")).text
    assert "chess" in (await ada.says("/progress chess")).text


async def test_matches_are_in_the_order_in_which_they_were_played(ada):
    later = await claimed(ada, file_of(1, EventDate="2026.03.04"))
    earlier = await ada.uploads(file_of(2, EventDate="2025.01.02"))
    progress = await ada.says("/progress")
    assert isinstance(progress.picture, ProgressChart)
    assert [round(pr, 1) for pr in progress.picture.values] == [pr_in(earlier), pr_in(later)]
    assert ["2025" in date for date in progress.picture.dates] == [True, False]
    assert f"{pr_in(earlier)} → {pr_in(later)}" in progress.text


async def test_it_names_the_two_costliest_kinds_of_error_with_puzzles_on_each(club, ada):
    await claimed(ada, file_of(turns=14))
    progress = await ada.says("/progress")
    _stages, topics = progress.picture.groups
    named = [bar.name for bar in topics.bars if bar.is_highlighted]
    assert len(named) == 2
    assert all(f"\n• {name}: " in progress.text for name in named)
    for name in named:
        topic = progress.buttons[f"Puzzles: {name}"].rpartition(":")[2].split()[0]
        puzzle = await ada.presses(progress, f"Puzzles: {name}")
        number = next(iter(puzzle.buttons.values())).rpartition(":")[2].split()[0]
        assert club.sql("SELECT topic FROM puzzles WHERE id = ?", int(number)) == [(topic,)]


async def test_it_opens_on_the_latest_game_and_has_a_button_for_each_other(club, ada):
    await claimed(ada, file_of())
    club.now += 1
    await ada.uploads(file_of(2, variant=TAVLA), "/review tavla")
    progress = await ada.says("/progress")
    assert progress.text.startswith("Your progress · Tavla")
    assert (await ada.presses(progress, "Backgammon")).text.startswith("Your progress · Backgammon")


async def test_a_reader_without_pictures_gets_the_bars_in_words(ada):
    await claimed(ada, file_of())
    await ada.says("/settings text")
    progress = await ada.says("/progress")
    assert progress.picture is None
    assert "PR by phase of the game: The opening " in progress.text
