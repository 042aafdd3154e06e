"""What `coclust run` and `coclust assign` write and print."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from coclust.analysis.describe import describe_run
from coclust.analysis.names import cluster_id, cluster_table, cluster_titles
from coclust.analysis.new_documents import ASSIGNED
from coclust.analysis.scores import describe_scores, run_scores
from coclust.corpus.model import CLUSTERED, Corpus
from coclust.corpus.wording import counted, listed
from coclust.errors import InputError
from coclust.run import Run
from coclust.store.archive import FILE_NAME
from coclust.store.exports import documents_table, run_notes, steps_table, words_table
from coclust.store.report import report_html
from coclust.store.tables import csv_bytes
from coclust.store.workspace import Workspace

_NO_QUOTA = 2**62


def write_run(run: Run, companions: Sequence[Run], folder: Path) -> list[str]:
    """Returns a note if the run is too large for a workspace file."""
    (folder / "documents.csv").write_bytes(csv_bytes(documents_table(run)))
    (folder / "words.csv").write_bytes(csv_bytes(words_table(run)))
    (folder / "steps.csv").write_bytes(csv_bytes(steps_table(run)))
    (folder / "report.html").write_bytes(report_html(run, companions))
    workspace = Workspace(folder / "workspace", _NO_QUOTA)
    workspace.save_run(run)
    try:
        (folder / FILE_NAME).write_bytes(workspace.to_bytes(run.id, alone=True))
    except InputError:
        return [f"This run is too large for a workspace file, so there is no {FILE_NAME}."]
    return []


def run_summary(run: Run, notes: Sequence[str]) -> Iterator[str]:
    yield from _account(run.corpus, run.matrix.status, CLUSTERED)
    language = f" (language: {run.matrix.language})" if run.matrix.language else ""
    yield f"{counted(len(run.matrix.words), 'word')} kept{language}."
    yield from (f"Note: {note}" for note in (*notes, *run_notes(run)))
    yield f"\n{describe_run(run)} · {run.seconds:.1f} s"
    for cluster in cluster_table(run, "doc").itertuples():
        yield f"{cluster.id:>6} {cluster.size:>9,}  {listed(cluster.top_words.split(', ')[:7])}"
    yield describe_scores(run_scores(run)) + "\n"


def assignment_summary(run: Run, new: Corpus, assigned: pd.DataFrame) -> Iterator[str]:
    yield from _account(new, assigned["status"].tolist(), ASSIGNED)
    yield from (f"Note: {note}" for note in new.notes)
    yield f"\nRun {run.id} on {run.corpus.title}: {describe_run(run)}"
    sizes = assigned["cluster"].value_counts()
    for cluster, title in cluster_titles(run, "doc").items():
        name = title.partition(" ")[2]
        yield f"{cluster_id('doc', cluster):>6} {sizes.get(cluster, 0):>9,}  {name}"
    yield f"Unknown words: {assigned['unknown_share'].mean():.0%} of a document, on average.\n"


def _account(corpus: Corpus, status: Sequence[str], success: str) -> Iterator[str]:
    reasons = Counter(status)
    placed = reasons.pop(success, 0)
    read = f"{counted(len(corpus.source.table), 'row')} read"
    if corpus.layout.passage_words:
        read += f" and cut into {counted(len(status), 'passage')}"
    yield f"{corpus.title}: {read}, {placed:,} {success}, {reasons.total():,} left out."
    for reason, count in reasons.most_common():
        ids = [name for name, each in zip(corpus.ids, status, strict=True) if each == reason]
        yield f"{count:>8,}  {reason}: {listed(ids, 5)}"
    if corpus.layout.text_columns:
        labels = corpus.layout.label_column if success == CLUSTERED else ""
        yield f"Text from: {listed(corpus.layout.text_columns)}." + (
            f" Labels, for the scores only, from: {labels}." if labels else ""
        )
