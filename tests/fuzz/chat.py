"""Buttons, commands and imported files, through the router and its handlers.

No handler fails, every screen fits both platforms, a refusal changes nothing, and somebody who is
not playing cannot change a match. One button of the answer is pressed too, and must be known.
"""

import re
import zlib
from dataclasses import replace
from functools import partial

from chatbot.api import Pair, write_mat
from chatbot.identity import Mentions, Upload
from chatbot.messages.buttons import read_press
from chatbot.messages.language import LANGUAGES
from chatbot.messages.screen import SlowResponse, Style, Tone
from chatbot.messages.text import plain
from chatbot.routing.errors import RoutingRefused
from chatbot.routing.options import Takes
from tests.features.reviews.files import file_of
from tests.fuzz import match_files, spreadsheets
from tests.fuzz.samples import short_matches
from tests.fuzz.stage import RUNNING, Stage
from tests.fuzz.target import Target, listed, picked, text_of
from tests.fuzz.words import TERM_WORDS
from tests.support import features

STAGE = Stage()

_SENDERS = "Ada", "Ada", "Ben", "Cem"
_PRESSES = 1 << 7
"""The bit of a choice that has a button of the answer pressed. The higher bits say which."""
_MENTION = re.compile(r"@(Ada|Ben|Cem)\b")
_OPTION = re.compile(r" (\w+)=")
_WHOLE_BUTTONS = f"""
    tap:{RUNNING}:1:8 3|hop:{RUNNING}:1:8/5|pick:{RUNNING}:1:8|draft:{RUNNING}:1:8-3
    finish:{RUNNING}:1:8-3 6-1|move:{RUNNING}:1:8/5 6/5|concede:{RUNNING}:1:0 gammon
    errors:0:0:1 0 played|study:0:0:1 1|studypage:0:0:1 1|iam:0:0:1 0|who:0:0:1|stopzip:0:0:1
    leaderboard:0:0:backgammon season 1 page 1|replay:1:0:1|xgids:0:0:narde|admin:0:0:season 2
    tournament:0:0:pairings 1 1 0|league:0:0:play 2 2|ladder:0:0:challenge 3 1|result:0:0:claim 1
    settings:0:0:confirm on|rules:0:0:narde winning|help:0:0:terms|vacation:0:0:5|levels:0:0:tavla 3
    rollout:0:0:4HPwATDgc/ABMA:cIllAAAAAAAE b196 0|playfrom:0:0:4HPwATDgc/ABMA:cIllAAAAAAAE b196 0
"""
_TYPED = f"""
    8/5 6/5|/move 8/5 #{RUNNING}|/resign gammon #{RUNNING}|/challenge @Ben 5 tavla 30s|/find 3
    /computer easy 4HPwATDgc/ABMA tavla 5 swap|/join ABCDEFGHJKMN|/start board_{RUNNING}
    /leaderboard backgammon season 1 page 1|/profile Ben|/replay 1 1|/export sgf 1|/verify 1
    /puzzle narde blocking|/daily on tavla 19:00|/settings tr walnut confirm off|/vacation 2w
    /tournament create swiss rounds 4 3 final 7 ready 2h "Friday Cup" start friday 19:00 weekly
    /tournament start 15 jan 7pm|/tournament add @Cem guest "Ann Lee"|/tournament seed @Ben me
    /league create 7 divisions 2 promote 1 deadline 6 weeks|/league extend 2d|/league pairings Ben
    /league result @Ada @Ben|/league replace @Ben @Cem|/ladder create 5 reach 2 idle 30d otb
    /result @Ada guest "Ann Lee" 7 7-3 tavla|/result claim Ann Lee|/admin defaults 5 tavla daily
    /admin timezone Europe/Istanbul|/admin void 1|/admin bar @Ben|/admin club ABCD|/admin digest on
    /admin export ratings|/tournament action=create format=double start=in 2 hours name=Cup
    /leaderboard page=1 season=1|/challenge length=5 clock=30s options=unrated
    /replay match=1 game=1|/help study
"""
_VERBS = [f"{verb}:" for verb in features.BUTTON_VERBS]
_ACTIONS = "remove replay nobody pause resume cancel end next log list leave division abort here"


async def _check(choice, send, data, is_upload=False):
    """`choice` gives the sender, their language, whether it is in private, and a button."""
    club, router = STAGE.club, STAGE.club.bot.router
    member = STAGE.member(picked(choice, _SENDERS))
    member.language = picked(choice >> 2, list(LANGUAGES))
    member = member.privately if choice >> 4 & 7 == 7 else member
    before = await club.stored(RUNNING)
    reply = await _answer(send(router, member, data))
    is_refused = reply is not None and reply.tone is Tone.REFUSAL
    if is_refused and not is_upload:  # An upload's sender is stored before the file is read.
        assert STAGE.changed_tables() <= {"receipts"}, STAGE.changed_tables()
    buttons = [each for row in (reply.screen.keyboard if reply else ()) for each in row]
    buttons = [each for each in buttons if each.style not in (Style.COPY, Style.LINK, Style.INLINE)]
    if buttons and choice & _PRESSES:
        origin = replace(member, language="en").origin()
        later = await _answer(router.press(origin, picked(choice >> 8, buttons).data))
        assert not later or plain(later.screen.text) != RoutingRefused.BUTTON.value
    if STAGE.changed_tables() - {"receipts"}:
        await club.wait(5)
        if member.person.name == "Cem":
            after = await club.stored(RUNNING)
            assert (after.match, after.steps) == (before.match, before.steps)
    return not is_refused and bool(reply or STAGE.changed_tables())


async def _answer(handling):
    reply = await handling
    if isinstance(reply, SlowResponse):
        reply = [None, *[each async for each in reply.replies]][-1]
    await STAGE.club.bot.drain()
    if reply:
        STAGE.club.outlet.show(reply.screen)
    return reply


def _press(router, member, data):
    if press := read_press(text := text_of(data)):
        expiry = f" @{press.expires_at}" if press.expires_at is not None else ""
        assert read_press(":".join(map(str, press[:4])) + expiry) == press
    return router.press(member.origin(), text)


def _with_known_verb(choice, data):
    """Give most data that the router would refuse a verb, so that its words reach a handler."""
    press = read_press(text_of(data))
    if (press and press.verb in features.BUTTON_VERBS) or choice % 8 == 7:
        return data
    ids = picked(choice >> 6, ("0:0", "0:0", "1:0", f"{RUNNING}:1"))
    verb = picked(zlib.crc32(data), list(features.BUTTON_VERBS))
    return f"{verb}:{ids}:".encode() + data.rpartition(b":")[2]


def _command(router, member, data):
    """Type the text. With `option=value` after a command, give it as Discord gives its options."""
    head, *named = _OPTION.split(text := text_of(data))
    if named and (command := features.COMMANDS.get(head.removeprefix("/"))):
        given = dict(zip(named[::2], named[1::2], strict=True))
        options = {
            option.name: value
            for option in command.options
            if (value := given.get(option.name, "").strip())
            and (option.takes is Takes.WORDS or value in option.values)
        }
        return router.command(member.origin(), command.name, options, None)
    pieces = _MENTION.split(text)
    people = pieces[1::2] = [STAGE.member(name).person for name in pieces[1::2]]
    origin = member.origin(mentions=Mentions.typed(pieces))
    return router.typed(origin, "".join(pieces[::2]), next(iter(people), None))


def _upload(command, router, member, data):
    async def fetch():
        return data

    return router.typed(member.origin(upload=Upload(len(data), fetch)), command)


def check_button(choice, data):
    return STAGE.run(_check, choice, _press, _with_known_verb(choice, data))


def check_command(choice, data):
    return STAGE.run(_check, choice, _command, data)


def check_import(choice, data):
    """The moderator sends the file, and presses the first button, which is Confirm."""
    language = choice & 0b1100
    return STAGE.run(_check, _PRESSES | language, partial(_upload, "/admin import"), data)


def check_upload(choice, data):
    return STAGE.run(_check, choice, partial(_upload, "/review"), data, True)


def upload_seeds():
    for choice, referee in enumerate(short_matches()[-3:]):
        names, headers = Pair("Zoë", "Yan"), {"EventDate": "2026.03.09"}
        yield choice, write_mat(referee.match.rules, names, referee.events[:5], headers)
    yield 3, file_of(turns=2)


def button_seeds():
    """One button of each verb that the club has shown, and others that lie behind those."""
    shown = (each.data for screen in STAGE.screens for row in screen.keyboard for each in row)
    by_verb = {data.partition(":")[0]: data for data in shown}
    return [(0, data) for data in (*by_verb.values(), *listed(_WHOLE_BUTTONS))]


def command_seeds():
    return [(0, text) for text in (*(f"/{name}" for name in features.COMMANDS), *listed(_TYPED))]


_OPTIONS = [option for command in features.COMMANDS.values() for option in command.options]
_WORDS = [*_ACTIONS.split(), *(value for option in _OPTIONS for value in option.values)]

BUTTONS = Target(check_button, button_seeds, _VERBS + _WORDS, 100, STAGE)
COMMANDS = Target(check_command, command_seeds, _WORDS + TERM_WORDS[::5], 4096, STAGE)
IMPORTS = Target(check_import, spreadsheets.sheet_seeds, spreadsheets.WORDS, 5000, STAGE)
UPLOADS = Target(check_upload, upload_seeds, match_files.MAT_WORDS.split("|"), 1000, STAGE)
