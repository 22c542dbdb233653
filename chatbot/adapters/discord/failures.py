"""Telling a request to Discord that failed from a fault of our own."""

import aiohttp
import discord


def is_failed_request(error: Exception) -> bool:
    """aiohttp has no class of error for a request that is made after its client has closed."""
    is_known = isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError)
    return is_known or str(error) == "Session is closed"
