"""The codes of invitations, links and clubs, which people copy from one chat to another."""

import re
import secrets

from chatbot.formats.folding import fold

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 12
"""Twelve characters hold sixty bits."""
# The alphabet has no I, L or O, so those can only be a misread digit.
_MISREAD = str.maketrans("ILOВКМНТ", "110BKMHT")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(text: str) -> str:
    """Extract a code from typed text or a whole link, ignoring case, spaces, dashes and quotes."""
    code = re.split(r"join_|/join|/link|/admin club", text)[-1]
    return re.sub(r"[\W_]", "", fold(code)).upper().translate(_MISREAD)
