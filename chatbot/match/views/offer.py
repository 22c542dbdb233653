"""The message that shows an offer of any kind, while it is open and after it has closed."""

from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.match.challenges import is_open_to_all
from chatbot.match.offers import lifetime
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.match.views.analysis import ENGINE_NAMES
from chatbot.match.views.people import People, mention_or_name, name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.term_names import describe_terms
from chatbot.messages.text import Code, Mention, Text, join, lines, quoted
from chatbot.rules.seats import Pair, Seat


def offer_screen(
    _: Translator,
    stored: StoredMatch,
    people: People,
    viewpoint: Seat | None,
    start_link: str | None,
) -> Screen:
    is_open, terms = stored.status is Status.OFFERED, describe_terms(_, stored.terms)
    shows_hash = stored.offer is not Offer.SEEK and (is_open or stored.state)
    hash_line = _("Dice hash: {hash}", hash=Code(seed_hash(stored.seeds[0]))) if shows_hash else ()
    if not is_open:
        return Screen(lines(_outcome(_, stored, people), terms, hash_line))
    time = _.duration(lifetime(stored.offer, stored.terms))
    if stored.offer.is_ready_check:
        expiry = _("Both must press Ready within {time}.", time=time)
    else:
        expiry = _("The offer stands for {time}.", time=time)
    text = lines(_headline(_, stored, people, viewpoint, start_link), terms, expiry, hash_line)
    return Screen(text, _offer_buttons(_, stored, viewpoint, start_link))


def _headline(
    _: Translator,
    stored: StoredMatch,
    people: People,
    viewpoint: Seat | None,
    start_link: str | None,
) -> Text:
    maker = name(people[stored.maker])
    if stored.offer is Offer.INVITATION:
        how = _(
            "{name} invites a friend. From any chat that I am in: {command}",
            name=maker,
            command=Code(f"/join {stored.code}"),
        )
        return lines(how, Code(f"{start_link}join_{stored.code}") if start_link else ())
    if stored.offer is Offer.SEEK:
        return _("I am looking for an opponent for {name}, on Discord and on Telegram.", name=maker)
    if is_open_to_all(stored):
        return _("{name} is looking for an opponent.", name=maker)
    if stored.invited:
        invited = Mention("@" + quoted(stored.invited.name), None)
        return _("{name} challenges {opponent}.", name=maker, opponent=invited)
    both = Pair(*(mention_or_name(people, stored, seat, viewpoint) for seat in Seat))
    if stored.offer.is_ready_check:
        pair = join(((both[seat], " ✓" * stored.ready[seat]) for seat in Seat), " – ")
        if stored.offer is Offer.ROUND:
            return _("Tournament match #{match}: {players}", match=stored.id, players=pair)
        return _("Opponent found: {players}", players=pair)
    if stored.rematch_of:
        return _("{name} asks {opponent} for a rematch.", name=maker, opponent=both.second)
    return _("{name} challenges {opponent}.", name=maker, opponent=both.second)


def _offer_buttons(
    _: Translator, stored: StoredMatch, viewpoint: Seat | None, start_link: str | None
) -> Keyboard:
    withdraw = button(_.label("Withdraw"), "decline", stored.decision_id)
    decline = button(_.label("Decline"), "decline", stored.decision_id)
    if stored.offer.is_ready_check:
        ready = button(_.label("Ready"), "accept", stored.decision_id, style=Style.PRIMARY)
        # In a tournament a stray tap would forfeit, so there it takes `/decline`.
        return ((ready,) if stored.offer is Offer.ROUND else (ready, decline),)
    if stored.offer is Offer.INVITATION and start_link:
        link = Button(_.label("Join on Telegram"), f"{start_link}join_{stored.code}", Style.LINK)
        return ((link, withdraw),)
    if stored.offer is not Offer.CHALLENGE or viewpoint is Seat.FIRST:
        return ((withdraw,),)
    accept = button(_.label("Accept"), "accept", stored.decision_id, style=Style.PRIMARY)
    return ((accept, withdraw if is_open_to_all(stored) else decline),)


def _outcome(_: Translator, stored: StoredMatch, people: People) -> Text:
    maker = name(people[stored.maker])
    if stored.engine:
        return _(
            "{name} plays {opponent} in match #{match}. Its engine: {engine}.",
            name=maker,
            opponent=name(people[stored.players.second]),
            match=stored.id,
            engine=_(ENGINE_NAMES[stored.engine]),
        )
    if stored.state:
        opponent = name(people[stored.players.second])
        return _(
            "Accepted: {name} and {opponent} play match #{match}.",
            name=maker,
            opponent=opponent,
            match=stored.id,
        )
    if stored.offer.is_ready_check:
        if stored.status is not Status.EXPIRED:
            return _("Match #{match} is called off.", match=stored.id)
        absent = (name(people[stored.players[seat]]) for seat in Seat if not stored.ready[seat])
        return _(
            "Match #{match} is called off. Not ready in time: {players}.",
            match=stored.id,
            players=join(absent, ", "),
        )
    if stored.status is Status.PAIRED:
        return _("I have found an opponent for {name}.", name=maker)
    if stored.status is Status.DECLINED:
        return _("The challenge from {name} was declined.", name=maker)
    if stored.status is Status.WITHDRAWN:
        return _("The challenge from {name} was withdrawn.", name=maker)
    return _("The challenge from {name} has expired.", name=maker)
