"""What `coclust run` and `coclust assign` write and print."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten

import pandas as pd

from coclust.analysis.names import cluster_id, cluster_names, cluster_table
from coclust.analysis.new_documents import ASSIGNED
from coclust.analysis.runs.describe import describe_run
from coclust.analysis.scores import describe_scores, run_scores
from coclust.corpus.account import account, language_summary
from coclust.corpus.model import CLUSTERED, Corpus
from coclust.messages import counted, listed
from coclust.run import Run
from coclust.store.exports import documents_table, run_notes, steps_table, words_table
from coclust.store.report import report_html
from coclust.store.report_plan import ReportPlan
from coclust.store.spreadsheets import csv_bytes
from coclust.study.editing import current_run
from coclust.study.open_study import OpenStudy
from coclust.workspace.file import FILE_NAME, TooLarge


def write_run(
    study: OpenStudy, companions: Sequence[Run], plan: ReportPlan, folder: Path, exact: bool
) -> list[str]:
    """Returns a note if the run is too large for a workspace file."""
    run = current_run(study)
    (folder / "documents.csv").write_bytes(csv_bytes(documents_table(run), exact))
    (folder / "words.csv").write_bytes(csv_bytes(words_table(run), exact))
    (folder / "steps.csv").write_bytes(csv_bytes(steps_table(run)))
    (folder / "report.html").write_bytes(report_html(run, companions, plan))
    try:
        (folder / FILE_NAME).write_bytes(study.workspace.to_bytes(study.id))
    except TooLarge:
        return [f"This run is too large for a workspace file, so there is no {FILE_NAME}."]
    return []


def idle_options(run: Run, typed_additional: bool) -> Iterator[str]:
    """Notes on what was typed in the hope of an effect that it does not have."""
    if typed_additional and run.features.similarities is None:
        yield "The additional documents have no effect without --top-k."
    text = run.settings.text
    for entry in text.stop_words if run.matrix.language else ():
        if len(entry.split()) > 1 and "," not in entry:
            yield f"“{entry}” is a phrase, and stops no single word. Part stop words with commas."


def run_summary(run: Run, notes: Sequence[str]) -> Iterator[str]:
    corpus = run.corpus
    yield f"{corpus.title}: {account(corpus, run.matrix)}."
    yield from _details(corpus, run.matrix.status, CLUSTERED)
    if weight := corpus.layout.weight_column:
        yield f"Shares and means are weighted by: {weight}. The sizes below are not."
    if corpus.layout.label_column:
        yield f"Labels, for the scores only, from: {corpus.layout.label_column}."
    language = f" (language: {language_summary(run.matrix)})" if run.matrix.language else ""
    yield f"{counted(len(run.matrix.words), 'word')} kept{language}."
    yield from (f"Note: {note}" for note in (*notes, *run_notes(run)))
    yield f"\n{describe_run(run)} · {run.seconds:.1f} s"
    for cluster in cluster_table(run, "doc").itertuples():
        words = shorten(f"{cluster.name}: {cluster.top_words}", 80, placeholder=" …")
        yield f"{cluster.id:>6} {cluster.size:>9,}  {words}"
    yield describe_scores(run_scores(run)) + "\n"


def assignment_summary(run: Run, new: Corpus, assigned: pd.DataFrame) -> Iterator[str]:
    status = assigned["status"].tolist()
    documents = counted(len(status), "passage" if new.layout.passage_words else "row")
    yield f"{new.title}: {status.count(ASSIGNED):,} of {documents} assigned."
    yield from _details(new, status, ASSIGNED)
    yield from (f"Note: {note}" for note in new.notes)
    yield f"\nRun {run.id} on {run.corpus.title}: {describe_run(run)}"
    sizes = assigned["cluster"].value_counts()
    for cluster, name in cluster_names(run, "doc").items():
        yield f"{cluster_id('doc', cluster):>6} {sizes.get(cluster, 0):>9,}  {name}"
    yield f"Unknown words: {assigned['unknown_share'].mean():.0%} of a document, on average.\n"


def _details(corpus: Corpus, status: Sequence[str], success: str) -> Iterator[str]:
    """Each reason for leaving documents out, with the first of their ids; and the text's source."""
    for reason, count in Counter(each for each in status if each != success).most_common():
        ids = [name for name, each in zip(corpus.ids, status, strict=True) if each == reason]
        yield f"{count:>8,}  {reason}: {listed(ids, 5)}"
    if corpus.layout.text_columns:
        yield f"Text from: {listed(corpus.layout.text_columns)}."
