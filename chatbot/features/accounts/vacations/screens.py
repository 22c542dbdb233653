"""The `/vacation` card, and the notices that a vacation has begun or is over."""

from collections.abc import Sequence

from chatbot.features.accounts.vacations.allowance import MOST_DAYS, Allowance, Vacation
from chatbot.match.views.people import name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, Style, in_rows
from chatbot.messages.text import Bold, Code, Countdown, Mention, Text, join, lines, quoted
from chatbot.people.store.players import Player
from chatbot.rules.clock import DAY

_OFFERED_DAYS = (1, 3, 7, 14)
_MOST_MENTIONS = 30
"""More could make the message too long for Discord."""


def card_screen(_: Translator, player_name: str, allowance: Allowance, now: float) -> Screen:
    """Show whether the player is on vacation, their days left, and buttons to start or end one."""
    who, left = Bold(quoted(player_name)), allowance.days_left
    days_left = _("Vacation days left: {left} of {most}.", left=left, most=MOST_DAYS)
    scope = _(
        "A vacation holds your clocks of an hour or more. Faster clocks, offers and "
        "tournaments' ready checks do not wait."
    )
    if allowance.current:
        text = lines(
            _headline(_, who, allowance.current, now),
            scope,
            _("You can still move. If you come back early, days that have not begun are returned."),
            days_left,
        )
        end = button(_.label("End my vacation"), "vacation", words="off", style=Style.PRIMARY)
        return Screen(text, ((end,),))
    if left or allowance.grows_at is None:
        advice = _(
            "To start one now, choose its length, or send {command}.", command=_example(left)
        )
    else:
        advice = _("Your next day comes back on {date}.", date=_.date(allowance.grows_at))
    lengths = [
        button(_.duration(days * DAY), "vacation", words=f"{days}d")
        for days in sorted({min(days, left) for days in _OFFERED_DAYS} - {0})
    ]
    text = lines(_("{name} is not on vacation.", name=who), scope, days_left, advice)
    return Screen(text, in_rows(lengths, 4))


def start_screen(
    _: Translator, away: Player, opponents: Sequence[Player], vacation: Vacation, now: float
) -> Screen:
    news = _(
        "{opponents}: your opponent's slow clocks are held until then. Yours run as usual.",
        opponents=join(map(_mention, opponents[:_MOST_MENTIONS]), ", "),
    )
    return Screen(lines(_headline(_, name(away), vacation, now), news))


def end_screen(_: Translator, player: Player) -> Screen:
    text = _("{name}, your vacation is over, and your clocks run again.", name=_mention(player))
    return Screen(("⏱ ", *text), ((button(_.label("My matches"), "games"),),))


def _headline(_: Translator, who: Bold, vacation: Vacation, now: float) -> Text:
    end = vacation.ends_at
    news = _("{name} is on vacation until {date}", name=who, date=_.date(end))
    return ("🌴 ", *news, " · ⏱ ", Countdown(_.duration(end - now), int(end)))


def _example(days_left: int) -> Code:
    return Code(f"/vacation {min(5, days_left)}d")


def _mention(player: Player) -> Mention | Bold:
    if player.account is None:
        return name(player)
    return Mention(quoted(player.name), player.account, player.name)
