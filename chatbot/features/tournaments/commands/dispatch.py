"""Finding the subcommand, and the event's number, in the words of a command or a button."""

import re
from dataclasses import replace

from chatbot.features.tournaments.commands import director, member, viewing
from chatbot.features.tournaments.commands.choosing import WhichEvent
from chatbot.features.tournaments.commands.request import Family, Request, Subcommand
from chatbot.features.tournaments.commands.setup import names_a_format
from chatbot.features.tournaments.screens.listing import which_screen
from chatbot.formats.folding import fold_accents
from chatbot.messages.screen import Reply, Response
from chatbot.refusal import N_
from chatbot.routing.call import Call
from chatbot.routing.naming import split_words
from chatbot.routing.options import TERMS, Option, Takes

SUBCOMMANDS: dict[str, Subcommand] = {
    "create": member.create,
    "join": member.join,
    "checkin": member.join,
    "leave": member.leave,
    "start": director.start,
    "cancel": director.cancel,
    "standings": viewing.standings,
    "list": viewing.list_events,
    "pairings": viewing.pairings,
    "log": viewing.log,
    "export": viewing.export,
    "add": director.add,
    "remove": director.remove,
    "replace": director.replace,
    "seed": director.seed,
    "extend": director.extend,
    "pause": director.pause,
    "resume": director.resume,
    "replay": director.replay,
    "result": director.result,
}
_ALIASES = {"check-in": "checkin", "table": "standings", "fixtures": "pairings", "new": "create"}
_MEMBER_OPTIONS = ("member", "opponent")
_WORD = re.compile(r"""["“«„][^"“”«»]*["”»“]|\S+""")
_NUMBER = re.compile(r"[#№]([0-9]{1,9})")


def options_of(family: Family, *own: Option) -> tuple[Option, ...]:
    return (
        Option("action", N_("What to do"), Takes.CHOICE, tuple(family.subcommands)),
        *own,
        *TERMS,
        Option("name", N_("The event's name")),
        Option("event", N_("The event's number, if several are open")),
        Option(_MEMBER_OPTIONS[0], N_("A player, or the winner of a result"), Takes.MEMBER),
        Option(_MEMBER_OPTIONS[1], N_("Their opponent, or their substitute"), Takes.MEMBER),
    )


async def dispatch(family: Family, call: Call) -> Response:
    request = _read(family, call)
    try:
        return await family.subcommands[request.action](request)
    except WhichEvent as unclear:
        action = None if request.words else request.action
        return Reply(which_screen(call.translator, unclear.events, action))


def _read(family: Family, call: Call) -> Request:
    options = {name: value for name, value in call.options.items() if name != "action"}
    has_plan = any(key in options for key in ("format", *family.keywords) if key != "start")
    # With neither an action nor a plan, the free text is read as a typed command is.
    first = call.options.get("action") or ("" if has_plan else options.pop("options", ""))
    text = re.sub(r"(?i)\bcheck in\b", "checkin", f"{first} {call.words}")
    action, text = _take_action(family, text, has_plan=has_plan)
    if action == "create":
        return Request(replace(call, words=text, options=options), family, action, None, [])
    mentioned = [name for name in _MEMBER_OPTIONS if name in call.origin.mentions.members]
    planned = [f"{key} {options[key]}" for key in family.keywords if key in options]
    typed = [text, *planned, options.get("options", "")]
    words = [*mentioned, *split_words(" ".join(typed))]
    words += filter(None, [options.get("event", "").strip().removeprefix("#")])
    if call.decision is not None and words:
        words[0] = f"#{words[0]}"
    elif options.get("event") and words and words[-1].isdecimal():
        words[-1] = f"#{words[-1]}"
    numbers = [found for word in words if (found := _NUMBER.fullmatch(word))]
    if numbers:
        words.remove(numbers[0][0])
    number = int(numbers[0][1]) if numbers else None
    return Request(call, family, action, number, words, options.get("name"))


def _take_action(family: Family, text: str, *, has_plan: bool) -> tuple[str, str]:
    """Return the action and the other words. After `swiss`, `start` begins a schedule."""
    words = _WORD.findall(text)
    keys = [_ALIASES.get(key := fold_accents(word), key) for word in words]
    actions = [key for key in keys if key in family.subcommands]
    if actions and actions[0] == keys[0]:
        action = keys[0]
    elif "create" in actions or has_plan or names_a_format(family, text):
        action = "create"
    else:
        action = next(iter(actions), "standings")
    if action in keys:
        del words[keys.index(action)]
    return action, " ".join(words)
