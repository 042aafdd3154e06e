"""What was last done to the themes, with Undo and Redo, and the whole list."""

from html import escape

import streamlit as st

from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import announce, announcing_errors, take_news
from coclust.ui.explore.panel import action, leave_dialog_if_asked, panel

_SEEN = "explore-history-seen"


def history_bar() -> None:
    """Whatever is new, even from another page or tab, also pops up where the reader is."""
    study, (news, failed) = session.study(), take_news()
    done, undone = study.record.undo, study.record.redo
    said, stamp = (done[-1].said, done[-1].when) if done else ("", "")
    seen = st.session_state.setdefault(_SEEN, {})
    toast = ""
    if news:
        toast = _toast(news, "alert" if failed else "status")
    elif stamp > seen.get(study.id, stamp):
        toast = _toast(said, "status", markup.link("Undo", do=["undo"]))
    seen[study.id] = max(stamp, seen.get(study.id, ""))
    bar = markup.row(
        f'<span class="cc-muted" title="{escape(said)}" data-at="{escape(stamp)}">',
        f"{escape(said)}</span>",
        _step("Undo", "mod+z", said),
        _step("Redo", "mod+shift+z", undone[-1].said if undone else ""),
        markup.button("History", dialog=["history"]),
        kind="cc-buttons cc-history",
    )
    panel(bar + toast, "history")


def _toast(said: str, role: str, link: str = "") -> str:
    return f'<div class="cc-toast" role="{role}"><span>{escape(said)}</span>{link}</div>'


def _step(label: str, key: str, said: str) -> str:
    if not said:
        return f'<button class="cc-button" disabled>{label}</button>'
    return (
        f'<button class="cc-button" data-key="{key}" title="{label}: {escape(said)}" '
        f"{markup.action(do=[label.lower()])}>{label}</button>"
    )


@action
def undo() -> None:
    with announcing_errors():
        announce(f"Undone: {session.study().undo().record.redo[-1].said}")
    place.stay_in_view()


@action
def redo() -> None:
    with announcing_errors():
        announce(f"Redone: {session.study().redo().record.undo[-1].said}")


@action
def undo_since(when: str) -> None:
    study = session.study()
    with announcing_errors():
        while study.can_undo and study.record.undo[-1].when >= when:
            announce(f"Undone, back to before: {study.undo().record.redo[-1].said}")
    place.stay_in_view()


@st.dialog("History", width="medium")
def history_dialog(run: Run) -> None:
    leave_dialog_if_asked()
    steps = session.study().history()
    if steps.empty:
        text.notice(
            "Nothing yet. Once you name or edit a theme, your themes are kept through every "
            "later change, and each step is listed here."
        )
        return
    items = "".join(
        f"<li>{escape(step.said)} "
        + markup.link("Undo", hint="This, and all after it", do=["undo_since", step.when])
        + "</li>"
        for step in steps[::-1].itertuples()
    )
    text.caption("The latest comes first. Undoing a step also undoes those above it.")
    panel(f"<ol reversed>{items}</ol>", "steps")
