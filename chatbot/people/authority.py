"""Checking that a user is a moderator of their community."""

from chatbot.identity import Origin
from chatbot.refusal import N_, Reason, Refusal


class ModeratorRequired(Reason):
    NO_COMMUNITY = N_("That is for a server or a group, not a private chat.")
    NOT_MODERATOR = N_("Only those who can manage this server or group can do that.")
    UNCHECKED = N_("I could not check whether you are a moderator. Please try again.")


async def require_moderator(origin: Origin) -> None:
    """Raise `Refusal` unless the sender is a moderator of this server or group.

    The platform is asked every time. That may take a network call, so never hold the write lock.
    """
    if origin.place.is_private:
        raise Refusal(ModeratorRequired.NO_COMMUNITY)
    if not await origin.is_moderator():
        raise Refusal(ModeratorRequired.NOT_MODERATOR)


async def check_moderator(origin: Origin) -> bool | None:
    """Return whether the sender is a moderator, or None if the platform fails to say.

    Use it for what members can do too, so that the failure does not take their own rights away.
    """
    try:
        return await origin.is_moderator()
    except Refusal:
        return None


def require_checked(is_moderator: bool | None) -> None:
    """Raise `Refusal` if `check_moderator` got no answer. Call it where the answer matters."""
    if is_moderator is None:
        raise Refusal(ModeratorRequired.UNCHECKED)
