"""A study's questions, and the documents that each reads in the data that they share."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from coclust.cache import cached
from coclust.corpus import build
from coclust.corpus.layout import chosen_layout
from coclust.corpus.model import Corpus, Source
from coclust.errors import InputError
from coclust.messages import listed, shortened
from coclust.study.controls import followed, unfollowed
from coclust.themes.document_ids import DocumentIds
from coclust.workspace.parts import Ref, json_bytes
from coclust.workspace.records import Data, Documents, Question, StudyRecord, Work, new_id, now


def new_question(data: Data, corpus: Corpus, controls: Mapping[str, Any]) -> Question:
    documents = documents_of(data, corpus, DocumentIds.first(corpus))
    return Question(Work(new_id(), now(), documents, followed(controls)), unfollowed(controls))


def key_for(text_columns: Sequence[str], taken: Mapping[str, Question]) -> str:
    """The same in every copy of a study. A question keeps it if its heading changes."""
    key = hashlib.sha256(json_bytes(text_columns)).hexdigest()[:16]
    return new_id() if key in taken else key


def documents_of(data: Data, corpus: Corpus, ids: DocumentIds) -> Documents:
    return Documents(
        corpus.layout.text_columns, Ref.to(corpus), corpus.fingerprint, Ref.to(ids), data.revision
    )


def read_as(documents: Documents, data: Data, corpus: Corpus) -> Documents:
    """The same question on another `corpus`, where every known document keeps its id."""
    return documents_of(data, corpus, documents.ids.get().followed(documents.corpus.get(), corpus))


def corpus_for(data: Data, text_columns: Sequence[str], passage_words: int) -> Corpus:
    shared = data.corpus.get()
    layout = chosen_layout(
        shared.source, shared.layout, text_columns=text_columns, passage_words=passage_words
    )
    return (
        shared
        if layout == shared.layout
        else build.remade(shared, layout, shared.additional_source)
    )


def up_to_date(documents: Documents, data: Data) -> Documents:
    """After the data was changed in another question."""
    if documents.data_revision == data.revision:
        return documents
    if (columns := text_columns_in(documents, data.corpus.get().source)) is None:
        raise InputError(f"The data no longer has the column “{listed(documents.text_columns)}”.")
    return read_as(
        documents, data, corpus_for(data, columns, documents.corpus.get().layout.passage_words)
    )


def readable(record: StudyRecord) -> dict[str, tuple[str, ...]]:
    """The text columns of each question that the data still holds, by its key."""
    found = {
        key: documents.text_columns
        if documents.data_revision == record.data.revision
        else text_columns_in(documents, record.data.corpus.get().source)
        for key, question in record.questions.items()
        for documents in [question.work.documents]
    }
    return {key: columns for key, columns in found.items() if columns is not None}


def key_of(record: StudyRecord, text_columns: tuple[str, ...]) -> str:
    """Of the question that reads these columns; "" if there is none."""
    return next((key for key, own in readable(record).items() if own == text_columns), "")


def text_columns_in(documents: Documents, source: Source) -> tuple[str, ...] | None:
    """What `source` calls a question's text columns; None if it lacks one."""
    if bool(documents.text_columns) != (source.counts is None):
        return None
    if all(name in source.table for name in documents.text_columns):
        return documents.text_columns
    return renamed_text_columns(documents.corpus.get(), source) or None


def renamed_text_columns(old: Corpus, source: Source) -> tuple[str, ...]:
    names = [
        name if name in source.table else _renamed(source, old.source, name)
        for name in old.layout.text_columns
    ]
    return tuple(names) if all(names) and source.counts is None else ()


@cached(size=20)
def _renamed(new: Source, old: Source, name: str) -> str:
    """The column of `new` with the same texts, as when another row is taken for the header."""
    if new.table.shape == old.table.shape and new.used.encoding != old.used.encoding:
        return str(new.table.columns[old.table.columns.get_loc(name)])  # only the letters differ
    texts = set(old.table[name].tolist()) - {""}
    shared = {
        str(each): len(texts.intersection(new.table[each].tolist()))
        for each in new.table
        if each not in old.table
    }
    return next((each for each, count in shared.items() if 2 * count > len(texts)), "")


def short_headings(headings: Sequence[str], most: int = 36) -> list[str]:
    """Each in about `most` characters. Of those that begin alike, the part that differs is kept."""

    def short(heading: str) -> str:
        alike = max(
            (_common_start(heading, each) for each in headings if each != heading), default=0
        )
        if len(heading) <= most or alike < most // 2:
            return shortened(heading, most)
        start = max(heading.rfind(" ", 0, alike) + 1, alike - most // 3)
        first_word = heading.split()[0][: most // 3]
        return f"{first_word} … {shortened(heading[start:], most - len(first_word))}"

    return [short(each) for each in headings]


def _common_start(a: str, b: str) -> int:
    return next(
        (n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
