"""The command that reviews match files, and can make an Anki deck of their errors."""

import asyncio
import textwrap
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import track

from chatbot.analysis.files import ReviewableMatch
from chatbot.analysis.judgements import Judgement, Mistake
from chatbot.analysis.reports import Report, review_report
from chatbot.analysis.review import build_review
from chatbot.cli.coaching import UseBgsage, analyse_position, format_analysis, open_engines
from chatbot.cli.inputs import InputFile, match_files
from chatbot.cli.reporting import ThemeOption, VariantOption, print_reports, printable
from chatbot.cli.starting import exit_on, fail
from chatbot.formats.folding import fold_accents
from chatbot.formats.matchfiles.xgp import position_in
from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules.seats import Pair

if TYPE_CHECKING:
    from chatbot.engine.engines import Engines

_MAX_LISTED = 10
_INDENT = " " * 9
_CUBE_ERRORS = "missed_doubles", "wrong_doubles", "wrong_takes", "wrong_drops"
_FILES_HELP = ".mat, .txt, .sgf or .xg files, folders of them, or .zip files"
_ANKI_HELP = "Also write an Anki deck, with a card for each error or blunder."
_PLAYER_HELP = "Keep only this player's errors in the deck. Repeat it for their other names."

_Mistakes = list[tuple[Mistake, Pair[str]]]
"""Mistakes, each with the players of its match."""


def _language(code: str) -> str:
    from chatbot.messages.language import LANGUAGES

    if code.lower() not in LANGUAGES:
        raise typer.BadParameter(f"{code!r} is not one of {', '.join(LANGUAGES)}.")
    return code.lower()


def review(
    files: Annotated[list[str], typer.Argument(help=_FILES_HELP)],
    variant: VariantOption = "backgammon",
    bgsage: UseBgsage = True,
    anki: Annotated[Path | None, typer.Option(metavar="DECK.apkg", help=_ANKI_HELP)] = None,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_PLAYER_HELP)] = None,
    language: Annotated[str, typer.Option(callback=_language, help="The deck's.")] = "en",
    theme: ThemeOption = DEFAULT_THEME,
) -> None:
    """Grade both players of each match, and explain their errors."""
    _check_deck_options(anki, player)
    mistakes: _Mistakes = []
    names: list[str] = []

    with open_engines(bgsage) as (runner, engines):

        def work(file: InputFile) -> Report:
            if position := position_in(data := file.read(), variant):
                return analyse_position(runner, engines, position)
            read = runner.run(engines.read(data, variant))
            judged = _judge(runner, engines, read, file.name)
            names.extend(players := _player_names(read.players))
            if anki:
                mistakes.extend((each.mistake, players) for each in judged if each.mistake)
            reviewed = build_review(read.rules, judged, read.winner, read.lead)
            return review_report(read, reviewed, judged, _why)

        is_clean = print_reports(match_files(files), work, _format_report, input_key="file")
    if anki and not names:
        fail("No match was reviewed, so no deck is written.")
    if anki:
        _write_deck(anki, _of_players(mistakes, player, names), language, theme)
    if not is_clean:
        raise typer.Exit(1)


def _check_deck_options(deck: Path | None, players: list[str] | None) -> None:
    """Refuse at once what would otherwise fail after the reviews, or overwrite a match."""
    if players and not deck:
        raise typer.BadParameter("It chooses a deck's cards: add --anki.", param_hint="--player")
    if deck and (deck.suffix.lower() != ".apkg" or deck.is_dir()):
        raise typer.BadParameter("Give a file whose name ends in .apkg.", param_hint="--anki")
    if deck and not deck.parent.is_dir():
        raise typer.BadParameter(f"There is no folder {deck.parent}.", param_hint="--anki")


def _judge(
    runner: asyncio.Runner, engines: "Engines", read: ReviewableMatch, name: str
) -> list[Judgement]:
    from chatbot.engine.pool import Priority

    bar, title = Console(stderr=True), f"Reviewing {escape(printable(Path(name).name)[:40])}"
    decisions = track(
        read.decisions, title, console=bar, transient=True, disable=not bar.is_terminal
    )
    return [runner.run(engines.judge(each, Priority.REVIEW)) for each in decisions]


def _why(mistake: Mistake) -> str:
    from chatbot.messages.language import ENGLISH
    from chatbot.messages.reasons import why
    from chatbot.messages.text import plain

    return plain(why(ENGLISH, mistake))


def _player_names(players: Iterable[str]) -> Pair[str]:
    return Pair(*(printable(name) or f"Player {seat}" for seat, name in enumerate(players, 1)))


def _of_players(mistakes: _Mistakes, wanted: list[str] | None, names: list[str]) -> _Mistakes:
    """Keep the mistakes of the players who are wanted. Exits if they played in no match."""
    if not wanted:
        return mistakes
    folded = {fold_accents(name.strip()) for name in wanted}
    if folded.isdisjoint(map(fold_accents, names)):
        known = ", ".join(dict.fromkeys(names))
        fail(f"No deck is written, because --player names none of the players: {known}.")
    return [each for each in mistakes if fold_accents(each[1][each[0].seat]) in folded]


def _write_deck(path: Path, mistakes: _Mistakes, language: str, theme: str) -> None:
    from chatbot.features.coach.cards import PastError, deserves_card, draw_cards, without_repeats
    from chatbot.features.coach.decks import write_deck
    from chatbot.people.store.preferences import Preferences

    errors = without_repeats(PastError(*each) for each in mistakes if deserves_card(each[0]))
    cards = draw_cards(errors, language, Preferences(theme=theme))
    with exit_on(OSError):
        path.write_bytes(write_deck(cards, time.time()))
    typer.echo(f"Cards in {path}: {len(cards)}.", err=True)


def _format_report(report: Report) -> str:
    if "players" not in report:
        return format_analysis(report)
    lines = [f"{report['file']}  ({report['engine']})"]
    names = _player_names(player["name"] for player in report["players"])
    for seat, player in enumerate(report["players"]):
        lines += _player_lines(names[seat], player, is_session=not report["length"])
        for error in [each for each in report["errors"] if each["player"] == seat][:_MAX_LISTED]:
            roll = f"{error['roll']} " if error["roll"] else ""
            line = "  {loss:.3f}  game {game}, turn {turn}: {roll}{played}; best {best}"
            lines.append(line.format_map(error | {"roll": roll}))
            lines += textwrap.wrap(
                error["why"], 79, initial_indent=_INDENT, subsequent_indent=_INDENT
            )
    if report["skipped"]:
        lines.append(f"Left out as illegal or impossible: {report['skipped']}")
    return "\n".join(map(printable, lines))


def _player_lines(name: str, player: Report, *, is_session: bool) -> list[str]:
    grade = f"PR {player['pr']:.1f}, {player['grade']}" if player["grade"] else "no decision"
    lines = [f"{name}: {grade}; luck {player['luck']:+.2f}"]
    for kind, title in (("checker", "Checker play"), ("cube", "Cube")):
        if count := player[f"{kind}_decisions"]:
            decisions = f"{count} decision{'s' * (count != 1)}"
            lines.append(f"  {title}: PR {player[f'{kind}_pr']:.1f} over {decisions}")
    if errors := [f"{key.replace('_', ' ')} {player[key]}" for key in _CUBE_ERRORS if player[key]]:
        lines.append(f"  Cube errors: {', '.join(errors)}")
    result = player["without_luck"]
    chance = f"{min(max(result, 0), 1):.0%} to win the match"
    return [*lines, f"  Without luck: {f'{result:+.2f} points' if is_session else chance}"]
