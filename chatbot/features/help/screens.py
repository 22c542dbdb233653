"""The screens of `/help`: the welcome, each topic's commands, and the terms of a challenge."""

from collections.abc import Iterable, Mapping

from chatbot.features.help.house_rules import HOUSE_RULES
from chatbot.features.help.topics import MOVES, TOPICS
from chatbot.messages.buttons import button
from chatbot.messages.first_game import first_game_button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, in_rows
from chatbot.messages.term_names import VARIANT_NAMES
from chatbot.messages.terms import CLOCKS, OPTIONS
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.rules.variants import VARIANTS, Variant

ALL, TERMS = "all", "terms"
_FIRST_COMMANDS = "challenge", "computer", "rules"


def welcome_screen(
    _: Translator, menu: Mapping[str, str], variant: Variant, bot: str | None
) -> Screen:
    """Draw the first screen. `menu` has the description of each enabled command.

    `bot` is our username in a Telegram group, where privacy mode hides most messages from us.
    """
    intro, starts = _("Sheshbesh is a backgammon club. You play here, by pressing buttons."), []
    if "computer" in menu:
        first = first_game_button(_)
        intro = lines(intro, _("New here? Press {button}.", button=Bold(first.label)))
        starts.append(first)
    buttons = [
        *([button(_.label("Play a match"), "play")] if "play" in menu else []),
        button(_.label("Rules"), "rules", words=variant.name),
        *(button(_.label(topic.title), "help", words=name) for name, topic in TOPICS.items()),
        button(_.label("All commands"), "help", words=ALL),
    ]
    text = join([intro, _listed(_, menu, _FIRST_COMMANDS), _group_note(_, bot, "play")], "\n\n")
    return Screen(text, (*in_rows(starts, 1), *in_rows(buttons, 2)))


def topic_screen(_: Translator, menu: Mapping[str, str], name: str, bot: str | None) -> Screen:
    title, commands = TOPICS[name]
    paragraphs = [(Bold(_.label(title)),), _listed(_, menu, commands.split())]
    if name == MOVES:
        typing = _(
            "The buttons under the board are all that you need. You can also type {play}, which "
            "moves one checker from point 8 to 5 and another from 6 to 5. You always move from 24 "
            "down to 1.",
            play=Code("/move 8/5 6/5"),
        )
        paragraphs.insert(1, lines(typing, _group_note(_, bot, "move", "8/5 6/5")))
    terms = button(_.label("Terms of a match"), "help", words=TERMS)
    has_terms = "challenge" in commands.split()
    return Screen(join(paragraphs, "\n\n"), ((terms, _back(_)) if has_terms else (_back(_),),))


def commands_screen(_: Translator, menu: Mapping[str, str]) -> Screen:
    return Screen(_listed(_, menu, menu), ((_back(_),),))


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
    return Screen(text, (*in_rows(explained, 1), (_back(_),)))


def _codes(words: Iterable[str]) -> Text:
    return join(map(Code, words), ", ")


def _listed(_: Translator, menu: Mapping[str, str], names: Iterable[str]) -> Text:
    return lines(*((f"/{name} – ", *_(menu[name])) for name in names if name in menu))


def _group_note(_: Translator, bot: str | None, command: str, words: str = "") -> Text:
    if bot is None:
        return ()
    return _(
        "In a group I hear only replies to my messages and commands. If I miss a command, "
        "add my name to it, as in {example}.",
        example=Code(f"/{command}@{bot} {words}".strip()),
    )


def _back(_: Translator) -> Button:
    return button(_.label("Back"), "help")
