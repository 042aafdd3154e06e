"""A copy to share: the themes, the rows in use, their text, and the columns that the user picks.

It is built up from what it needs, never cut down from the whole, so that what a later release adds
to a study stays out of it.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from coclust.corpus.build import make_corpus
from coclust.corpus.excerpt import counted_alike
from coclust.corpus.layout import hidden_columns
from coclust.corpus.model import CLUSTERED, Corpus, Layout, Source
from coclust.corpus.read.header import table_source
from coclust.corpus.repeats import independent_units
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.run import Run
from coclust.study import editing, history, questions
from coclust.study.controls import followed
from coclust.study.open_study import OpenStudy
from coclust.themes.document_ids import DocumentIds
from coclust.themes.model import Absent
from coclust.workspace.file import write_archive
from coclust.workspace.parts import Ref
from coclust.workspace.records import (
    Data,
    Index,
    Question,
    StudyRecord,
    ThemeSet,
    Wave,
    Work,
    new_id,
    now,
)
from coclust.workspace.saved_runs import RunKeeper

# The report's other choices name columns and values that the copy may not hold.
_REPORT_CHOICES = (
    "title",
    "summary",
    "leave_out",
    "leave_out_themes",
    "themes_of",
    "leave_out_texts",
)


def optional_columns(run: Run) -> list[str]:
    """The columns that the copy holds only if they are picked."""
    layout = run.corpus.layout
    held_or_hidden = {*layout.text_columns, layout.weight_column}
    held_or_hidden.update(hidden_columns(run.corpus.source, layout))
    return [name for name in run.corpus.table if name not in held_or_hidden]


def contents_of_copy(run: Run, columns: Collection[str]) -> list[str]:
    """All that the copy holds, a line for each kind of thing."""
    corpus, used = run.corpus, len(run.matrix.rows)
    content = (
        f"their text ({listed(corpus.layout.text_columns)})" if corpus.texts else "their counts"
    )
    lines = [
        f"The name “{corpus.title}”",
        f"{used:,} of {counted(len(corpus.table), 'row')}: those in use, with {content}",
        f"Other columns: {listed(list(columns), 50) or 'none'}",
        "The themes and word clusters, with your names, notes and corrections",
        "The report's title and summary, and what you left out of it",
    ]
    if weight := corpus.layout.weight_column:
        lines.append(f"The survey weights ({weight})")
    if independent_units(corpus) is not None:
        lines.append("Which rows are from one respondent or text, by a number that is nobody's id")
    stop_words = run.settings.text.stop_words
    lines.append(
        "The settings" + (f", with your stop words: {listed(stop_words)}" if stop_words else "")
    )
    if related := len(_related_texts(run)):
        lines.append(f"The text of {counted(related, 'additional document')}, as top-k uses them")
    return lines


def copy_to_share(study: OpenStudy, columns: Collection[str] = ()) -> bytes:
    """Of the open question. The study remembers this state, for when the copy comes back."""
    run = editing.current_run(study)
    key, state, question = study.key, study.state, study.question
    if not study.has_themes:
        run = editing.as_own(study, run)
    run = _cut_down(run, columns)
    corpus = run.corpus
    waves = (Wave(corpus.source.name, Ref.to(corpus.source)),)
    data = Data(corpus.title, waves, Ref.to(corpus), new_id(), is_excerpt=True)
    controls = followed(state.work.controls)
    themes = ThemeSet(
        new_id(), run.themes.origin, RunKeeper().saved(run), corpus.fingerprint, controls, (), now()
    )
    work = Work(
        state.work.revision,
        state.work.changed,
        questions.documents_of(data, corpus, DocumentIds(run.themes.documents)),
        controls,
        themes,
        report={
            name: state.work.report[name] for name in _REPORT_CHOICES if name in state.work.report
        },
    )
    known = tuple(sorted(question.known_revisions))
    copy = Question(
        work, question.view, shows_themes=True, next_numbers=question.next_numbers, revisions=known
    )
    study.update(lambda record: history.with_bases(record, key, state), by_user=False)
    return write_archive(Index({study.id: Ref.to(StudyRecord(data, {key: copy}, key))}, study.id))


def _cut_down(run: Run, columns: Collection[str]) -> Run:
    if unknown := [name for name in columns if name not in run.corpus.table]:
        raise InputError(
            f"There is no column called “{unknown[0]}”. "
            f"The columns are: {listed(optional_columns(run), 50)}."
        )
    rows, corpus, related = run.matrix.rows, _excerpt(run, columns), _related_texts(run)
    matrix = replace(
        run.matrix, rows=np.arange(len(rows)), status=(CLUSTERED,) * len(rows), notes=()
    )
    if matrix.languages:
        matrix = replace(matrix, languages=tuple(matrix.languages[row] for row in rows))
    if related:
        matrix = replace(matrix, additional_rows=np.arange(len(related)))
    else:
        matrix = replace(matrix, additional=None, additional_rows=None)
    features = run.features if related else replace(run.features, additional_meaning=None)
    ids = run.themes.documents[rows]
    held = set(ids.tolist())
    themes = replace(
        run.themes,
        revision=new_id(),
        documents=ids,
        verdicts=tuple(each for each in run.themes.verdicts if each.document in held),
        absent=Absent(),
    )
    return replace(run, corpus=corpus, matrix=matrix, features=features, themes=themes)


def _related_texts(run: Run) -> list[str]:
    rows = run.matrix.additional_rows
    if rows is None or run.features.similarities is None:
        return []
    return [run.corpus.additional_texts[row] for row in rows]


def _excerpt(run: Run, columns: Collection[str]) -> Corpus:
    corpus, rows, old = run.corpus, run.matrix.rows, run.corpus.layout
    names = [name for name in corpus.table if name in {*columns, *old.text_columns}]
    cells = [(name, corpus.table[name].iloc[rows].tolist()) for name in names]
    texts = old.text_columns
    if corpus.texts is not None and old.passage_words:  # the other text columns hold whole texts
        texts = texts[:1]
        cells = [(name, each) for name, each in cells if name not in old.text_columns]
        cells.append((texts[0], [corpus.texts[row] for row in rows]))
    numbers = [("row", [str(number + 1) for number in range(len(rows))])]
    source: Source = table_source(corpus.title, cells or numbers, type(corpus.source.options)())
    if corpus.texts is None:
        source = replace(source, counts=run.matrix.counts, words=run.matrix.words)
    layout = Layout(
        texts,
        old.label_column if old.label_column in names else "",
        old.id_column if old.id_column in names else "",
        tuple(
            name
            for name in names
            if name not in (*old.text_columns, old.label_column, old.id_column)
        ),
        date_order=old.date_order,
    )
    source, layout = counted_alike(corpus, rows, source, layout)
    related = _related_texts(run)
    if not related or corpus.texts is None:
        return replace(
            make_corpus(source, layout), additional_texts=tuple(related), credit=corpus.credit
        )
    additional = table_source("Additional documents", [(texts[0], related)], source.options)
    return replace(make_corpus(source, layout, additional), credit=corpus.credit)
