"""Packing cards as an Anki deck, which genanki writes."""

import io
import itertools
import json
import sqlite3
import zipfile
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from chatbot.features.coach.cards import Card

# Anki knows a deck and a note type by these, so they must never change.
_DECK_ID, _NOTE_TYPE_ID, _NAME = 1_731_906_452, 1_731_906_453, "Sheshbesh"
_FIELD_NAMES = "XGID", "Question", "Board", "Best", "BoardAfter", "Explanation", "Source"

_FRONT = "{{Question}}{{Board}}"
_BACK = (
    '{{Question}}{{BoardAfter}}<p class="best">{{Best}}</p>{{Explanation}}'
    "<footer>{{Source}}<br>{{XGID}}</footer>"
)
_STYLE = """
.card {
  --best: #14682f; --played: #b3261e; --faint: #5f6368;
  max-width: 34rem; margin: 0 auto; padding: 0.5rem;
  font: 17px/1.35 system-ui, sans-serif; text-align: center;
}
.card.nightMode, .nightMode .card { --best: #7fdc9a; --played: #ffa49c; --faint: #b0b4ba; }
img { max-width: 100%; max-height: 62vh; border-radius: 6px; }
p { margin: 0.5rem 0; }
p.best { font-size: 1.15em; }
.best { color: var(--best); }
.played { color: var(--played); }
small, th, footer { color: var(--faint); font-size: 13px; font-weight: normal; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: 0.25rem; text-align: right; }
td { border-top: 1px solid #8885; white-space: nowrap; }
td:first-child { text-align: left; white-space: normal; }
footer { margin-top: 0.75rem; overflow-wrap: anywhere; }
"""


def write_deck(cards: Sequence[Card], now: float) -> bytes:
    """Return an `.apkg` file. Anki updates the cards that it has from a deck made before `now`."""
    pictures = {name: png for card in cards for name, png in card.pictures.items()}
    # genanki's own `write_to_file` leaves a copy of every deck in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as database:
        _package(cards).write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        database.commit()
        collection = database.serialize()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("collection.anki2", collection, zipfile.ZIP_DEFLATED)
        archive.writestr("media", json.dumps(dict(enumerate(pictures))))
        for number, png in enumerate(pictures.values()):
            archive.writestr(str(number), png)
    return packed.getvalue()


def _package(cards: Sequence[Card]) -> Any:
    import genanki

    note_type = genanki.Model(
        _NOTE_TYPE_ID,
        _NAME,
        fields=[{"name": name} for name in _FIELD_NAMES],
        templates=[{"name": "Error", "qfmt": _FRONT, "afmt": _BACK}],
        css=_STYLE,
    )
    deck = genanki.Deck(_DECK_ID, _NAME)
    for place, card in enumerate(cards):
        guid = genanki.guid_for(_NAME, card.key)
        deck.add_note(
            genanki.Note(note_type, list(card.fields), tags=card.tags, guid=guid, due=place)
        )
    return genanki.Package(deck)
