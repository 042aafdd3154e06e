"""Choosing a sweep: every method, one of the papers' experiments, or the user's own grid."""

from typing import Any

import streamlit as st

from coclust.errors import InputError
from coclust.methods import METHODS
from coclust.sweeps.grid import SEEDS, VARIABLE, Sweep, format_values, parse_values, takes
from coclust.sweeps.presets import AS_PUBLISHED, EVERY_METHOD, EXPERIMENTS
from coclust.ui import forms, session, text
from coclust.ui.compare import choices, earlier_sweeps
from coclust.ui.compare.results import results_view

_OWN, _NOTHING = "own", "nothing"
_SUGGESTED = {
    "doc_clusters": "2:12:2",
    "word_clusters": "4, 8, 16, 32, 64",
    "alpha": "0.6:0.95:0.05, 0.99",
    "gamma": "0.1, 0.3, 1, 3, 10",
    "inverse_beta": "0, 0.01, 0.1",
    "doc_seeds": "16, 32, 64, 128",
    "word_seeds": "16, 32, 64, 128",
    "top_k": "0, 5, 10, 20, 50",
    "svd_dims": "0, 10, 50, 100",
    "weighting": "log, counts, tfidf",
    "similarity": "words, meaning",
}


def methods_view() -> None:
    controls = earlier_sweeps.controls()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        counts = {
            name: choices.count_box(name, controls[name])
            for name in ("doc_clusters", "word_clusters")
        }
        seeds, fixed = _seeds(), _fixed(controls) | counts
        text.caption(EVERY_METHOD.question)
    sweep = EVERY_METHOD.sweep(session.corpus(), fixed, seeds)
    results_view(sweep, EVERY_METHOD.name, EVERY_METHOD.title, EVERY_METHOD.measures)


def sweeps_view() -> None:
    controls = earlier_sweeps.controls()
    titles = {name: preset.title for name, preset in EXPERIMENTS.items()} | {_OWN: "Your own sweep"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = forms.selectbox(
            "Experiment",
            titles,
            format_func=titles.__getitem__,
            help="Figures and tables are those of the IBCC paper, unless they say paper 2.",
            width=340,
            **choices.bound("experiment", next(iter(titles)), titles),
        )
        count = choices.count_box("doc_clusters", controls["doc_clusters"])
        seeds, fixed = _seeds(), _fixed(controls) | {"doc_clusters": count}
        if name != _OWN:
            text.caption(EXPERIMENTS[name].question)
    if name == _OWN:
        with text.showing_input_errors():
            sweep = _own_sweep(fixed, seeds)
            axes = (f"{VARIABLE[n].label} {format_values(each)}" for n, each in sweep.axes.items())
            results_view(sweep, name, " × ".join(axes), ("nmi", "stability"))
        return
    preset = EXPERIMENTS[name]
    results_view(preset.sweep(session.corpus(), fixed, seeds), name, preset.title, preset.measures)


def _seeds() -> int:
    tie = choices.bound("seeds", SEEDS.default, range(1, int(SEEDS.high) + 1))
    return forms.parameter_input(SEEDS, width=130, **tie)


def _fixed(controls: dict[str, Any]) -> dict[str, Any]:
    """The Dashboard's settings, which hold wherever a sweep is silent."""
    published = st.toggle(
        "As published",
        help="The papers' weights, similarity, γ, starts and annealing, without our changes.",
        **choices.bound("published", False, (False, True)),
    )
    return controls | (AS_PUBLISHED if published else {})


def _own_sweep(fixed: dict[str, Any], seeds: int) -> Sweep:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        methods = forms.multiselect(
            "Methods",
            METHODS,
            format_func=lambda name: METHODS[name].label,
            select_all=False,
            width=340,
            **choices.bound("methods", [fixed["method"]], METHODS),
        )
        first, first_values = _axis("", "Vary", "Values", list(_SUGGESTED))
        others = [name for name in _SUGGESTED if name != first]
        second, second_values = _axis("and_", "And vary", "Its values", [_NOTHING, *others])
    typed = {first: first_values, second: second_values}
    typed.pop(_NOTHING, None)
    axes = {name: parse_values(name, values) for name, values in typed.items()}
    if not methods:
        raise InputError("Choose at least one method.")
    for name in axes:
        if not any(takes(method, name) for method in methods):
            users = " or ".join(each.label for each in METHODS.values() if takes(each.name, name))
            raise InputError(f"To vary “{VARIABLE[name].label}”, add {users} to the methods.")
    if not any(takes(method, "svd_dims") for method in methods):
        fixed = fixed | {"svd_dims": 0}
    if len(methods) > 1:
        return Sweep(fixed, axes | {"method": tuple(methods)}, seeds)
    return Sweep(fixed | {"method": methods[0]}, axes, seeds)


def _axis(prefix: str, label: str, values_label: str, names: list[str]) -> tuple[str, str]:
    name = forms.selectbox(
        label,
        names,
        format_func=lambda name: VARIABLE[name].label if name in VARIABLE else "Nothing else",
        width=220,
        **choices.bound(f"{prefix}vary", names[0], names, quietly=True),
    )
    if name == _NOTHING:
        return name, ""
    return name, st.text_input(
        values_label,
        help="A list such as 2, 4, 8, or first:last:step.",
        max_chars=500,
        width=190,
        **choices.bound(f"{prefix}values", _SUGGESTED[name], None),
    )
