"""What calamine does not tell about an .xlsx: its number formats, what is hidden, and its strays
before they are read, when one far-off cell would already have filled the memory."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import PurePosixPath
from xml.etree import ElementTree

from coclust.corpus.read.cells import GENERAL
from coclust.corpus.read.sheets import Place, Sheet, table_end

_FILLED_CELL = re.compile(
    rb'<(?:\w+:)?c(?=[^<>]* r="([A-Z]{1,3})(\d+)")(?:(?=[^<>]* s="(\d+)"))?'
    rb'(?:(?=[^<>]* t="(s|str|inlineStr)"))?[^<>/]*>(?!</)'
)
_HIDDEN = rb"""(?=[^<>]*\s(?:hidden=["'](?:1|true)|(?:ht|width)=["']0["']))"""
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row%b[^<>]*\sr=["'](\d+)""" % _HIDDEN)
_HIDDEN_COLUMNS = re.compile(
    rb"""<(?:\w+:)?col%b(?=[^<>]*\smin=["'](\d+))[^<>]*\smax=["'](\d+)""" % _HIDDEN
)
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
# The built-in formats for numbers. Those for dates depend on the reader's country.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}


def surveyed(name: str, data: bytes, sheet_name: str) -> tuple[Sheet, bytes]:
    """A sheet's formats, hidden lines and strays, and the workbook without those strays."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        path = _sheet_path(archive, sheet_name)
        xml = archive.read(path)
        styles: defaultdict[int, Counter[int]] = defaultdict(Counter)
        reach = [0, 0]

        def places() -> Iterator[Place]:
            for cell in _FILLED_CELL.finditer(xml):
                row, column = place = _place(cell)
                reach[:] = max(reach[0], row), max(reach[1], column)
                if not cell[4]:
                    styles[column][int(cell[3] or 0)] += 1
                yield place

        end = table_end(name, places())
        formats = _formats(archive)
        usual = {column: each.most_common(1)[0][0] for column, each in styles.items()}
        sheet = Sheet({}, {column: formats.get(each, GENERAL) for column, each in usual.items()})
        sheet.hidden_rows = {int(number) - 1 for number in _HIDDEN_ROW.findall(xml)}
        for first, last in _HIDDEN_COLUMNS.findall(xml):
            sheet.hidden_columns.update(range(int(first) - 1, min(int(last), end[1] + 1)))
        if end == tuple(reach):
            return sheet, data
        cells = _FILLED_CELL.finditer(xml)
        strays = [cell for cell in cells if _place(cell)[0] > end[0] or _place(cell)[1] > end[1]]
        sheet.strays = list(map(_place, strays))
        for cell in reversed(strays):
            xml = xml[: cell.start()] + _CELL_END.split(xml[cell.end() :], maxsplit=1)[-1]
        return sheet, _with_part(archive, path, xml)


def _place(cell: re.Match[bytes]) -> Place:
    return int(cell[2]) - 1, _column_place(cell[1])


@cache
def _column_place(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("@"), letters, 0) - 1


def _part(archive: zipfile.ZipFile, ending: str) -> str:
    return next((name for name in archive.namelist() if name.lower().endswith(ending.lower())), "")


def _elements(archive: zipfile.ZipFile, ending: str, path: str) -> list[ElementTree.Element]:
    part = _part(archive, ending)
    return ElementTree.fromstring(archive.read(part)).findall(path) if part else []


def _sheet_path(archive: zipfile.ZipFile, sheet_name: str) -> str:
    sheets = _elements(archive, "xl/workbook.xml", "{*}sheets/{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == sheet_name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = _elements(archive, "_rels/workbook.xml.rels", "{*}Relationship")
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return _part(archive, "/".join(PurePosixPath(target).parts[-2:]))


def _formats(archive: zipfile.ZipFile) -> dict[int, str]:
    """Each cell style's number format."""
    own = _elements(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    codes = _BUILT_IN | {each.get("numFmtId", ""): each.get("formatCode", "") for each in own}
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/{*}xf")
    return {at: codes.get(each.get("numFmtId", "")) or GENERAL for at, each in enumerate(styles)}


def _with_part(archive: zipfile.ZipFile, path: str, data: bytes) -> bytes:
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, data if name == path else archive.read(name))
    return written.getvalue()
