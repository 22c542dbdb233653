"""The screens for a position's IDs, a player's past matches, and the proof of a match's dice."""

from dataclasses import replace

from chatbot.formats.gnubg_id import write_gnubg_id
from chatbot.formats.matchfiles.proof import seed_hash
from chatbot.formats.xgid import write_xgid
from chatbot.identity import PlayerId
from chatbot.match.store.records import Report, StoredMatch
from chatbot.match.views.board import prompt
from chatbot.match.views.board_view import BoardView
from chatbot.match.views.people import People, name
from chatbot.match.views.picture import board_picture
from chatbot.match.views.practice import MARK
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Screen, Style, in_rows
from chatbot.messages.term_names import heading
from chatbot.messages.text import Block, Bold, Code, Text, join, lines, plain
from chatbot.refusal import N_
from chatbot.render.text import text_board
from chatbot.rules.events import Cause
from chatbot.rules.match import Match
from chatbot.rules.seats import Seat

_SEEDS_SHOWN = 3
"""How many of the seeds that restores have added are shown. The export has them all."""
_FORFEITS = {
    Cause.GAVE_UP: (N_("your opponent gave up"), N_("you gave up")),
    Cause.TIME: (N_("your opponent ran out of time"), N_("you ran out of time")),
    Cause.ABANDONED: (N_("your opponent did not come back"), N_("you did not come back")),
}
"""Why a match ended early, as its winner and its loser are told."""


def position_screen(_: Translator, view: BoardView) -> Screen:
    """Show the position at the start of the turn, without any draft, as text and as IDs."""
    view = replace(view, stored=replace(view.stored, steps=(), picked=None))
    match = view.stored.match
    text = lines(
        (f"#{view.stored.id} · ", *heading(_, match.rules)),
        Block(text_board(board_picture(_, view))),
        plain(prompt(_, view)),
        Code(write_xgid(match)),
        ("GNUbg ID: ", Code(write_gnubg_id(match))),
    )
    ids = {"XGID": write_xgid(match), "GNUbg ID": write_gnubg_id(match)}
    copies = (Button(f"📋 {kind}", written, Style.COPY) for kind, written in ids.items())
    return Screen(text, (tuple(copies),))


def history_screen(
    _: Translator, player: PlayerId | None, played: list[StoredMatch], people: People
) -> Screen:
    if not played:
        return Screen(_("You have not finished a match yet. Start one with /play."))

    def line(stored: StoredMatch) -> Text:
        seat = stored.seat_of(player) or Seat.FIRST
        facts: list[Text | str] = [
            (f"#{stored.id} ", name(people[stored.players[seat.other]])),
            _reported(_, stored.report, seat) if stored.report else _played(_, stored.match, seat),
            heading(_, stored.terms.rules),
            (f"{MARK} ", *_("practice")) if stored.practice else (),
            _.date(stored.ended_at or stored.created_at),
        ]
        return join(facts, " · ")

    exports = [button(f"#{each.id}", "export", each.decision_id) for each in played if each.state]
    hint = _("Press a number for that match's file.") if exports else ()
    text = lines(Bold(_.label("Your last matches")), *map(line, played), hint)
    return Screen(text, in_rows(exports, 5))


def _played(_: Translator, match: Match, seat: Seat) -> Text:
    """Give the outcome and the score, and the reason if the match was not played to its end."""
    winner = match.ending.winner if match.ending else None
    outcome = {seat: _("won"), seat.other: _("lost"), None: _("even")}[winner]
    score = f" {match.score[seat]}–{match.score[seat.other]}"
    if not (match.ending and match.ending.cause in _FORFEITS):
        return *outcome, score
    if_won, if_lost = _FORFEITS[match.ending.cause]
    reason = _.label(if_won if winner is seat else if_lost)
    return *outcome, f"{score if any(match.score) else ''} ({reason})"


def _reported(_: Translator, report: Report, seat: Seat) -> Text:
    won, where = report.winner is seat, _.label("over the board")
    score = report.score and " {}–{}".format(*(report.score if won else report.score[::-1]))
    return *(_("won") if won else _("lost")), f"{score or ''} ({where})"


def proof_screen(_: Translator, stored: StoredMatch, rolls: int | None) -> Screen:
    """Show the dice proof. `rolls` is how many were verified, or None while the seed is secret."""
    if rolls is None:
        secret = _("Match #{match} is still running, so its seed is secret.", match=stored.id)
        return Screen(
            lines(secret, *(_hash_line(_, seed) for seed in stored.seeds[-_SEEDS_SHOWN:]))
        )
    first = stored.earlier_seeds[0] if stored.earlier_seeds else stored
    text = lines(
        _.plural(
            "Match #{match}: its {n} roll follows from its seed.",
            "Match #{match}: all {n} rolls follow from its seed.",
            rolls,
            match=stored.id,
        ),
        _hash_line(_, first.seed),
        _("Dice seed: {seed}", seed=Code(first.seed.hex())),
        _(
            "Dice salt (the id of the tap or message that started the match): {salt}",
            salt=Code(first.salt),
        ),
        _(
            "If this hash is the one that the offer showed, every roll was fixed when the match "
            "was accepted, and no play could change it. Whoever hosts the bot could still have "
            "read the rolls ahead. The exported file lets you check all this yourself."
        ),
        *_later_seeds(_, stored)[-_SEEDS_SHOWN:],
    )
    return Screen(text, ((button(_.label("Export"), "export", stored.decision_id),),))


def _hash_line(_: Translator, seed: bytes) -> Text:
    return _("Dice hash: {hash}", hash=Code(seed_hash(seed)))


def _later_seeds(_: Translator, stored: StoredMatch) -> list[Text]:
    return [
        lines(
            _(
                "The match was restored from a backup in game {n}. Later rolls come from a new "
                "seed.",
                n=replaced.game,
            ),
            _hash_line(_, seed),
            _("Dice seed: {seed}", seed=Code(seed.hex())),
        )
        for replaced, seed in zip(stored.earlier_seeds, stored.seeds[1:], strict=True)
    ]
