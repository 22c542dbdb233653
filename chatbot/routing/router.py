"""The router: adapters pass it what people typed or pressed, and get back a reply, if any."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from chatbot.formats.folding import fold
from chatbot.formats.variant_names import variant_named
from chatbot.identity import Address, Handle, MatchId, Origin, Person
from chatbot.match.refused_writes import retry_chat_now
from chatbot.messages.buttons import may_redraw, read_press
from chatbot.messages.language import translator_for
from chatbot.messages.screen import Reply, Response, SlowResponse, Tone
from chatbot.messages.terms import unknown_option
from chatbot.messages.text import Code, plain, quoted
from chatbot.metrics import EVENT_SECONDS, EVENTS
from chatbot.refusal import Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call, Handler, load_reader
from chatbot.routing.confirming import ConfirmationRefused
from chatbot.routing.errors import (
    RoutingRefused,
    error_reply,
    handler_refusing,
    refuse_unknown,
    with_error_replies,
)
from chatbot.routing.feature import Command, Feature, Gives, InlineAnswer, commands_of, verbs_of
from chatbot.routing.flood import FloodGate, Verdict
from chatbot.routing.forms import choose_form
from chatbot.routing.options import MATCH
from chatbot.routing.services import Services

_COMMAND = re.compile(r"\s*/(\w+)(.*)", re.DOTALL)
_MATCH_NUMBER = re.compile(r"[#№](\d{1,9})\b")


class Router:
    def __init__(
        self, services: Services, features: Sequence[Feature], actions_per_minute: int
    ) -> None:
        self.commands, self._verbs = commands_of(features), verbs_of(features)
        self.menu = {name: command.description for name, command in self.commands.items()}
        self._manager, self._services = services.manager, services
        self._aliases = {
            alias: name for name, command in self.commands.items() for alias in command.aliases
        }
        self._forms = {
            verb: command.forms
            for name, command in self.commands.items()
            for verb in (name, *(form.verb for form in command.forms))
        }
        self._start_links = {kind: text for f in features for kind, text in f.start_links.items()}
        self._on_text = next((f.on_text for f in features if f.on_text), None)
        self._on_inline = next((f.on_inline for f in features if f.on_inline), None)
        self._file_command = next((f.file_command for f in features if f.file_command), None)
        self._action_limit, self._work_limit = (
            FloodGate(actions_per_minute),
            FloodGate(actions_per_minute),
        )
        self._told_of_empty_reply: deque[tuple[Address, MatchId]] = deque(maxlen=1000)
        """Each account that was told that its reply came without text, and in which match."""

    def knows(self, verb: str) -> bool:
        """Return whether an enabled feature handles this verb."""
        return verb in self._verbs

    def posts(self, verb: str) -> bool:
        """Return whether a button or command with this verb leads to a new message."""
        return verb in self._verbs and self._verbs[verb].posts

    async def typed(
        self,
        origin: Origin,
        text: str,
        member: Person | Handle | None = None,
        *,
        is_addressed: bool = True,
    ) -> Response:
        """Handle a message: a `/command` and its words, a bare command name, a play or a file.

        An unknown command is ignored unless it `is_addressed` to us: it may be another bot's.
        """
        command = _COMMAND.fullmatch(text)
        name = fold(command[1] if command else text).strip(" .!\n")
        name = self._aliases.get(name, name)
        if name in self.commands or name == "start":
            words = command[2] if command else ""
            if name in self.commands and self.commands[name].names_several and origin.mentions.text:
                words = " ".join(origin.mentions.text.split()[1:])
            name, words = self._command_for_start(words) if name == "start" else (name, words)
            if name not in self.commands and name in self._verbs:
                return await self._run(self._verbs[name].handler, origin, name, words=words)
            return await self._run_command(origin, name, words=words, member=member)
        if not command and origin.upload and self._file_command:
            words = text if variant_named(text) else ""
            return await self._run_command(origin, self._file_command, words=words)
        if not command:
            handler = self._on_text and partial(_plain_text, self._on_text)
            return await self._run(handler, origin, "text", words=text) if handler else None
        return await self._run(refuse_unknown, origin, command[1]) if is_addressed else None

    async def command(
        self, origin: Origin, name: str, options: Mapping[str, str], member: Person | None
    ) -> Response:
        """Handle a command whose options came by name, as Discord's do."""
        return await self._run_command(origin, name, options=options, member=member)

    async def press(self, origin: Origin, data: str) -> Response:
        press = read_press(data)
        if press is None or press.verb not in self._verbs:
            return await self._run(handler_refusing(RoutingRefused.BUTTON), origin, "press")
        verb, match, decision, words, expires_at = press
        handler = self._verbs[verb].handler
        if expires_at is not None and self._manager.now() > expires_at:
            handler = handler_refusing(ConfirmationRefused.EXPIRED)
        response = await self._run(
            handler, origin, verb, words=words, match=match or None, decision=decision
        )
        buttons = (data,) if origin.buttons is None else origin.buttons
        can_redraw = may_redraw(origin.sender.account, verb, buttons)
        if isinstance(response, Reply) and response.tone is Tone.PAGE and not can_redraw:
            return response._replace(tone=Tone.ANSWER)
        return response

    async def inline(self, origin: Origin, query: str) -> InlineAnswer:
        """Answer a query that is being typed in any chat. It uses none of the sender's actions."""
        if self._on_inline is None:
            return InlineAnswer()
        try:
            return await self._on_inline(self._services, origin, query)
        except Exception as failure:
            reply = error_reply(translator_for(origin.language), failure, "inline", None)
            return InlineAnswer(notice=plain(reply.screen.text) if reply else "")

    async def empty_reply(self, origin: Origin) -> Response:
        """Handle a reply to the bot whose text the platform withheld.

        If the sender is to act in the match that they replied to, they are told why, once per
        match.
        """

        async def explain(call: Call) -> None:
            match = await which_match.replied_match_awaiting_sender(call)
            if match and (origin.sender.account, match) not in self._told_of_empty_reply:
                self._told_of_empty_reply.append((origin.sender.account, match))
                raise Refusal(RoutingRefused.EMPTY_REPLY)

        return await self._run(explain, origin, "move")

    async def anonymous(self, origin: Origin, text: str) -> Response:
        """Handle text that was posted anonymously or as a channel, whose sender cannot play."""
        command = _COMMAND.fullmatch(text)
        known = self.commands.get(fold(command[1])) if command else None
        if known is None:
            return None
        if known.allows_anonymous:
            return await self.typed(origin, text)
        return await self._run(handler_refusing(RoutingRefused.ANONYMOUS), origin, known.name)

    async def forbidden(self, origin: Origin, permissions: list[str]) -> Response:
        """Refuse a command in a chat where the bot lacks these permissions."""

        async def refuse(call: Call) -> None:
            names = ", ".join(map(call.translator.label, permissions))
            raise Refusal(RoutingRefused.FORBIDDEN, permissions=names)

        return await self._run(refuse, origin, "command")

    async def outside_thread(self, origin: Origin) -> Response:
        """Refuse a command in a private thread that the bot has not been added to."""
        return await self._run(handler_refusing(RoutingRefused.NOT_IN_THREAD), origin, "command")

    def _command_for_start(self, payload: str) -> tuple[str, str]:
        """Return the command and words that `/start` stands for, given a deep link's payload."""
        kind, _separator, value = payload.strip().partition("_")
        command = self._start_links.get(kind) or self._start_links.get("", "help")
        name, _space, words = command.format(value).partition(" ")
        return name, words

    async def _run_command(self, origin: Origin, name: str, **details: Any) -> Response:
        command = self.commands.get(name)
        if command is None:
            return await self._run(refuse_unknown, origin, name, **details)
        given = details.get("words", ""), details.get("options", {})
        if chosen := choose_form(command.forms, *given):
            form, words = chosen
            details |= {"words": words, "options": {}}
            command, name = replace(command, handler=self._verbs[form.verb].handler), form.verb
        return await self._run(partial(_command, command), origin, name, **details)

    async def _run(self, handler: Handler, origin: Origin, verb: str, **details: Any) -> Response:
        with EVENT_SECONDS.time():
            response = await self._respond(handler, origin, verb, **details)
        is_refused = isinstance(response, Reply) and response.tone is Tone.REFUSAL
        EVENTS.labels(origin.place.chat.platform, "refused" if is_refused else "handled").inc()
        return response

    async def _respond(
        self, handler: Handler, origin: Origin, verb: str, **details: Any
    ) -> Response:
        _ = translator_for(origin.language)
        account, cost = origin.sender.account, self._verbs[verb].cost if verb in self._verbs else 0
        # Pages have a limit of their own, which allows for their many small messages.
        now = self._manager.now()
        verdict = Verdict.ALLOW if origin.is_page else self._action_limit.admit(account, now)
        if verdict is Verdict.IGNORE:
            return None
        if verdict is Verdict.WARN:
            handler, cost = handler_refusing(RoutingRefused.FLOOD), 0
        elif cost and self._work_limit.admit(account, now, cost) is not Verdict.ALLOW:
            handler, cost = handler_refusing(RoutingRefused.COSTLY), 0
        try:
            reader = await load_reader(self._manager, origin)
            _ = reader.translator
            if reader.chat and reader.chat.is_refusing and not origin.is_page:
                await retry_chat_now(self._manager, reader.chat)
            forms = self._forms.get(verb, ())
            call = Call(
                self._services,
                self.menu,
                origin,
                reader,
                verb,
                forms=forms,
                known_verbs=self._verbs,
                **details,
            )
            response = await handler(call)
        except Exception as failure:
            self._work_limit.refund(account, cost)
            return error_reply(_, failure, verb, details.get("match"))
        if isinstance(response, SlowResponse):
            return SlowResponse(with_error_replies(_, response, verb, details.get("match")))
        return response


async def _command(command: Command, call: Call) -> Response:
    names = [option.name for option in command.options]
    if MATCH.name in names:
        # `/export 12` can only mean match 12, but `/double 2` may not be about match 2.
        is_bare = command.gives is not Gives.BOARD and call.words.strip().isdecimal()
        call = _with_match(replace(call, words="#" + call.words.strip()) if is_bare else call)
    if names == [MATCH.name] and call.all_words.strip(" .!"):
        raise unknown_option(call.all_words)
    return await command.handler(call)


async def _plain_text(handler: Handler, call: Call) -> Response:
    return await handler(_with_match(call))


def _with_match(call: Call) -> Call:
    """Return the call with a match number such as `#12` moved from its words into `match`."""
    options = dict(call.options)
    if given := options.pop(MATCH.name, "").strip():
        number = _MATCH_NUMBER.fullmatch("#" + given.lstrip("#"))
        if not number:
            raise Refusal(RoutingRefused.NUMBER, word=Code(quoted(given)))
    else:
        number = _MATCH_NUMBER.search(call.words)
    if not number:
        return call
    words = call.words.replace(number[0], "", 1)
    return replace(call, words=words, options=options, match=MatchId(int(number[1])))
