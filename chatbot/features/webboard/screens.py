"""The chat's answers to `/table` and `/watch`."""

from chatbot.features.webboard.passes import LIFETIMES, LINK
from chatbot.identity import Platform
from chatbot.match.page_links import OPEN, PageLinks
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.keyboard import open_board_button
from chatbot.match.views.people import People, name, short_title
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style, in_rows
from chatbot.messages.term_names import heading
from chatbot.messages.text import Bold, Code, Text, join, lines
from chatbot.routing.call import Call

LISTED = 8
"""The matches on one page of `/watch`."""


def button_screen(_: Translator, stored: StoredMatch, people: People, links: PageLinks) -> Screen:
    """Draw a message that a whole chat may see: its button gives each reader their own view."""
    opening = open_board_button(_, stored, links.key(stored))
    return Screen(_match_line(_, stored, people), ((opening,),))


def link_screen(
    call: Call, stored: StoredMatch, people: People, links: PageLinks, token: str | None
) -> Screen:
    """Draw a player's own link or, without a `token`, a spectator's."""
    _, key = call.translator, links.key(stored)
    address = links.url(key) + (f"#{token}" if token else "")
    about = _("This link is for watching. You can share it.")
    if token:
        about = _(
            "This link is your seat, so do not share it. It works for {time}.",
            time=_.duration(LIFETIMES[LINK]),
        )
    text = lines(_match_line(_, stored, people), about)
    if call.platform is Platform.TELEGRAM and links.can_be_mini_app:
        browser = Button(_.label("Open in a browser"), address, Style.LINK)
        return Screen(text, ((open_board_button(_, stored, key), browser),))
    return screen_with_link(call, links, text, address)


def screen_with_link(call: Call, links: PageLinks, text: Text, address: str) -> Screen:
    """Give a page's address as a button or, where the platform would refuse that, to be copied."""
    _ = call.translator
    if not (links.fits_in_buttons or call.platform is Platform.WEB):
        return Screen(lines(text, Code(address)))
    return Screen(text, ((Button(_.label("Open board"), address, Style.LINK),),))


def watch_screen(
    _: Translator,
    running: list[StoredMatch],
    people: People,
    links: PageLinks | None,
    skipped: int,
    total: int,
) -> Screen:
    """List one page of a community's matches. Without a web board, a button reposts the board."""
    if not running:
        return Screen(_("Nobody is playing here just now. Start a match with /play."))
    choices = [
        button(short_title(stored, people), OPEN, words=links.key(stored), style=Style.PAGE)
        if links
        else button(short_title(stored, people), "board", stored.decision_id)
        for stored in running
    ]
    page, shown = skipped // LISTED + 1, f"{skipped + 1}–{skipped + len(running)}/{total}"
    turning = [button("◀", "watch", words=str(page - 1))] * (page > 1)
    turning += [button("▶", "watch", words=str(page + 1))] * (skipped + LISTED < total)
    title = join([Bold(_.label("Live matches")), shown if turning else ()], " · ")
    text = lines(title, *(_match_line(_, stored, people) for stored in running))
    return Screen(text, in_rows(choices, 2) + in_rows(turning, 2))


def _match_line(_: Translator, stored: StoredMatch, people: People) -> Text:
    first, second = (name(people[player]) for player in stored.players)
    score = " {}–{} ".format(*stored.match.score)
    return f"#{stored.id} · ", first, score, second, " · ", *heading(_, stored.match.rules)
