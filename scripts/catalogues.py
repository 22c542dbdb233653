"""Bring each language's `.po` file up to date with the messages that the source marks.

A new message gets an empty entry. A reworded one keeps its old translation, flagged `fuzzy`. The
tests fail until each has been translated and the flag removed.
"""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import chatbot
from chatbot.messages.language import CATALOGUES

_KEYWORDS = {"_": None, "N_": None, "label": None, "plural": (1, 2)}


def marked_messages() -> Catalog:
    template = Catalog()
    for _file, _line, message, *_rest in extract_from_dir(
        Path(chatbot.__file__).parent, keywords=_KEYWORDS
    ):
        template.add(message)
    return template


def updated(source: str, template: Catalog) -> tuple[str, int]:
    """The catalogue's new text, and how many of its messages need a translator."""
    catalogue = read_po(io.StringIO(source), abort_invalid=True)
    catalogue.update(template)
    messages = [message for message in catalogue if message.id]
    for message in messages:
        message.flags &= {"fuzzy"}
    written = io.BytesIO()
    write_po(written, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)
    header = source.partition("\n\n")[0]  # Babel's own would add dates and placeholders.
    waiting = sum(message.fuzzy or not any(message.string or "") for message in messages)
    return f"{header}\n\n{written.getvalue().decode().strip()}\n", waiting


def main() -> None:
    template = marked_messages()
    for path in sorted(CATALOGUES.glob("*.po")):
        text, waiting = updated(path.read_text(encoding="utf-8"), template)
        path.write_text(text, encoding="utf-8")
        print(f"{path.name}: {waiting} to translate")


if __name__ == "__main__":
    main()
