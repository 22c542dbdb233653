"""Printing a report for each input: text on a terminal, or a line of JSON when piped."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

import typer

from chatbot.analysis.reports import Report, refusal_report
from chatbot.formats.variant_names import variant_named
from chatbot.refusal import Refusal
from chatbot.rules.variants import VARIANTS, Variant


def _variant(name: str) -> Variant:
    if variant := variant_named(name):
        return variant
    raise typer.BadParameter(f"{name!r} is not one of {', '.join(VARIANTS)}.")


VariantOption = Annotated[Any, typer.Option(parser=_variant, metavar="|".join(VARIANTS))]


def lines_of_input(arguments: list[str] | None) -> Iterator[str]:
    """Yield the arguments or, if there are none, the non-blank lines of standard input."""
    if arguments:
        yield from arguments
        return
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        yield from (line.strip() for line in lines if line.strip())


def report_each(
    inputs: Iterable[str],
    work: Callable[[str], Report],
    format_text: Callable[[Report], str],
    *,
    input_key: str | None = None,
) -> None:
    """Run `work` on each input, and print its report.

    A bad input gets an error in its place, the rest are still processed, and the exit status is 1.
    """
    has_failed = False
    for given in inputs:
        report: Report = {input_key: given} if input_key else {}
        try:
            report |= work(given)
        except Refusal as refusal:
            report["error"], has_failed = refusal_report(refusal), True
        except OSError as error:
            report["error"], has_failed = {"kind": "file", "message": str(error)}, True
        if not sys.stdout.isatty():
            print(json.dumps(report), flush=True)
        elif "error" in report:
            typer.secho(
                f"{printable(given)[:80]}: {printable(report['error']['message'])}", fg="red"
            )
        else:
            typer.echo(format_text(report))
    if has_failed:
        raise typer.Exit(1)


_ALLOWED_INVISIBLES = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}\N{LEFT-TO-RIGHT MARK}"


def printable(text: str) -> str:
    """Replace control characters with spaces, so that a file's text cannot control the terminal."""
    return "".join(
        char if char.isprintable() or char in _ALLOWED_INVISIBLES else " " for char in text
    )
