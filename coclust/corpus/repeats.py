"""Rows that say the same thing twice: repeated records, copied texts, and one person's answers."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from coclust.cache import cached
from coclust.corpus.model import Corpus, Layout, Source

RESPONDENT = "respondent number"  # the column that a shared copy gets in place of the ids
# Bytes. Two people may both write "Very good service", but hardly the same longer text.
_TELLING_LENGTH = 40
_RETWEET = r"^(?:\s*rt @\w+:?)+"
_LINK_OR_HANDLE = r"https?://\S+|@\w+"
_PERSON_ID = re.compile(
    r"(?:respondent|participant|interviewee|panell?ist)(?:[ _.]?(?:id|no|number))?"
    r"|(?:resp|response|person|patient|user|author|customer|case|)[ _.]?id",
    re.IGNORECASE,
)


def repeated_records(
    source: Source, layout: Layout, texts: Sequence[str], in_use: np.ndarray
) -> np.ndarray:
    """For each row, whether an earlier row in use is the very same record.

    Within a file, that takes the same id and the same cells. Between files, it takes the same
    paper, or the same text under the same id (or with the same cells, where there are no ids).
    """
    table, repeats = source.table[in_use], np.zeros(len(in_use), bool)
    files = np.searchsorted(source.file_starts[1:], np.flatnonzero(in_use), "right")
    found = np.zeros(len(table), bool)
    if layout.id_column and (ids := table[layout.id_column]).duplicated().any():
        found |= (table.duplicated() & (ids != "")).to_numpy()
    if files.any():
        said = _plain(pd.Series(texts, dtype="str")[in_use]).set_axis(table.index)
        found |= _in_earlier_file(table, layout, said, files)
        for keys in _paper_keys(table):
            found |= (keys != "").to_numpy() & (_first_file(keys, files) < files)
    repeats[in_use] = found
    return repeats


def _in_earlier_file(
    table: pd.DataFrame, layout: Layout, said: pd.Series, files: np.ndarray
) -> np.ndarray:
    # A column that only names the file, or the wave, does not tell two records apart.
    varying = table.groupby(files).nunique().max() > 1
    names = [layout.id_column] if layout.id_column else list(varying.index[varying])
    keys = table.groupby([said, *(table[name] for name in names)]).ngroup()
    # Three times "Good" in the later file repeat only as many as the earlier one has.
    keys = keys * len(keys) + keys.groupby([keys, files]).cumcount()
    first = _first_file(keys, files)
    found = np.zeros(len(table), bool)
    # A text that one file has several times is a retweet or a form letter, and proves nothing.
    is_single = said.groupby([said, files]).transform("size").groupby(said).transform("max") == 1
    telling = _is_telling(said) & (is_single.to_numpy() | bool(layout.id_column))
    sizes = np.bincount(files)
    for earlier, later in set(zip(first[first < files], files[first < files], strict=True)):
        shared = (first == earlier) & (files == later)
        # Short answers match by chance, so they count only where the files plainly overlap.
        overlap = shared.sum() >= 0.9 * min(sizes[earlier], sizes[later])
        if overlap and (telling[shared].any() or shared.sum() >= _TELLING_LENGTH):
            found |= shared
        elif names:
            found |= shared & telling
    return found


def _first_file(keys: pd.Series, files: np.ndarray) -> np.ndarray:
    return pd.Series(files).groupby(keys.to_numpy()).transform("min").to_numpy()


def _paper_keys(table: pd.DataFrame) -> Iterator[pd.Series]:
    """Two databases spell a paper differently, but agree on its DOI, or its title and year."""

    def column(*names: str) -> pd.Series | None:
        return next((table[name] for name in table if name.lower() in names), None)

    title, year = column("title", "ti", "article title"), column("year", "py", "publication year")
    if title is None or column("abstract", "ab") is None:
        return
    if (doi := column("doi", "di", "do")) is not None:
        yield doi.str.lower().str.extract(r"(10\.\d+/\S+)")[0].fillna("")
    words = title.map(lambda each: " ".join(re.findall(r"\w+", each.casefold())))
    # Many papers are called "Editorial".
    yield (words if year is None else words + year).where(words.str.len() >= 20, "")


def respondent_column(source: Source, layout: Layout) -> str:
    """The column whose repeated values show that several rows are one person's, if there is one."""
    named = [name for name in source.table if _PERSON_ID.fullmatch(name.strip())]
    named.sort(key=lambda name: name != RESPONDENT)
    for name in filter(None, [*named, layout.id_column]):
        ids = source.table[name][source.table[name].str.strip() != ""]
        if 1 < ids.nunique() < len(ids):
            return name
    return ""


@cached()
def independent_units(corpus: Corpus) -> np.ndarray | None:
    """A number for each document, shared by those that are not independent. None if all are.

    Passages go with their text, and texts with their respondent. A retweet or a copy goes with the
    first text like it.
    """
    rows = corpus.source_rows
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    units = np.arange(len(starts))
    if name := respondent_column(corpus.source, corpus.layout):
        ids = corpus.table[name].iloc[starts].str.strip()
        units = _first_alike(ids, (ids != "").to_numpy())
    if corpus.texts is not None:
        whole = [" ".join(corpus.texts[start:end]) for start, end in _spans(starts, len(rows))]
        texts = pd.Series(whole, dtype="str").str.lower()
        said = _plain(texts.str.replace(f"{_RETWEET}|{_LINK_OR_HANDLE}", " ", regex=True))
        retweeted = said.isin(said[texts.str.contains(_RETWEET)]).to_numpy()
        units = units[_first_alike(said, _is_telling(said) | retweeted)]
    units = units[rows]
    return None if len(np.unique(units)) == len(units) else units


def _spans(starts: np.ndarray, end: int) -> Iterator[tuple[int, int]]:
    return zip(starts.tolist(), [*starts[1:].tolist(), end], strict=True)


def _first_alike(keys: pd.Series, can_match: np.ndarray) -> np.ndarray:
    codes = pd.factorize(keys)[0]
    first = np.unique(codes, return_index=True)[1][codes]
    return np.where(can_match, first, np.arange(len(keys)))


def _plain(texts: pd.Series) -> pd.Series:
    return pd.Series([" ".join(each.lower().split()) for each in texts], texts.index, "str")


def _is_telling(texts: pd.Series) -> np.ndarray:
    openings = texts.str.slice(0, _TELLING_LENGTH).tolist()
    return np.array([len(each.encode()) >= _TELLING_LENGTH for each in openings], bool)
