"""The screens of `/help`: the list of commands, and the terms that a challenge takes."""

from collections.abc import Iterable

from chatbot.features.help.house_rules import HOUSE_RULES
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.terms import CLOCKS, OPTIONS
from chatbot.messages.text import Code, Text, join, lines
from chatbot.rules.variants import VARIANTS


def help_screen(_: Translator, commands: Iterable[tuple[str, str]], bot: str | None) -> Screen:
    """Draw the introduction, and list `commands`, which are pairs of name and description.

    `bot` is our username in a Telegram group, where privacy mode hides most messages from us.
    """
    intro = _(
        "Sheshbesh is a backgammon club. Offer a match with /challenge, then play with the "
        "buttons under the board. You can also type {play}, which moves one checker from point "
        "8 to 5 and another from 6 to 5. You always move from 24 down to 1.",
        play=Code("/move 8/5 6/5"),
    )
    if bot:
        how = _(
            "In a group I hear only replies to my messages and commands. If I miss a command, "
            "add my name to it, as in {example}.",
            example=Code(f"/move@{bot} 8/5 6/5"),
        )
        intro = lines(intro, how)
    listed = lines(*((f"/{name} – ", *_(description)) for name, description in commands))
    more = button(_.label("Terms of a match"), "help", words="terms")
    return Screen(join([intro, listed], "\n\n"), ((more,),))


def terms_screen(_: Translator) -> Screen:
    text = lines(
        _(
            "A challenge takes these in any order, as in {example}:",
            example=Code("/challenge 5 tavla 30s"),
        ),
        _("Length: 1 to 25, or {session}", session=Code("session")),
        _("Game: {names}", names=_codes(VARIANTS)),
        _("Clock: {names}, or 5s to 7d for each decision", names=_codes(CLOCKS)),
        _("Time for each turn, then a reserve: {example}", example=Code("10s+8m")),
        _("Options: {names}", names=_codes(OPTIONS)),
        _("I also read terms in your own words, as I print them."),
    )
    explained = tuple(
        button(
            f"{_.label(VARIANT_NAMES[variant.name])}: {_.label('House rules')}",
            "rules",
            words=f"{variant.name} options",
        )
        for variant in HOUSE_RULES
    )
    return Screen(text, (explained,))


def _codes(words: Iterable[str]) -> Text:
    return join(map(Code, words), ", ")
