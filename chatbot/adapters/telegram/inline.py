"""Answering Telegram's inline queries."""

import logging

from telegram import (
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
    LinkPreviewOptions,
    error,
)
from telegram.constants import ParseMode

from chatbot.adapters.telegram import inbound
from chatbot.adapters.telegram.markup import html_of, keyboard_of
from chatbot.routing.feature import InlineResult
from chatbot.routing.router import Router
from chatbot.tasks import BackgroundTasks

log = logging.getLogger(__name__)


class InlineQueries:
    """Answers queries in the background, so that typing delays nobody's move.

    Each user has one answer in progress. Of the queries that arrive meanwhile only the newest is
    answered, since the client shows no other.
    """

    def __init__(self, router: Router, tasks: BackgroundTasks) -> None:
        self._router, self._tasks = router, tasks
        self._newest: dict[int, InlineQuery] = {}
        """The newest query of each user who is being answered."""

    def add(self, query: InlineQuery) -> None:
        user = query.from_user.id
        if user not in self._newest:
            self._tasks.start(self._answer_user(user))
        self._newest[user] = query

    async def _answer_user(self, user: int) -> None:
        answered = None
        while (query := self._newest[user]) is not answered:
            try:
                await self._answer(query)
            except error.TelegramError as failure:
                log.warning("Cannot answer a Telegram inline query: %s", failure)
            except Exception:
                log.exception("Cannot handle Telegram's inline query %s", query.id)
            answered = query
        del self._newest[user]

    async def _answer(self, query: InlineQuery) -> None:
        results, notice, start = await self._router.inline(
            inbound.origin_of_query(query), query.query
        )
        button = InlineQueryResultsButton(notice, start_parameter=start) if notice else None
        # A cached result could carry a code that has been used since.
        await query.answer(
            list(map(_article, results)), cache_time=0, is_personal=True, button=button
        )


def _article(result: InlineResult) -> InlineQueryResultArticle:
    content = InputTextMessageContent(
        html_of(result.screen),
        ParseMode.HTML,
        link_preview_options=LinkPreviewOptions(is_disabled=True),
    )
    keyboard = keyboard_of(result.screen, None, is_group=True)
    return InlineQueryResultArticle(
        result.id, result.title, content, keyboard, description=result.description
    )
