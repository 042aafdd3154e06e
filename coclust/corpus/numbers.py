"""Numbers as people write them: "$1,250", "4,5", "10 - Extremely likely", "５"."""

import numpy as np
import pandas as pd

_THOUSANDS = r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_LABEL_AFTER = r"^([+-]?\d{1,3}) ?[-–—=:.)(] ?[^\d\W]\D*$"
_LABEL_BEFORE = r"^[^\d\W][^\d]*? ?(?:[-–—=:] |\()(\d{1,3})\)?$"
_WORDS_AFTER = r"^(\d{1,3}) ([^\d\W]\D*)$"
_NEGATIVE_CODE, _HIGH_CODE = r"-(?:9+[78]?|77+|88+)(?:\.0+)?", r"9+[789](?:\.0+)?"
_OLDEST = 120


def read_numbers(values: pd.Series) -> pd.Series:
    """A number for each of a column's different values, or NaN."""
    values = values.str.normalize("NFKC").str.replace("−", "-")
    bare = values.str.replace(r"^[$€£]\s*|\s*[%€]$", "", regex=True)
    with_commas = bare[bare.str.fullmatch(r"[+-]?[\d.]*,[\d,.]*")]
    bare = bare.str.replace(",", "" if with_commas.str.fullmatch(_THOUSANDS).all() else ".")
    numbers = pd.to_numeric(bare, errors="coerce").astype(float)
    numbers = numbers.where(np.isfinite(numbers))
    worded = values[numbers.isna() & (values.str.len() <= 80) & values.str.contains(r"\d")]
    return numbers.fillna(_scale_points(worded, numbers.count())) if len(worded) else numbers


def _scale_points(worded: pd.Series, bare: int) -> pd.Series:
    points = worded.str.extract(_LABEL_AFTER)[0].fillna(worded.str.extract(_LABEL_BEFORE)[0])
    loose = worded.str.extract(_WORDS_AFTER).dropna()
    # "1 star, 2 stars" and "0 Never, 1, 2, 3" are scales. "6 months, 1 year" is not.
    if loose[1].str.lower().str.removesuffix("s").nunique() == 1 or len(loose) <= min(2, bare):
        points = points.fillna(loose[0])
    return pd.to_numeric(points).astype(float)


def missing_codes(values: pd.Series, numbers: pd.Series) -> pd.Series:
    """Which values are codes such as -99 or 999, that nobody declared and that would wreck a mean.

    Among other negative numbers -99 is one of them. 999 is a code only far above a scale or an age.
    """
    negative = numbers < 0
    codes = negative & values[negative].str.fullmatch(_NEGATIVE_CODE).all()
    nines = values.str.fullmatch(_HIGH_CODE)
    others = numbers[~nines & ~codes].dropna()
    if len(others) > 1 and (others % 1 == 0).all() and others.max() <= _OLDEST:
        codes |= nines & (numbers > 3 * others.max())
    return codes
