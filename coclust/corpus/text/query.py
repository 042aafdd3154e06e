"""The search syntax. Whatever is typed means something, so a query is never refused."""

import re
from collections.abc import Iterable

_QUOTES = '"“”„«»「」'
_ITEM = re.compile(
    rf"(?P<minus>(?<![^\s(])[-−–](?=[^\s-]))?\(*"
    rf"(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]?(?P<star>\*)?|(?P<bare>[^\s{_QUOTES}]+))"
)


def parse_query(query: str) -> tuple[list[list[str]], list[str]]:
    """What is needed, as lists of which any one will do, and what must be absent.

    OR binds its two neighbours: `late bus OR train` needs "late", and one of the other two.
    """
    wanted: list[list[str]] = []
    unwanted: list[str] = []
    last, operator = unwanted, ""
    items = list(_ITEM.finditer(query))
    for item in items:
        if len(items) > 1 and item[0] in ("OR", "|", "AND", "NOT"):
            operator = item[0]
            continue
        if item["bare"]:
            text = item["bare"].strip("(),") if len(items) > 1 else item["bare"]
        else:
            text = " ".join(item["quoted"].split()) + (item["star"] or "")
        if not text or (len(items) > 1 and item["bare"] and not text.strip("-–−&+/.;:*")):
            continue
        if item["minus"] or operator == "NOT":
            last = unwanted
        elif operator not in ("OR", "|") or not last:
            wanted.append(last := [])
        last.append(text)
        operator = ""
    return wanted, unwanted


def any_of(words: Iterable[str]) -> str:
    """The query that finds any of these words or phrases."""
    plain = (" ".join(re.sub(f"[{_QUOTES}]", " ", word).split()) for word in words)
    return " OR ".join(
        word if word.rstrip("*").isalnum() and not word.isupper() else f'"{word}"'
        for word in plain
        if word
    )
