"""A column of survey weights."""

import re

import numpy as np
import pandas as pd

from coclust.corpus.model import Layout, Source
from coclust.corpus.numbers import read_numbers
from coclust.errors import InputError
from coclust.messages import shortened

_WEIGHT_NAME = re.compile(
    r"(?:(?:survey|final|sample|sampling|design)[ _.]?)?(?:weights?|wt|wgt|wght|gewicht|poids)\d?",
    re.IGNORECASE,
)


def offered_weight(source: Source) -> str:
    """The column that the file itself is weighted by, or else one that is named like a weight."""
    named = (name for name in source.table if _WEIGHT_NAME.fullmatch(name.strip()))
    return source.weight_column or next(
        (name for name in named if (read_weights(source.table[name]) > 0).mean() > 0.5), ""
    )


def read_weights(cells: pd.Series) -> np.ndarray:
    """NaN where a cell is no number."""
    places, values = pd.factorize(cells.str.strip())
    # A weight is near 1, so the comma in "1,250" is a decimal one.
    values = pd.Series(values, dtype="str").str.replace(r"^(\d),(\d+)$", r"\1.\2", regex=True)
    return read_numbers(values).to_numpy()[places]


def check_weights(source: Source, layout: Layout, in_use: np.ndarray) -> None:
    cells = source.table[layout.weight_column]
    weights = read_weights(cells)
    if len(wrong := np.flatnonzero(in_use & ~(weights >= 0))):
        row = int(wrong[0])
        cell = shortened(cells.iloc[row].strip())
        fault = "negative" if weights[row] < 0 else "not a number"
        named = f" (id {source.table[layout.id_column].iloc[row]})" if layout.id_column else ""
        raise InputError(
            f"The weight in row {row + 1:,}{named} of “{layout.weight_column}” is "
            + (f"{fault}: “{cell}”." if cell else "missing.")
            + f" {len(wrong):,} rows have such a fault." * (len(wrong) > 1)
            + " Give each row a weight of 0 or more, or leave those rows out."
        )
    if not weights[in_use].any():
        raise InputError(f"Every weight in “{layout.weight_column}” is 0.")
