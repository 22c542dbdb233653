"""A screen as the parts of a Discord message."""

import io
import re
from typing import Any, NamedTuple, assert_never

import discord

from chatbot.messages.attachments import attachment
from chatbot.messages.screen import Keyboard, Screen, Style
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
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.PRIMARY: discord.ButtonStyle.primary,
    Style.SUCCESS: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
    Style.LINK: discord.ButtonStyle.link,
    Style.PAGE: discord.ButtonStyle.primary,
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
    return Parts(content_of(screen), files, _view(screen.keyboard), mentions)


def content_of(screen: Screen) -> str:
    return "".join(map(_markdown, screen.text))


def _markdown(span: Span) -> str:
    match span:
        case str():
            return _MARKUP.sub(r"\\\g<0>", span).replace("@", "@\N{ZERO WIDTH SPACE}")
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


def _view(keyboard: Keyboard) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(rows_of(keyboard)):
        for label, data, style in buttons:
            url, custom_id = (data, None) if style is Style.LINK else (None, data)
            view.add_item(
                discord.ui.Button(
                    label=label, custom_id=custom_id, url=url, style=_STYLES[style], row=row
                )
            )
    view.stop()  # Presses come to one raw handler, so the library need not remember the view.
    return view
