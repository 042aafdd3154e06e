"""What was last done to the themes, with Undo and Redo, and the whole list."""

from html import escape

import streamlit as st

from coclust.run import Run
from coclust.study import editing
from coclust.ui import session, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import announce, announcing_errors, take_news
from coclust.ui.explore.panel import action, leave_dialog_if_asked, panel
from coclust.workspace.records import Change

_SEEN = "explore-history-seen"


def history_bar() -> None:
    """Whatever is new, even from another page or tab, also pops up where the reader is."""
    study, (news, failed) = session.study(), take_news()
    done, undone = study.record.steps(study.key), study.record.steps(study.key, undone=True)
    said, stamp = (done[-1].said, done[-1].when) if done else ("", "")
    seen, subject = st.session_state.setdefault(_SEEN, {}), (study.id, study.key)
    toast = ""
    if news:
        toast = _toast(news, "alert" if failed else "status")
    elif stamp > seen.get(subject, stamp):
        toast = _toast(said, "status", markup.link("Undo", do=undoing()))
    seen[subject] = max(stamp, seen.get(subject, ""))
    bar = markup.row(
        f'<span class="cc-muted" title="{escape(said)}" data-at="{escape(stamp)}">',
        f"{escape(said)}</span>",
        _step("Undo", "mod+z", done[-1:]),
        _step("Redo", "mod+shift+z", undone[-1:]),
        markup.button("History", dialog=["history"]),
        kind="cc-buttons cc-history",
    )
    panel(bar + toast, "history")


def _toast(said: str, role: str, link: str = "") -> str:
    return f'<div class="cc-toast" role="{role}"><span>{escape(said)}</span>{link}</div>'


def _step(label: str, key: str, steps: list[Change]) -> str:
    """The button names its step, so that it never takes back what another tab did since."""
    if not steps:
        return f'<button class="cc-button" disabled>{label}</button>'
    return (
        f'<button class="cc-button" data-key="{key}" title="{label}: {escape(steps[0].said)}" '
        f"{markup.action(do=[label.lower(), steps[0].id])}>{label}</button>"
    )


def undoing() -> list[str]:
    """What a link must `do` to undo the step that is now the last."""
    study = session.study()
    return ["undo", *[each.id for each in study.record.steps(study.key)[-1:]]]


@action
def undo(*steps: str) -> None:
    """`steps` are ids, the latest first."""
    study = session.study()
    with announcing_errors():
        for step in steps:
            editing.undo(study, step)
            announce(f"Undone{', back to before' * (len(steps) > 1)}: {study.record.redo[-1].said}")
    place.stay_in_view()


@action
def redo(step: str) -> None:
    study = session.study()
    with announcing_errors():
        editing.redo(study, step)
        announce(f"Redone: {study.record.undo[-1].said}")


@st.dialog("History", width="medium")
def history_dialog(run: Run) -> None:
    leave_dialog_if_asked()
    study = session.study()
    if not (steps := study.record.steps(study.key)[::-1]):
        text.notice(
            "Nothing yet. Once you name or edit a theme, your themes are kept through every "
            "later change, and each step is listed here."
        )
        return
    items = "".join(
        f"<li>{escape(step.said)} "
        + markup.link(
            "Undo", hint="This, and all after it", do=["undo", *(each.id for each in steps[:count])]
        )
        + "</li>"
        for count, step in enumerate(steps, start=1)
    )
    text.caption("The latest comes first. Undoing a step also undoes those above it.")
    panel(f"<ol reversed>{items}</ol>", "steps")
