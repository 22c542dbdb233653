"""The cases with known answers that live outside the project, in SHESHBESH_DATA."""

import json
import os
from pathlib import Path

import pytest


def shared(name):
    if not (folder := os.environ.get("SHESHBESH_DATA")):
        pytest.skip("SHESHBESH_DATA is not set")
    return Path(folder) / name


def cases(name):
    return [json.loads(line) for line in shared(name).read_text(encoding="utf-8").splitlines()]
