"""The message that shows an offer of any kind, while it is open and after it has closed."""

from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.match.challenges import is_open_to_all
from chatbot.match.offers import lifetime
from chatbot.match.store.records import Offer, Status, StoredMatch
from chatbot.match.views.people import People, mention_or_name, name
from chatbot.match.views.practice import practice_line
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.term_names import terms_line
from chatbot.messages.text import Code, Countdown, Mention, SmallPrint, Text, join, lines, quoted
from chatbot.refusal import N_
from chatbot.rules.clock import MINUTE
from chatbot.rules.seats import Pair, Seat

_UNACCEPTED_OFFER = (
    N_("The offer from {name} was declined."),
    N_("The offer from {name} was withdrawn."),
    N_("The offer from {name} has expired."),
)
_UNACCEPTED = {
    Offer.CHALLENGE: (
        N_("The challenge from {name} was declined."),
        N_("The challenge from {name} was withdrawn."),
        N_("The challenge from {name} has expired."),
    ),
    Offer.INVITATION: (
        N_("The invitation from {name} was withdrawn."),
        N_("The invitation from {name} was withdrawn."),
        N_("The invitation from {name} has expired."),
    ),
    Offer.SEEK: (
        N_("{name} is no longer looking for an opponent."),
        N_("{name} is no longer looking for an opponent."),
        N_("I found no opponent for {name} in time."),
    ),
}
"""What each kind says once it is declined, withdrawn or expired. Some can only be withdrawn."""


def offer_screen(
    _: Translator,
    stored: StoredMatch,
    people: People,
    viewpoint: Seat | None,
    start_link: str | None,
) -> Screen:
    """Draw two lines, who and what, and then the dice's hash in small print."""
    is_open, terms = stored.status is Status.OFFERED, terms_line(_, stored.terms)
    shows_hash = stored.offer is not Offer.SEEK and (is_open or stored.state)
    promise = _.label("Dice hash: {hash}", hash=seed_hash(stored.seeds[0]))
    hash_line = SmallPrint(promise) if shows_hash else ()
    if not is_open:
        practice = practice_line(_, stored.practice)
        return Screen(lines(_outcome(_, stored, people), terms, practice, hash_line))
    seconds = lifetime(stored.offer, stored.terms)
    # A queue entry's `wake_at` is its next search, and a ready check without a watch is overdue.
    is_expiry = stored.offer is not Offer.SEEK and (stored.offer is not Offer.ROUND or stored.watch)
    ends_at = stored.wake_at if is_expiry and stored.wake_at else stored.created_at + seconds
    if stored.offer is Offer.ROUND:  # Its event can give it longer.
        seconds = max(seconds, int(ends_at - stored.created_at) // MINUTE * MINUTE)
    second_line = (*terms, " · ⏳ ", Countdown(_.duration(seconds), round(ends_at)))
    text = lines(_headline(_, stored, people, viewpoint), second_line, hash_line)
    return Screen(text, _offer_buttons(_, stored, viewpoint, start_link))


def _headline(_: Translator, stored: StoredMatch, people: People, viewpoint: Seat | None) -> Text:
    maker = name(people[stored.maker])
    if stored.offer is Offer.INVITATION:
        command = Code(f"/join {stored.code}")
        return _("{name} invites a friend, who sends me {command}", name=maker, command=command)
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
            return _(
                "Tournament match #{match}: {players}. Both press Ready.",
                match=stored.id,
                players=pair,
            )
        return _("Opponent found: {players}. Both press Ready.", players=pair)
    if stored.offer is Offer.FIXTURE:
        return _(
            "{name} asks {opponent} to play their fixture now.", name=maker, opponent=both.second
        )
    if stored.rematch_of:
        return _("{name} asks {opponent} for a rematch.", name=maker, opponent=both.second)
    return _("{name} challenges {opponent}.", name=maker, opponent=both.second)


def _offer_buttons(
    _: Translator, stored: StoredMatch, viewpoint: Seat | None, start_link: str | None
) -> Keyboard:
    withdraw = button(_.label("Withdraw"), "decline", stored.decision_id)
    decline = button(_.label("Decline"), "decline", stored.decision_id)
    if stored.offer.is_ready_check:
        ready = button(_.label("Ready"), "accept", stored.decision_id, style=Style.SUCCESS)
        # In a tournament a stray tap would forfeit, so there it takes `/decline`.
        return ((ready,) if stored.offer is Offer.ROUND else (ready, decline),)
    if stored.offer is Offer.INVITATION:
        code = Button(_.label("Copy the command"), f"/join {stored.code}", Style.COPY)
        if not start_link:
            return ((code, withdraw),)
        address = f"{start_link}join_{stored.code}"
        link = Button(_.label("Join on Telegram"), address, Style.LINK)
        return (code, Button(_.label("Copy the link"), address, Style.COPY)), (link, withdraw)
    if stored.offer not in (Offer.CHALLENGE, Offer.FIXTURE) or viewpoint is Seat.FIRST:
        return ((withdraw,),)
    accept = button(_.label("Accept"), "accept", stored.decision_id, style=Style.SUCCESS)
    if is_open_to_all(stored) and viewpoint is Seat.SECOND:  # Another chat of the maker's club.
        return ((accept,),)
    return ((accept, withdraw if is_open_to_all(stored) else decline),)


def _outcome(_: Translator, stored: StoredMatch, people: People) -> Text:
    maker = name(people[stored.maker])
    if stored.engine:
        return _(
            "{name} plays {opponent} in match #{match}.",
            name=maker,
            opponent=name(people[stored.players.second]),
            match=stored.id,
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
    declined, withdrawn, expired = _UNACCEPTED.get(stored.offer, _UNACCEPTED_OFFER)
    by_status = {Status.DECLINED: declined, Status.WITHDRAWN: withdrawn}
    return _(by_status.get(stored.status, expired), name=maker)
