"""`/rules` and `/help`."""

from chatbot.features.help.house_rules import HOUSE_RULES
from chatbot.features.help.rules import PAGES, rules_screen
from chatbot.features.help.screens import help_screen, terms_screen
from chatbot.identity import Platform
from chatbot.match import start_links
from chatbot.messages.screen import Reply
from chatbot.messages.terms import read_variant
from chatbot.routing.call import Call
from chatbot.rules.variants import BACKGAMMON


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
    return call.page(rules_screen(call.translator, variant, page, call.reader.preferences))


async def show_help(call: Call) -> Reply:
    if call.all_words == "terms":
        return Reply(terms_screen(call.translator))
    bot = None
    if call.platform is Platform.TELEGRAM and not call.origin.place.is_private:
        async with call.manager.database.read() as tx:
            bot = await start_links.bot_username(tx, call.manager.now())
    return Reply(help_screen(call.translator, call.menu.items(), bot))
