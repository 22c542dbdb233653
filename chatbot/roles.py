"""The parts of the bot's work, which separate processes can take."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

MAX_SHARDS = 256

_ROLE = re.compile(r"([a-z]+)(?::([0-9]{1,3})/([0-9]{1,3}))?")


class Job(StrEnum):
    DISCORD = auto()
    TELEGRAM = auto()
    SWEEPER = auto()
    ENGINE = auto()
    WEB = auto()


class Shard(NamedTuple):
    """One of several equal shares of Discord's servers, or of the matches."""

    number: int = 0
    total: int = 1

    def holds(self, key: int) -> bool:
        return key % self.total == self.number

    def name(self, job: str) -> str:
        return f"{job}:{self.number}/{self.total}" if self.total > 1 else str(job)

    @property
    def all_shards(self) -> list["Shard"]:
        return [Shard(number, self.total) for number in range(self.total)]


UNSHARDED = Shard()
Roles = dict[Job, Shard]


def read_roles(text: str) -> Roles:
    """Parse a list such as `discord:0/2, sweeper`. Raises `ValueError` with a one-line message."""
    roles: Roles = {}
    for word in text.lower().replace(",", " ").split() or [""]:
        found = _ROLE.fullmatch(word)
        if not found or found[1] not in list(Job):
            raise ValueError(f"{word!r} is not a role. The roles are {', '.join(Job)}.")
        job, shard = Job(found[1]), Shard(int(found[2] or 0), int(found[3] or 1))
        if shard != UNSHARDED and job not in (Job.DISCORD, Job.ENGINE):
            raise ValueError(f"Only discord and engine can be split into shards, not {job}.")
        if not shard.number < shard.total <= MAX_SHARDS:
            raise ValueError(
                f"{word!r} is not a shard. Two are {job}:0/2 and {job}:1/2, "
                f"and there can be {MAX_SHARDS}."
            )
        if roles.setdefault(job, shard) != shard:
            raise ValueError(f"A process takes one shard of {job}. Start another for {word}.")
    return roles
