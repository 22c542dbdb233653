"""Discord's constants, errors and form checks, as the stand-in uses them."""

import json

from tests.support.standin import Refused, User

BOT = User(900_000_000_000_000_001, "Sheshbesh", is_bot=True)
GUILD = 900_000_000_000_000_002
PERMISSIONS = 274878024704
SEND_MESSAGES = 1 << 11
ATTACH_FILES = 1 << 15
READ_MESSAGE_HISTORY = 1 << 16
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
INVALID_API_VERSION = 4012
"""A reason for closing the gateway after which no session is resumed."""
EPHEMERAL = 64
ENTRY_POINT = 4
MANAGE_GUILD = 1 << 5
CREATE_PUBLIC_THREADS = 1 << 35


def error(status, code, message, *, is_expected=False):
    return Refused(status, {"code": code, "message": message}, is_expected=is_expected)


def check_keyboard(keyboard):
    buttons = [button for row in keyboard for button in row]
    check(len(keyboard) <= 5 and all(0 < len(row) <= 5 for row in keyboard), "rows")
    for label, data in buttons:
        longest = 512 if data.startswith(("http://", "https://")) else 100
        check(0 < len(label) <= 80 and 0 < len(data) <= longest, "button")
    check(len({data for _label, data in buttons}) == len(buttons), "custom_id is not unique")


def command_size(definition):
    """The characters in its names, descriptions and values, each in its longest language."""
    translated = definition.get("description_localizations", {}).values()
    description = max(map(len, [definition.get("description", ""), *translated]))
    parts = [*definition.get("options", []), *definition.get("choices", [])]
    own = len(definition["name"]) + description + len(definition.get("value", ""))
    return own + sum(map(command_size, parts))


def check(is_valid, what):
    if not is_valid:
        raise error(400, 50035, f"Invalid Form Body: {what}")


async def body_of(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = await request.post()
    files = {name: part.file.read() for name, part in form.items() if name != "payload_json"}
    return json.loads(form["payload_json"]), files


def user_json(user):
    names = {"username": user.username or "member", "global_name": user.name, "discriminator": "0"}
    return {"id": str(user.id), "avatar": None, "bot": user.is_bot, **names}
