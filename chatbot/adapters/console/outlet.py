"""Printing screens, and remembering their buttons."""

import itertools
from pathlib import Path
from uuid import uuid4

from rich.console import Console
from rich.text import Text

from chatbot.delivery.outlet import Outlet
from chatbot.formats.folding import fold
from chatbot.messages.attachments import attachment
from chatbot.messages.screen import File, Keyboard, Layout, Screen, Style
from chatbot.messages.text import Block, Bold, Code, Mention, SmallPrint, plain
from chatbot.render.description import BoardPicture
from chatbot.render.text import text_board

_STYLES = {Bold: "bold", Mention: "bold", Code: "cyan", SmallPrint: "dim"}


class ConsoleOutlet(Outlet):
    def __init__(self, console: Console) -> None:
        self._console = console
        self._keyboards: dict[str, Keyboard] = {}

    def layout(self, chat: str) -> Layout:
        return Layout(columns=7, rows=10)

    def button_data(self, label: str) -> str | None:
        """Return the data of the newest button with this label, if there is one."""
        buttons = (
            b for keyboard in reversed(self._keyboards.values()) for row in keyboard for b in row
        )
        wanted = fold(label).strip("[]✓ ")
        return next(
            (button.data for button in buttons if fold(button.label).strip("✓ ") == wanted), None
        )

    async def post(
        self,
        chat: str,
        topic: str | None,
        screen: Screen,
        *,
        key: str | None = None,
        reply_to: str | None = None,
    ) -> str:
        message = uuid4().hex
        await self.edit(chat, message, screen)
        return message

    async def edit(self, chat: str, message: str, screen: Screen) -> None:
        await self.remove(chat, message)
        rows = (tuple(b for b in row if b.style is not Style.COPY) for row in screen.keyboard)
        self._keyboards[message] = keyboard = tuple(filter(None, rows))
        self._console.print()
        if isinstance(screen.picture, BoardPicture) and not any(
            isinstance(span, Block) for span in screen.text
        ):
            self._console.print(Text(text_board(screen.picture) + "\n"))
        spans = ((plain((span,)), _STYLES.get(type(span), "")) for span in screen.text)
        self._console.print(Text.assemble(*spans))
        if not screen.picture and (file := await attachment(screen)):
            self._console.print(Text(_save(file)))
        for row in keyboard:
            self._console.print(Text(" ".join(f"[{button.label}]" for button in row), "green"))

    async def remove(self, chat: str, message: str) -> None:
        self._keyboards.pop(message, None)


def _save(file: File) -> str:
    """Save the file in the working directory, overwriting nothing. Return a line to print."""
    wanted = Path(file.name)
    copies = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    path = next(path for path in itertools.chain([wanted], copies) if not path.exists())
    try:
        path.write_bytes(file.data)
    except OSError as error:
        return f"Cannot save {path}: {error.strerror}."
    return f"Saved as {path}."
