"""The scripts, markup and styles of the browser components."""

from functools import cache
from pathlib import Path


@cache
def asset(path: Path) -> str:
    return path.read_text(encoding="utf-8")
