"""Learn: place the other documents by what the user has taught, and show what moved."""

import pandas as pd
import streamlit as st

from coclust.analysis.names import theme_titles
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.explore import markup, place, shelves
from coclust.ui.explore.editing import announcing_errors
from coclust.ui.explore.history import undoing
from coclust.ui.explore.moves import move_bars
from coclust.ui.explore.panel import action, leave_dialog_if_asked, open_dialog, panel

_TEACHING = {"move", "check", "add_theme", "define", "import_codebook"}


def learn_button(run: Run, key: str = "") -> str:
    """Without a `key`, it stands out while there is teaching that Learn has not used."""
    study = session.study()
    verbs = [each.verb for each in study.record.steps(study.key)][::-1]
    since = verbs[: verbs.index("learn")] if "learn" in verbs else verbs
    return markup.button(
        "Learn",
        key,
        primary=not key and not _TEACHING.isdisjoint(since),
        hint=f"Place the other {markup.unit(run)}s by those that you moved, checked or defined",
        do=["learn"],
    )


@action
def learn() -> None:
    with announcing_errors():
        done = session.edit("learn")
        shelves.keep_moved(done.documents)
        open_dialog("learned", done.moves, theme_titles(done.before))


@st.dialog("What Learn moved", width="medium")
def learned_dialog(run: Run, moved: pd.DataFrame, old_titles: dict[int, str]) -> None:
    leave_dialog_if_asked()
    count, unit = int(moved["documents"].sum()), markup.unit(run)
    if not count:
        text.notice(f"Nothing moved: every {unit} is already where your teaching would put it.")
        return
    text.heading(
        f"{count:,} of {counted(len(run.matrix.rows), unit)} moved.",
        "Those that you placed stayed where they were.",
    )
    read = markup.to_documents(place.ALL, among=shelves.MOVED)
    buttons = markup.row(
        markup.button("Keep", primary=True, go={"view": place.open_view()}),
        markup.button("Read those that moved", go=read),
        markup.button("Undo", do=undoing()),
        kind="cc-buttons",
    )
    panel(
        f"{move_bars(moved, theme_titles(run) | old_titles)}<section>{buttons}</section>", "learned"
    )
