"""Word documents, as Word shows them with every tracked change accepted."""

import io
from collections.abc import Iterator
from typing import Any

from coclust.corpus.read.units import Document
from coclust.corpus.read.unpacking import File

# Deleted or moved text, properties, and the copy of a text box that is kept for older programs.
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")


def word_document(file: File, encoding: str) -> Document:
    """A note's text follows the paragraph that refers to it; a text box has its own paragraphs."""
    import docx
    from docx.oxml import parse_xml

    document = docx.Document(io.BytesIO(file.data))
    notes = {
        (f"{kind}Reference", _attribute(note, "id")): " ".join(_paragraphs(note, {}))
        for link in document.part.rels.values()
        for kind in _NOTES
        if link.reltype.endswith(f"/{kind}s")
        for note in parse_xml(link.target_part.blob)
    }
    return Document("\n\n".join(_paragraphs(document.element.body, notes)), unit="paragraph")


def _paragraphs(parent: Any, notes: dict[tuple[str, str], str]) -> Iterator[str]:
    text = ""
    for paragraph in _found(parent, {"p"}):
        after: list[str] = []
        boxes: list[str] = []
        for part in _found(paragraph, {"t", "txbxContent", *_CHARACTERS, *(k for k, _ in notes)}):
            name = _name(part)
            if name == "txbxContent":
                boxes += _paragraphs(part, notes)
            elif name.endswith("Reference"):
                after.append(notes.get((name, _attribute(part, "id")), ""))
            else:
                text += _CHARACTERS.get(name, part.text or "")
        text = " ".join([text, *after])
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is None:  # or else it runs on into the next
            yield from filter(None, [text.strip()])
            text = ""
        yield from boxes
    yield from filter(None, [text.strip()])


def _found(parent: Any, names: set[str]) -> Iterator[Any]:
    """The outermost elements with one of `names`, leaving out what Word does not show."""
    for child in parent:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNSEEN and not _is_hidden(child):
            yield from _found(child, names)


def _is_hidden(element: Any) -> bool:
    """Hidden text, or the prompt of a form field that nobody filled in."""
    marks = (element.find(path) for path in ("{*}rPr/{*}vanish", "{*}sdtPr/{*}showingPlcHdr"))
    return any(mark is not None and _attribute(mark, "val") not in ("0", "false") for mark in marks)


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
