"""A challenge, from its offer to its answer."""

from chatbot.play.challenges import is_open_to_all, lifetime
from chatbot.store.records import Status, StoredMatch
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen, Style
from chatbot.ui.screens.people import People, mention, name
from chatbot.ui.screens.terms import describe_terms
from chatbot.ui.text import Mention, Text, lines, quoted


def offer_screen(_: Translator, stored: StoredMatch, people: People) -> Screen:
    terms = describe_terms(_, stored.terms)
    if stored.status is not Status.OFFERED:
        return Screen(lines(_outcome(_, stored, people), terms))
    expiry = _("The offer stands for {time}.", time=_.duration(lifetime(stored.terms)))
    refuse = _.label("Withdraw") if is_open_to_all(stored) else _.label("Decline")
    answers = (
        button(_.label("Accept"), "accept", stored, style=Style.PRIMARY),
        button(refuse, "decline", stored),
    )
    return Screen(lines(_headline(_, stored, people), terms, expiry), (answers,))


def _headline(_: Translator, stored: StoredMatch, people: People) -> Text:
    challenger = name(people[stored.players.first])
    if is_open_to_all(stored):
        return _("{name} is looking for an opponent.", name=challenger)
    if stored.invited:
        invited = Mention("@" + quoted(stored.invited.name), None)
        return _("{name} challenges {opponent}.", name=challenger, opponent=invited)
    opponent = mention(people[stored.players.second])
    if stored.rematch_of:
        return _("{name} asks {opponent} for a rematch.", name=challenger, opponent=opponent)
    return _("{name} challenges {opponent}.", name=challenger, opponent=opponent)


def _outcome(_: Translator, stored: StoredMatch, people: People) -> Text:
    challenger = name(people[stored.players.first])
    if stored.status is Status.DECLINED:
        return _("The challenge from {name} was declined.", name=challenger)
    if stored.status is Status.WITHDRAWN:
        return _("The challenge from {name} was withdrawn.", name=challenger)
    if stored.status is Status.EXPIRED:
        return _("The challenge from {name} has expired.", name=challenger)
    return _(
        "Accepted: {name} and {opponent} play match #{match}.",
        name=challenger,
        opponent=name(people[stored.players.second]),
        match=stored.id,
    )
