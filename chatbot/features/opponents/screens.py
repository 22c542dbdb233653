"""The `/play` menu, and the notice to a player who waits alone in the queue."""

from dataclasses import replace

from chatbot.match.store.records import StoredMatch
from chatbot.match.views.people import People, mention_or_name
from chatbot.messages.buttons import button, choice
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style, in_rows
from chatbot.messages.term_names import VARIANT_NAMES, describe_terms
from chatbot.messages.terms import write_rules, write_terms
from chatbot.messages.text import Bold, lines
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Seat
from chatbot.rules.terms import Terms
from chatbot.rules.variants import VARIANTS

_LENGTHS = (1, 3, 5, 7, 11)


def play_menu_screen(_: Translator, terms: Terms, is_private: bool) -> Screen:
    def terms_button(label: str, rules: Ruleset, filler: str = "") -> Button:
        is_current = (rules.variant, rules.length) == (terms.rules.variant, terms.rules.length)
        other = replace(terms, rules=rules, rated=terms.rated or terms.rules.is_session)
        words = filler + write_terms(terms if is_current else other)
        return choice(label, is_current, "play", words)

    games = [
        terms_button(_.label(VARIANT_NAMES[name]), Ruleset(game, terms.rules.length or 1))
        for name, game in VARIANTS.items()
    ]
    # The filler word keeps the two ticked buttons' data apart, which Discord requires.
    lengths = tuple(
        terms_button(str(length), Ruleset(terms.rules.variant, length), "to ")
        for length in _LENGTHS
    )
    start_labels = {
        "levels": _.label("Play the computer"),
        "challenge": _.label("Challenge the chat"),
        "invite": _.label("Invite a friend"),
        "find": _.label("Find an opponent"),
    }
    starts = [
        button(label, verb, words=write_terms(terms), style=Style.PRIMARY)
        for verb, label in start_labels.items()
        if not (is_private and verb == "challenge")
    ]
    text = lines(
        Bold(_.label("Play a match")),
        describe_terms(_, terms),
        _("New here? /rules teaches the game, and /help lists my commands."),
    )
    return Screen(text, (*in_rows(games, 2), lengths, *in_rows(starts, 2)))


def no_opponent_screen(_: Translator, stored: StoredMatch, people: People) -> Screen:
    text = _(
        "{name}, nobody else is looking for that match yet. I will keep looking; meanwhile you "
        "could play the computer, or invite a friend.",
        name=mention_or_name(people, stored, Seat.FIRST, None),
    )
    invite = button(_.label("Invite a friend"), "invite", words=write_terms(stored.terms))
    rules = write_rules(stored.terms.rules)
    computer = button(_.label("Play the computer"), "computer", words=rules, style=Style.PRIMARY)
    return Screen(
        text, ((computer,), (invite, button(_.label("Withdraw"), "decline", stored.decision_id)))
    )
