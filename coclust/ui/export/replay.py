"""The command and the Python that repeat a run."""

import streamlit as st

from coclust.messages import listed
from coclust.run import Run
from coclust.store.archive import FILE_NAME
from coclust.store.replay import replay_command, replay_needs, replay_python
from coclust.ui import text


def replay_view(run: Run) -> None:
    needs = replay_needs(run.corpus)
    if needs == [FILE_NAME]:
        text.notice(
            f"This corpus was pasted or came from several files, so it is read from {FILE_NAME}. "
            "Download “This run” on the Workspace tab, and run these in the same folder."
        )
    elif needs:
        text.notice(f"Run these in the folder that holds {listed(needs)}.")
    text.heading("Command line", "It writes the tables, the report and a workspace file.")
    st.code(replay_command(run), "bash", wrap_lines=True)
    text.heading("Python", "For a script or a notebook.")
    st.code(replay_python(run), "python", wrap_lines=True)
