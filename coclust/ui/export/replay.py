"""The command and the Python that repeat a run, or the user's own themes."""

import streamlit as st

from coclust.messages import listed
from coclust.release import __version__
from coclust.run import Run
from coclust.store.replay import program, replay_command, replay_needs, replay_python
from coclust.study.editing import is_own
from coclust.ui import session, text
from coclust.ui.export.files import download
from coclust.workspace.file import FILE_NAME


def replay_view(run: Run) -> None:
    study, needs = session.study(), replay_needs(run.corpus)
    steps = study.record.steps(study.key) if is_own(study, run) else []
    if run.themes.origin or needs == [FILE_NAME]:
        with st.container(horizontal=True, vertical_alignment="center"):
            others = [each for each in needs if each != FILE_NAME]
            text.notice(
                f"Download this study, and run these beside {listed([FILE_NAME, *others])}."
            )
            download("This study", lambda: study.workspace.to_bytes(study.id), FILE_NAME)
    elif needs:
        text.notice(f"Run these in the folder that holds {listed(needs)}.")
    if run.release != __version__ and not run.themes.origin:
        text.notice(
            f"Release {run.release} fitted this run. Another may give other clusters.", "warning"
        )
    text.heading("Command line", "It writes the tables, the report and a workspace file.")
    st.code(replay_command(run, program()), "bash", wrap_lines=True)
    text.heading("Python", "For a script or a notebook.")
    st.code(replay_python(run, steps), "python", wrap_lines=True)
