"""The choices of a player who wants to resign, and the list of a player's running matches."""

from collections.abc import Collection

from chatbot.identity import MatchId, PlayerId
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.people import People, name, short_title
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, Style, in_rows
from chatbot.messages.term_names import heading, margin_name, points
from chatbot.messages.text import Bold, Text, join, lines, plain
from chatbot.routing.call import Call
from chatbot.routing.confirming import cancel_button, yes_or_cancel
from chatbot.rules.seats import Seat
from chatbot.rules.variants import Margin

_MOST_LISTED = 10


def resign_menu(call: Call, stored: StoredMatch, seat: Seat) -> Screen:
    """Draw the ways to resign, or only the confirmation if a single game would lose the match."""
    _ = call.translator
    match, stake = stored.match, stored.match.game.cube.value
    if match.wins_match(seat.other, stake):
        return confirmation(call, stored, seat)

    def label(margin: Margin) -> str:
        named, cost = plain(margin_name(_, match.rules, margin)), plain(points(_, margin * stake))
        return f"{named.capitalize()} ({cost})"

    choices = [
        button(label(margin), "concede", stored.decision_id, f"{seat} {margin.name.lower()}")
        for margin in match.resignable(seat)
    ]
    whole = _.label("Stop the session") if match.rules.is_session else _.label("The whole match")
    choices.append(button(whole, "concede", stored.decision_id, f"{seat} match"))
    choices.append(cancel_button(call))
    text = _(
        "What do you resign in match #{match}? Resigning a game needs your opponent's "
        "agreement, and your clock keeps running.",
        match=stored.id,
    )
    return Screen(text, in_rows(choices, 2))


def confirmation(call: Call, stored: StoredMatch, seat: Seat) -> Screen:
    _ = call.translator
    text = _("Give up match #{match}? It counts as a loss.", match=stored.id)
    label = _.label("Yes, give up the match")
    if stored.giving_up_aborts:
        text = _(
            "Give up match #{match}? If one of you has not played yet, it is aborted and ratings "
            "do not change, but in a tournament you still lose the round. Otherwise it counts as a "
            "loss.",
            match=stored.id,
        )
    if stored.terms.rules.is_session:
        text = _("Stop session #{match}? The game in progress will not count.", match=stored.id)
        label = _.label("Yes, stop the session")
    yes = button(label, "concede", stored.decision_id, f"{seat} confirmed", Style.DANGER)
    return Screen(text, (yes_or_cancel(call, yes),))


def games_screen(
    _: Translator,
    player: PlayerId | None,
    running: list[StoredMatch],
    here: Collection[MatchId],
    people: People,
) -> Screen:
    """List the player's running matches, those where it is their turn first.

    Each match in `here` gets a button that reposts its board.
    """
    if not running:
        return Screen(_("You have no match running. Start one with /play."))

    def line(stored: StoredMatch) -> Text:
        seat, match = stored.seat_of(player) or Seat.FIRST, stored.match
        facts = [
            (f"#{stored.id} ", name(people[stored.players[seat.other]])),
            f"{match.score[seat]}–{match.score[seat.other]}",
            heading(_, match.rules),
            Bold(_.label("your turn")) if match.game.actor is seat else _("their turn"),
            _("adjourned") if stored.is_adjourned else (),
            () if stored.id in here else _("in another chat"),
        ]
        return join(facts, " · ")

    ordered = sorted(running, key=lambda each: each.players[each.match.game.actor] != player)
    shown, left = ordered[:_MOST_LISTED], len(running) - _MOST_LISTED
    more = _.plural("and {n} more", "and {n} more", left) if left > 0 else ()
    choices = [
        button(short_title(each, people), "board", each.decision_id)
        for each in shown
        if each.id in here
    ]
    text = lines(Bold(_.label("Your matches")), *map(line, shown), more)
    return Screen(text, in_rows(choices, 2))
