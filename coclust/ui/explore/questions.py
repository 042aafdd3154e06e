"""The question on show, and a click to another."""

from html import escape

import streamlit as st

from coclust.corpus.ambiguities import possible_texts
from coclust.messages import listed
from coclust.run import Run
from coclust.study import data, editing, questions
from coclust.study.open_study import OpenStudy
from coclust.ui import address, loading, session, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import announcing_errors
from coclust.ui.explore.panel import action, panel

_MOST_OFFERED = 12
_ADDRESS, _ADDRESSED = "question", "explore-addressed-question"


def offered(study: OpenStudy) -> list[tuple[str, ...]]:
    """The text columns of those that have been worked on or could be, in the order of the file."""
    record, source = study.record, study.corpus.source
    used = [
        columns
        for key, columns in questions.readable(record).items()
        if key == study.key or record.questions[key].work.themes or record.questions[key].left
    ]
    unused = [(name,) for name in possible_texts(study.corpus)[:_MOST_OFFERED]]
    places = list(source.table)
    return sorted({*used, *unused}, key=lambda columns: [places.index(each) for each in columns])


def subject_of(study: OpenStudy) -> str:
    """The study's title and, if it has several, the question."""
    if len(study.record.questions) == 1:
        return study.title
    return f"{study.title} · {listed(study.corpus.layout.text_columns)}"


def follow_address() -> None:
    """The address holds the question's place in the study, so that Back and a reload keep it."""
    study, asked = session.study(), st.query_params.get(_ADDRESS, "")
    keys = {str(number): key for number, key in enumerate(study.record.questions, start=1)}
    if asked != st.session_state.get(_ADDRESSED) and (asked or _ADDRESSED in st.session_state):
        session.switch_to(study.id, keys.get(asked, study.key))
    number = list(keys.values()).index(session.study().key) + 1
    st.session_state[_ADDRESSED] = written = str(number) * (len(keys) > 1)
    address.write({_ADDRESS: written or None})


def question_switch() -> None:
    study = session.study()
    if len(choices := offered(study)) < 2:
        return
    headings = [" + ".join(each) for each in choices]
    buttons = (
        markup.button(
            escape(short),
            primary=columns == study.corpus.layout.text_columns,
            hint=whole,
            do=["open_question", columns],
        )
        for columns, whole, short in zip(
            choices, headings, questions.short_headings(headings), strict=True
        )
    )
    panel(markup.row(markup.muted("Question"), *buttons, kind="cc-buttons"), "questions")


@action
def open_question(columns: list[str]) -> None:
    with announcing_errors():
        study = data.open_question(session.study(), columns)
        session.switch_to(study.id, study.key)
    place.stay_in_view()


def others_with_themes(study: OpenStudy) -> dict[str, str]:
    """The heading of each other question that has themes to start from, by its key."""
    record = study.record
    return {
        key: " + ".join(columns)
        for key, columns in questions.readable(record).items()
        if key != study.key and record.questions[key].work.themes
    }


@st.dialog("Start from another question’s themes", width="medium")
def start_from_dialog(run: Run) -> None:
    study = session.study()
    text.caption(
        "This question gets the same names, notes and definitions, and its documents are placed by "
        "their likeness to that question’s. Undo takes it back."
    )
    for key, heading in others_with_themes(study).items():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.heading(heading)
            if st.button("Use its themes", key=f"start-from-{key}"):
                other = OpenStudy(study.workspace, study.id, key)
                loading.start(lambda _, other=other: editing.start_from(study, other))  # type: ignore[misc]
                st.rerun()
