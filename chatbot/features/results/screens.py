"""The message of a result from over the board, while it waits to be confirmed and afterwards."""

from chatbot.db.database import Transaction
from chatbot.features.tournaments.screens.view import short_title
from chatbot.features.tournaments.store import events, pairings
from chatbot.match.store.boards import Board
from chatbot.match.store.records import Report, Status, StoredMatch
from chatbot.match.views.notices import rating_change
from chatbot.match.views.people import People, mention_or_name, name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Screen, Style
from chatbot.messages.term_names import heading
from chatbot.messages.text import Bold, Text, join, lines
from chatbot.people.store import identities, players
from chatbot.ratings.store import ratings
from chatbot.rules.seats import Seat


async def report_screen(
    tx: Transaction, _: Translator, stored: StoredMatch, board: Board
) -> Screen:
    report = stored.report or Report(Seat.FIRST)
    people = await players.named(tx, board.chat.address.platform, *stored.players)
    winner, loser = (name(people[stored.seated[s]]) for s in (report.winner, report.winner.other))
    score = "–".join(map(str, report.score or ()))
    said = join([_("{winner} beat {loser}", winner=winner, loser=loser), score], " ")
    rating = _("rated") if stored.terms.rated else _("unrated")
    kind = [heading(_, stored.terms.rules), _("over the board")]
    top = lines(
        (f"#{stored.id} · ", *said),
        join([*kind, rating] if stored.status is Status.OFFERED else kind, " · "),
        await _event_line(tx, _, stored, report),
    )
    if stored.status is not Status.OFFERED:
        return Screen(lines(top, await _outcome(tx, _, stored, report, people)))
    question = _("A moderator must confirm this, because a guest cannot.")
    if await identities.accounts_of(tx, stored.seated.second):
        opponent = mention_or_name(people, stored, Seat.SECOND, board.viewpoint)
        question = _("{name}, is that right? It counts once you confirm it.", name=opponent)
    buttons = (
        button(_.label("Confirm"), "result", stored.decision_id, "confirm", Style.SUCCESS),
        button(_.label("Reject"), "result", stored.decision_id, "reject"),
    )
    return Screen(lines(top, question), (buttons,))


async def _event_line(tx: Transaction, _: Translator, stored: StoredMatch, report: Report) -> Text:
    number = report.event
    if stored.status is not Status.OFFERED:
        paired = await pairings.of_match(tx, stored.id)
        number = paired[0] if paired else None
    event = (await events.with_ids(tx, [number])).get(number) if number else None
    return (
        _("It decides their pairing in {event}.", event=Bold(short_title(_, event)))
        if event
        else ()
    )


async def _outcome(
    tx: Transaction, _: Translator, stored: StoredMatch, report: Report, people: People
) -> Text:
    if stored.status is Status.EXPIRED:
        return _("That result was not confirmed in time.")
    if stored.status is not Status.RECORDED:
        return _("That result was declined or withdrawn.")
    if report.is_void:
        return _("A moderator has voided this result.")
    entries = await ratings.entries(tx, stored.id, stored.community)
    changes = [
        rating_change(people[stored.seated[seat]], entry)
        for seat in (report.winner, report.winner.other)
        if (entry := entries.get(seat))
    ]
    return lines(_("Recorded."), *changes or [_("Ratings are unchanged.")])
