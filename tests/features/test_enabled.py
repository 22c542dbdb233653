"""Features can be added and removed without touching anything else."""

import re
import shutil
from pathlib import Path

import pytest

import chatbot
from chatbot.db.tables import metadata
from chatbot.features.enabled import FEATURES
from chatbot.messages.buttons import button
from chatbot.messages.screen import Screen
from chatbot.routing.feature import Command, Feature, Gives, verbs_of
from tests.adapters.players import ADA, begin, both_act
from tests.support.features import COMMANDS
from tests.support.process import Bot

PACKAGE = Path(chatbot.__file__).parent
# Each is given with one of its commands, if it has any.
REMOVABLE = {
    "opponents": "challenge",
    "reviews": "review",
    "rollouts": None,
    "daily": "daily",
    "records": "profile",
    "leagues": "league",
    "results": "result",
    "webboard": "table",
    "webstudy": None,
    "clubs": "admin",
    "help": "rules",
}
# Nothing else depends on them, so these are all that must go with them.
DEPENDENTS = {"reviews": ["webstudy"], "webboard": ["webstudy"]}


@pytest.fixture
def kind_of_bot():
    return Bot  # A forked one has imported every feature already.


def copy_without(feature, folder):
    """The bot runs in `folder`, and so imports this copy."""
    removed = [feature, *DEPENDENTS.get(feature, [])]
    ignored = shutil.ignore_patterns(*removed)
    shutil.copytree(PACKAGE, folder / "chatbot", ignore=ignored)
    shutil.copytree(Path(__file__).parents[2] / "migrations", folder / "migrations")
    enabled = folder / "chatbot" / "features" / "enabled.py"
    text, lines = re.subn(
        rf".*\b({'|'.join(removed)})\b.*\n", "", enabled.read_text(encoding="utf-8")
    )
    assert lines == 2 * len(removed)
    enabled.write_text(text, encoding="utf-8")


@pytest.mark.long
@pytest.mark.parametrize("feature", REMOVABLE)
async def test_without_a_feature_the_bot_starts_and_plays(telegram, bot, tmp_path, feature):
    copy_without(feature, tmp_path)
    telegram.hurry()
    await bot.start(telegram, USE_BGSAGE="false")
    if command := REMOVABLE[feature]:
        assert command in set(COMMANDS) - set(telegram.commands)
    if feature == "opponents":
        await telegram.command(ADA, "computer", level="easy")
        await bot.until("SELECT 1 FROM events WHERE number > 1")
    else:
        await both_act(telegram, bot, await begin(telegram))
    await telegram.command(ADA, "stop")
    await telegram.press(ADA, await telegram.shown("Give up match"), "Yes, give up the match")
    await telegram.shown("Ada gave up")
    await telegram.command(ADA, "forget")
    await telegram.press(ADA, await telegram.shown("Forget you"), "Yes, forget me")
    await telegram.shown("I have forgotten you")


async def test_a_new_command_needs_only_its_feature(club, ada):
    async def greet(call):
        again = button("Again", "greet", words="again")
        return call.page(Screen((f"Hello {call.words}",), ((again,),)))

    greeting = Feature(commands=[Command("greet", "Say hello", greet, (), Gives.PRIVATE)])
    club.features = (greeting, *FEATURES)
    await club.restart()
    assert (await ada.presses(await ada.says("/greet"), "Again")).text == "Hello again"
    assert (await ada.says("/help all")).text.endswith("/greet – Say hello")


def test_two_features_cannot_share_a_verb():
    with pytest.raises(ValueError, match="'roll'"):
        verbs_of([*FEATURES, Feature(commands=[COMMANDS["roll"]])])


def test_each_feature_lists_the_tables_that_it_defines():
    defined = {
        name
        for path in PACKAGE.glob("features/*/tables.py")
        for name in re.findall(r'Table\(\s*"(\w+)"', path.read_text(encoding="utf-8"))
    }
    listed = {table.name for feature in FEATURES for table in feature.tables}
    assert listed == defined < set(metadata.tables)


def test_no_folder_has_more_than_20_modules():
    folders = {path.parent for path in PACKAGE.rglob("*.py")}
    assert [folder for folder in folders if len(list(folder.glob("*.py"))) > 20] == []
