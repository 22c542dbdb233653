"""The question of which player the sender is, and an archive's progress and report."""

from collections import Counter
from collections.abc import Sequence

from chatbot.db.database import Transaction
from chatbot.features.reviews.screens.summary import progress_bar
from chatbot.features.reviews.store import archives, claims
from chatbot.features.reviews.store.archives import Archive, Outcome, RefusedFile, Stage
from chatbot.features.reviews.store.claims import Claim
from chatbot.features.reviews.uploads import claiming
from chatbot.match.store.notices import Notice
from chatbot.match.views.outgoing import translator_in
from chatbot.match.views.people import name
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, File, Keyboard, Screen, Style, in_rows
from chatbot.messages.text import Bold, Code, Mention, Text, lines, quoted, unmarked
from chatbot.people.store import players
from chatbot.people.store.players import Player
from chatbot.rules.seats import Pair, Seat

NEITHER, WITHDRAW, EVERYWHERE = "neither", "withdraw", "all"
"""Words in the buttons that answer the question. Otherwise the answer is a seat's number."""
_NAMES_OFFERED = 6
_REFUSALS_SHOWN = 4
_NAME_WIDTH = 20


def question(
    _: Translator, claim: Claim, names: Pair[str], *, is_repeat: bool
) -> tuple[Text, Keyboard]:
    """Return the line and the buttons under the summary of the sender's own upload."""

    def answer(label: str, word: object) -> Button:
        return button(label, "iam", words=f"{claim.key} {word}")

    withdrawal = ((answer(_.label("That is not me"), WITHDRAW),),)
    if is_repeat:
        once = _("I have this match already, so it counts only once in /progress.")
        return once, () if claim.seat is None else withdrawal
    if claim.seat is not None:
        counts = _("It counts in the sender's /progress, as {name}.", name=Bold(names[claim.seat]))
        return counts, withdrawal
    if claim.is_answered:
        return (), ((answer(_.label("I played in it"), WITHDRAW),),)
    asked = _("Which player are you? The match then feeds your /progress, and never a rating.")
    seats = (answer(_.label("I am {name}", name=names[seat]), seat.value) for seat in Seat)
    return asked, (tuple(seats), (answer(_.label("Neither"), NEITHER),))


def who_screen(_: Translator, all_claims: Sequence[Claim]) -> Screen:
    """Ask about all the sender's unanswered uploads at once, or say how many count."""
    counted = len({claim.fingerprint for claim in all_claims if claim.seat is not None})
    so_far = _("Uploaded matches that count in your /progress: {count}.", count=counted)
    unanswered = claiming.open_questions(all_claims)
    if not unanswered:
        progress = button(_.label("My progress"), "progress", style=Style.PRIMARY)
        return Screen(so_far, ((progress,),))
    asked = _.plural(
        "Which player are you in {n} match? It then feeds your /progress, and never a rating.",
        "Which player are you in {n} matches? They then feed your /progress, and never a rating.",
        len(unanswered),
    )
    offered = [
        button(
            f"{_name_or_blank(_, claim.names[seat])} ({count})",
            "iam",
            words=f"{claim.key} {seat.value} {EVERYWHERE}",
        )
        for claim, seat, count in claiming.likely_players(unanswered)[:_NAMES_OFFERED]
    ]
    none = button(
        _.label("I played in none of them"),
        "iam",
        words=f"{unanswered[-1].key} {NEITHER} {EVERYWHERE}",
    )
    return Screen(lines(so_far if counted else (), asked), (*in_rows(offered, 2), (none,)))


async def progress_card(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    archive, sender, _ = await _load(tx, notice)
    if not (archive and sender and archive.stage is Stage.RUNNING):
        return _, Screen(_("The review of the .zip has ended."))
    return _, running_screen(_, archive, sender, await archives.outcomes(tx, archive.id))


async def report(tx: Transaction, notice: Notice) -> tuple[Translator, Screen] | None:
    archive, sender, _ = await _load(tx, notice)
    if not (archive and sender):
        return None
    outcomes = await archives.outcomes(tx, archive.id)
    outcomes[Outcome.STOPPED] += outcomes.pop(None, 0)
    refused = await archives.refused_files(tx, archive.id)
    return _, report_screen(_, sender, outcomes, refused, await claims.of_player(tx, sender.id))


def running_screen(
    _: Translator, archive: Archive, sender: Player, outcomes: Counter[Outcome | None]
) -> Screen:
    total = outcomes.total()
    done = total - outcomes[None]
    text = lines(
        _("Reviewing the .zip from {name}", name=name(sender)),
        _("{bar} {done} of {total} files", bar=progress_bar(done / total), done=done, total=total),
        _("You need not wait: I will write here when it is done."),
    )
    return Screen(text, ((button(_.label("Stop"), "stopzip", words=str(archive.id)),),))


def report_screen(
    _: Translator,
    sender: Player,
    outcomes: Counter[Outcome | None],
    refused: Sequence[RefusedFile],
    all_claims: Sequence[Claim],
) -> Screen:
    who = (
        Mention(quoted(sender.name), sender.account, sender.name)
        if sender.account
        else name(sender)
    )
    counts = {
        Outcome.REPEAT: _("Matches that I had already: {count}", count=outcomes[Outcome.REPEAT]),
        Outcome.STOPPED: _("Left when you stopped: {count}", count=outcomes[Outcome.STOPPED]),
        Outcome.REFUSED: _("Files that I could not review: {count}", count=len(refused)),
    }
    asking = who_screen(_, all_claims)
    text = lines(
        _.plural(
            "{name}, I have reviewed {n} match from your .zip.",
            "{name}, I have reviewed {n} matches from your .zip.",
            outcomes[Outcome.REVIEWED],
            name=who,
        ),
        *(line for outcome, line in counts.items() if outcomes[outcome]),
        *(
            ("• ", Code(_short_name(file.name)), " ", *_(file.message, **file.fields))
            for file in refused[:_REFUSALS_SHOWN]
        ),
        _("The attached file names them all.") if len(refused) > _REFUSALS_SHOWN else (),
        asking.text,
    )
    listed = (
        f"{quoted(each.name, 200)}: {_.label(each.message, **each.fields)}\n" for each in refused
    )
    file = File("not-reviewed.txt", unmarked("".join(listed)).encode())
    return Screen(text, asking.keyboard, file=file if len(refused) > _REFUSALS_SHOWN else None)


async def _load(
    tx: Transaction, notice: Notice
) -> tuple[Archive | None, Player | None, Translator]:
    archive = await archives.get(tx, notice.decision)
    if archive is None:
        return None, None, await translator_in(tx, notice.chat)
    sender = (await players.named(tx, notice.chat.address.platform, archive.player))[archive.player]
    return archive, sender, await translator_in(tx, notice.chat, sender)


def _short_name(path: str) -> str:
    """Keep the end of a long path, which is what tells it from the others."""
    return quoted(path if len(path) <= 40 else "…" + path[-39:], 40)


def _name_or_blank(_: Translator, player: str) -> str:
    return quoted(player, _NAME_WIDTH) if player.strip() else _.label("No name")
