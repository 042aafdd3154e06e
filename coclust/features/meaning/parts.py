"""The sentences and clauses of an answer, each of which may speak of another theme."""

import regex

_BREAK = regex.compile(
    r"(?<!\b(?:\p{Lu}|[Mm]rs?|[Mm]s|[Dd]r|[Ss]t|vs|etc|e\.g|i\.e))(?<=\S)(?P<kept>[.!?…؟।]+)"
    r"[\"'”’)]*\s+"
    r"|(?P<kept>[。！？])|；|;\s|\n"
    r"|(?<=\S)(?:,\s+(?i:and|yet|though|while|plus)|,?\s+(?i:but|however,?|although|whereas))\s+"
)
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|[\w'’-]+")
_FEWEST_WORDS = 2
MOST_PARTS = 40  # the rest of a longer text is one part


def part_spans(text: str) -> list[tuple[int, int]]:
    """(start, end) of each part, in order. A lone word goes with the part beside it."""
    spans: list[tuple[int, int]] = []
    start = 0
    for found in _BREAK.finditer(text):
        if len(spans) == MOST_PARTS - 1:
            break
        end = found.end("kept") if found["kept"] else found.start()
        if len(_WORD.findall(text, start, end)) >= _FEWEST_WORDS:
            spans.append((start, end))
            start = found.end()
    words_left = len(_WORD.findall(text, start))
    if words_left >= _FEWEST_WORDS or not spans:
        spans.append((start, len(text)))
    elif words_left:
        spans[-1] = spans[-1][0], len(text)
    return [_trimmed(text, *span) for span in spans]


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())
