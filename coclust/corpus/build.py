"""A Source and its Layout to a Corpus."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from coclust import limits
from coclust.cache import cached
from coclust.corpus import model
from coclust.corpus.categories import value_key
from coclust.corpus.columns import column_type
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import Corpus, Layout, RowFilter, Source
from coclust.corpus.repeats import repeated_records
from coclust.corpus.survey_weights import check_weights
from coclust.corpus.text.identification import language_among, languages_in
from coclust.corpus.text.languages import LANGUAGES
from coclust.corpus.text.passages import cut_passages
from coclust.corpus.texts import document_texts
from coclust.errors import InputError
from coclust.messages import counted, listed

_HASHED_AT_ONCE = 1000
_LATER = ("date_order", "weight_column", "column_types", "bring_in")


def make_corpus(source: Source, layout: Layout, additional_source: Source | None = None) -> Corpus:
    _check(source, layout, additional_source)
    table = source.table
    ids = table[layout.id_column].tolist() if layout.id_column else _row_numbers(source)
    texts = None if source.counts is not None else _answers(source, layout)
    left_out = _reasons(source, layout, texts)
    if layout.weight_column:
        check_weights(source, layout, np.array(left_out) == "")
    additional = _additional(texts or ids, left_out, layout, additional_source)
    notes = source.notes
    if additional_source:
        notes += tuple(f"{additional_source.name}: {note}" for note in additional_source.notes)
    counted_ids = [name for name, why in zip(ids, left_out, strict=True) if why != model.REPEAT]
    if repeated := len(counted_ids) - len(set(counted_ids)):
        notes += (f"The id of {counted(repeated, 'row')} repeats an earlier one. All are kept.",)
    if texts and 5 * (different := len(set(texts))) < len(texts):
        notes += (
            f"The {len(texts):,} rows hold only {counted(different, 'different text')}. "
            f"Is {listed(layout.text_columns)} the right text column?",
        )

    if texts is not None and layout.passage_words:
        pieces = [
            [text] if reason else cut_passages(text, layout.passage_words)
            for text, reason in zip(texts, left_out, strict=True)
        ]
        rows = np.repeat(np.arange(len(pieces)), [len(each) for each in pieces])
        if len(rows) > limits.MAX_ROWS:
            raise InputError(
                f"That makes {len(rows):,} passages, and the limit is {limits.MAX_ROWS:,}. "
                "Choose longer passages."
            )
        texts = [passage for each in pieces for passage in each]
        ids = [
            f"{name}#{number}" if len(each) > 1 else name
            for name, each in zip(ids, pieces, strict=True)
            for number in range(1, len(each) + 1)
        ]
        left_out = [left_out[row] for row in rows]
        table = _passage_table(source, layout.text_columns, rows, texts)

    return Corpus(
        title=source.name,
        source=source,
        layout=layout,
        additional_source=additional_source,
        table=table,
        texts=None if texts is None else tuple(texts),
        ids=tuple(ids),
        labels=commonest_spellings(table[layout.label_column].tolist())
        if layout.label_column
        else None,
        left_out=tuple(left_out),
        additional_texts=tuple(additional),
        fingerprint=_fingerprint(layout, left_out, source, additional_source),
        notes=notes,
    )


def remade(corpus: Corpus, layout: Layout, additional_source: Source | None) -> Corpus:
    """The same source, title and credit with another layout or other additional documents."""
    made = make_corpus(corpus.source, layout, additional_source)
    return replace(made, title=corpus.title, credit=corpus.credit)


def _check(source: Source, layout: Layout, additional_source: Source | None) -> None:
    columns = list(source.table.columns)
    filters = [each.column for each in (layout.keep, layout.additional) if each]
    roles = [each for each in (layout.label_column, layout.id_column, layout.weight_column) if each]
    if source.counts is None:
        filters = [name for name in filters if name != model.DETECTED_LANGUAGE]
    for name in (*layout.text_columns, *roles, *layout.metadata_columns, *filters):
        if name not in columns:
            raise InputError(
                f"There is no column called “{name}”. The columns are: {listed(columns, 50)}."
            )
    if source.counts is None and not layout.text_columns:
        raise InputError(f"Choose a text column (--text-column) from: {listed(columns, 50)}.")
    if source.counts is not None and layout.text_columns:
        raise InputError(
            f"{source.name} was read as a count table, which has no text column. "
            "Read it as text (--kind text) to choose one."
        )
    if layout.date_order not in ("", *model.DATE_ORDERS):
        raise InputError("The date order (--date-order) must be dmy or mdy.")
    if layout.passage_words < 0:
        raise InputError("The passage length must be a number of words, or 0 for whole texts.")
    if additional_source and (additional_source.counts is None) != (source.counts is None):
        raise InputError(
            "The corpus and the additional documents must both be texts, or both be count tables."
        )


def _passage_table(
    source: Source, text_columns: Sequence[str], rows: np.ndarray, passages: list[str]
) -> pd.DataFrame:
    """A row a passage, which stands in the longest text column. Other cells repeat as typed."""
    sizes = source.table.apply(lambda cells: cells.str.len())
    holder = sizes[list(text_columns)].sum().idxmax()
    if sizes.drop(columns=holder).sum(axis=1).to_numpy()[rows].sum() > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"Repeating the columns beside {holder} for each passage would pass the limit of "
            f"{limits.MAX_UNPACKED_BYTES / 2**20:,.0f} MB. Choose longer passages."
        )
    # The whole texts go first: repeating a book for each of its passages would fill memory.
    table = source.table.assign(**{holder: ""}).iloc[rows].reset_index(drop=True)
    table[holder] = passages
    return table


def _row_numbers(source: Source) -> list[str]:
    return [str(number) for number in range(1, len(source.table) + 1)]


def _answers(source: Source, layout: Layout) -> list[str]:
    """Each row's text, without the cells that are declared missing."""
    table = source.table.copy(deep=False)
    for name in layout.text_columns:
        if missing := column_type(source, layout, name).missing:
            table[name] = table[name].mask(table[name].str.strip().isin(missing), "")
    return document_texts(replace(source, table=table), layout.text_columns)


def filter_cells(source: Source, layout: Layout, column: str) -> list[str]:
    """What a row filter on `column` compares with its values, for each row."""
    if column in source.table:
        return source.table[column].tolist()
    return _language_names(source, layout.text_columns)


@cached()
def _language_names(source: Source, text_columns: tuple[str, ...]) -> list[str]:
    texts = [text.strip() for text in document_texts(source, text_columns)]
    languages = languages_in(texts)
    return [text and LANGUAGES[language_among(text, languages)] for text in texts]


def _reasons(source: Source, layout: Layout, texts: list[str] | None) -> list[str]:
    def matches(rows: RowFilter) -> np.ndarray:
        wanted = {value_key(value) for value in rows.values}
        cells = filter_cells(source, layout, rows.column)
        if rows.column == model.DETECTED_LANGUAGE:
            wanted |= {value_key(LANGUAGES[code]) for code in wanted & LANGUAGES.keys()}
            if wanted.isdisjoint(map(value_key, cells)):
                found = listed(sorted(set(cells) - {""}))
                raise InputError(f"No text is in {listed(rows.values)}. They are in: {found}.")
        return np.array([value_key(cell) in wanted for cell in cells])

    reasons = np.full(len(source.table), "", object)
    if texts is not None:
        empty = np.array([not text or text.isspace() for text in texts], bool)
        reasons[empty] = model.NO_TEXT
        for name in layout.text_columns:
            missing = set(column_type(source, layout, name).missing) - {""}
            reasons[empty & source.table[name].isin(missing).to_numpy()] = model.NO_ANSWER
        if reasons.all():
            raise InputError(
                f"There is no text in {listed(layout.text_columns)}. "
                "Choose another text column (--text-column)."
            )
    for reason in filter(layout.sets_aside, set(source.row_reasons)):
        reasons[np.array(source.row_reasons) == reason] = reason
    if layout.keep:
        reasons[~matches(layout.keep)] = model.FILTERED_OUT
    if layout.additional:
        is_aside = np.isin(reasons, list(model.SET_ASIDE.values()))
        reasons[matches(layout.additional) & ~is_aside] = model.ADDITIONAL
    if texts is not None and layout.sets_aside(model.REPEAT):
        reasons[repeated_records(source, layout, texts, reasons == "")] = model.REPEAT
    if reasons.all():
        raise InputError(
            "No row is left to cluster. Widen the row filter, or use fewer rows as additional "
            "documents."
        )
    return reasons.tolist()


def _additional(
    documents: list[str], left_out: list[str], layout: Layout, source: Source | None
) -> list[str]:
    """The additional documents' texts or, for a count table, their row names."""
    found = [each for each, why in zip(documents, left_out, strict=True) if why == model.ADDITIONAL]
    if not layout.text_columns:
        return found + (source.table.iloc[:, 0].tolist() if source else [])
    if source:
        alike = set(layout.text_columns) <= set(source.table.columns)
        columns = layout.text_columns if alike else guess_layout(source).text_columns
        found += document_texts(source, columns)
    if layout.passage_words:
        found = [passage for text in found for passage in cut_passages(text, layout.passage_words)]
    return [text for text in found if text.strip()]


def commonest_spellings(cells: list[str]) -> tuple[str, ...]:
    """Values that differ only in case or white space are one, as a label and in a row filter."""
    spelling: dict[str, str] = {}
    counts = Counter(cell.strip() for cell in cells).most_common()
    spelt = {value: spelling.setdefault(value_key(value), value) for value, _ in counts}
    return tuple(spelt[cell.strip()] for cell in cells)


def _fingerprint(layout: Layout, left_out: list[str], *sources: Source | None) -> str:
    # Stored runs are found by fingerprints that were made before some of the fields existed.
    roles = {name: each for name, each in asdict(layout).items() if each or name not in _LATER}
    if model.REPEAT in left_out:  # which the cells alone do not settle
        roles["repeats"] = [row for row, why in enumerate(left_out) if why == model.REPEAT]
    digest = hashlib.sha256(json.dumps(roles).encode())
    for source in filter(None, sources):
        for part in _content(source):
            digest.update(part)
    return digest.hexdigest()


def _content(source: Source) -> Iterable[bytes]:
    yield json.dumps([list(source.table.columns), len(source.table), source.words]).encode()
    if source.column_types or source.row_reasons:
        yield repr((source.column_types, source.row_reasons)).encode()
    for _, column in source.table.items():
        yield column.str.len().to_numpy("<i8").tobytes()
        for start in range(0, len(column), _HASHED_AT_ONCE):
            yield "".join(column.iloc[start : start + _HASHED_AT_ONCE].tolist()).encode()
    if source.counts is not None:
        counts = source.counts.sorted_indices()
        yield counts.indptr.astype("<i8").tobytes()
        yield counts.indices.astype("<i8").tobytes()
        yield counts.data.astype("<f8").tobytes()
