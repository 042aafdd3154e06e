"""A list of themes as a spreadsheet, which another study can take in."""

import re
from typing import Any

import pandas as pd

from coclust.analysis.documents.search import any_of
from coclust.analysis.names import cluster_names
from coclust.analysis.words.tables import top_words
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from coclust.themes.model import Definition

# Each column, and the other headings that people give it.
HEADINGS = {
    "name": ("theme", "code", "label", "category", "topic"),
    "parent": ("parent theme", "parent code", "group", "category"),
    "words": ("keywords", "key words", "terms", "phrases"),
    "description": ("definition", "meaning"),
    "examples": ("example", "quotes"),
    "note": ("notes", "memo", "comment", "comments"),
}
_CARD_WORDS = 5
_GUARD = re.compile(r"(?:^|(?<=[;\t\n]))'(?=\s*[=+\-@＝＋－＠])")  # as csv_bytes writes it


def codebook_table(run: Run, examples: int = 0) -> pd.DataFrame:
    """A row a theme. One that was not defined by words gets the top words of its card.

    Documents are quoted only on request: up to `examples` of those that the user placed in each.
    """
    themes, words = run.themes, top_words(run, "doc", _CARD_WORDS)
    ids = {*run.clustering.ids("doc"), *themes.numbers("doc")}
    written = {each: run.themes.of("doc", each) for each in ids}
    shown = cluster_names(run, "doc")
    names: dict[int, str] = {}
    for each in sorted(ids):
        name = written[each].name or shown.get(each, f"Theme {each}")
        names[each] = f"{name} ({each})" if name in names.values() else name
    rows = []
    for each in sorted(ids, key=lambda n: (themes.parents.get(n, n), n in themes.parents, n)):
        definition = themes.definitions.get(each, Definition())
        searches = definition.words or [any_of([word]) for word in words.get(each, ())]
        placed = [row for row, theme in themes.placed.items() if theme == each][:examples]
        quoted = [run.corpus.texts[row] for row in placed] if run.corpus.texts else []
        rows.append(
            (
                names[each],
                names[themes.parents[each]] if each in themes.parents else "",
                ", ".join(searches),
                definition.description,
                "\n".join(" ".join(text.split()) for text in (*definition.examples, *quoted)),
                written[each].note,
            )
        )
    return pd.DataFrame(rows, columns=list(HEADINGS))


def codebook_file(run: Run, kind: str = "xlsx", examples: int = 0) -> bytes:
    if kind not in ("xlsx", "csv"):
        raise InputError(f"A codebook is written as xlsx or csv, not as {kind or 'nothing'}.")
    table = codebook_table(run, examples)
    return csv_bytes(table) if kind == "csv" else excel_bytes({"codebook": table})


def codebook_entries(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The arguments of the edit `import_codebook`, from a table of strings."""
    free = {str(heading).strip().casefold(): heading for heading in table.columns}
    columns = {}
    for field, others in HEADINGS.items():
        if found := [each for each in (field, *others) if each in free]:
            columns[field] = [_GUARD.sub("", cell).strip() for cell in table[free.pop(found[0])]]
    if "name" not in columns:
        raise InputError(
            "A codebook needs a column called “name”, and may have parent, words, description, "
            f"examples and note. This one has: {listed([str(each) for each in table.columns])}."
        )
    entries: list[dict[str, Any]] = []
    for number, cells in enumerate(zip(*columns.values(), strict=True), start=1):
        row = dict(zip(columns, cells, strict=True))
        if any(cells) and not row["name"]:
            raise InputError(f"Row {number} of the codebook has no name.")
        if any(cells):
            words = re.findall(r'(?:"[^"\n]*"|[^,;\n])+', row.get("words", ""))
            entries.append(row | {"words": words, "examples": row.get("examples", "").splitlines()})
    if not entries:
        raise InputError("The codebook lists no theme.")
    return entries
