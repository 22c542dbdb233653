"""The command table as Discord's slash commands."""

from collections.abc import Iterable
from typing import Any

from discord import AppCommandOptionType, app_commands

from chatbot.formats.folding import fold
from chatbot.messages.language import ENGLISH, LANGUAGES, translator_for
from chatbot.routing.feature import Command
from chatbot.routing.options import Option, Takes

_LONGEST_SUGGESTION = 100
_SERVER_INSTALL = 0
_IN_SERVERS, _IN_OUR_DMS = 0, 1
_KINDS = {Takes.MEMBER: AppCommandOptionType.user, Takes.FILE: AppCommandOptionType.attachment}


def definitions(commands: Iterable[Command]) -> list[Any]:
    """Return the slash commands' definitions, for servers and for private chats with the bot.

    A user install is not offered, since it would bring them to chats where the bot cannot post.
    """
    return [
        {
            "name": command.name,
            "type": 1,
            "integration_types": [_SERVER_INSTALL],
            "contexts": [_IN_SERVERS, _IN_OUR_DMS],
            **_description_fields(command.description),
            "options": [_option(option) for option in command.options],
        }
        for command in commands
    ]


def suggestions(command: Command | None, option: str, typed: str) -> list[app_commands.Choice[str]]:
    """Return autocomplete choices that finish the last word typed."""
    options = command.options if command else ()
    values = next((each.values for each in options if each.name == option), ())
    before, space, last = typed.rpartition(" ")
    texts = [
        before + space + value
        for value in values
        if value.startswith(fold(last)) and value not in before.split()
    ]
    return [
        app_commands.Choice(name=text, value=text)
        for text in texts
        if len(text) <= _LONGEST_SUGGESTION
    ]


def _option(option: Option) -> dict[str, Any]:
    kind = _KINDS.get(option.takes, AppCommandOptionType.string)
    definition = {
        "name": option.name,
        "type": kind.value,
        **_description_fields(option.description),
        "required": option.required,
    }
    if option.takes is Takes.CHOICE:
        return {**definition, "choices": [{"name": each, "value": each} for each in option.values]}
    return {**definition, "autocomplete": True} if option.values else definition


def _description_fields(description: str) -> dict[str, Any]:
    others = (translator_for(code) for code in LANGUAGES if code != ENGLISH.language)
    translations = {_.language: _.label(description) for _ in others}
    return {"description": ENGLISH.label(description), "description_localizations": translations}
