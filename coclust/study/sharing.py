"""A copy to share: the themes, the rows in use, their text, and the columns that the user picks.

It is built up from what it needs, never cut down from the whole, so that what a later release adds
to a study stays out of it. Its words and sentence vectors are worked out from its own texts.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.analysis.base import base_of
from coclust.analysis.findings.filters import Filter, describe_filter, filtered
from coclust.analysis.words.tables import used_entries
from coclust.corpus.build import make_corpus
from coclust.corpus.excerpt import counted_alike
from coclust.corpus.layout import hidden_columns
from coclust.corpus.model import Corpus, Layout, Source
from coclust.corpus.read.header import table_source
from coclust.corpus.repeats import independent_units
from coclust.corpus.text.contacts import without_contacts
from coclust.corpus.texts import document_texts
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.run import Run
from coclust.store.left_out import withheld_documents, withholding
from coclust.store.quotations import is_left_out, text_key
from coclust.study import editing, history, questions
from coclust.study.controls import followed
from coclust.study.open_study import OpenStudy
from coclust.themes.document_ids import DocumentIds
from coclust.themes.edits.labels import with_themes
from coclust.themes.following import continued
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
    *("title", "summary", "unit", "leave_out"),
    *("leave_out_themes", "themes_of", "themes_before"),
)
_FEWEST_WORDS = 3  # of a cell in another column that is taken for text, and so masked


def optional_columns(run: Run) -> list[str]:
    """The columns that the copy holds only if they are picked."""
    layout = run.corpus.layout
    held_or_hidden = {*layout.text_columns, layout.weight_column}
    held_or_hidden.update(hidden_columns(run.corpus.source, layout))
    return [name for name in run.corpus.table if name not in held_or_hidden]


def contents_of_copy(
    run: Run, columns: Collection[str], where: Filter | None = None, mask: bool = True
) -> list[str]:
    """All that the copy holds, a line for each kind of thing."""
    run = filtered(run, where)
    corpus, used = run.corpus, base_of(run).size
    content = (
        f"their text ({listed(corpus.layout.text_columns)})" if corpus.texts else "their counts"
    )
    if corpus.texts:
        content += f". Contact details {'are masked, but names ' * mask}stay in it"
    lines = [
        f"The name “{_title(corpus, where)}”",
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


def copy_to_share(
    study: OpenStudy, columns: Collection[str] = (), where: Filter | None = None, mask: bool = True
) -> bytes:
    """Of the open question. The study remembers this state, for when the copy comes back."""
    whole = editing.current_run(study)
    key, state, question = study.key, study.state, study.question
    if not study.has_themes:
        whole = editing.as_own(study, whole)
    chosen = filtered(whole, where)
    corpus = replace(_excerpt(chosen, columns, mask), title=_title(whole.corpus, where))
    study.recall_vectors()
    run = _carried_to(corpus, chosen)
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
        report=_report_choices(study, chosen, corpus),
    )
    known = tuple(sorted(question.known_revisions))
    copy = Question(
        work, question.view, shows_themes=True, next_numbers=question.next_numbers, revisions=known
    )
    study.update(lambda record: history.with_bases(record, key, state), by_user=False)
    return write_archive(Index({study.id: Ref.to(StudyRecord(data, {key: copy}, key))}, study.id))


def _title(corpus: Corpus, where: Filter | None) -> str:
    return f"{corpus.title}, where {describe_filter(where)}" if where else corpus.title


def _carried_to(corpus: Corpus, run: Run) -> Run:
    """The themes of `run` on `corpus`, which holds its base. Nothing else of `run` stays."""
    ids = run.themes.documents[base_of(run).rows_of(run.matrix.rows)]
    copy, _ = continued(run.unfiltered, corpus, ids, run.settings)
    if run.passing is not None:  # the centres are means over the other rows too
        copy = replace(copy, clustering=replace(copy.clustering, centres=None))
    held, absent = set(ids.tolist()), copy.themes.absent
    # A cluster without any member would be given up, and come back as dissolved. So each keeps one
    # absent member that says nothing: a document's id, or a word that stands for the real ones.
    keepers = {theme: each for each, theme in absent.documents.items()}
    documents = {
        each: theme
        for each, theme in absent.documents.items()
        if each in held or keepers[theme] == each
    }
    return with_themes(
        replace(copy, themes=copy.themes.with_ids(lambda each: np.intersect1d(each, ids))),
        revision=new_id(),
        verdicts=tuple(each for each in run.themes.verdicts if each.document in held),
        tones=tuple(each for each in run.themes.tones if each.document in held),
        absent=Absent(documents, {f"(not shared) {each}": each for each in absent.words.values()}),
        hidden_words=used_entries(copy, run.themes.hidden_words),
    )


def _report_choices(study: OpenStudy, run: Run, corpus: Corpus) -> dict[str, Any]:
    """What is left out or masked stays so in a report made from the copy."""
    stored, plan = study.work.report, study.report_plan_for(run.unfiltered)
    choices = {name: stored[name] for name in _REPORT_CHOICES if name in stored}
    base, texts = base_of(run), corpus.texts or ()
    if (withheld := base.rows_of(withheld_documents(run, plan))).any():
        choices["withheld"] = withholding(corpus, withheld)
    if plan.leave_out_texts and run.corpus.texts:
        own = (run.corpus.texts[row] for row in base.rows_of(run.matrix.rows))
        choices["leave_out_texts"] = [text_key(each) for each in own if is_left_out(each, plan)]
    if plan.mask_words:
        written = "\n".join(texts).casefold()
        choices["mask_words"] = [each for each in plan.mask_words if each.casefold() in written]
    return choices


def _related_texts(run: Run) -> list[str]:
    """None under a filter, which cannot tell which of them may go."""
    rows, is_filtered = run.matrix.additional_rows, run.passing is not None
    if rows is None or run.features.similarities is None or not run.corpus.texts or is_filtered:
        return []
    return [run.corpus.additional_texts[row] for row in rows]


def _excerpt(run: Run, columns: Collection[str], mask: bool) -> Corpus:
    if unknown := [name for name in columns if name not in run.corpus.table]:
        raise InputError(
            f"There is no column called “{unknown[0]}”. "
            f"The columns are: {listed(optional_columns(run), 50)}."
        )
    base, corpus, old = base_of(run), run.corpus, run.corpus.layout
    rows, masked = base.rows_of(run.matrix.rows), without_contacts if mask else str
    texts = old.text_columns[: 1 if old.passage_words else None]  # the others hold whole texts
    others = [name for name in columns if name not in old.text_columns]
    table = corpus.table.iloc[rows]

    def cells(name: str) -> list[str]:
        """Texts go as they are read, since markup can hold an address that nobody sees."""
        if name in others:
            return [masked(c) if len(c.split()) >= _FEWEST_WORDS else c for c in table[name]]
        if corpus.texts and len(texts) == 1:
            return [masked(corpus.texts[row]) for row in rows]
        return list(map(masked, document_texts(replace(corpus.source, table=table), [name])))

    named = [(name, cells(name)) for name in table if name in {*others, *texts}]
    numbers = [("row", [str(number + 1) for number in range(len(rows))])]
    source: Source = table_source(corpus.title, named or numbers, type(corpus.source.options)())
    if corpus.texts is None:
        counts = base.rows_of(run.matrix.counts)
        used = np.unique(counts.indices)
        words = tuple(run.matrix.words[column] for column in used)
        source = replace(source, counts=counts[:, used], words=words)
    layout = Layout(
        texts,
        old.label_column if old.label_column in others else "",
        old.id_column if old.id_column in others else "",
        tuple(name for name in others if name not in (old.label_column, old.id_column)),
        date_order=old.date_order,
    )
    source, layout = counted_alike(corpus, rows, source, layout)
    related = list(map(masked, _related_texts(run)))
    additional = (
        table_source("Additional documents", [(texts[0], related)], source.options)
        if related
        else None
    )
    return replace(make_corpus(source, layout, additional), credit=corpus.credit)
