"""Typed cells as text, and back again."""

import datetime
import json
import math
import re
from contextlib import suppress
from typing import Any

GENERAL = "General"

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_TIME_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
}
_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')
_EXCEL_DIGITS = 15
_EXCEL_FIRST_YEAR = 1900


def cell_text(value: Any) -> str:
    """A typed cell as a person would write it."""
    if isinstance(value, str):
        # An export that cuts an emoji in two leaves half a character, which cannot be saved.
        return value if value.isascii() else _HALF_CHARACTER.sub("\ufffd", value)
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | dict):
        return cell_text(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)


def typed_cell(text: str, number_format: str) -> tuple[Any, str]:
    """The value and Excel format of a cell in one of a Source's `number_formats` columns.

    Only what `cell_text` could have written is turned back, so a typed "008" stays text.
    """
    value = _value(text)
    if isinstance(value, str) or cell_text(value) != text:
        return text, GENERAL
    shows_time = bool(re.search("[dhmsy]", _FORMAT_LITERALS.sub("", number_format), re.I))
    if (type(value) in _TIME_FORMATS) == shows_time:
        return value, number_format
    return value, _TIME_FORMATS.get(type(value), GENERAL)


def _value(text: str) -> Any:
    if text in ("True", "False"):
        return text == "True"
    with suppress(ValueError):
        number = float(text)
        return number if math.isfinite(number) and abs(number) < 10**_EXCEL_DIGITS else text
    for kind in _TIME_FORMATS:
        with suppress(ValueError):
            time = kind.fromisoformat(text)  # type: ignore[attr-defined]
            is_early = getattr(time, "year", _EXCEL_FIRST_YEAR) < _EXCEL_FIRST_YEAR
            return text if is_early or getattr(time, "tzinfo", None) else time
    return text
