"""Settings, from `PARAPHRASE_*` environment variables and keyword arguments."""

from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from paraphrase.errors import SetupError
from paraphrase.resources import available_cpus

PREFIX = "PARAPHRASE_"
MEGABYTE = 1024 * 1024


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="forbid", frozen=True)

    models: Path | None = None
    default_model: str | None = None
    downloads: Path | None = None
    device: Literal["auto", "cpu", "cuda"] = "auto"
    parser: Literal["builtin", "stanza"] = "builtin"
    threads: PositiveInt = Field(default_factory=lambda: min(2, available_cpus()))

    redis_url: str | None = Field(default=None, repr=False)
    cache_seconds: PositiveInt = 24 * 60 * 60
    cache_bytes: NonNegativeInt = 24 * MEGABYTE

    api_keys: Annotated[tuple[str, ...], NoDecode] = Field(default=(), repr=False)
    store: str | None = Field(default=None, repr=False)
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    workers: PositiveInt | None = None
    max_queue: NonNegativeInt = 256
    max_body_bytes: PositiveInt = 8 * MEGABYTE
    max_article_chars: PositiveInt = 200_000
    max_batch_pairs: PositiveInt = 256
    max_mine_texts: PositiveInt = 2000
    max_collection_texts: PositiveInt = 1_000_000

    @field_validator("default_model", "device", "parser", mode="before")
    @classmethod
    def _ignore_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("models", "downloads")
    @classmethod
    def _expand_home(cls, value: Path | None) -> Path | None:
        return value and value.expanduser()

    @field_validator("api_keys", mode="before")
    @classmethod
    def _split_keys(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        keys = tuple(key.strip() for key in value.split(",") if key.strip())
        if not keys:
            # `$KEY_1,$KEY_2` with neither set must not leave the service open.
            raise ValueError("holds no key; give keys separated by commas, or unset it")
        return keys

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split_hosts(cls, value: object) -> object:
        return tuple(value.replace(",", " ").split()) if isinstance(value, str) else value

    @field_validator("redis_url")
    @classmethod
    def _check_url(cls, value: str | None) -> str | None:
        if not value or not (url := value.strip()):
            return None
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("redis", "rediss") and bool(parts.hostname) and parts.port != 0
            usable = usable or (parts.scheme == "unix" and bool(parts.path))
        except ValueError:
            usable = False
        if not usable:
            raise ValueError(
                "should look like redis://[user:password@]host:6379/0, rediss://... or unix:///path, "
                "with special characters in the password percent-encoded"
            )
        return url


def load_settings(**overrides: Any) -> Settings:
    """The environment's settings, with `overrides` winning."""
    if unknown := sorted(overrides.keys() - Settings.model_fields.keys()):
        raise SetupError(
            f"{unknown[0]} is not a setting. The settings are: {', '.join(Settings.model_fields)}."
        )
    try:
        return Settings(**overrides)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0])
        name = field if field in overrides else PREFIX + field.upper()
        # Fields kept out of repr hold secrets.
        value = f"={str(fault['input'])[:80]!r}" if Settings.model_fields[field].repr else ""
        cause = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise SetupError(f"{name}{value} {cause}.") from None
