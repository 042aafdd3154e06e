"""Text files to rows: a row for each file, paragraph, line, turn or article."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from pathlib import PurePosixPath
from statistics import median

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.header import records_source
from coclust.corpus.read.news import articles_of
from coclust.corpus.read.talk import Turn, is_talk, turns_of
from coclust.corpus.read.unpacking import check_shape
from coclust.messages import counted

_JUDGED_FILES = 20
_LINES_OF_A_LIST = 2.5  # on average between gaps; fewer may be one answer typed on two lines
_LINES_OF_NO_PARAGRAPH = 25
_NARROWEST_PAGE = 55  # characters
_MOST = 0.7
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»)]*$")


@dataclass(frozen=True)
class Document:
    text: str
    encoding: str = ""  # empty if the format declares its own
    unit: str = "file"  # its usual unit when it comes alone; empty if its text must tell
    turns: Sequence[Turn] | None = None  # if the format marks them


def documents_source(
    name: str, files: Sequence[tuple[str, Document]], options: ReadOptions
) -> Source:
    """(path, document) pairs as a table."""
    documents = [document for _, document in files]
    unit = options.unit or _usual_unit(documents)
    is_lone = len(documents) == 1 and unit != "file"
    origins = [{}] if is_lone else _origins([path for path, _ in files])
    records = (
        origin | part
        for origin, document in zip(origins, documents, strict=True)
        for part in list(_parts(name, document, unit)) or [{"text": ""}]
    )
    texts = ("title", "text") if unit == "article" else ("text",)
    source = records_source(name, records, options, texts)
    notes = () if unit == "file" else (f"Read {counted(len(source.table), unit)}, a row each.",)
    encodings = Counter(each.encoding for each in documents if each.encoding)
    if len(encodings) > 1:
        del encodings["ascii"]  # which fits any of the others
    used = ReadOptions(unit=unit, encoding=", ".join(each for each, _ in encodings.most_common()))
    return replace(source, notes=notes, used=used)


def _usual_unit(documents: Sequence[Document]) -> str:
    judged = documents[:: max(1, len(documents) // _JUDGED_FILES)]
    if sum(bool(articles_of(each.text)) for each in judged) > len(judged) / 2:
        return "article"
    talks = sum(each.turns is not None or is_talk(each.text) for each in judged)
    if talks > len(judged) / 2:
        return "turn"
    if len(documents) > 1:
        return "file"
    text = documents[0].text.strip()
    # An answer a line, in what Word takes for one paragraph.
    if documents[0].unit == "paragraph" and "\n\n" not in text:
        return "line"
    return documents[0].unit or ("line" if _is_list(text) else "paragraph")


def _is_list(text: str) -> bool:
    """Whether blank lines are mere gaps in a list of lines, and do not part paragraphs."""
    blocks = [block.split("\n") for block in re.split(r"\n\s*\n", text[: 2**20])]
    lines = [line.rstrip() for block in blocks for line in block]
    if len(blocks) == 1 or len(lines) > _LINES_OF_NO_PARAGRAPH * len(blocks):
        return True
    if len(lines) < _LINES_OF_A_LIST * len(blocks) and not _are_alike(blocks):
        return False
    return not _is_wrapped(blocks)


def _are_alike(blocks: list[list[str]]) -> bool:
    """Whether most blocks have several lines, and those before the last are as whole as it is:
    they end a sentence as often, and are not short, as headings or names would be."""
    several = [block for block in blocks if len(block) > 1]
    if len(several) < _MOST * len(blocks):
        return False
    inner, last = [line for each in several for line in each[:-1]], [each[-1] for each in several]
    if _share_ended(inner) > _MOST:
        return True
    are_short = 2 * median(map(len, inner)) < median(map(len, last))
    return not are_short and _share_ended(last) - _share_ended(inner) < 1 - _MOST


def _share_ended(lines: list[str]) -> float:
    return sum(bool(_SENTENCE_END.search(line.rstrip()[-5:])) for line in lines) / len(lines)


def _is_wrapped(blocks: list[list[str]]) -> bool:
    """Wrapped prose breaks within sentences, and only where the next word would not have fitted."""
    widths = sorted(len(line.rstrip()) for block in blocks for line in block)
    margin = widths[int(0.9 * len(widths))]
    breaks = [
        (a.rstrip(), b.split()[0]) for block in blocks for a, b in pairwise(block) if b.strip()
    ]
    forced = sum(len(line) + 1 + len(word) > 0.9 * margin for line, word in breaks)
    capitals = sum(word[0].isupper() for _, word in breaks)
    is_full = margin >= _NARROWEST_PAGE and forced >= _MOST * len(breaks)
    ended = _share_ended([line for line, _ in breaks])
    return is_full and capitals <= _MOST * len(breaks) and ended <= _MOST


def _parts(name: str, document: Document, unit: str) -> Iterator[dict[str, str]]:
    if unit == "file":
        yield {"text": document.text}
        return
    check_shape(name, document.text.count("\n") // 4)  # before splitting fills the memory
    if unit == "turn":
        turns = turns_of(document.text) if document.turns is None else document.turns
        filled = {field for turn in turns for field, value in turn.items() if value}
        yield from ({field: turn[field] for field in turn if field in filled} for turn in turns)
    elif unit == "article":
        yield from articles_of(document.text) or [{"text": document.text}]
    else:
        parts = re.split(r"\n\s*\n" if unit == "paragraph" else "\n", document.text)
        yield from ({"text": part.strip()} for part in parts if part.strip())


def _origins(paths: Sequence[str]) -> list[dict[str, str]]:
    """Each file's path and, if folders differ, its innermost folder, which is the label."""
    folders = [PurePosixPath(path).parent.parts for path in paths]
    levels = zip(*folders, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    folders = [parts[shared:] for parts in folders]
    columns = {"file": list(paths)}
    if any(folders):
        columns["folder"] = ["".join(parts[-1:]) for parts in folders]
    if any(len(parts) > 1 for parts in folders):
        columns["parent folder"] = ["/".join(parts[:-1]) for parts in folders]
    rows = zip(*columns.values(), strict=True)
    return [dict(zip(columns, map(cell_text, row), strict=True)) for row in rows]
