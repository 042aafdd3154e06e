"""The frame of every lesson. Its settings live in the URL alone, never in the workspace."""

from pathlib import Path

import streamlit as st

from coclust.ui.learn.lessons import LESSONS, Lesson
from coclust.ui.learn.stages import PLACE

_LAST_SEED = 9999
_WAITING = "Fitting. The first time after an install, this also prepares the fast code."


def _forget_place() -> None:
    st.query_params.pop(PLACE, None)


def choose_lesson() -> Lesson:
    st.html(Path(__file__).with_name("learn.css"))
    with st.container(horizontal=True, vertical_alignment="center", key="cc-lesson-bar"):
        name = st.segmented_control(
            "Lesson",
            LESSONS,
            default=next(iter(LESSONS)),
            required=True,
            key="lesson",
            bind="query-params",
            on_change=_forget_place,
            label_visibility="collapsed",
            width="stretch",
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
        seed = st.number_input("Seed", 0, _LAST_SEED, key="seed", bind="query-params")
    with right, st.container(key="cc-lesson-stage", gap="xsmall"), st.spinner(_WAITING):
        lesson.stage(panel, seed)
