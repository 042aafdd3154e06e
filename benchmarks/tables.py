"""Figures as text, and tables into the docs: between a page's markers, or else as a CSV file."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd


def spread(values: Iterable[float], digits: int = 3) -> str:
    """The mean ± the standard deviation over seeds."""
    listed = list(values)
    return f"{np.mean(listed):.{digits}f} ± {np.std(listed):.{digits}f}"


def markdown(table: pd.DataFrame) -> str:
    cells = _as_text(table)
    rows = [cells.columns, ["---"] * cells.shape[1], *cells.itertuples(index=False)]
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |" for row in rows
    )


def write_table(docs: Path, name: str, table: pd.DataFrame) -> Path:
    """Return the file that now holds the table."""
    opening, closing = f"<!-- table:{name} -->", "<!-- /table -->"
    marked = re.compile(f"{re.escape(opening)}.*?{closing}", re.DOTALL)
    block = f"{opening}\n\n{markdown(table)}\n\n{closing}"
    for page in sorted(docs.glob("*.md")):
        text, found = marked.subn(lambda _: block, page.read_text(encoding="utf-8"))
        if found:
            page.write_text(text, encoding="utf-8")
            return page
    file = docs / "tables" / f"{name}.csv"
    file.parent.mkdir(exist_ok=True)
    _as_text(table).to_csv(file, index=False, lineterminator="\n")
    return file


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    """A named index becomes the first columns. Floats get three decimals."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return "–" if np.isnan(value) else f"{value:.3f}"
        return str(value)

    return (table.reset_index() if any(table.index.names) else table).map(cell)
