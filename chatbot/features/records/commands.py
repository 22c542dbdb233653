"""`/position`, `/history`, `/export`, `/replay` and `/verify`."""

import re
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from chatbot.features.records.animator import Animator
from chatbot.features.records.screens.history import history_screen, position_screen, proof_screen
from chatbot.features.records.screens.replay import replay_screen
from chatbot.formats.matchfiles import proof, read_record
from chatbot.formats.matchfiles.mat_writer import write_mat
from chatbot.formats.matchfiles.sgf_writer import has_sgf, write_sgf
from chatbot.formats.variant_names import variant_named
from chatbot.identity import MatchId
from chatbot.match.store import events, match_lists
from chatbot.match.store.records import StoredMatch
from chatbot.match.views.outgoing import load_board_view
from chatbot.messages.buttons import button
from chatbot.messages.screen import File, Keyboard, Reply, Screen, SlowResponse, in_rows
from chatbot.messages.terms import unknown_option
from chatbot.messages.text import Code, quoted
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing import which_match
from chatbot.routing.call import Call
from chatbot.routing.forms import Form
from chatbot.rules.events import Event
from chatbot.rules.match import NotNow
from chatbot.rules.seats import Pair
from chatbot.tasks import in_thread

_HISTORY_LENGTH = 10
_MATCH_AND_GAME = re.compile(r"(\d{1,9})[\s,]+(\S.*)")


class NoRecord(Reason):
    NO_GAME = N_("That match has games 1 to {games}, not {word}.")
    ONE_MATCH = N_("A match is chosen by its number, not by its game. /history lists yours.")


async def position(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        stored = await which_match.visible(tx, call, await which_match.own_or_chat_match(tx, call))
        view = await load_board_view(tx, stored, call.platform, call.manager.now())
    if stored.match.ending:
        raise Refusal(NotNow.MATCH_OVER)
    return Reply(position_screen(call.translator, view))


async def history(call: Call) -> Reply:
    async with call.manager.database.read() as tx:
        player = await players.find(tx, call.origin.sender.account)
        played = await match_lists.results_of(tx, player, _HISTORY_LENGTH) if player else []
        seated = [each for stored in played for each in stored.players]
        people = await players.named(tx, call.platform, *seated)
    return Reply(history_screen(call.translator, player, played, people))


async def export(call: Call) -> Reply:
    _refuse_other_words(call)
    stored, file = await _export_match(call)
    _ = call.translator
    text = _("Match #{match}, as a .mat file.", match=stored.id)
    return Reply(Screen(text, _other_forms(call, stored), file=file))


async def export_sgf(call: Call) -> Reply:
    _refuse_other_words(call)
    stored, names, happened = await _load_match(call)
    began = datetime.fromtimestamp(stored.created_at, UTC).date()
    # The number lets `/review` refuse the file of a running rated match, whoever sends it.
    data = (
        await in_thread(write_sgf, stored.terms.rules, names, happened, began, stored.id)
    ).encode()
    _ = call.translator
    text = _("Match #{match}, as an .sgf file for GNU Backgammon.", match=stored.id)
    file = File(f"sheshbesh-{stored.id}.sgf", data)
    return Reply(Screen(text, _other_forms(call, stored), file=file))


MAT = Form("export", "format", "mat", "export", N_("As .mat"))
SGF = Form("export", "format", "sgf", "sgf", N_("As .sgf"), ("gnubg",))


def _refuse_other_words(call: Call) -> None:
    if any(map(variant_named, call.all_words.split())):
        raise Refusal(NoRecord.ONE_MATCH)
    if call.all_words.strip(" .!"):
        raise unknown_option(call.all_words, [form.word for form in call.forms])


def _other_forms(call: Call, stored: StoredMatch) -> Keyboard:
    """Offer the match in its other format, and below that what other features export."""
    _, other = call.translator, SGF if call.verb == MAT.verb else MAT
    same = [button(_.label(other.label), other.verb, stored.decision_id)]
    rest = [button(_.label(form.label), form.verb) for form in call.forms if form not in (MAT, SGF)]
    return in_rows(same + rest if has_sgf(stored.terms.rules) else rest, 1)


async def verify(call: Call) -> Reply:
    """Verify a match's dice from its exported file, as anybody else would."""
    stored, file = await _export_match(call)
    rolls = await in_thread(_verified_rolls, file) if stored.match.ending else None
    return Reply(proof_screen(call.translator, stored, rolls))


def _verified_rolls(file: File) -> int:
    return proof.verify(read_record(file.data)).rolls


async def _load_match(call: Call) -> tuple[StoredMatch, Pair[str], Sequence[Event]]:
    async with call.manager.database.long_read() as tx:
        stored = await which_match.named_or_last_match(tx, call)
        people = await players.named(tx, call.platform, *stored.players)
        happened = await events.whole_log(tx, stored.id)
    return stored, Pair(*(people[player].name for player in stored.players)), happened


async def _export_match(call: Call) -> tuple[StoredMatch, File]:
    stored, names, happened = await _load_match(call)
    return stored, await in_thread(_mat_file, stored, names, happened)


def _mat_file(stored: StoredMatch, names: Pair[str], happened: Sequence[Event]) -> File:
    began = datetime.fromtimestamp(stored.created_at, UTC)
    headers = {
        "Site": "Sheshbesh",
        "Match ID": str(stored.id),
        "EventDate": f"{began:%Y.%m.%d}",
        "EventTime": f"{began:%H.%M}",
        "Unrated": "Off" if stored.terms.rated else "On",
    }
    if practice := stored.practice:
        headers["Tutor"] = "On" if practice.has_tutor else "Off"
        headers["Take-backs"] = str(practice.take_backs)
    if stored.match.ending:
        headers |= proof.proof_headers(stored.seed, stored.salt, happened, stored.earlier_seeds)
    text = write_mat(stored.terms.rules, names, happened, headers)
    return File(f"sheshbesh-{stored.id}.mat", text.encode())


async def replay(call: Call) -> SlowResponse:
    """Animate one game. The words give its number; the default is the last that has a play.

    Of two numbers, as in `/replay 12 3`, the first is the match's.
    """
    if not call.match and (both := _MATCH_AND_GAME.fullmatch(call.all_words)):
        call = replace(call, match=MatchId(int(both[1])), words=both[2], options={})
    async with call.manager.database.read() as tx:
        stored = await which_match.named_or_last_match(tx, call)
    game = stored.match.game
    numbers = {str(number): number for number in range(1, game.number + 1)}
    last_played = max(game.number - (not game.turns), 1)
    number = numbers.get(call.all_words) if call.all_words else last_played
    if number is None:
        raise Refusal(NoRecord.NO_GAME, games=game.number, word=Code(quoted(call.all_words)))
    return SlowResponse(_replay_of(call, stored, number))


async def _replay_of(call: Call, stored: StoredMatch, number: int) -> AsyncIterator[Reply]:
    animator, preferences = call.services.get(Animator), call.reader.preferences
    async with animator.wait_in_queue(call.origin.sender.account):
        async with call.manager.database.long_read() as tx:
            people = await players.named(tx, call.platform, *stored.players)
            happened = await events.of_game(tx, stored.id, number)
        screen = replay_screen(call.translator, stored, people, happened, number, preferences)
        gif = await animator.gif(screen.animation)
    yield Reply(replace(screen, gif=gif))
