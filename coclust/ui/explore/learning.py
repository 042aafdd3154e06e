"""Learn: what it would change, and the button that applies it."""

import numpy as np
import streamlit as st

from coclust.analysis.documents.excerpts import excerpt
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.names import theme_titles
from coclust.messages import shortened
from coclust.run import Run
from coclust.themes.edits.labels import emptied
from coclust.themes.edits.learn import mention_changes, reset_checks
from coclust.themes.edits.table import Outcome
from coclust.ui import session, text
from coclust.ui.explore import markup, place, shelves
from coclust.ui.explore.editing import announcing_errors, preview
from coclust.ui.explore.panel import action, leave_dialog_if_asked, panel
from coclust.ui.explore.reading import plain

_TEACHING = {"code", "import_codes", "move", "check", "add_theme", "define", "import_codebook"}
_SAMPLED, _EXCERPT = 4, 150


def learn_button(run: Run, key: str = "") -> str:
    """Without a `key`, it stands out while there is teaching that Learn has not used."""
    study = session.study()
    verbs = [each.verb for each in study.record.steps(study.key)][::-1]
    since = verbs[: verbs.index("learn")] if "learn" in verbs else verbs
    return markup.button(
        "Learn",
        key,
        primary=not key and not _TEACHING.isdisjoint(since),
        hint=f"See what your codes, moves and definitions say of the other {markup.unit(run)}s",
        dialog=["learn"],
    )


@action
def learn() -> None:
    with announcing_errors():
        done = session.edit("learn")
        is_changed = np.hstack(mention_changes(done.before, done.run)).any(axis=1)
        shelves.keep_moved(np.union1d(done.documents, done.run.matrix.rows[is_changed]))


@st.dialog("What Learn would change", width="large")
def learn_dialog(run: Run) -> None:
    leave_dialog_if_asked()
    with text.showing_input_errors():
        with st.spinner("Learning…"):
            shown = preview(run, "learn")
        added, removed = mention_changes(shown.before, shown.run)
        if not (len(shown.documents) or added.any() or removed.any()):
            text.notice("Nothing: all is already as your teaching would have it.")
            return
        stay = {"view": place.open_view()}
        read = markup.to_documents(place.ALL, among=shelves.MOVED)
        buttons = markup.row(
            markup.button("Apply", primary=True, do=["learn"], go=stay),
            markup.button("Apply, and read those that changed", do=["learn"], go=read),
            markup.button("Cancel", go=stay),
            kind="cc-buttons",
        )
        text.caption(
            "Nothing has changed yet. What you coded or placed stays, and so do the members of a "
            "theme that you have not taught."
        )
        for line in (*reset_checks(shown.before, shown.run), *emptied(shown.before, shown.run)):
            text.notice(f"If you apply it: {line}")
        changes = _table(shown, added, removed) + _some_added(shown, added)
        panel(f"{buttons}<section>{changes}</section>", "learned")


def _table(shown: Outcome, added: np.ndarray, removed: np.ndarray) -> str:
    now, titles = mention_table(shown.before).sum(axis=0), theme_titles(shown.before)
    gains, losses = added.sum(axis=0), removed.sum(axis=0)
    rows = (
        f"<tr><td>{text.cluster_chip('doc', theme, shortened(titles[theme], 40))}</td>"
        f"<td>{now[theme]:,}</td><td>+{gains[theme]:,}</td><td>−{losses[theme]:,}</td>"
        f"<td><b>{now[theme] + gains[theme] - losses[theme]:,}</b></td></tr>"
        for theme in np.argsort(-gains - losses, kind="stable").tolist()
        if gains[theme] or losses[theme]
    )
    heads = "".join(f"<th>{each}</th>" for each in ("Mentions", "Now", "Added", "Removed", "After"))
    moved = f"{len(shown.documents):,} would have another main theme."
    return f'<table class="cc-changes"><tr>{heads}</tr>{"".join(rows)}</table>' + markup.line(
        markup.muted(moved)
    )


def _some_added(shown: Outcome, added: np.ndarray) -> str:
    """At random, as the surest would flatter it."""
    run, titles = shown.before, theme_titles(shown.before)
    pairs = np.random.default_rng(0).permutation(np.argwhere(added))[:_SAMPLED].tolist()
    lines = "".join(
        '<p class="cc-text cc-document" dir="auto">'
        + text.cluster_chip("doc", theme, titles[theme])
        + f": <q>{plain(excerpt(run, doc, _EXCERPT).text)}</q></p>"
        for doc, theme in pairs
    )
    return lines and f"<section>{markup.line('<b>Some added ones, at random</b>')}{lines}</section>"
