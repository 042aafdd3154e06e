"""The frame of every lesson. Its settings live in the URL alone, never in the workspace."""

from functools import partial
from pathlib import Path

import streamlit as st

from coclust.ui import address, forms
from coclust.ui.lessons.lessons import LESSONS, Lesson

_SEEDS = range(10_000)
_WAITING = (
    "Fitting. The first time, this may also prepare the fast code or fetch the language model."
)


def choose_lesson() -> Lesson:
    st.html(Path(__file__).with_name("lessons.css"))
    # Another lesson starts from its own defaults, with the same seed.
    tie = address.linked(
        "lesson", next(iter(LESSONS)), LESSONS, partial(address.write, keep={"seed"})
    )
    with st.container(horizontal=True, vertical_alignment="center", key="cc-lesson-bar"):
        with st.container(key="lesson"):
            name = forms.segmented_control(
                "Lesson",
                LESSONS,
                required=True,
                label_visibility="collapsed",
                width="stretch",
                **tie,
            )
        with st.popover("The equation"), st.container(key="cc-lesson-equation"):
            st.latex(LESSONS[name].equation)
            st.markdown(LESSONS[name].legend)
    return LESSONS[name]


def show_lesson(lesson: Lesson) -> None:
    left, right = st.columns([1, 3], gap="medium")
    with left, st.container(key="cc-lesson-notes"):
        st.subheader(lesson.title, anchor=False)
        st.markdown(lesson.prose)
        panel = st.container()
        seed = st.number_input("Seed", 0, _SEEDS[-1], **address.linked("seed", 0, _SEEDS))
    with right, st.container(key="cc-lesson-stage", gap="xsmall"), st.spinner(_WAITING):
        lesson.stage(panel, seed)
