"""The sidebar: each main control with its explanation, and the rest behind a fold."""

from functools import partial

import streamlit as st

from coclust.features.model import FeatureSettings
from coclust.methods import ALPHA, GAMMA, METHOD_PARAMETERS
from coclust.settings import PARAMETERS
from coclust.ui import session, text
from coclust.ui.fits import ANNEALING_METHOD, MERGING_METHOD
from coclust.ui.forms import automatic_button, bound, control, parameter_input

_GAMMAS = (0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0)
_NUMBER_BOXES = ("doc_clusters", "word_clusters", "top_k", "seed")


def sidebar_controls() -> None:
    values = session.controls()
    with st.sidebar, st.container(gap="small"):
        with st.container(gap=None):
            # A method that has its own α stays on show; any other gives way to the annealing.
            has_alpha = ALPHA.name in session.settings().parameters
            shown = values["method"] if has_alpha else ANNEALING_METHOD
            highest = max(ALPHA.default, values[ALPHA.name])
            arguments = bound(ALPHA.name, method=shown)
            st.slider("α (IBCC)", ALPHA.low, highest, step=0.01, **arguments)
            text.caption(ALPHA.help)
        with st.container(gap=None):
            st.select_slider(
                "γ (aIBCC)",
                sorted({*_GAMMAS, values[GAMMA.name]}),
                format_func="{:g}".format,
                **bound(GAMMA.name, method=MERGING_METHOD),
            )
            text.caption(GAMMA.help)
        for name in _NUMBER_BOXES:
            _number_box(name)
        # Drawn only while open: every widget adds to the time that each change takes.
        with (more := st.expander("More settings", key="more-settings", on_change="rerun")):
            if more.open:
                _more_settings()


def _number_box(name: str) -> None:
    parameter = PARAMETERS[name]
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xxsmall"):
            st.markdown(f"**{parameter.label}**", width="stretch")
            reset = partial(session.change, **{name: None})
            automatic_button(parameter, session.controls()[name], reset)
            parameter_input(
                parameter, help=None, label_visibility="collapsed", width=124, **bound(name)
            )
        text.caption(parameter.help)


def _more_settings() -> None:
    main = {ALPHA.name, GAMMA.name, *_NUMBER_BOXES, "model"}  # the model is the host's choice
    for name in [*METHOD_PARAMETERS, *(each.name for each in FeatureSettings.parameters())]:
        if name not in main:
            control(name)
