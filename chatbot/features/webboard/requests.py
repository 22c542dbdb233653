"""The messages that a page sends."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from chatbot.messages.language import LANGUAGES
from chatbot.render.themes import THEMES


class Hello(BaseModel):
    """The first message. With neither a `token` nor `init_data`, the page is a spectator's."""

    key: str = ""
    token: str = ""
    init_data: str = Field(default="", alias="initData")
    language: str = ""
    """The browser's language."""


class Press(BaseModel):
    kind: Literal["press"]
    id: str = Field(pattern=r"^[0-9]{1,20}$")
    """A random number, which stays the same if the press is sent again."""
    data: str = Field(max_length=100)


class Shown(BaseModel):
    kind: Literal["shown"]
    decision: int


class Attention(BaseModel):
    kind: Literal["attention"]
    is_attended: bool = Field(alias="isAttended")


class Listing(BaseModel):
    """Asks for the player's matches. A page also sends it to test its connection."""

    kind: Literal["list"]


def _one_of(names: set[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"it must be one of {sorted(names)}")
        return name

    return AfterValidator(check)


class Look(BaseModel):
    kind: Literal["look"]
    language: Annotated[str, _one_of(set(LANGUAGES))] | None = None
    theme: Annotated[str, _one_of(set(THEMES))] | None = None
    flip: bool | None = None


Request = Press | Shown | Attention | Listing | Look
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="kind")])
