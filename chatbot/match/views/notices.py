"""The screens of a match's notices, such as a turn reminder, a time warning and the result."""

from collections.abc import Mapping

from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.board import prompt
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.event_lines import ending_line
from chatbot.match.views.keyboard import open_board_button
from chatbot.match.views.people import name
from chatbot.match.views.practice import practice_line
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.term_names import clock_line
from chatbot.messages.text import Code, Countdown, SmallPrint, Text, join, lines
from chatbot.people.store.players import Player
from chatbot.ratings.store.ratings import Entry
from chatbot.rules.clock import Timer
from chatbot.rules.events import MatchEnded
from chatbot.rules.seats import Seat


def your_turn_screen(_: Translator, view: BoardView) -> Screen:
    stored = view.stored
    who = view.mention(stored.match.game.actor)
    text = _("{name}, it is your turn in match #{match}.", name=who, match=stored.id)
    return Screen(text, _board_buttons(_, view))


def _board_buttons(_: Translator, view: BoardView) -> Keyboard:
    show = button(_.label("Show the board"), "board", view.stored.decision_id)
    return ((show, open_board_button(_, view.stored, view.page_key)) if view.page_key else (show,),)


def crowded_screen(_: Translator, view: BoardView, start_link: str | None) -> Screen:
    if view.page_key:
        text = _(
            "This group has more live matches than Telegram lets me keep up with, so boards here "
            "will be slow. For full speed, both players press Open board."
        )
        opening = open_board_button(_, view.stored, view.page_key)
        return Screen((f"#{view.stored.id} · ", *text), ((opening,),))
    text = _(
        "This group has more live matches than Telegram lets me keep up with, so boards will be "
        "slow. Clocks wait for them. For full speed, both players can play in a private chat "
        "with me."
    )
    address = f"{start_link}board_{view.stored.id}"
    link = Button(_.label("Play in a private chat"), address, Style.LINK)
    return Screen((f"#{view.stored.id} · ", *text), ((link,),) if start_link else ())


def warning_screen(_: Translator, view: BoardView, timer: Timer) -> Screen:
    stored, left = view.stored, timer.warning(view.now).left(view.now)
    news = _(
        "{name}, your time in match #{match} is running out.",
        name=view.mention(stored.match.game.actor),
        match=stored.id,
    )
    deadline = Countdown(_.duration(left), int(view.now + left))
    text = lines((*news, " ⏱ ", deadline), _cost_of_timeout(_, stored))
    return Screen(text, _board_buttons(_, view))


def _cost_of_timeout(_: Translator, stored: StoredMatch) -> Text:
    if stored.forgives_timeout:
        return _("The first time that it runs out, you only get a warning.")
    return _("If it runs out again, you lose the match.") if stored.terms.clock.warns_first else ()


def forgiven_screen(_: Translator, view: BoardView, seat: Seat, *, has_moved: bool) -> Screen:
    """Tell the player in `seat` that they have had the one timeout that their clock allows."""
    stored = view.stored
    news = _(
        "{name}, your time in match #{match} ran out. This once, it is only a warning.",
        name=view.mention(seat),
        match=stored.id,
    )
    more = _("You have another {time}.", time=_.duration(stored.terms.clock.seconds))
    text = lines(
        ("⏱ ", *news), () if has_moved else more, _("If it runs out again, you lose the match.")
    )
    return Screen(text, _board_buttons(_, view))


def adjourned_screen(_: Translator, view: BoardView, seat: Seat) -> Screen:
    """Tell the player in `seat`, in private, that the match is adjourned and how to resume it."""
    stored = view.stored
    text = _(
        "I can no longer write in the chat of your match #{match} against {opponent}, so it is "
        "adjourned. To go on, press below, or send {command} in any chat that I am in. If only one "
        "of you comes back within {time}, that player wins.",
        match=stored.id,
        opponent=name(view.player(seat.other)),
        command=Code(f"/board #{stored.id}"),
        time=_.duration((stored.wake_at or view.now) - view.now),
    )
    go_on = button(_.label("Continue here"), "board", stored.decision_id, style=Style.PRIMARY)
    return Screen(text, ((go_on,),))


def resumed_screen(_: Translator, view: BoardView) -> Screen:
    stored = view.stored
    news = _("Both players are back, so match #{match} goes on.", match=stored.id)
    text = lines(news, clock_line(_, stored.terms), prompt(_, view))
    return Screen(text, _board_buttons(_, view))


def restored_screen(_: Translator, view: BoardView) -> Screen:
    stored = view.stored
    news = _(
        "{players}: my records were restored from a backup. Match #{match} goes on from the new "
        "board, with new dice. Whatever was played after the backup does not count.",
        players=join(map(view.mention, Seat), ", "),
        match=stored.id,
    )
    hash_line = SmallPrint(_.label("Dice hash: {hash}", hash=seed_hash(stored.seed)))
    return Screen(lines(news, clock_line(_, stored.terms), hash_line))


def result_screen(
    _: Translator, view: BoardView, ending: MatchEnded, entries: Mapping[Seat, Entry]
) -> Screen:
    stored = view.stored
    row = [button(_.label("Rematch"), "rematch", stored.decision_id, style=Style.PRIMARY)]
    row.append(button(_.label("Review"), "review", stored.decision_id))
    if entries:
        variant = stored.terms.rules.variant.name
        row.append(button(_.label("Leaderboard"), "leaderboard", words=variant))
    records = (
        button(_.label("Replay"), "replay", stored.decision_id),
        button(_.label("Export"), "export", stored.decision_id),
        button(_.label("Verify dice"), "verify", stored.decision_id),
    )
    return Screen(result_text(_, view, ending, entries), (tuple(row), records))


def result_text(
    _: Translator, view: BoardView, ending: MatchEnded, entries: Mapping[Seat, Entry]
) -> Text:
    """Give the match's number, its outcome, the rating changes and the dice seed."""
    return lines(
        (f"#{view.stored.id} · ", *result_lines(_, view, ending, entries)),
        SmallPrint(_.label("Dice seed: {seed}", seed=view.stored.seed.hex())),
    )


def result_lines(
    _: Translator, view: BoardView, ending: MatchEnded, entries: Mapping[Seat, Entry]
) -> Text:
    """Say how the match ended, and what that did to the ratings."""
    winner = ending.winner or Seat.FIRST
    changes = [
        rating_change(view.player(seat), entries[seat])
        for seat in (winner, winner.other)
        if entries
    ]
    return lines(ending_line(_, view, ending), *changes or [_why_unrated(_, view.stored, ending)])


def _why_unrated(_: Translator, stored: StoredMatch, ending: MatchEnded) -> Text:
    if stored.practice:
        return practice_line(_, stored.practice)
    if ending.winner is None or not stored.terms.rated:
        return _("Ratings are unchanged.")
    if not all(stored.has_acted):
        return _("Ratings are unchanged: the match ended before both players had acted.")
    return _(
        "Ratings are unchanged: the winner has reached the limit on points won from this "
        "opponent, or from new players."
    )


def rating_change(player: Player, entry: Entry) -> Text:
    before, after = entry.points_after - entry.change, entry.points_after
    return name(player), f" {before:.0f} → {after:.0f} ({entry.change:+.1f})"
