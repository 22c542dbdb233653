"""What moderators and members are told when communities join or leave a club."""

from collections.abc import Sequence

from chatbot.db.database import Transaction
from chatbot.features.clubs.joining import store
from chatbot.features.clubs.joining.actions import ClubChange
from chatbot.identity import Platform
from chatbot.match.store.notices import Notice
from chatbot.match.views.outgoing import translator_in
from chatbot.match.views.people import name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style
from chatbot.messages.text import Code, Text, lines
from chatbot.people.store import players
from chatbot.people.store.clubs import Home
from chatbot.refusal import N_
from chatbot.routing.call import Call
from chatbot.routing.confirming import yes_or_cancel

_CHANGES = {
    ClubChange.JOINED: N_(
        "This chat has joined a club, and now shares its ratings, seasons, events and open "
        "challenges. /leaderboard keeps your old standings as a past season."
    ),
    ClubChange.WAS_JOINED: N_(
        "Another chat has joined this club. You now share ratings, seasons, events and open "
        "challenges."
    ),
    ClubChange.LEFT: N_("This chat is a club by itself again, with the standings that it had."),
    ClubChange.WAS_LEFT: N_("Another chat is no longer part of this club. The ratings stay here."),
    ClubChange.DECLINED: N_("The other chat's moderators declined the request to join their club."),
}


def code_screen(_: Translator, code: str, homes: Sequence[Home]) -> Screen:
    command = f"/admin club {code}"
    how = _(
        "To bring another server or group into this club, have one of its moderators send "
        "{command} there within an hour. You then confirm it here.",
        command=Code(command),
    )
    shared = _(
        "Servers and groups in this club: {n}. {here} shows its events in this place, and "
        "{leave} leaves it.",
        n=len(homes),
        here=Code("/admin club here"),
        leave=Code("/admin club leave"),
    )
    copy = Button(_.label("Copy the command"), command, Style.COPY)
    return Screen(lines(how, shared if homes else ()), ((copy,),))


def asked_screen(_: Translator) -> Screen:
    text = _(
        "I have asked the other chat's moderators to confirm. This chat will then use their "
        "ratings, and its own standings become a past season."
    )
    return Screen(text)


def joined_text(_: Translator) -> Text:
    return _(_CHANGES[ClubChange.WAS_JOINED])


def leaving_screen(call: Call, *, is_host: bool) -> Screen:
    _ = call.translator
    if is_host:
        ratings = _("End the club? Its ratings stay here, and the other chats get their own back.")
    else:
        ratings = _("Leave the club? This chat gets back the standings that it had before.")
    events = _("Members are taken out of the other side's events. Running matches go on.")
    yes = button(_.label("Yes, leave the club"), "admin", words="club leave", style=Style.DANGER)
    return Screen(lines(ratings, events), (yes_or_cancel(call, yes),))


async def show_request(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    issued = await store.get(tx, notice.decision)
    if not (issued and issued.request):
        return None
    there, player = issued.request.spot.chat.address.platform, issued.request.player
    moderator = (await players.named(tx, there, player))[player]
    _ = await translator_in(tx, notice.chat, moderator)
    asks = (
        N_("{name}, a moderator of a Telegram group, asks for it to join this club.")
        if there is Platform.TELEGRAM
        else N_("{name}, a moderator of a Discord server, asks for it to join this club.")
    )
    effect = _(
        "Its moderators could then void results, bar members and start seasons for the whole "
        "club. Confirm only if you gave them the code."
    )
    buttons = (
        button(_.label("Confirm"), "admin", words=f"club confirm {issued.id}", style=Style.SUCCESS),
        button(_.label("Decline"), "admin", words=f"club decline {issued.id}"),
    )
    return _, Screen(lines(_(asks, name=name(moderator)), effect), (buttons,))


async def show_change(tx: Transaction, notice: Notice) -> tuple[Translator, Screen]:
    _ = await translator_in(tx, notice.chat)
    return _, Screen(_(_CHANGES[ClubChange(notice.decision)]))
