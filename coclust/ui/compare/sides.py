"""Runs A and B in the page's address.

On a bundled corpus a run goes by its settings, so that whoever follows the link can fit it. Any
other goes by its id, which gives nothing away.
"""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from coclust.errors import InputError
from coclust.run import run_id
from coclust.settings import Settings
from coclust.ui import address, fits, links, session, text

SIDES = ("a", "b")


def linked_runs() -> dict[str, str]:
    """The run id of each side that the address names. The page ends here while one is fitted."""
    known = {name: run for run, name in _names().items()}
    named = {side: st.query_params[side] for side in SIDES if side in st.query_params}
    found = {side: known.get(name) or _fitted(side, name) for side, name in named.items()}
    return {side: run for side, run in found.items() if run}


def link(runs: Mapping[str, str]) -> None:
    names = _names()
    address.write({side: names[run] for side, run in runs.items()})


def _names() -> dict[str, str]:
    study, is_bundled = session.study(), session.sample_key() is not None
    names = {session.MINE: session.MINE} if study.has_themes else {}
    for run in study.runs():
        names[run.id] = run.id
        if is_bundled and run.settings and run.id == run_id(study.corpus, run.settings):
            unusual = links.written_settings(run.settings.flat())
            names[run.id] = urlencode({"method": run.settings.method} | unusual)
    return names


def _fitted(side: str, name: str) -> str | None:
    written = dict(parse_qsl(name))
    if not written or session.sample_key() is None:
        text.notice(f"This link's run {side.upper()} is not in this study, so another is shown.")
        return None
    try:
        settings = Settings.of(**links.read_settings(written))
    except InputError as error:
        text.notice(str(error), "warning")
        return None
    fit = fits.request_beside(settings, side)
    if fit.run is None:
        fits.fit_status(fit, side, key=side)
        if fit.job and fit.job.active:
            st.stop()
    return fit.run.id if fit.run else None
