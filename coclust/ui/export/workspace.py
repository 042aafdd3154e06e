"""The workspace: where it lies, downloading and opening it, and deleting from it."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime

import pandas as pd
import streamlit as st

from coclust.errors import InputError
from coclust.messages import counted
from coclust.methods import METHODS
from coclust.run import run_id
from coclust.store.archive import FILE_NAME
from coclust.store.workspace import RunSummary, Workspace
from coclust.ui import fits, session, text
from coclust.ui.export.files import download

_MESSAGE, _CHANGES = "workspace-message", "workspace-changes"


def workspace_view() -> None:
    workspace = session.workspace()
    with st.container():
        if message := st.session_state.pop(_MESSAGE, None):
            text.notice(*message)
    runs = workspace.runs()
    saved, take, bring = st.columns(3, border=True)
    with saved:
        text.heading("Saved as you work")
        text.caption(
            f"{counted(len(runs), 'run')}, with their corpora, names and notes, take "
            f"{workspace.size_bytes() / 2**20:,.1f} of {workspace.quota_bytes / 2**20:,.0f} MB. "
            "This browser’s cookie is the key to them. They lie on the computer that runs the app, "
            "where the command “coclust recover” finds them if the cookie is lost:"
        )
        st.code(str(workspace.folder), None, wrap_lines=True)
    with take:
        _download(workspace)
    with bring:
        text.heading("Open a workspace file")
        text.caption("Its corpora, runs and notes are added to yours. Nothing of yours is lost.")
        key = _fresh_key("workspace-file")
        st.file_uploader(
            "Workspace file", key=key, on_change=_open, args=(key,), label_visibility="collapsed"
        )
    _deleting(workspace, runs)


def _fresh_key(name: str) -> str:
    """A widget's key that changes with the workspace, so that no choice outlives what it chose."""
    return f"{name}-{st.session_state.get(_CHANGES, 0)}"


def _change(work: Callable[[], None], done: str, *, wholesale: bool = False) -> None:
    st.session_state[_CHANGES] = st.session_state.get(_CHANGES, 0) + 1
    try:
        if wholesale:  # first, so that no running fit saves what is being deleted
            fits.forget_everything()
        work()
        session.visitor().save_problem = ""
        st.session_state[_MESSAGE] = done, "info"
    except InputError as error:
        st.session_state[_MESSAGE] = str(error), "error"


def _download(workspace: Workspace) -> None:
    text.heading("Take it with you")
    text.caption(
        "One file that opens on any machine. The whole workspace holds the full text of every "
        "corpus that you have loaded; to share only the run on show and its corpus, take this run."
    )
    corpus = workspace.corpus()
    shown = run_id(corpus, session.settings()) if corpus else ""
    with st.container(horizontal=True):
        with text.showing_input_errors():
            workspace.check_downloadable()
            download(
                "Whole workspace", lambda: workspace.to_bytes(shown), FILE_NAME, type="primary"
            )
        saved = workspace.has_run(shown)
        download("This run", lambda: workspace.to_bytes(shown, True), FILE_NAME, disabled=not saved)


def _open(key: str) -> None:
    def merge() -> None:
        session.workspace().merge(file.getvalue())
        session.visitor().forget()

    if file := st.session_state[key]:
        _change(merge, f"Opened {file.name}. Every page now shows its corpus and settings.")


def _deleting(workspace: Workspace, runs: list[RunSummary]) -> None:
    text.heading("Runs", "Tick those to delete. A run that is still on show is saved again.")
    table = _runs_table(runs)
    ticked = st.dataframe(
        table,
        hide_index=True,
        height=250 if len(runs) > 6 else "content",
        placeholder="",
        on_select="rerun",
        key=_fresh_key(f"workspace-runs-{hash(tuple(run.id for run in runs))}"),
    ).selection.rows
    chosen = [runs[row].id for row in ticked]
    with st.container(horizontal=True):
        with st.popover("Delete ticked runs", disabled=not chosen, key=_fresh_key("delete-runs")):
            text.caption("Their names and notes go too. This cannot be undone.")
            done = f"Deleted {counted(len(chosen), 'run')}."
            _confirm(counted(len(chosen), "run"), lambda: workspace.delete_run(*chosen), done)
        with st.popover("Delete a corpus", key=_fresh_key("delete-corpus")):
            _delete_corpus(workspace, runs)
        with st.popover("Delete everything", key=_fresh_key("delete-all")):
            text.caption("Every corpus, run, name and note in this workspace, for good.")
            _confirm("everything", workspace.delete_all, "Everything was deleted.", wholesale=True)


def _confirm(what: str, delete: Callable[[], None], done: str, wholesale: bool = False) -> None:
    st.button(
        f"Yes, delete {what}",
        on_click=lambda: _change(delete, done, wholesale=wholesale),
        type="primary",
    )


def _delete_corpus(workspace: Workspace, runs: list[RunSummary]) -> None:
    titles, counts = workspace.corpora(), Counter(run.corpus_fingerprint for run in runs)
    chosen = st.selectbox(
        "Corpus to delete",
        titles,
        format_func=lambda each: f"{titles[each]} ({each[:4]}), {counted(counts[each], 'run')}",
        width=380,
    )
    if chosen:
        text.caption("Its runs, names and notes go too. This cannot be undone.")
        done = f"Deleted {titles[chosen]}."
        _confirm("this corpus", lambda: workspace.delete_corpus(chosen), done, wholesale=True)


def _runs_table(runs: list[RunSummary]) -> pd.DataFrame:
    rows = [
        (
            run.corpus_title,
            METHODS[run.settings.method].label,
            " × ".join(str(count) for count in (run.doc_clusters, run.word_clusters) if count),
            run.settings.seed,
            run.annotated,
            datetime.fromisoformat(run.created).astimezone().strftime("%Y-%m-%d %H:%M"),
            run.id,
        )
        for run in runs
    ]
    headings = ["Corpus", "Method", "Clusters", "Seed", "Names and notes", "Saved", "Id"]
    return pd.DataFrame(rows, columns=headings)
