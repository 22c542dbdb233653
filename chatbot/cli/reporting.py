"""Printing a report for each input: text on a terminal, or a line of JSON when piped."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, TypeVar

import typer

from chatbot.analysis.reports import Report, refusal_report
from chatbot.formats.variant_names import variant_named
from chatbot.refusal import Refusal
from chatbot.render.themes import THEMES
from chatbot.rules.variants import VARIANTS, Variant

T = TypeVar("T")


def _variant(name: str) -> Variant:
    if variant := variant_named(name):
        return variant
    raise typer.BadParameter(f"{name!r} is not one of {', '.join(VARIANTS)}.")


def _theme(name: str) -> str:
    if name not in THEMES:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(THEMES)}.")
    return name


ThemeOption = Annotated[str, typer.Option(callback=_theme, metavar="|".join(THEMES))]
VariantOption = Annotated[Any, typer.Option(parser=_variant, metavar="|".join(VARIANTS))]


def lines_of_input(arguments: list[str] | None) -> Iterator[str]:
    """Yield the arguments or, if there are none, the non-blank lines of standard input."""
    if arguments:
        yield from arguments
        return
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        yield from (line.strip() for line in lines if line.strip())


def report_each(
    inputs: Iterable[T],
    work: Callable[[T], Report],
    format_text: Callable[[Report], str],
    *,
    input_key: str | None = None,
) -> None:
    """As `print_reports`, and then exit with status 1 if any input was bad."""
    if not print_reports(inputs, work, format_text, input_key=input_key):
        raise typer.Exit(1)


def print_reports(
    inputs: Iterable[T],
    work: Callable[[T], Report],
    format_text: Callable[[Report], str],
    *,
    input_key: str | None = None,
) -> bool:
    """Run `work` on each input, print its report, and return whether every input was good.

    A bad input gets an error in its place, and the rest are still processed. An input that is not
    a string is a file, which its report always names.
    """
    has_failed = False
    for given in inputs:
        key = input_key if isinstance(given, str) else "file"
        report: Report = {key: str(given)} if key else {}
        try:
            report |= work(given)
        except Refusal as refusal:
            report["error"], has_failed = refusal_report(refusal), True
        except OSError as error:
            report["error"], has_failed = {"kind": "file", "message": str(error)}, True
        if not sys.stdout.isatty():
            print(json.dumps(report), flush=True)
        elif "error" in report:
            name = printable(str(given) if key else str(given)[:80])
            typer.secho(f"{name}: {printable(report['error']['message'])}", fg="red")
        else:
            typer.echo(format_text(report))
    return not has_failed


_ALLOWED_INVISIBLES = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}\N{LEFT-TO-RIGHT MARK}"


def printable(text: str) -> str:
    """Replace control characters with spaces, so that a file's text cannot control the terminal."""
    return "".join(
        char if char.isprintable() or char in _ALLOWED_INVISIBLES else " " for char in text
    )
