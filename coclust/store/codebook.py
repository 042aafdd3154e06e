"""A list of themes as a spreadsheet, which another study can take in."""

import numpy as np
import pandas as pd

from coclust.analysis.coding.judged import judged
from coclust.analysis.coding.plotted import MOST, plot_of, points_of
from coclust.analysis.words.tables import top_words
from coclust.errors import InputError
from coclust.run import Run
from coclust.store.codebook_layouts import HEADINGS
from coclust.store.refi_qda import qdc_bytes
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from coclust.themes.edits.codebook import STRICT, written_names
from coclust.themes.edits.names import LONGEST_NOTE
from coclust.themes.model import Definition

_CARD_WORDS = 5


def codebook_table(run: Run, examples: int = 0) -> pd.DataFrame:
    """A row a theme. Documents are quoted only on request, up to `examples` for each.

    A theme with nothing else to go by is described by the top words of its card. As `words`, those
    would be searches, and take documents from the themes that the user did define.
    """
    themes, words, names = run.themes, top_words(run, "doc", _CARD_WORDS), written_names(run)
    rows = []
    for each in sorted(names, key=lambda n: (themes.parents.get(n, n), n in themes.parents, n)):
        definition = themes.definitions.get(each, Definition())
        texts = [*definition.examples, *_quoted(run, each, examples)]
        is_blank = definition.is_blank and not texts
        rows.append(
            {
                "name": names[each],
                "parent": names[themes.parents[each]] if each in themes.parents else "",
                "words": ", ".join(definition.words),
                "description": ", ".join(words.get(each, ()))
                if is_blank
                else definition.description,
                "examples": "\n".join(dict.fromkeys(" ".join(text.split()) for text in texts)),
                "note": themes.of("doc", each).note,
                "strict": STRICT * definition.only,
            }
        )
    return pd.DataFrame(rows, columns=list(HEADINGS))


def _quoted(run: Run, theme: int, count: int) -> list[str]:
    """What the user placed, and then the members that bring their mean nearest to the theme's."""
    is_member, texts = run.clustering.doc_labels == theme, run.corpus.texts
    if not (count and texts and is_member.any()) or theme in run.themes.strict:
        return []
    members, is_placed = np.flatnonzero(is_member), judged(run).placed[is_member]
    order = np.argsort(~is_placed, kind="stable")
    own = min(is_placed.sum(), max(count // 4, count - (~is_placed).sum()))
    members = np.append(
        members[order[:own]], np.random.default_rng(0).permutation(members[order[own:]])[:MOST]
    )
    rows = plot_of(run).outline.coordinates(points_of(run, members))
    chosen, mean = list(range(own)), rows.mean(axis=0)
    for number in range(own + 1, min(count, len(members)) + 1):
        gaps = np.linalg.norm(rows + rows[chosen].sum(axis=0) - number * mean, axis=1)
        gaps[chosen] = np.inf
        chosen.append(int(gaps.argmin()))
    return [texts[row][:LONGEST_NOTE] for row in run.matrix.rows[members[chosen]]]


def codebook_file(run: Run, kind: str = "xlsx", examples: int = 0) -> bytes:
    if kind not in ("xlsx", "csv", "qdc"):
        raise InputError(f"A codebook is written as xlsx, csv or qdc, not as {kind or 'nothing'}.")
    table = codebook_table(run, examples)
    if kind == "qdc":
        return qdc_bytes(table)
    return csv_bytes(table) if kind == "csv" else excel_bytes({"codebook": table})
