"""A list of themes as a spreadsheet, which another study can take in."""

import pandas as pd

from coclust.analysis.documents.search import any_of
from coclust.analysis.names import cluster_names
from coclust.analysis.words.tables import top_words
from coclust.errors import InputError
from coclust.run import Run
from coclust.store.codebook_layouts import HEADINGS
from coclust.store.refi_qda import qdc_bytes
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from coclust.themes.model import Definition

_CARD_WORDS = 5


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
    if kind not in ("xlsx", "csv", "qdc"):
        raise InputError(f"A codebook is written as xlsx, csv or qdc, not as {kind or 'nothing'}.")
    table = codebook_table(run, examples)
    if kind == "qdc":
        return qdc_bytes(table)
    return csv_bytes(table) if kind == "csv" else excel_bytes({"codebook": table})
