"""The choices of a player who wants to resign."""

from chatbot.rules.seats import Seat
from chatbot.rules.variants import Margin
from chatbot.store.records import StoredMatch
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen, Style, in_rows
from chatbot.ui.screens.terms import margin_name, points
from chatbot.ui.text import plain


def resign_menu(_: Translator, stored: StoredMatch, seat: Seat) -> Screen:
    """Where even a single game loses the match, there is nothing to choose: only to confirm."""
    match, stake = stored.match, stored.match.game.cube.value
    if match.wins_match(seat.other, stake):
        return confirmation(_, stored, seat)

    def label(margin: Margin) -> str:
        named, cost = plain(margin_name(_, match.rules, margin)), plain(points(_, margin * stake))
        return f"{named.capitalize()} ({cost})"

    choices = [
        button(label(margin), "concede", stored, f"{seat} {margin.name.lower()}")
        for margin in match.resignable(seat)
    ]
    whole = _.label("Stop the session") if match.rules.is_session else _.label("The whole match")
    choices.append(button(whole, "concede", stored, f"{seat} match"))
    text = _(
        "What do you resign in match #{match}? Your opponent must accept a game, "
        "and your clock runs on meanwhile.",
        match=stored.id,
    )
    return Screen(text, in_rows(choices, 2))


def confirmation(_: Translator, stored: StoredMatch, seat: Seat) -> Screen:
    text = _("Give up match #{match}? It counts as a loss.", match=stored.id)
    label = _.label("Yes, give up the match")
    if stored.is_free_to_leave:
        text = _(
            "Give up match #{match}? Until you have both acted, that aborts it unrated, though a "
            "tournament's pairing is lost. After that it counts as a loss.",
            match=stored.id,
        )
    if stored.terms.rules.is_session:
        text = _("Stop session #{match}? The game in progress will not count.", match=stored.id)
        label = _.label("Yes, stop the session")
    return Screen(text, ((button(label, "concede", stored, f"{seat} confirmed", Style.DANGER),),))
