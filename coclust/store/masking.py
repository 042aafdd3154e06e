"""Takes out of a quotation what would lead a reader to its author."""

import re
from collections.abc import Iterable

HIDDEN = "[…]"

_CONTACT = re.compile(
    r"(?P<link>\b(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)])"
    r"|(?P<email>(?<![\w.+%'-])[\w.+%'-]++(?:[@＠]| ?[(\[]at[)\]] ?)[\w-]+(?:\.[\w-]+)+)"
    r"|(?P<handle>[@＠]\w+(?:[.@-]\w+)*)"
    # Dates and sums of money are matched so that no phone number is found in them.
    r"|(?<!\d)(?:[12]\d{3}[-/.][01]?\d[-/.][0-3]?\d|[0-3]?\d[-/.][0-3]?\d[-/.](?:[12]\d)?\d\d)"
    r"(?![-/.]?\d)|[$€£] ?\d[\d,.]*"
    r"|(?P<phone>\(?\+?\d(?:[-\s./()‐-―]{0,3}\d){6,})",
    re.IGNORECASE,
)
_NO_PHONE = re.compile(
    r"\(?(?:1[89]|20)\d\d(?:\D+(?:1[89]|20)\d\d)+"  # years
    r"|\d{1,3}(?:[ .]\d{3})?[ .]000[ .]000|\d[ .]\d{3}[ .]000"  # round millions
    r"|\d+\.\d\d?|\d\.\d+"  # decimals
    r"|\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d"  # opening hours
)
_MASKS = {"link": "[link]", "email": "[e-mail]", "handle": "[@handle]", "phone": "[phone]"}

Span = tuple[int, int]


def masked(text: str, also: Iterable[Span] = ()) -> str:
    """Without e-mail addresses, phone numbers, @handles, links, and the stretches in `also`."""
    masks = [(start, end, HIDDEN) for start, end in also] + [
        (*found.span(), _MASKS[found.lastgroup])
        for found in _CONTACT.finditer(text)
        if found.lastgroup and not _NO_PHONE.fullmatch(found[0])
    ]
    pieces, done = [], 0
    for start, end, mask in sorted(masks, key=lambda each: (each[0], -each[1])):
        if start >= done:
            pieces += [text[done:start], mask]
        done = max(done, end)
    return "".join([*pieces, text[done:]])
