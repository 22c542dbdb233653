"""Whether a screen fits both platforms, by the stand-ins' own checks."""

from dataclasses import replace

from chatbot.adapters.discord.markup import content_of, rows_of
from chatbot.adapters.telegram.markup import html_of
from chatbot.messages.screen import Style
from chatbot.messages.text import Mention
from tests.support import discord_wire, telegram_standin


def require_within_limits(screen, layout):
    longest_id = "9" * 19
    spans = (replace(s, account=longest_id) if isinstance(s, Mention) else s for s in screen.text)
    screen = replace(screen, text=tuple(spans))
    schemes = {Style.COPY: "copy://", Style.INLINE: "inline://"}
    keyboard = [
        [(label, schemes.get(style, "") + data) for label, data, style in row]
        for row in screen.keyboard
    ]
    is_caption = screen.picture or screen.animation or screen.file
    telegram_standin.displayed(html_of(screen), 1024 if is_caption else 4096)
    telegram_standin.check_keyboard(keyboard)
    assert telegram_standin.utf16(content_of(screen)) <= 2000
    assert len(screen.alt_text) <= 1024
    if layout.rows <= 5:
        discord_wire.check_keyboard(
            [[each[:2] for each in row] for row in rows_of(screen.keyboard)]
        )
