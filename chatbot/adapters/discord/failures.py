"""Distinguishing failed requests to Discord from bugs of our own."""

import aiohttp
import discord


def is_failed_request(error: Exception) -> bool:
    """Whether the error comes from Discord or the network.

    aiohttp has no error class for a request made after its session has closed, so that one is
    recognised by its text.
    """
    is_known = isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError)
    return is_known or str(error) == "Session is closed"
