"""Figures as text, and tables as Markdown between markers in the docs."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd


def spread(values: Iterable[float], digits: int = 3) -> str:
    """The mean ± the standard deviation over seeds."""
    listed = list(values)
    return f"{np.mean(listed):.{digits}f} ± {np.std(listed):.{digits}f}"


def verdict(met: bool | np.bool_) -> str:
    return "met" if met else "**missed**"


def markdown(table: pd.DataFrame) -> str:
    """A named index becomes the first columns. Floats get three decimals."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return "–" if np.isnan(value) else f"{value:.3f}"
        return str(value).replace("|", r"\|")

    if any(table.index.names):
        table = table.reset_index()
    rows = [table.columns, ["---"] * table.shape[1], *table.itertuples(index=False)]
    return "\n".join("| " + " | ".join(map(cell, row)) + " |" for row in rows)


def write_table(docs: Path, name: str, table: pd.DataFrame) -> list[Path]:
    """Replace what stands between the table's markers, and return the pages that have them."""
    opening, closing = f"<!-- table:{name} -->", "<!-- /table -->"
    marked = re.compile(f"{re.escape(opening)}.*?{closing}", re.DOTALL)
    block = f"{opening}\n\n{markdown(table)}\n\n{closing}"
    pages = []
    for page in sorted(docs.glob("*.md")):
        text, found = marked.subn(lambda _: block, page.read_text(encoding="utf-8"))
        if found:
            page.write_text(text, encoding="utf-8")
            pages.append(page)
    return pages
