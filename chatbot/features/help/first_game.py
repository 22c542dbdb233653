"""The page before a first game: all that a beginner must know, and the button that starts it."""

from chatbot.analysis.levels import Level
from chatbot.features.help.rules import PAGES, illustration
from chatbot.match.views.picture import alt_text, styled
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.play_words import is_plain
from chatbot.messages.screen import Screen, Style
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.terms import write_rules
from chatbot.messages.text import Bold, Code, join
from chatbot.people.store.preferences import Preferences
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import Variant


def first_game_screen(_: Translator, variant: Variant, preferences: Preferences) -> Screen:
    """The game is to one point, so that it has no cube and the dice roll by themselves."""
    goal = _(
        "You have the light checkers. Bring all 15 along the arrow to points 6 to 1, and then take "
        "them off the board. The first to finish wins."
    )
    if is_plain(preferences.buttons, variant):
        example = _(
            "{button} moves a checker from point 13 by the die that shows 5.", button=Code("13 🎲5")
        )
    else:
        example = _("{button} moves a checker from point 13 to point 8.", button=Code("13/8"))
    moving = _("I roll the dice, and put your legal moves under the board as buttons.")
    opponent = _(
        "You play the computer at its easiest, with no clock. If you are stuck, press {button}.",
        button=Bold(_.label("Hint")),
    )
    title = Bold(f"{_.label('First game')}: {_.label(VARIANT_NAMES[variant.name])}")
    terms = f"{Level.EASY} {write_rules(Ruleset(variant, length=1))}"
    start = button(_.label("Start the game"), "computer", words=terms, style=Style.SUCCESS)
    rules = button(_.label("Rules"), "rules", words=variant.name)
    picture = styled(illustration(_, variant, PAGES[0]), preferences)
    text = join([title, goal, join([moving, example], " "), opponent], "\n\n")
    return Screen(text, ((start, rules),), picture, alt_text(_, picture))
