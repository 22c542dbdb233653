"""Reading what `create` is told: a format, a name, a plan, a schedule and a match's terms."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import time
from typing import Any

from chatbot.features.tournaments.commands.request import Family, Request
from chatbot.features.tournaments.event import Format, Schedule, Setup
from chatbot.features.tournaments.screens.view import FORMAT_NAMES, LONGEST_TITLE
from chatbot.formats.folding import fold_accents
from chatbot.messages.language import in_every_language
from chatbot.messages.terms import BadTerms, unknown_option
from chatbot.messages.terms.vocabulary import vocabulary
from chatbot.messages.text import Code, quoted
from chatbot.messages.times import take_duration, take_moment
from chatbot.ranking.systems.swiss import MOST_ROUNDS
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY, MINUTE
from chatbot.rules.ruleset import MAX_LENGTH
from chatbot.rules.terms import Terms

LONGEST_TIME = 366 * DAY
KEYWORDS = {
    "name": "name named called ad adı isim название",
    "start": "start starts başlangıç başla старт начало",
    "weekly": "weekly every haftalık her еженедельно каждый каждую каждое",
    "otb": "otb offline",
    "rounds": "rounds round tur raund туров тура туры раундов раунда",
    "final": "final финал",
    "ready": "ready hazır готовность",
    "divisions": "divisions division küme дивизионов дивизиона дивизион",
    "promote": "promote promoted yükselen повышение",
    "deadline": "deadline süre срок",
    "reach": "reach rungs basamak ступени ступеней",
    "idle": "idle boşta простой",
}
_MEANINGS = {word: key for key, words in KEYWORDS.items() for word in fold_accents(words).split()}
_COUNTS = {
    "rounds": ("rounds", 1, 999),
    "final": ("final", 1, MAX_LENGTH),
    "divisions": ("divisions", 1, 64),
    "promote": ("promoted", 0, 10),
    "reach": ("reach", 1, 127),
}
"""The field of `Plan` that each keyword sets, with its least and its greatest value."""
_DURATIONS = {"ready": ("ready", 10 * MINUTE), "idle": ("period", DAY)}
_SPELLINGS = {
    "round-robin": "roundrobin",
    "double-elimination": "double",
    "isvicre": "swiss",
    fold_accents("швейцарка"): "swiss",
}
_QUOTED = re.compile(r"""(?:\bname[ :=]*)?["“«„]([^"“”«»]*)["”»“]""", re.IGNORECASE)


class BadSetup(Reason):
    COUNT = N_("{word} needs a number from {least} to {most}.")
    DURATION = N_("{word} needs a length of time from {least} to a year, as in {example}.")
    START = N_("I cannot read that start. Give a day and a time, as in {example} or {other}.")
    PAST = N_("That time has passed, or is over a year away.")
    WEEKLY = N_("A weekly event needs a day and a time, as in {example}.")
    NAME = N_("An event's name can have up to {most} letters.")
    NOT_SWISS = N_("Only a Swiss tournament has a choice of {word}.")
    UNKNOWN = N_("I do not know the option {word}. If it is a name, put it in quotes: {example}.")


def names_a_format(family: Family, text: str) -> bool:
    return len(family.formats) > 1 and any(
        word in family.formats for word in _words(_take_name(text)[1])
    )


def read_setup(request: Request, zone: str) -> Setup:
    """Read a new event's format, name, terms, plan and schedule. Raises `Refusal`."""
    call, family = request.call, request.family
    options = dict(call.options)
    name, text = _take_name(
        f"{options.pop('format', '')} {call.words} {options.pop('options', '')}"
    )
    name = " ".join(options.pop("name", name).split())
    if len(name) > LONGEST_TITLE:
        raise Refusal(BadSetup.NAME, most=LONGEST_TITLE)
    options.pop("event", None)
    text += "".join(f" {key} {options.pop(key)}" for key in KEYWORDS if key in options)
    words = _words(text)
    format = next((Format(word) for word in words if word in family.formats), family.formats[0])
    reader = _Reader(family, call.manager.now(), zone)
    others = reader.read([word for word in words if word != format])
    if "rounds" in reader.plan and format is not Format.SWISS:
        raise Refusal(BadSetup.NOT_SWISS, word=Code("rounds"))
    terms = _read_terms(request, others, options)
    plan = family.usual_plan._replace(**reader.plan)
    return Setup(format, terms, name or None, plan, reader.schedule())


def read_schedule(request: Request, zone: str) -> Schedule:
    """Read the words of `start friday 19:00 weekly`. Raises `Refusal`."""
    reader = _Reader(request.family, request.call.manager.now(), zone)
    others = reader.read(_words(" ".join(["start", *request.words])))
    if others or reader.plan or not (schedule := reader.schedule()):
        raise _unreadable_start()
    return schedule


def read_changes(request: Request, zone: str, last: Setup) -> Setup:
    """Return an earlier event's setup with the plan and the start that the words ask for."""
    reader = _Reader(request.family, request.call.manager.now(), zone)
    if others := reader.read(_words(" ".join(request.words))):
        raise unknown_option(others[0], request.family.keywords)
    return last._replace(plan=last.plan._replace(**reader.plan), schedule=reader.schedule())


def _read_terms(request: Request, words: list[str], options: dict[str, str]) -> Terms:
    try:
        return replace(request.call, words=" ".join(words), options=options).terms
    except Refusal as refusal:
        if refusal.reason is not BadTerms.UNKNOWN:
            raise
        example = Code(f'/{request.family.command} create "Winter Cup"')
        raise Refusal(BadSetup.UNKNOWN, word=refusal.fields["word"], example=example) from None


def _take_name(text: str) -> tuple[str, str]:
    """Return what is in quotes or, after `name`, up to the next keyword, and the other text."""
    if found := _QUOTED.search(text):
        return found[1], text.replace(found[0], " ", 1)
    words = text.split()
    keys = [_MEANINGS.get(fold_accents(word).rstrip(":")) for word in words]
    if "name" not in keys:
        return "", text
    start = keys.index("name")
    end = next((at for at in range(start + 2, len(words)) if keys[at]), len(words))
    return " ".join(words[start + 1 : end]), " ".join(words[:start] + words[end:])


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=[^\W\d])[:=]|,", " ", fold_accents(text))
    names = {name: each for each in FORMAT_NAMES for name in in_every_language(FORMAT_NAMES[each])}
    over_the_board = dict.fromkeys(in_every_language(N_("over the board")), "otb")
    for spelling, word in sorted(
        (names | over_the_board | _SPELLINGS).items(), key=lambda each: -len(each[0])
    ):
        text = re.sub(rf"\b{re.escape(spelling)}\b", word, text)
    return text.split()


def _is_count_after(before: Sequence[str], keyword: str, after: Sequence[str]) -> bool:
    """Return whether a keyword's number follows it, as in `rounds 5`, and not as in `5 rounds`.

    If there is a number on both sides, the first is the keyword's when the second has a unit of
    points, or when the keyword is not one of the main English ones.
    """
    has_unit = any(word in vocabulary().point_units for word in after[1:2])
    is_length = before and before[-1].isdecimal() and (has_unit or keyword not in KEYWORDS)
    return bool(after and after[0].isdecimal() and not is_length)


def _unreadable_start() -> Refusal:
    examples = Code("start friday 19:00"), Code("start 15 jan 19:00")
    return Refusal(BadSetup.START, example=examples[0], other=examples[1])


class _Reader:
    def __init__(self, family: Family, now: float, zone: str) -> None:
        self._family, self._now, self._zone = family, now, zone
        self.plan: dict[str, Any] = {}
        self._schedule: Schedule | None = None
        self._is_weekly = False

    def schedule(self) -> Schedule | None:
        if self._is_weekly and not self._schedule:
            raise Refusal(BadSetup.WEEKLY, example=Code("start friday 19:00 weekly"))
        return self._schedule and self._schedule._replace(is_weekly=self._is_weekly)

    def read(self, words: Sequence[str]) -> list[str]:
        """Take in each keyword with its value, and return the other words."""
        others: list[str] = []
        while words:
            word, words = words[0], words[1:]
            key = _MEANINGS.get(word, "")
            if key not in self._family.keywords:
                others.append(word)
            elif key in _COUNTS:
                is_after = _is_count_after(others, word, words)
                self._read_count(key, words[0] if is_after else others.pop() if others else "")
                words = words[1:] if is_after else words
            elif key in ("start", "weekly"):
                words = self._read_start(key, words)
            elif key == "otb":
                self.plan["is_over_the_board"] = True
            else:
                words = self._read_time(key, words)
        return others

    def _read_count(self, key: str, word: str) -> None:
        field, least, most = _COUNTS[key]
        if not (word.isdecimal() and least <= float(word) <= most):
            most = MOST_ROUNDS if key == "rounds" else most
            raise Refusal(BadSetup.COUNT, word=Code(key), least=least, most=most)
        self.plan[field] = min(int(word), MOST_ROUNDS) if key == "rounds" else int(word)

    def _read_start(self, key: str, words: Sequence[str]) -> Sequence[str]:
        self._is_weekly |= key == "weekly"
        if key == "start" and words and _MEANINGS.get(words[0]) == "weekly":
            return words
        found = take_moment(words, self._now, self._zone)
        if key == "weekly" and (found is None or take_duration(words)):
            return words
        if found is None:
            raise _unreadable_start()
        moment, words = found
        self._require_ahead(moment.timestamp())
        local = moment.replace(tzinfo=None).isoformat()
        self._schedule = Schedule(self._zone, local, not_before=moment.timestamp())
        return words

    def _read_time(self, key: str, words: Sequence[str]) -> Sequence[str]:
        field, least = _DURATIONS.get(key, ("period", MINUTE))
        seconds, rest = take_duration(words) or (0, words)
        day = take_moment(words, self._now, self._zone, time(23, 59))
        if key == "deadline" and day and not seconds:
            self._require_ahead(deadline := day[0].timestamp())
            self.plan |= {"deadline": deadline, "period": max(round(deadline - self._now), least)}
            return day[1]
        if not least <= seconds <= LONGEST_TIME:
            shortest = quoted(f"{least // DAY}d" if least >= DAY else f"{least // MINUTE}m")
            example = Code(f"{key} 30m" if key == "ready" else f"{key} 4 weeks")
            raise Refusal(BadSetup.DURATION, word=Code(key), least=Code(shortest), example=example)
        self.plan[field] = seconds
        return rest

    def _require_ahead(self, moment: float) -> None:
        if not self._now < moment <= self._now + LONGEST_TIME:
            raise Refusal(BadSetup.PAST)
