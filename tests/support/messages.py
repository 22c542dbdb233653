"""Every message that the source marks for translation."""

from pathlib import Path

from babel.messages.extract import extract_from_dir

import chatbot

KEYWORDS = {"_": None, "N_": None, "label": None, "plural": (1, 2)}


def marked_messages():
    found = extract_from_dir(Path(chatbot.__file__).parent, keywords=KEYWORDS)
    return list(dict.fromkeys(message for _file, _line, message, *_rest in found))
