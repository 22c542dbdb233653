"""The button that answers with the link to a study's page."""

import re

from chatbot.features.reviews import finding
from chatbot.features.webboard.commands import page_links
from chatbot.features.webboard.screens import screen_with_link
from chatbot.features.webstudy import access
from chatbot.match.page_links import study_address
from chatbot.messages.screen import Reply
from chatbot.messages.text import Bold, join, lines
from chatbot.people.store import players
from chatbot.refusal import Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call
from chatbot.routing.errors import RoutingRefused

_WORDS = re.compile(rf"({finding.KEY}) ([0-9]{{1,6}})")


async def open_study(call: Call) -> Reply:
    """Reply with the study's link. It lets nobody play, so a whole chat may see it."""
    _, links, words = call.translator, page_links(call), _WORDS.fullmatch(call.words)
    if not words:
        raise Refusal(RoutingRefused.BUTTON)
    async with call.manager.database.read() as tx:
        match = finding.match_of(words[1])
        subject = words[1] if match is None else await which_match.visible(tx, call, match)
        reader = await players.find(tx, call.origin.sender.account)
        reviewed = await access.review_of(tx, _, call.platform, subject, reader)
        last = len(await access.outline_of(tx, reviewed)) - 1
    key, index = links.study_key(subject, reader), min(int(words[2]), last)
    address = study_address(key, _.language, call.reader.preferences, reviewed.own_seat, index)
    text = lines(
        join([Bold(reviewed.title), " – ".join(reviewed.names)], " · "),
        _("Step through the match on the web board, and try other plays. You can share this link."),
    )
    return Reply(screen_with_link(call, links, text, links.url(address)))
