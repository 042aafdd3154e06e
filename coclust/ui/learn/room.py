"""The frame of every lesson. Its settings live in the URL alone, never in the workspace."""

from pathlib import Path

import streamlit as st

from coclust.ui.learn.lessons import LESSONS, Lesson
from coclust.ui.learn.stages import PLACE

_LAST_SEED = 9999


def choose_lesson() -> Lesson:
    st.html(Path(__file__).with_name("learn.css"))
    name = st.segmented_control(
        "Lesson",
        LESSONS,
        default=next(iter(LESSONS)),
        required=True,
        key="lesson",
        bind="query-params",
        on_change=lambda: st.query_params.pop(PLACE, None),
        label_visibility="collapsed",
        width="stretch",
    )
    return LESSONS[name]


def show_lesson(lesson: Lesson) -> None:
    left, right = st.columns([1, 3], gap="medium")
    with left, st.container(key="cc-lesson-notes"):
        st.subheader(lesson.title, anchor=False)
        st.markdown(lesson.prose)
        panel = st.container()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            seed = st.number_input("Seed", 0, _LAST_SEED, key="seed", bind="query-params")
            with st.popover("The equation"), st.container(key="cc-lesson-equation"):
                st.latex(lesson.equation)
                st.markdown(lesson.legend)
    with right, st.container(key="cc-lesson-stage", gap="xsmall"):
        lesson.stage(panel, seed)
