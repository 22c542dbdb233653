"""`/admin`: the menu of a community's settings, and a subcommand for each moderator action."""

from dataclasses import replace
from functools import partial
from typing import Any

from chatbot.features.accounts.commands import read_choices
from chatbot.features.clubs import actions
from chatbot.features.clubs.joining import commands as joining
from chatbot.features.clubs.screens import COMMUNITY_SWITCHES, admin_screen
from chatbot.features.clubs.spreadsheets import commands as spreadsheets
from chatbot.features.clubs.summaries import commands as summaries
from chatbot.formats.folding import fold
from chatbot.identity import MatchId
from chatbot.messages.buttons import button
from chatbot.messages.screen import Reply, Response, Screen, Style
from chatbot.messages.terms import read_terms, write_terms
from chatbot.messages.text import Bold, quoted
from chatbot.messages.zones import read_zone
from chatbot.people.authority import require_moderator
from chatbot.people.store import clubs
from chatbot.people.store.preferences import HouseRules
from chatbot.ratings.store import seasons
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call, Handler, load_reader
from chatbot.routing.confirming import yes_or_cancel


class AdminRefused(Reason):
    MATCH = N_("Which match? Give its number, or reply to its board.")
    MEMBER = N_("Which member? Name them, or reply to one of their messages.")
    LAST_CHANNEL = N_("Allow another channel or topic first: matches must be allowed somewhere.")


async def admin(call: Call) -> Response:
    words = " ".join([call.options.get("action", ""), call.words])
    action, _space, rest = " ".join(words.split()).partition(" ")
    if subcommand := _SUBCOMMANDS.get(fold(action)):
        options = {name: value for name, value in call.options.items() if name != "action"}
        return await subcommand(replace(call, verb=fold(action), words=rest, options=options))
    if changes := read_choices(call.all_words, COMMUNITY_SWITCHES, personal=False):
        await _change_settings(call, **changes)
    else:
        await require_moderator(call.origin)
    return await _menu(call)


async def _menu(call: Call) -> Reply:
    reader = await load_reader(call.manager, call.origin)
    _, place = reader.translator, call.origin.place
    return call.page(admin_screen(_, reader.house_rules, place, call.manager.now()))


async def _change_settings(call: Call, **changes: Any) -> None:
    edit = partial(replace, **changes)
    await actions.change_house_rules(call.manager, call.origin, edit)


async def _set_default_terms(call: Call) -> Reply:
    await _change_settings(call, defaults=write_terms(read_terms(call.all_words, {})))
    return await _menu(call)


async def _set_timezone(call: Call) -> Reply:
    await _change_settings(call, timezone=read_zone(call.all_words))
    return await _menu(call)


async def _set_allowed_channels(call: Call) -> Reply:
    here = call.origin.place.channel

    def edit(house_rules: HouseRules) -> HouseRules:
        others = [channel for channel in house_rules.channels if channel != here]
        if call.verb == "disallow" and not others:
            raise Refusal(AdminRefused.LAST_CHANNEL)
        channels = {"allow": [*others, here], "disallow": others}.get(call.verb, ())
        return replace(house_rules, channels=channels)

    await actions.change_house_rules(call.manager, call.origin, edit)
    return await _menu(call)


async def _abort_or_void(call: Call) -> Reply:
    _, number = call.translator, call.all_words
    is_number = number.isdecimal() and len(number) < 10
    async with call.manager.database.read() as tx:
        match = MatchId(int(number)) if is_number else await which_match.named_match(tx, call)
    if match is None:
        raise Refusal(AdminRefused.MATCH)
    if call.verb == "abort":
        await actions.abort(call.manager, call.origin, match)
        return Reply(Screen(_("Match #{match} is aborted.", match=match)))
    await actions.void(call.manager, call.origin, match)
    text = _("Match #{match} no longer counts in this community's ratings.", match=match)
    return Reply(Screen(text))


async def _bar_or_unbar(call: Call) -> Reply:
    if call.member is None or call.origin.replies_to:
        raise Refusal(AdminRefused.MEMBER)
    is_barred = await actions.bar(call.manager, call.origin, call.member, barred=call.verb == "bar")
    _, who = call.translator, Bold(quoted(call.member.name))
    if call.verb == "bar":
        return Reply(Screen(_("{name} can no longer start or accept matches here.", name=who)))
    if is_barred:
        text = _("{name} is still barred by the moderators of another chat of this club.", name=who)
        return Reply(Screen(text))
    return Reply(Screen(_("{name} may play here again.", name=who)))


async def _start_season(call: Call) -> Reply:
    """Ask for confirmation, and start a new season when a moderator confirms.

    The confirming button names the new season, so that a second tap does not start another.
    """
    _ = call.translator
    if call.decision is not None and call.words.isdecimal():
        await actions.begin_season(call.manager, call.origin, int(call.words), _.language)
        text = _("Season {n} has begun. /leaderboard keeps the earlier ones.", n=call.words)
        return call.page(Screen(text))
    await require_moderator(call.origin)
    async with call.manager.database.read() as tx:
        club = await clubs.find(tx, call.origin.place)
        season = len(await seasons.of_club(tx, club)) + 1 if club else 2
    label = _.label("Start season {n}", n=season)
    start = button(label, "admin", words=f"season {season}", style=Style.DANGER)
    question = _("Start a new season? Everybody here begins again at 1500.")
    return Reply(Screen(question, (yes_or_cancel(call, start),)))


_SUBCOMMANDS: dict[str, Handler] = {
    "defaults": _set_default_terms,
    "allow": _set_allowed_channels,
    "disallow": _set_allowed_channels,
    "anywhere": _set_allowed_channels,
    "abort": _abort_or_void,
    "void": _abort_or_void,
    "bar": _bar_or_unbar,
    "unbar": _bar_or_unbar,
    "season": _start_season,
    "timezone": _set_timezone,
    "digest": summaries.digest,
    "club": joining.club,
    "export": spreadsheets.export,
    "import": spreadsheets.import_file,
}
ACTIONS = tuple(_SUBCOMMANDS)
