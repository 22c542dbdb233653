"""The file that goes with a screen."""

from chatbot.messages.screen import File, Screen
from chatbot.render.board import render
from chatbot.render.description import BoardPicture
from chatbot.render.sheets import render_sheet
from chatbot.tasks import in_thread


async def attachment(screen: Screen) -> File | None:
    """Return the screen's picture as a PNG, its animation as a GIF, or its file."""
    if isinstance(screen.picture, BoardPicture):
        # Drawing a board is many short calls, and in a thread each would wait for the GIL.
        return File("board.png", render(screen.picture))
    if screen.picture:
        return File("club.png", await in_thread(render_sheet, screen.picture))
    if screen.gif:
        return File("replay.gif", screen.gif)
    return screen.file
