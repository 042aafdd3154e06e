"""Play, pause, step and scrub. The browser moves the charts' Plotly frames by itself."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import streamlit as st

from coclust.ui import address
from coclust.ui.components import asset, component

PLACE = "at"  # the query parameter
_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Reel:
    """Frames that the charts with these keys all have, named "0", "1" and so on."""

    charts: Sequence[str]
    subject: str  # the charts' own; with another, the transport goes back to its start
    prefix: str  # stands before the value, such as "α = "
    values: Sequence[str]  # a number for each frame
    captions: Sequence[Sequence[str]]  # plain lines, for each frame
    marks: Sequence[int] = ()  # frames to mark on the slider
    frame_ms: int = 300
    glide_ms: int = 0  # how long points take to reach their new places


@st.fragment
def transport(reel: Reel, key: str, start: int = 0) -> None:
    """The address keeps the place rested at, which overrides `start`."""
    written, linked = st.query_params.get(PLACE), start
    try:
        if written is not None:
            linked = int(np.abs(np.array(reel.values, float) - float(written)).argmin())
    except ValueError:
        address.warn(PLACE, written)
    mount = component(
        "coclust_transport",
        _FOLDER / "transport.js",
        html=asset(_FOLDER / "transport.html"),
        css=asset(_FOLDER / "transport.css"),
        isolate_styles=True,
    )
    result = mount(
        key=f"transport-{key}",
        data=asdict(reel) | {"start": linked, "usual": start, "parameter": PLACE},
        on_rest_change=lambda: None,
    )
    if result.rest in reel.values:
        st.query_params[PLACE] = result.rest
