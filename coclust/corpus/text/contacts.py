"""Finds contact details in a text: links, e-mail addresses, @handles and phone numbers."""

import re
from collections.abc import Iterator

HIDDEN = "[…]"

_CONTACT = re.compile(
    r"(?P<email>(?<![\w.+%'-])[\w.+%'-]++(?:[@＠]| ?[(\[]at[)\]] ?)[\w-]+(?:\.[\w-]+)+)"
    # Without a scheme it takes a path: booking.com is a subject, and facebook.com/jo a person.
    r"|(?P<link>(?:(?<![a-z])(?:https?://|www\.)|(?<![a-z\d.-])(?:[a-z\d-]++\.){1,5}"
    r"(?:com|org|net|edu|gov|info|biz|app|social|[a-z]{2})/)[^\s<>\"]*[^\s<>\".,;:!?)])"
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
_ATTACHED = re.compile(r"[A-Za-z\d_/-]*")
_LONGEST_CODE = 40
# What is typed against a phone number: a plain word, as in "call-5550100", or an extension.
_BESIDE_A_PHONE = re.compile(
    r"(?!(?i:ref|case|order|inv))[A-Za-z][a-z]+(?:-[a-z]+)*|TEL|FAX|(?:x|ext)\d+|"
)
_LABELS = {"link": "[link]", "email": "[e-mail]", "handle": "[@handle]", "phone": "[phone]"}


def contact_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and the end of each, and a label such as "[phone]"."""
    for found in _CONTACT.finditer(text):
        if found.lastgroup and (found.lastgroup != "phone" or _is_phone(found)):
            yield *found.span(), _LABELS[found.lastgroup]


def without_contacts(text: str) -> str:
    """With a mark in place of each. It has no letters, so it adds no word to the text."""
    for start, end, _ in reversed(list(contact_spans(text))):
        text = text[:start] + HIDDEN + text[end:]
    return text


def _is_phone(found: re.Match[str]) -> bool:
    """Digits inside a reference code, such as AB-1234567-X, are none."""
    text, (start, end) = found.string, found.span()
    before = _attached(text[max(start - _LONGEST_CODE, 0) : start][::-1])[::-1]
    beside = "" if found[0][0] in "(+" else before, _attached(text[end : end + _LONGEST_CODE])
    return not _NO_PHONE.fullmatch(found[0]) and all(map(_BESIDE_A_PHONE.fullmatch, beside))


def _attached(rest: str) -> str:
    return _ATTACHED.findall(rest)[0].strip("_/-")
