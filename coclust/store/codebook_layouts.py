"""A codebook in any of the layouts that people use, as a list of themes.

Every layout is first turned into a path for each row, from the broadest theme to the row's own.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import pandas as pd

from coclust.errors import InputError
from coclust.messages import listed

# Each column of our own codebooks, and the other headings that people give it.
HEADINGS = {
    "name": ("code name", "code label", "label", "code", "tag"),
    "parent": ("parent theme", "parent code", "parent id"),
    "words": ("keywords", "key words", "terms", "phrases"),
    "description": ("definition", "meaning"),
    "examples": ("example", "quotes"),
    "note": ("notes", "memo", "comment", "comments"),
    "strict": (),
}
_NUMBER_HEADINGS = ("code", "id", "code id", "code number", "number", "no", "value")
# Headings of a hierarchy that has a column for each level, roughly from the broadest.
_LEVELS = (
    *("group", "code group", "category", "net", "main theme", "theme", "topic", "main code"),
    *("subnet", "subcategory", "subtheme", "subtopic", "subcode"),
    *(f"level {number}" for number in range(1, 7)),
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*\.?")
# How NVivo, MAXQDA and others write a path in one cell. Taguette uses a full stop.
_PATH_SIGN = r"\\+|\s>\s(?!\d)|>>|::"
_TAGUETTE_SIGN = r"|(?<=\w\w)\.(?=[^\W\d]\w)"
_BETWEEN_LEVELS = " › "
_GUARD = re.compile(r"(?:^|(?<=[;\t\n]))'(?=\s*[=+\-@＝＋－＠])")  # as csv_bytes writes it

Columns = dict[str, list[str]]  # the cells under each heading
Path = tuple[str, ...]


def codebook_entries(table: pd.DataFrame, paths: Sequence[Path] = ()) -> list[dict[str, Any]]:
    """The arguments of the edit `import_codebook`, from a table of strings.

    The rows' `paths` are found in the table, unless they are given. A column that has no other use
    goes into the notes.
    """
    columns = {
        str(heading): [_GUARD.sub("", cell).strip() for cell in table[heading]] for heading in table
    }
    paths = paths or _taken_paths(columns)
    fields = {
        field: columns.pop(heading)
        for field, others in HEADINGS.items()
        if field not in ("name", "parent") and (heading := _first(columns, (field, *others)))
    }
    rows = []
    for at, path in enumerate(paths):
        row = {field: cells[at] for field, cells in fields.items()}
        row["note"] = "\n".join(filter(None, [row.get("note"), *_labelled(columns, at)]))
        if path:
            rows.append((path, row))
        elif any(row.values()):
            raise InputError(f"Row {at + 1} of the codebook has no name.")
    if not rows:
        raise InputError("The codebook lists no theme.")
    return [
        row
        | {"words": re.findall(r'(?:"[^"\n]*"|[^,;\n])+', row.get("words", ""))}
        | {"examples": row.get("examples", "").splitlines()}
        for row in _in_two_levels(rows)
    ]


def _first(columns: Columns, spellings: Sequence[str]) -> str:
    """The heading that has the first of these spellings, whatever its capitals and gaps."""
    headings = {re.sub(r"[\W_]", "", heading.casefold()): heading for heading in columns}
    return next(filter(None, (headings.get(each.replace(" ", "")) for each in spellings)), "")


def _labelled(columns: Columns, at: int) -> list[str]:
    return [f"{heading}: {cells[at]}" for heading, cells in columns.items() if cells[at]]


def _taken_paths(columns: Columns) -> list[Path]:
    """The columns that name the themes are taken out of `columns`. Their numbers stay."""
    numbers = columns.get(_first(columns, _NUMBER_HEADINGS), [])
    levels, own = _naming_headings(columns, bool(numbers))
    naming = {heading: columns.pop(heading) for heading in [*columns] if heading in (*levels, own)}
    paths = _across(naming, own)
    if parent := _first(columns, ("parent", *HEADINGS["parent"])):
        return _under_parents(paths, columns.pop(parent), numbers)
    if len(naming) > 1:
        return paths
    sign = _PATH_SIGN + _TAGUETTE_SIGN * (own.casefold() == "tag")
    paths = [tuple(filter(None, map(str.strip, re.split(sign, "".join(each))))) for each in paths]
    # 1.2 stands under 1.
    above = [number.rstrip(".").rpartition(".")[0] for number in numbers]
    known = {number.rstrip(".") for number in numbers}
    above = [number if number in known else "" for number in above]
    return _under_parents(paths, above, numbers) if any(above) else paths


def _naming_headings(columns: Columns, is_numbered: bool) -> tuple[list[str], str]:
    """Those of the levels, and that of the rows' own names, if there is one besides."""
    worded = {
        heading: cells
        for heading, cells in columns.items()
        if not all(_NUMBER.fullmatch(cell) for cell in cells if cell)
    }
    names = ("name", *HEADINGS["name"])
    levels, own = [_first(worded, [each]) for each in _LEVELS], _first(worded, names)
    levels = list(filter(None, levels))
    rows = list(zip(*(columns[each] for each in levels), strict=True))
    if not own and is_numbered and (not rows or len(set(rows)) < len(rows)):
        own = _first(worded, ["description"])  # all that tells numbered codes apart in words
    if not own and not levels and not (own := _first(columns, names)):
        raise InputError(
            "A codebook needs a column called “name”, and may have parent, words, description, "
            f"examples and note. This one has: {listed(list(columns))}."
        )
    return levels, own


def _across(naming: Columns, own: str) -> list[Path]:
    """The paths of a layout with a column for each level. The column `own` is the last."""
    rows = [list(row) for row in zip(*naming.values(), strict=True)]
    # An outline writes each broader theme only once, and leaves its cells blank below that.
    once = [len({*cells} - {""}) == sum(map(bool, cells)) for cells in naming.values()]
    for before, row in pairwise(rows):
        start = next((at for at, cell in enumerate(row) if cell), 0)
        if all(once[:start]) and own not in [*naming][:start]:
            row[:start] = before[:start]
    whole = [row for row in rows if all(row)]
    ranks = {_first(naming, [each]): rank for rank, each in enumerate(_LEVELS)}

    def narrowness(at: int) -> tuple[bool, int, int]:
        heading = [*naming][at]
        return heading == own, len({row[at] for row in whole}), ranks.get(heading, 0)

    order = sorted(range(len(naming)), key=narrowness)
    return [tuple(row[at] for at in order if row[at]) for row in rows]


def _under_parents(paths: list[Path], parents: list[str], numbers: list[str]) -> list[Path]:
    """Each of `parents` is the name or the number of another row, or else a theme of its own."""
    rows = {number.rstrip("."): at for at, number in enumerate(numbers) if number}
    # Of two rows with one name, the one that has no parent is meant.
    for at in sorted(range(len(paths)), key=lambda at: not parents[at]):
        rows |= dict.fromkeys(paths[at][-1:], at)

    def path(at: int, below: tuple[int, ...]) -> Path:
        above = rows.get(parents[at], at)
        if above in (at, *below):
            return (parents[at], *paths[at]) if parents[at] else paths[at]
        return path(above, (at, *below)) + paths[at]

    return [path(at, ()) if each else () for at, each in enumerate(paths)]


def _in_two_levels(rows: Sequence[tuple[Path, Mapping[str, str]]]) -> list[dict[str, str]]:
    """Themes have only two levels, so a parent is named by its whole path: "Services › Travel"."""
    inner = {path[:depth] for path, _ in rows for depth in range(1, len(path))}
    parents = {path[:-1] for path, _ in rows if path not in inner}
    entries = []
    for path, row in rows:
        if path not in inner:
            entries.append({**row, "name": path[-1], "parent": _BETWEEN_LEVELS.join(path[:-1])})
        elif path in parents:
            entries.append({**row, "name": _BETWEEN_LEVELS.join(path)})
        elif said := " ".join(filter(None, row.values())):  # it has only parents under it
            entries += [
                {"name": _BETWEEN_LEVELS.join(parent), "note": f"{path[-1]}: {said}"}
                for parent in sorted(parents)
                if parent[: len(path)] == path
            ]
    return entries
