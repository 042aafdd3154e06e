"""Patterns for what programs and publishers add to a text."""

import re
from collections.abc import Iterator

_OMITTED = "omitted|omis|omitido|omessi|ausgeschlossen|weggelassen|weggelaten|oculta"
_NOISES = "inaudible|unintelligible|crosstalk|laughs|laughter|applause|music|silence|pause"
# Each pattern comes with a piece of text that it needs, which is far quicker to look for.
_ADDED = [
    (sign, re.compile(pattern, re.MULTILINE))
    for sign, pattern in (
        ("RT", r"RT(?<!\wRT)(?=:? ?@\w)|RT(?<![\s\S]RT)(?=:? )"),
        ("rt @", r"\brt(?= @\w)"),
        ("_x00", r"_x00[01][0-9A-Fa-f]_"),  # Excel's escaped line ends
        ("\\n", r"(?:\\[rn]){2,}|\\n(?![a-z])|(?<=[.,!?])\\n"),  # but not LaTeX's \nu
        ("<", rf"<(?:[^<>\n]{{1,30}} (?i:{_OMITTED})|attached: [^<>\n]{{1,200}})>"),
        ("<This", "<This message was edited>"),
        (" omitted", r"\b(?:image|video|audio|sticker|GIF|document|Contact card) omitted *\r?$"),
        (" (file attached)", r"(?<!\S)\S{1,100} \(file attached\)"),
        (" deleted", r"(?:This message was deleted|You deleted this message)\.? *\r?$"),
        ("[", rf"\[(?i:(?:{_NOISES})[\d:. ]{{0,15}}|no abstract available)\]"),
        ("[", r"\[(?:cid|image):[^\[\]\n]{1,200}\]"),
    )
]

_YEAR = r"(?:19|20)\d\d\b"
_COPYRIGHT = re.compile(
    rf"(?:(?:Crown |PsycI\w+ Database Record )?(?:Copyright:? ?)?(?:©|Ⓒ|\([cC]\)(?= ?{_YEAR}))"
    rf"|Copyright:?(?= {_YEAR})|All [Rr]ights [Rr]eserved|This article is protected by copyright)"
)
_COPYRIGHT_SIGNS = ("©", "Ⓒ", "(c)", "(C)", "opyright", "ights reserved", "ights Reserved")
# The year and the holder's name, as far as the sentence goes.
_HOLDER = re.compile(
    r"(?:[ ,&+-]*+(?:\d{4}\b|(?:[A-Z]\.){1,3}|(?!(?<=[a-z] )(?:The|This|We|In|An?)\b)[A-Z][\w'’-]*+"
    r"|\(s\)|(?:by|the|of|and|for|et al|part of|under exclusive licen[cs]e to)\b"
    r"|\.(?= (?:Published|Licensee)\b))){0,30}"
)
_LONGEST_NOTICE = 300  # characters


def boilerplate(text: str) -> Iterator[tuple[int, int]]:
    """Where `text` has escaped line ends, "RT", "<Media omitted>" or a copyright line."""
    for sign, pattern in _ADDED:
        if sign in text:
            yield from (match.span() for match in pattern.finditer(text))
    if any(sign in text for sign in _COPYRIGHT_SIGNS):
        yield from (_notice(text, *mark.span()) for mark in _COPYRIGHT.finditer(text))


def _notice(text: str, start: int, end: int) -> tuple[int, int]:
    """A notice that closes a paragraph runs to its end. Any other ends with the holder's name."""
    rest = text[end : end + _LONGEST_NOTICE].partition("\n")[0]
    before = text[max(0, start - 3) : start].rstrip(" (")
    if len(rest) < _LONGEST_NOTICE and before.endswith((".", "!", "?")):
        return start, end + len(rest)
    holder = _HOLDER.match(rest)
    return start, end + (holder.end() if holder else 0)
