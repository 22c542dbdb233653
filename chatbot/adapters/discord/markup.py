"""A screen as the parts of a Discord message."""

import io
import re
from functools import lru_cache
from typing import Any, NamedTuple, assert_never

import discord

from chatbot.messages.attachments import attachment
from chatbot.messages.screen import Button, Keyboard, Screen, Style
from chatbot.messages.text import (
    Block,
    Bold,
    Code,
    Countdown,
    Mention,
    Moment,
    SmallPrint,
    Span,
    isolated,
    unmarked,
)

_MOST_ROWS = _MOST_IN_A_ROW = 5
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary.value,
    Style.PRIMARY: discord.ButtonStyle.primary.value,
    Style.SUCCESS: discord.ButtonStyle.success.value,
    Style.DANGER: discord.ButtonStyle.danger.value,
    Style.LINK: discord.ButtonStyle.link.value,
    Style.PAGE: discord.ButtonStyle.primary.value,
}
# discord.utils.escape_markdown leaves links, `<@mentions>` and the inside of `[a](b)` alone.
# Lines that begin "1. " make a list, which Discord numbers afresh, losing ties and gaps in ranks.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|:(?=//)|^[#-](?=[#\s])|(?<=\d)\.(?= )", re.MULTILINE)


class Parts(NamedTuple):
    content: str
    files: list[discord.File]
    view: discord.ui.View
    mentions: discord.AllowedMentions

    def for_sending(self) -> dict[str, Any]:
        return {**self._shared(), "files": self.files, "suppress_embeds": True}

    def for_editing(self) -> dict[str, Any]:
        return {**self._shared(), "attachments": self.files}

    def _shared(self) -> dict[str, Any]:
        return {"content": self.content, "view": self.view, "allowed_mentions": self.mentions}


class _Upload(discord.File):
    def close(self) -> None:
        """Close the buffer too. The library leaves it in a cycle, which only the GC would free."""
        super().close()
        self.fp.close()


async def parts_of(screen: Screen) -> Parts:
    files: list[discord.File] = []
    if file := await attachment(screen):
        alt_text = screen.alt_text or None
        files.append(_Upload(io.BytesIO(file.data), file.name, description=alt_text))
    pinged = {span.account for span in screen.text if isinstance(span, Mention)}
    users = [discord.Object(account) for account in pinged if account]
    mentions = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    return Parts(content_of(screen), files, _Buttons(screen.keyboard), mentions)


def content_of(screen: Screen) -> str:
    return "".join(map(_markdown, screen.text))


def _markdown(span: Span) -> str:
    match span:
        case str():
            return _escaped(span)
        case Bold(text):
            return f"**{_markdown(text)}**"
        case Code(text):
            code = unmarked(text)
            return isolated(f"`{_safe_in_code(code)}`", code)
        case Block(text):
            return f"```\n{_safe_in_code(text)}\n```"
        case Mention(text, account, full_name):
            return isolated(f"<@{account}>", full_name) if account else _markdown(text)
        case Countdown(_text, at):
            return f"<t:{at}:R>"
        case Moment(_text, at):
            return f"<t:{at}:F>"
        case SmallPrint(text):
            return f"-# {_markdown(text)}"
        case _:
            assert_never(span)


@lru_cache(maxsize=256)
def _escaped(text: str) -> str:
    marked = _MARKUP.sub(lambda found: "\\" + found[0], text)
    return marked.replace("@", "@\N{ZERO WIDTH SPACE}")


def _safe_in_code(text: str) -> str:
    """Make text safe inside code. A backtick cannot be escaped, so a look-alike replaces it."""
    return text.replace("`", "ˋ").replace("@", "@\N{ZERO WIDTH SPACE}")


def rows_of(keyboard: Keyboard) -> Keyboard:
    """Leave out the buttons that Discord lacks, and join the last rows if there are too many."""
    lacking = Style.COPY, Style.INLINE
    rows = [tuple(each for each in row if each.style not in lacking) for row in keyboard]
    rows = list(filter(None, rows))
    for at in range(len(rows) - 2, -1, -1):
        if len(rows) > _MOST_ROWS and len(rows[at] + rows[at + 1]) <= _MOST_IN_A_ROW:
            rows[at : at + 2] = [rows[at] + rows[at + 1]]
    return tuple(rows)


class _Buttons(discord.ui.View):
    """A keyboard that is only sent. Presses come to one raw handler, so it needs no items."""

    def __init__(self, keyboard: Keyboard) -> None:
        super().__init__(timeout=None)
        self._rows = rows_of(keyboard)
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": list(map(_component, row))} for row in self._rows]


def _component(button: Button) -> dict[str, Any]:
    label, data, style = button
    target = "url" if style is Style.LINK else "custom_id"
    return {"type": _BUTTON, "style": _STYLES[style], "label": label, target: data}
