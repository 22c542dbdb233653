"""The file that goes with a screen."""

from chatbot.messages.drawing import DRAWING
from chatbot.messages.screen import File, Screen
from chatbot.render.description import BoardPicture
from chatbot.render.sheets import render_sheet
from chatbot.tasks import in_thread


async def attachment(screen: Screen) -> File | None:
    """Return the screen's picture as a PNG, its animation as a GIF, or its file."""
    if isinstance(screen.picture, BoardPicture):
        return File("board.png", await DRAWING.draw(screen.picture))
    if screen.picture:
        return File("club.png", await in_thread(render_sheet, screen.picture))
    if screen.gif:
        return File("replay.gif", screen.gif)
    return screen.file
