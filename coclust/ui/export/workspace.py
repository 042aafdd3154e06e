"""Studies as files: sharing one, taking all, opening one, and deleting."""

from collections.abc import Callable
from datetime import datetime

import pandas as pd
import streamlit as st

from coclust.errors import InputError
from coclust.messages import counted
from coclust.methods import METHODS
from coclust.study import opening
from coclust.study.open_study import OpenStudy
from coclust.study.sharing import contents_of_copy, copy_to_share, optional_columns
from coclust.ui import fits, session, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.rows import chosen_rows, named_for
from coclust.workspace.file import FILE_NAME
from coclust.workspace.records import RunRecord
from coclust.workspace.workspace import Workspace

_MESSAGE, _CHANGES = "workspace-message", "workspace-changes"


def workspace_view() -> None:
    workspace, study = session.workspace(), session.study()
    with st.container():
        if message := st.session_state.pop(_MESSAGE, None):
            text.notice(*message)
        if study.work.conflicts:
            st.page_link("pages/explore.py", label="Choose between yours and theirs on Explore →")
    share, take, bring = st.columns(3, border=True)
    with share, text.showing_input_errors():
        _copy_to_share(study)
    with take:
        _everything(workspace, study)
    with bring:
        text.heading("Open a saved file")
        text.caption(
            "Its studies are added to yours. A copy of one of yours, as a colleague sent it back, "
            "joins that study. Where you two differ, yours stands and you can choose."
        )
        key = _fresh_key("workspace-file")
        st.file_uploader(
            "Workspace file", key=key, on_change=_open, args=(key,), label_visibility="collapsed"
        )
    _deleting(workspace, study)
    _whereabouts(workspace)


def _copy_to_share(study: OpenStudy) -> None:
    text.heading("A copy to share")
    fit = fits.request(session.MINE if study.has_themes else None)
    if fit.run is None:
        fits.fit_status(fit, session.MINE if study.has_themes else None)
        return
    columns = st.multiselect(
        "Columns to include, besides the text",
        optional_columns(fit.run),
        placeholder="None",
        key=f"shared-columns-{study.work.documents.fingerprint}",
    )
    mask = st.toggle("Mask contact details", True, key="shared-mask", persist_state="session")
    if (where := chosen_rows(fit.run, "copy", True)) is None:
        return
    text.caption("It holds this, and nothing else:")
    st.text("\n".join(f"• {line}" for line in contents_of_copy(fit.run, columns, where, mask)))
    name = file_name(study.corpus, named_for(where, "shared.coclust"))
    download(
        "Copy to share", lambda: copy_to_share(study, columns, where, mask), name, type="primary"
    )


def _everything(workspace: Workspace, study: OpenStudy) -> None:
    text.heading("Everything, for yourself")
    text.caption(
        "These hold everything: your files as you gave them, with every row, column and sheet, "
        "even those that are hidden or filtered out, and all your runs, notes and history."
    )
    with st.container(horizontal=True), text.showing_input_errors():
        download("This study", lambda: workspace.to_bytes(study.id), FILE_NAME)
        workspace.check_downloadable()
        download("Whole workspace", workspace.to_bytes, FILE_NAME)


def _whereabouts(workspace: Workspace) -> None:
    if not workspace.is_on_disk:
        text.caption("Nothing is stored about you until you upload, change or name something.")
        return
    text.caption(
        f"Saved as you work, in {workspace.size_bytes() / 2**20:,.1f} of "
        f"{workspace.quota_bytes / 2**20:,.0f} MB. This browser’s cookie is the key. If it is "
        "lost, the command “coclust recover” finds your work on the computer that runs the app:"
    )
    st.code(str(workspace.folder), None, wrap_lines=True)


def _fresh_key(name: str) -> str:
    """A widget's key that changes with the workspace, so that no choice outlives what it chose."""
    return f"{name}-{st.session_state.get(_CHANGES, 0)}"


def _change(work: Callable[[], str | None], done: str, *, wholesale: bool = False) -> None:
    st.session_state[_CHANGES] = st.session_state.get(_CHANGES, 0) + 1
    try:
        if wholesale:  # first, so that no running fit saves what is being deleted
            fits.forget_everything()
        st.session_state[_MESSAGE] = f"{done} {work() or ''}".strip(), "info"
    except InputError as error:
        st.session_state[_MESSAGE] = str(error), "error"


def _open(key: str) -> None:
    def open_and_show(content: bytes) -> str:
        study_id, joined = opening.open_file(session.workspace(), content)
        session.switch_to(study_id)
        return joined or "Every page now shows its study."

    if file := st.session_state.get(key):
        _change(lambda: open_and_show(file.getvalue()), f"Opened {file.name}.")


def _deleting(workspace: Workspace, study: OpenStudy) -> None:
    runs = list(study.question.runs[::-1])
    text.heading(
        f"{counted(len(runs), 'run')} of {study.title}",
        "Tick those to delete. Your themes stay, and a run that is still on show is saved again.",
    )
    ticked = st.dataframe(
        _runs_table(runs),
        hide_index=True,
        height=250 if len(runs) > 6 else "content",
        placeholder="",
        on_select="rerun",
        key=_fresh_key(f"workspace-runs-{hash(tuple(run.id for run in runs))}"),
    ).selection.rows
    chosen = [runs[row].id for row in ticked]
    with st.container(horizontal=True):
        with st.popover("Delete ticked runs", disabled=not chosen, key=_fresh_key("delete-runs")):
            what = counted(len(chosen), "run")
            _confirm(what, lambda: study.delete_runs(*chosen), f"Deleted {what}.")
        with st.popover("Delete a study", key=_fresh_key("delete-study")):
            _delete_study(workspace, study)
        with st.popover("Delete everything", key=_fresh_key("delete-all")):
            text.caption("Every study, file, run, name and note in this workspace, for good.")
            _confirm("everything", workspace.delete_all, "Everything was deleted.", wholesale=True)


def _confirm(what: str, delete: Callable[[], None], done: str, wholesale: bool = False) -> None:
    st.button(
        f"Yes, delete {what}",
        on_click=lambda: _change(delete, done, wholesale=wholesale),
        type="primary",
    )


def _delete_study(workspace: Workspace, study: OpenStudy) -> None:
    index = workspace.index()
    titles = dict.fromkeys(index.studies, "A study that cannot be read") | opening.titles(index)
    chosen = st.selectbox(
        "Study to delete", titles, list(titles).index(study.id), titles.__getitem__, width=380
    )
    text.caption("Every copy of its text goes, with its runs, names and notes, for good.")
    done = f"Deleted {titles[chosen]}."
    _confirm("this study", lambda: workspace.delete_study(chosen), done, wholesale=True)


def _runs_table(runs: list[RunRecord]) -> pd.DataFrame:
    rows = [
        (
            METHODS[run.settings.method].label if run.settings else "Cannot be read",
            " × ".join(str(count) for count in (run.doc_clusters, run.word_clusters) if count),
            run.settings.seed if run.settings else None,
            _local_time(run.created),
            run.release,
            run.id,
        )
        for run in runs
    ]
    return pd.DataFrame(rows, columns=["Method", "Clusters", "Seed", "Saved", "Release", "Id"])


def _local_time(written: str) -> str:
    return datetime.fromisoformat(written).astimezone().strftime("%Y-%m-%d %H:%M")
