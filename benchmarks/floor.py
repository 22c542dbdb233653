"""A bot that does nothing: it answers each press with the same picture, text and buttons."""

import io
import os

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from chatbot.api import read_position
from chatbot.match.views.picture import position_picture
from chatbot.messages.language import ENGLISH
from chatbot.render.board import render

_START = read_position("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
_PICTURE = render(position_picture(ENGLISH, _START))
_BUTTONS = 10


class Floor(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()
        view = discord.ui.View(timeout=None)
        for number in range(_BUTTONS):
            view.add_item(discord.ui.Button(label=f"{number}/1", custom_id=f"step:{number}"))
        view.stop()
        file = discord.File(io.BytesIO(_PICTURE), "board.png")
        assert interaction.message
        await interaction.followup.edit_message(
            interaction.message.id, content="Left to play", attachments=[file], view=view
        )


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Floor(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
