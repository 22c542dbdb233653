"""`/rules`."""

from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules.variants import BACKGAMMON
from chatbot.ui.call import Call
from chatbot.ui.screen import Reply
from chatbot.ui.screens.rules import PAGES, rules_screen
from chatbot.ui.terms import read_variant


async def rules(call: Call) -> Reply:
    """The words name a game, and may end with a page."""
    words = call.all_words.split()
    page = words.pop() if words and words[-1] in PAGES else PAGES[0]
    variant = read_variant(" ".join(words)) or BACKGAMMON
    theme = call.reader.preferences.theme or DEFAULT_THEME
    return call.page(rules_screen(call.translator, variant, page, theme))
