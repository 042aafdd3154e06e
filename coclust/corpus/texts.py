"""Each row's text as a reader would see it. The table itself stays as it was typed."""

import html
import re
from collections.abc import Sequence
from html.entities import html5

from coclust.corpus.model import Source
from coclust.corpus.read.rich_text import web_page
from coclust.corpus.text.no_answer import is_no_answer

_TITLE = re.compile(r"TI|(?i:(article |document )?title)")
_ABSTRACT = re.compile(r"AB|(?i:abstract( note)?)")
_WEB_TEXT = re.compile(r"\s*<(?:!doctype html|!-- wp:|(html|div|p|h[1-6])\b.*</\1>)", re.I | re.S)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TYPEFACE = re.compile(r"<(b|i|u|em|strong|sub|sup)>([^<>]*)</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#x[\da-fA-F]{1,6};|\w{1,32};)")


def document_texts(source: Source, columns: Sequence[str]) -> list[str]:
    """The cells of `columns`, joined. A paper without an abstract has its title for a text."""
    table = source.table
    cells = zip(*(table[name].tolist() for name in columns), strict=True)
    texts = ["\n\n".join(map(_shown, filter(None, row))) for row in cells]
    title = next((name for name in table if _TITLE.fullmatch(name)), "")
    if title and len(columns) == 1 and _ABSTRACT.fullmatch(columns[0]):
        return [
            _shown(heading) if heading and (not text.strip() or is_no_answer(text)) else text
            for text, heading in zip(texts, table[title].tolist(), strict=True)
        ]
    return texts


def _shown(cell: str) -> str:
    """Tweets come with entities, and reviews and blog posts with tags."""
    if "<" in cell:
        if _WEB_TEXT.match(cell):
            return web_page(cell).text
        cell = _TYPEFACE.sub(r"\2", _LINE_BREAK.sub("\n", cell))
    return _ENTITY.sub(_character, cell) if "&" in cell else cell


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")
