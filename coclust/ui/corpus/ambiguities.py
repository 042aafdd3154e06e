"""Asks what only the user can know: which column is the text or a weight, and which is the day."""

from functools import partial

import streamlit as st

from coclust.corpus.ambiguities import rival_texts, swappable_date, unused_weight
from coclust.messages import shortened
from coclust.study import data
from coclust.study.open_study import OpenStudy
from coclust.ui import loading, text
from coclust.ui.corpus.changes import change_button

DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first"}

_SETTLED = "settled text"  # the guessed column that the user has said is right
_NO_WEIGHT = "no weight"  # the offered column that the user has turned down


def is_ambiguous(study: OpenStudy) -> bool:
    return bool(_text_choices(study) or _open_date(study) or _open_weight(study))


def choose_text(study: OpenStudy, columns: tuple[str, ...]) -> loading.Opened:
    if columns and columns != study.corpus.layout.text_columns:
        study = data.open_question(study, columns)
    study.choose(_SETTLED, study.corpus.layout.text_columns)
    return loading.turning_to(study)


def ambiguities_panel(study: OpenStudy) -> None:
    if choices := _text_choices(study):
        with st.container(border=True, gap="xsmall"):
            text.heading("Which column holds the text?", "For now it is the first of these.")
            for place, name in enumerate(choices):
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    _answer(
                        study, "Use this one", f"text-{place}", partial(choose_text, study, (name,))
                    )
                    text.heading(shortened(name), _example(study, name))
            _answer(study, "Join them", "texts", partial(choose_text, study, choices))
    if date := _open_date(study):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            text.heading(
                f"In {date[1]}, does the day or the month come first?",
                f"Until you say, “{shortened(date[0])}” gives only years.",
            )
            for order, label in DATE_ORDERS.items():
                _answer(study, label, order, partial(data.use_columns, study, date_order=order))
    if weight := _open_weight(study):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            text.heading(
                f"Is “{shortened(weight)}” a survey weight?",
                "Until you say so, every row counts the same.",
            )
            _answer(
                study, "Weight by it", "weight", partial(data.use_columns, study, weight=weight)
            )
            _answer(study, "No", "no-weight", partial(study.choose, _NO_WEIGHT, weight))


def _answer(study: OpenStudy, label: str, name: str, work: partial) -> None:
    change_button(label, work, key=f"answer-{name}-{study.id}")


def _example(study: OpenStudy, column: str) -> str:
    cells = study.corpus.source.table[column]
    return f"“{shortened(cells[cells != ''].iloc[0])}”"


def _text_choices(study: OpenStudy) -> tuple[str, ...]:
    guessed = study.corpus.layout.text_columns
    rivals = (
        ()
        if study.choice(_SETTLED) or len(study.record.questions) > 1
        else rival_texts(study.corpus)
    )
    return (*guessed, *rivals[:5]) if rivals else ()


def _open_weight(study: OpenStudy) -> str:
    weight = unused_weight(study.corpus)
    return "" if weight == study.choice(_NO_WEIGHT) else weight


def _open_date(study: OpenStudy) -> tuple[str, str] | None:
    return None if study.corpus.layout.date_order else swappable_date(study.corpus)
