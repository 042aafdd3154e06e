"""What waits for the user's decision: conflicts with a colleague, and named themes to merge."""

from html import escape

import streamlit as st

from coclust.messages import counted
from coclust.run import Run
from coclust.study import editing, joining
from coclust.ui import session, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import announcing_errors, edit
from coclust.ui.explore.panel import action, leave_dialog_if_asked, open_dialog, panel

_MOST_SHOWN = 50


def open_decisions() -> None:
    study = session.study()
    if conflicts := len(study.work.conflicts):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.notice(
                f"A joined copy has {counted(conflicts, 'conflict')} with your work. Yours stands."
            )
            st.button("See the conflicts", on_click=open_dialog, args=("conflicts",))
    if extra := editing.themes_too_many(study):
        count = study.controls["doc_clusters"]
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.notice(
                f"You asked for {count} themes, but have named all {count + extra} that are left."
            )
            st.button(
                f"Merge them down to {count}", on_click=edit, args=("merge_down", {"count": count})
            )
            st.button(
                f"Keep {count + extra}", on_click=lambda: session.change(doc_clusters=count + extra)
            )


@st.dialog("Conflicts with a colleague’s copy", width="large")
def conflicts_dialog(run: Run) -> None:
    leave_dialog_if_asked()
    conflicts = session.study().work.conflicts

    def buttons(keys: list[str] | None, which: str) -> str:
        return markup.button(f"Take {which}theirs", do=["settle", keys, True]) + markup.button(
            f"Keep {which}mine", do=["settle", keys, False]
        )

    rows = [
        markup.row(
            f'<span class="cc-conflict">{escape(each.said)}</span>',
            buttons([each.key], ""),
            kind="cc-buttons cc-document",
        )
        for each in conflicts[:_MOST_SHOWN]
    ]
    if len(conflicts) > 1:
        more = markup.muted(f"And {len(conflicts) - len(rows):,} more.") * (
            len(conflicts) > len(rows)
        )
        rows.append(markup.row(more, buttons(None, "all of "), kind="cc-buttons"))
    panel("".join(rows) or markup.line("None is left."), "conflicts")


@action
def settle(keys: list[str] | None, theirs: bool) -> None:
    study = session.study()
    with announcing_errors():
        keys = keys or [each.key for each in study.work.conflicts]
        (joining.take_theirs if theirs else joining.keep_mine)(study, keys)
    place.stay_in_view()
    if study.work.conflicts:
        open_dialog("conflicts")
