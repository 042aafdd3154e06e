"""Formatted text as its own program shows it: Word, OpenDocument, RTF and web pages.

Tracked changes count as accepted. Each format is first turned into marked text, in which control
characters end the paragraphs, cells and rows, and enclose the notes and text boxes.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lxml import etree

from coclust.corpus.read.unpacking import File

_PARAGRAPH, _CELL, _ROW, _NOTE, _BOX, _BACK = "\x01\x02\x03\x04\x05\x06"
_MARK = re.compile("([\x01-\x06])")
_MOST_SPACES = 100


@dataclass(frozen=True)
class Page:
    text: str  # with a blank line between paragraphs
    rows: list[list[str]]  # the cells of its tables


def _page(marked: str) -> Page:
    """A note or a text box follows the paragraph in which it stands."""
    pieces: list[str] = []
    asides: list[str] = []
    gaps: list[str] = []  # what parts the paragraphs of each aside that is open
    for piece in _MARK.split(marked + _PARAGRAPH):
        is_end = piece in (_PARAGRAPH, _CELL, _ROW)
        if piece in (_NOTE, _BOX):
            gaps.append(" " if piece == _NOTE else "\n\n")
            asides.append(gaps[-1])
        elif piece == _BACK:
            del gaps[-1:]
        elif gaps:
            asides.append(gaps[-1] if is_end else piece)
        elif is_end:
            pieces += ["".join(asides), piece]
            asides = []
        else:
            pieces.append(piece)
    text = "".join(pieces + asides)
    rows = [[_paragraphs(cell) for cell in row.split(_CELL)[:-1]] for row in text.split(_ROW)[1::2]]
    return Page(_paragraphs(text), [row for row in rows if any(row)])


def _paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(str.strip, re.split("[\x01-\x03]|\n\n", text))))


@dataclass(frozen=True)
class _Markup:
    """What the elements of a format stand for, by their names without the namespace."""

    unseen: set[str]
    starts: Mapping[str, str]
    ends: Mapping[str, str]
    is_hidden: Callable[[Any], bool]
    words: Callable[[Any, str], str]  # what is shown of the text that stands in an element


def _marked(root: Any, markup: _Markup) -> Iterator[str]:
    walk = etree.iterwalk(root, ("start", "end", "comment", "pi"))
    skipped = None
    for event, element in walk:
        name = _name(element)
        if event != "start":
            yield "" if element is skipped else markup.ends.get(name, "")
            if element is not root and element.tail:
                yield markup.words(element.getparent(), element.tail)
        elif name in markup.unseen or markup.is_hidden(element):
            walk.skip_subtree()
            skipped = element
        else:
            yield markup.starts.get(name, "") + markup.words(element, element.text or "")


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def word_page(file: File) -> Page:
    import docx
    from docx.oxml import parse_xml

    def words(element: Any, text: str) -> str:
        name = _name(element)
        if name.endswith("noteReference"):
            return notes.pop((name.removesuffix("Reference"), _attribute(element, "id")), "")
        return text if name == "t" else ""

    markup = _Markup(
        # Deleted or moved text, furigana, properties, and a text box's copy for older programs.
        unseen={"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "Fallback"},
        starts={"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
        | {"txbxContent": _BOX, "footnote": _NOTE, "endnote": _NOTE, "tr": _ROW},
        ends={"p": _PARAGRAPH, "tc": _CELL, "tr": _ROW}
        | dict.fromkeys(("txbxContent", "footnote", "endnote"), _BACK),
        is_hidden=_word_hides,
        words=words,
    )
    document = docx.Document(io.BytesIO(file.data))
    notes: dict[tuple[str, str], str] = {}
    for link in document.part.rels.values():
        if link.reltype.endswith(("/footnotes", "/endnotes")):
            for note in parse_xml(link.target_part.blob):
                notes[_name(note), _attribute(note, "id")] = "".join(_marked(note, markup))
    for paragraph in document.element.body.xpath(".//w:p[w:pPr/w:rPr/w:del]"):
        paragraph.tag = "joined"  # its end was deleted, so it runs on into the next
    return _page("".join(_marked(document.element.body, markup)))


def _word_hides(element: Any) -> bool:
    """Hidden text, a deleted row, or the prompt of a form field that nobody filled in."""
    paths = {"r": "{*}rPr/{*}vanish", "tr": "{*}trPr/{*}del", "sdt": "{*}sdtPr/{*}showingPlcHdr"}
    mark = element.find(paths[_name(element)]) if _name(element) in paths else None
    return mark is not None and _attribute(mark, "val") not in ("0", "false", "off")


def open_document_page(file: File) -> Page:
    def words(element: Any, text: str) -> str:
        if _name(element) == "s":
            return " " * min(int(_attribute(element, "c") or 1), _MOST_SPACES)
        return re.sub(r"[ \t\n]+", " ", text)

    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        content = etree.fromstring(archive.read("content.xml"))
    hidden = {
        _attribute(each.getparent(), "name")
        for each in content.iter("{*}text-properties")
        if _attribute(each, "display") == "none"
    }
    markup = _Markup(
        # Deleted text, comments, a note's number, furigana, and what describes a picture.
        unseen={
            "tracked-changes",
            "annotation",
            "note-citation",
            "ruby-text",
            "desc",
            "binary-data",
        },
        starts={"tab": "\t", "line-break": "\n", "note": _NOTE, "frame": _BOX, "table-row": _ROW},
        ends={"p": _PARAGRAPH, "h": _PARAGRAPH, "note": _BACK, "frame": _BACK, "table-row": _ROW}
        | {"table-cell": _CELL, "covered-table-cell": _CELL},
        is_hidden=lambda element: _attribute(element, "style-name") in hidden,
        words=words,
    )
    return _page("".join(_marked(content.find("{*}body"), markup)))


_BLOCKS = dict.fromkeys(
    (
        *("p", "div", "li", "dt", "dd", "pre", "blockquote", "hr", "caption", "figcaption"),
        *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "aside"),
    ),
    _PARAGRAPH,
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_WEB = _Markup(
    unseen={"head", "script", "style", "template", "noscript", "nav", "select", "svg", "rt", "rp"},
    starts=_BLOCKS | {"br": "\n", "tr": _ROW},
    ends=_BLOCKS | {"td": _CELL, "th": _CELL, "tr": _ROW},
    is_hidden=lambda each: (
        "hidden" in each.attrib or bool(_NOT_DISPLAYED.search(each.get("style", "")))
    ),
    words=lambda each, text: text if each.tag == "pre" else re.sub(r"[\x01- ]+", " ", text),
)


def web_page(html: str) -> Page:
    # As bytes, because lxml refuses a string that declares an encoding of its own.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(f"{html} <p>".encode(errors="replace"), parser)
    marked = "" if root is None else "".join(_marked(root, _WEB))
    return _page(re.sub(r" ?\n ?", "\n", re.sub(" +", " ", marked)))


_RTF_TOKEN = re.compile(r"(?:\\\*)?\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.I | re.S)
_RTF_MARKS = {"par": _PARAGRAPH, "cell": _CELL, "row": _ROW}
# Hidden, deleted or moved text, and a field's code, such as the address behind a link.
_RTF_HIDING = ("v", "deleted", "mvf", "fldinst")


def rtf_page(rtf: str) -> Page:
    """striprtf decodes the characters, but would show what is hidden and drop the footnotes."""
    from striprtf.striprtf import remove_pict_groups, rtf_to_text, specialchars

    kept = []
    groups = [(frozenset[str](), "")]  # what hides each open group, and the mark at its end
    for token in _RTF_TOKEN.finditer(remove_pict_groups(rtf)):
        piece, word, (hiding, end) = token[0], token[1], groups[-1]
        if piece == "{":
            groups.append((hiding, ""))
        elif piece == "}":
            piece = end + piece
            groups = groups[:-1] or groups
        elif word in _RTF_HIDING:
            piece, groups[-1] = "", (hiding - {word} if token[2] == "0" else hiding | {word}, end)
        elif word == "plain":
            groups[-1] = hiding & {"fldinst"}, end
        elif hiding and (word in (None, "u") or word in specialchars):
            piece = ""
        elif word == "footnote" and not hiding:
            piece, groups[-1] = _NOTE, (hiding, _BACK)
        else:
            piece = _RTF_MARKS.get("par" if piece == "\\\n" else word, piece)
        # An empty group ends a control word, which the next piece might otherwise continue.
        kept.append(piece or "{}")
    text = rtf_to_text("".join(kept), errors="replace")
    # RTF writes an emoji as its two halves, and marks only the end of a row.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _page(re.sub(f"(?<![^\x01\x03])(?=[^\x01-\x03]*+{_CELL})([^\x03]*)", rf"{_ROW}\1", text))
