"""Small phrases for messages."""

import math
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percentage(share: float) -> str:
    """Never 0% or 100% for what is only near them."""
    if math.isnan(share):
        return "–"
    rounded = f"{share + 1e-12:.0%}"  # a half goes up, as in a spreadsheet
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else rounded


def listed(names: Sequence[str], most: int = 20) -> str:
    shown = ", ".join(shortened(name) for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def shortened(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def encoding_notes(encodings: str) -> tuple[str, ...]:
    """Unicode announces itself; any other of these encodings may have been guessed."""
    if all(each.startswith(("ascii", "utf")) for each in encodings.split(", ") if each):
        return ()
    return (f"Read as {encodings} text. If letters look wrong, choose another encoding.",)
