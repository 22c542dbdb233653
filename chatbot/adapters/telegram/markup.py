"""A screen as the parts of a Telegram message."""

import html
from typing import NamedTuple, assert_never

from telegram import CopyTextButton, InlineKeyboardButton, InlineKeyboardMarkup, User, WebAppInfo
from telegram.constants import CallbackQueryLimit

from chatbot.match.page_links import OPEN, PageLinks
from chatbot.messages.screen import Button, Reply, Screen, Style, Tone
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
    plain,
    unmarked,
)

_COLOURS = {Style.PRIMARY: "primary", Style.SUCCESS: "success", Style.DANGER: "danger"}


class PageButtons(NamedTuple):
    """Draws the buttons that open the web board, in the most direct way that the chat allows."""

    links: PageLinks
    bot: User

    def draw(self, button: Button, *, is_group: bool) -> InlineKeyboardButton:
        key = button.data.rpartition(":")[2]
        if is_group and self.links.can_be_mini_app and self.bot.has_main_web_app:
            return InlineKeyboardButton(button.label, url=f"{self.bot.link}?startapp={key}")
        if is_group:
            return InlineKeyboardButton(button.label, url=f"{self.bot.link}?start={OPEN}_{key}")
        if self.links.can_be_mini_app:
            return InlineKeyboardButton(button.label, web_app=WebAppInfo(self.links.url(key)))
        return _button(button)  # A Mini App needs HTTPS, so the bot answers with a link.


def html_of(screen: Screen) -> str:
    return "".join(map(_html, screen.text))


def keyboard_of(
    screen: Screen, pages: PageButtons | None, *, is_group: bool
) -> InlineKeyboardMarkup | None:
    def draw(button: Button) -> InlineKeyboardButton:
        if pages and button.style is Style.PAGE:
            return pages.draw(button, is_group=is_group)
        return _button(button)

    rows = [list(map(draw, row)) for row in screen.keyboard]
    return InlineKeyboardMarkup(rows) if rows else None


def toast_of(reply: Reply | None) -> str | None:
    """Return the reply as a toast, if it can be one. A toast is private and uses no budget."""
    if reply is None or reply.tone in (Tone.ANSWER, Tone.PAGE) or reply.screen.keyboard:
        return None
    text = plain(reply.screen.text)
    return text if len(text) <= CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH else None


def _button(button: Button) -> InlineKeyboardButton:
    if button.style is Style.LINK:
        return InlineKeyboardButton(button.label, url=button.data)
    if button.style is Style.INLINE:
        return InlineKeyboardButton(button.label, switch_inline_query=button.data)
    if button.style is Style.COPY:
        return InlineKeyboardButton(button.label, copy_text=CopyTextButton(button.data))
    colour = _COLOURS.get(button.style)
    return InlineKeyboardButton(button.label, callback_data=button.data, style=colour)


def _html(span: Span) -> str:
    match span:
        case str():
            # Telegram finds @usernames in any text, and notifies their owners.
            return html.escape(span, quote=False).replace("@", "@\N{WORD JOINER}")
        case Bold(text):
            return f"<b>{_html(text)}</b>"
        case Code(text):
            code = unmarked(text)
            return isolated(f"<code>{_html(code)}</code>", code)
        case Block(text):
            return f"<pre>{_html(text)}</pre>"
        case Mention(text, account):
            link = f'<a href="tg://user?id={account}">{_html(text)}</a>'
            return link if account else html.escape(text)
        case Countdown(text, at):
            return f'<tg-time unix="{at}" format="r">{_html(text)}</tg-time>'
        case Moment(text, at):
            return f'<tg-time unix="{at}" format="wdt">{_html(text)}</tg-time>'
        case SmallPrint(text):
            label, colon, folded = text.rpartition(": ")  # The label says what is folded away.
            return f"{_html(label + colon)}<tg-spoiler>{_html(folded)}</tg-spoiler>"
        case _:
            assert_never(span)
