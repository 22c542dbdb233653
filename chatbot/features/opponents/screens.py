"""The `/play` menu, inline invitations, and the notice to a player who waits alone in the queue."""

from dataclasses import replace

from chatbot.features.opponents.store import InlineInvitation
from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.people import People, mention_or_name
from chatbot.messages.buttons import button, choice
from chatbot.messages.first_game import first_game_button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style, in_rows
from chatbot.messages.term_names import VARIANT_NAMES, clock_line, describe_terms, terms_line
from chatbot.messages.terms import write_rules, write_terms
from chatbot.messages.text import Bold, Code, Countdown, SmallPrint, Text, lines, plain, quoted
from chatbot.routing.feature import InlineResult
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Seat
from chatbot.rules.terms import Terms
from chatbot.rules.variants import VARIANTS

_LENGTHS = (1, 3, 5, 7, 11)


def play_menu_screen(_: Translator, terms: Terms, is_private: bool, *, has_help: bool) -> Screen:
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
    welcome = _("New here? /help leads you to a first game.") if has_help else ()
    if has_help and is_private:  # A group's card has no room for another button.
        starts.insert(0, first_game_button(_, terms.rules.variant.name))
        welcome = _("New here? Press {button}.", button=Bold(starts[0].label))
    text = lines(Bold(_.label("Play a match")), describe_terms(_, terms), welcome)
    return Screen(text, (*in_rows(games, 2), lengths, *in_rows(starts, 2)))


def inline_result(
    _: Translator, invitation: InlineInvitation, maker: str, start_link: str | None, now: float
) -> InlineResult:
    """Draw an inline invitation. The bot cannot edit it later, so it shows when it expires."""
    code, terms = invitation.code, terms_line(_, invitation.terms)
    expiry = Countdown(_.duration(invitation.expires_at - now), round(invitation.expires_at))
    text = lines(
        _("{name} invites you to a match.", name=Bold(quoted(maker))),
        (*terms, " · ⏳ ", expiry),
        _(
            "The first to join plays. You can also send the bot {command}",
            command=Code(f"/join {code}"),
        ),
        SmallPrint(_.label("Dice hash: {hash}", hash=seed_hash(invitation.seed))),
    )
    join = Button(_.label("Join the match"), f"{start_link}join_{code}", Style.LINK)
    description = lines(_("Send this invitation"), clock_line(_, invitation.terms))
    screen = Screen(text, ((join,),) if start_link else ())
    return InlineResult(code, plain(terms), plain(description), screen)


def back_to_chat_screen(_: Translator, bot: str | None, query: str, problem: Text = ()) -> Screen:
    """Tell a player who came from an inline query how to repeat it, after any `problem` with it."""
    typed = f"@{bot or '…'} {query}".strip()
    text = lines(
        problem,
        _(
            "Your board will come here when a friend joins. To invite one, type {query} in any "
            "chat and choose a match. /invite works here too.",
            query=Code(typed),
        ),
    )
    return Screen(text, ((Button(_.label("Back to the chat"), query, Style.INLINE),),))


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
