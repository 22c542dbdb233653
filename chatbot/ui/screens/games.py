"""A player's running matches."""

from collections.abc import Collection

from chatbot.identity import MatchId, PlayerId
from chatbot.rules.seats import Seat
from chatbot.store.records import StoredMatch
from chatbot.ui.buttons import button
from chatbot.ui.language import Translator
from chatbot.ui.screen import Screen, in_rows
from chatbot.ui.screens.people import People, name, short_title
from chatbot.ui.screens.terms import heading
from chatbot.ui.text import Bold, Text, join, lines

_MOST = 10


def games_screen(
    _: Translator,
    player: PlayerId | None,
    running: list[StoredMatch],
    here: Collection[MatchId],
    people: People,
) -> Screen:
    """Those that wait for the player come first. A button brings down a board of this chat."""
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
    shown, left = ordered[:_MOST], len(running) - _MOST
    more = _.plural("and {n} more", "and {n} more", left) if left > 0 else ()
    choices = [
        button(short_title(each, people), "board", each) for each in shown if each.id in here
    ]
    text = lines(Bold(_.label("Your matches")), *map(line, shown), more)
    return Screen(text, in_rows(choices, 2))
