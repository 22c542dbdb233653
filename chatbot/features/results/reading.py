"""Reading the words of `/result`: who won, who lost, the score and the terms."""

import re
from dataclasses import replace
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.identity import CommunityId
from chatbot.messages.terms import BadTerms, read_terms
from chatbot.messages.terms.scanning import scan
from chatbot.messages.text import Code, quoted
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.call import Call
from chatbot.routing.naming import Named, Roster, split_words, take_members
from chatbot.rules.ruleset import MAX_LENGTH
from chatbot.rules.terms import Terms

_SCORE = re.compile(r"([0-9]{1,3})[-–—:/]([0-9]{1,3})")
_SPACED_SCORE = re.compile(r"(?<=[0-9]) *([-–—:]) *(?=[0-9])")
_EVENT = re.compile(r"[#№]([0-9]{1,9})")


class BadResult(Reason):
    WHO = N_("Name the winner and then the loser, as in {example}.")
    STRANGER = N_("I do not know {name} in this club. Mention them or, for a guest, write {guest}.")
    SESSION = N_("A result needs a match with a length, not a session.")
    SCORE = N_("A match to {length} cannot end {score}.")
    ORDER = N_("Name the winner first, and give their points first, as in {example}.")


class Told(NamedTuple):
    """A result as it was typed."""

    winner: Named
    loser: Named
    score: tuple[int, int] | None
    event: int | None
    terms: str

    def terms_given(self, defaults: str, *, is_paired: bool) -> Terms:
        """Read the terms. If no length was typed, the winner's score is taken as the length.

        A pairing keeps its own length if the score is possible at that length.
        """
        terms = read_terms(self.terms, {}, defaults)
        if self.score is None or terms.rules.is_session:
            return terms
        won, lost = self.score
        has_length = any(
            each.setting and each.setting.field == "length" for each in scan(self.terms)
        )
        if not (has_length or (is_paired and lost < terms.rules.length <= won)):
            terms = replace(terms, rules=replace(terms.rules, length=min(won, MAX_LENGTH)))
        return terms

    def require_possible(self, terms: Terms) -> None:
        if terms.rules.is_session:
            raise Refusal(BadResult.SESSION)
        if self.score and not self.score[1] < terms.rules.length <= self.score[0]:
            score = "–".join(map(str, self.score))
            raise Refusal(BadResult.SCORE, length=terms.rules.length, score=score)


async def read_result(tx: Transaction, call: Call, club: CommunityId | None) -> Told:
    """Read the players, score, event number and terms of `/result`. Raises `Refusal`."""
    roster = await Roster.of_club(tx, call.manager, call.platform, club)
    named, words = await take_members(tx, call, _words(call), roster, 2)
    scores = [found for word in words if (found := _SCORE.fullmatch(word))]
    events = [found for word in words if (found := _EVENT.fullmatch(word))]
    taken = [found[0] for found in (*scores[:1], *events[:1])]
    terms = " ".join(word for word in words if word not in taken)
    if len(named) != 2:
        _refuse_names(terms)
    score = None
    if scores:
        won, lost = map(int, scores[0].groups())
        if won <= lost:
            raise Refusal(BadResult.ORDER, example=Code("/result @winner @loser 7-3"))
        score = won, lost
    return Told(named[0], named[1], score, int(events[0][1]) if events else None, terms)


def _words(call: Call) -> list[str]:
    """Return the typed words or, for Discord's options, words that mean the same."""
    options, mentioned = dict(call.options), call.origin.mentions.members
    guest = ["guest", name] if (name := options.pop("guest", None)) else []
    winner = ["winner"] if "winner" in mentioned else guest
    loser = ["loser"] if "loser" in mentioned else guest if winner is not guest else []
    text = _SPACED_SCORE.sub(r"\1", " , ".join([call.words, *options.values()]))
    others = split_words(text)
    return [*winner, *loser, *others] if winner else [*others, *loser]


def _refuse_names(other_words: str) -> None:
    """Raise the refusal for too few names, which points to a word that may have been one."""
    try:
        read_terms(other_words, {})
    except Refusal as refusal:
        if refusal.reason in (BadTerms.UNKNOWN, BadTerms.MISSPELT):
            name = refusal.fields["word"]
            guest = Code(f'guest "{quoted(name.text)}"') if isinstance(name, Code) else name
            raise Refusal(BadResult.STRANGER, name=name, guest=guest) from None
    raise Refusal(BadResult.WHO, example=Code("/result @winner @loser 7 7-3"))
