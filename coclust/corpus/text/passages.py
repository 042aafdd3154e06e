"""Cuts a long text into passages, at the ends of sentences."""

import re
from collections.abc import Iterator

_SENTENCE_END = re.compile(r"""[.!?…।؟]["'”’»)\]]*\s+(?![a-z])|[。！？][」』”）]*\s*|\n\s*\n\s*""")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr|St|[A-Z])\.\s+$")
# Chinese and Japanese have no spaces, and about two characters to a word.
_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\s{_UNSPACED}]+")


def cut_passages(text: str, words: int) -> list[str]:
    """Passages of about `words` words that together hold the whole text; at least one."""
    cuts, length = [0], 0
    for start, size in _pieces(text, words):
        if length + size / 2 > words and length >= words / 2:
            cuts.append(start)
            length = 0
        length += size
    if length < words / 2 and len(cuts) > 1:
        cuts.pop()
    return [text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _pieces(text: str, words: int) -> Iterator[tuple[int, int]]:
    """The start and word count of each sentence, or of each word in an overlong one."""
    ends = [
        end.end()
        for end in _SENTENCE_END.finditer(text)
        if not _TITLE.search(text, max(0, end.start() - 3), end.end())
    ]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        size = len(_WORD.findall(text, start, end))
        if size > 2 * words:
            yield from ((word.start(), 1) for word in _WORD.finditer(text, start, end))
        else:
            yield start, size
