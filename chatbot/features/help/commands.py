"""`/rules` and `/help`."""

from chatbot.features.help import screens
from chatbot.features.help.first_game import first_game_screen
from chatbot.features.help.house_rules import HOUSE_RULES
from chatbot.features.help.rules import PAGES, rules_screen
from chatbot.features.help.topics import topic_of
from chatbot.formats.folding import fold
from chatbot.identity import Platform
from chatbot.match import start_links
from chatbot.messages.first_game import FIRST_GAME
from chatbot.messages.screen import Reply
from chatbot.messages.terms import USUAL_TERMS, read_terms, read_variant
from chatbot.routing.call import Call
from chatbot.rules.variants import BACKGAMMON, Variant


async def rules(call: Call) -> Reply:
    """Show a page of the rules. The words name a variant, and may end with a page's name.

    An option's word, such as `lastroll`, opens the house rules of its variant.
    """
    words = call.all_words.split()
    for owner, options in HOUSE_RULES.items():
        if any(word.lower() in options for word in words):
            words = [owner.name, "options"]
    page = words.pop() if words and words[-1] in PAGES else PAGES[0]
    variant = read_variant(" ".join(words)) or BACKGAMMON
    _, preferences, has_computer = call.translator, call.reader.preferences, "computer" in call.menu
    return call.page(rules_screen(_, variant, page, preferences, has_computer=has_computer))


async def show_help(call: Call) -> Reply:
    """Show the page that the words name: a topic, or that of a command. Otherwise the welcome."""
    _, (word, _space, others) = call.translator, call.all_words.partition(" ")
    word = fold(word).removeprefix("/")
    if word == FIRST_GAME and "computer" in call.menu:
        variant = read_variant(others) or _usual_variant(call)
        screen = first_game_screen(_, variant, call.reader.preferences)
    elif word == screens.TERMS:
        screen = screens.terms_screen(_)
    elif word == screens.ALL:
        screen = screens.commands_screen(_, call.menu)
    elif topic := topic_of(word):
        screen = screens.topic_screen(_, call.menu, topic, await _name_in_group(call))
    else:
        bot = await _name_in_group(call)
        screen = screens.welcome_screen(_, call.menu, _usual_variant(call), bot)
    return call.page(screen)


def _usual_variant(call: Call) -> Variant:
    usual = call.reader.house_rules.defaults or USUAL_TERMS.get(call.translator.language, "")
    return read_terms(usual, {}).rules.variant


async def _name_in_group(call: Call) -> str | None:
    """Return the bot's username if this is a Telegram group."""
    if call.platform is not Platform.TELEGRAM or call.origin.place.is_private:
        return None
    async with call.manager.database.read() as tx:
        return await start_links.bot_username(tx, call.manager.now())
