"""What the operator sets, in the environment or in `.env`."""

from pydantic import AnyHttpUrl, AnyWebsocketUrl, Field, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from chatbot.addresses import clean_public_url, is_loopback_url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        hide_input_in_errors=True,
        frozen=True,
    )

    discord_token: SecretStr | None = None
    telegram_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///sheshbesh.db", repr=False)
    discord_api_url: AnyHttpUrl | None = None
    discord_gateway_url: AnyWebsocketUrl | None = None
    telegram_api_url: AnyHttpUrl | None = None
    telegram_group_writes_per_minute: PositiveInt = 18
    telegram_chat_writes_per_minute: PositiveInt = 60
    user_actions_per_minute: PositiveInt = 120
    engine_workers: PositiveInt = 2
    review_during_play: bool = True
    use_bgsage: bool = True
    http_host: str = "127.0.0.1"
    http_port: int | None = Field(default=None, ge=1, le=65535)
    api_token: SecretStr | None = None
    public_url: str | None = None

    @field_validator("discord_token", "telegram_token", "api_token", mode="before")
    @classmethod
    def _trimmed(cls, token: object) -> object:
        return (token.strip() or None) if isinstance(token, str) else token

    @field_validator("public_url")
    @classmethod
    def _cleaned(cls, url: str | None) -> str | None:
        return clean_public_url(url) if url else None

    @property
    def is_public(self) -> bool:
        """Whether PUBLIC_URL says that other machines reach the HTTP server."""
        return self.public_url is not None and not is_loopback_url(self.public_url)

    @property
    def has_platform(self) -> bool:
        return bool(self.discord_token or self.telegram_token)

    @property
    def secrets(self) -> list[str]:
        tokens = (self.discord_token, self.telegram_token, self.api_token)
        return [token.get_secret_value() for token in tokens if token]
