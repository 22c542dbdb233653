"""Texts and keyboards as JSON. A page's script shows them as text, and never as HTML."""

from typing import Any

from chatbot.messages.screen import Keyboard
from chatbot.messages.text import Countdown, Moment, Span, Text

Json = dict[str, Any]


def text_json(text: Text) -> list[Json]:
    return list(map(_span, text))


def keyboard_json(keyboard: Keyboard) -> list[list[Json]]:
    return [
        [{"label": label, "data": data, "style": style.name.lower()} for label, data, style in row]
        for row in keyboard
    ]


def _span(span: Span) -> Json:
    if isinstance(span, str):
        return {"kind": "plain", "text": span}
    if isinstance(span, Moment):
        return {"kind": "plain", "text": span.text}
    if isinstance(span, Countdown):
        return {"kind": "countdown", "text": span.text, "at": span.at}
    return {"kind": type(span).__name__.lower(), "text": span.text}
