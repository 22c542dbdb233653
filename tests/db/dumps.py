"""Clubs as each schema revision stored them. Never edit one."""

import sqlite3
from contextlib import closing
from pathlib import Path

DUMPS = sorted(Path(__file__).parent.glob("club-*.sql"))


def unpacked(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    return path
