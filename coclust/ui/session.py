"""The visitor's corpus and settings. They live in the workspace, so every tab and page agrees."""

import secrets
from dataclasses import asdict
from typing import Any

import streamlit as st

from coclust.corpus.model import Corpus
from coclust.corpus.samples import DEFAULT_SAMPLE, SAMPLES, load_sample, sample_key_of
from coclust.corpus.text_settings import TextSettings
from coclust.methods import GAMMA, METHODS
from coclust.run import Run
from coclust.settings import PARAMETERS, Settings
from coclust.store.controls import OVERRIDE_CUT, controls_for
from coclust.store.workspace import Workspace
from coclust.ui.server import COOKIE
from coclust.ui.visitors import Visitor, find_visitor

DEFAULT_CONTROLS = {name: each.default for name, each in PARAMETERS.items()} | {OVERRIDE_CUT: False}


def visitor() -> Visitor:
    cookie = st.context.cookies.get(COOKIE)
    if not isinstance(cookie, str) or not cookie:
        # A browser that refuses cookies gets a workspace for as long as its tab lasts.
        cookie = st.session_state.setdefault(COOKIE, secrets.token_hex(16))
    return find_visitor(cookie)


def workspace() -> Workspace:
    return visitor().workspace


def corpus() -> Corpus:
    held = visitor()
    held.corpus_in_use = held.workspace.corpus()
    if held.corpus_in_use is None:
        held.corpus_in_use = load_sample(DEFAULT_SAMPLE)
        held.save(lambda workspace: workspace.set_corpus(load_sample(DEFAULT_SAMPLE)))
    return held.corpus_in_use


def controls() -> dict[str, Any]:
    """Every setting of every method, by name."""
    return DEFAULT_CONTROLS | workspace().controls()


def change(**values: Any) -> None:
    """Change some controls. A value out of range raises InputError and changes nothing."""
    checked = {
        name: PARAMETERS[name].check(value) if name in PARAMETERS else value
        for name, value in values.items()
    }
    workspace().set_controls(controls() | checked)


def settings(method: str | None = None) -> Settings:
    """What the controls ask of `method`, or of the method that is shown."""
    values = controls()
    chosen = METHODS[method or values["method"]]
    if not values.pop(OVERRIDE_CUT) and GAMMA in chosen.parameters:
        values["word_clusters"] = None
    if not chosen.accepts_svd:
        values["svd_dims"] = 0
    return Settings.of(**values | {"method": chosen.name})


def use_settings(chosen: Settings) -> None:
    """Set the controls so that `settings()` gives `chosen`."""
    change(**controls_for(chosen))


def use_corpus(chosen: Corpus, **values: Any) -> None:
    """Make `chosen` current. Another file starts from the default text settings."""
    before = workspace().corpus()
    workspace().set_corpus(chosen)
    visitor().corpus_in_use = chosen
    if before is None or before.source.name != chosen.source.name:
        wanted = controls()["doc_clusters"]
        if before and wanted == _room_for_clusters(before):
            wanted = max(wanted, DEFAULT_CONTROLS["doc_clusters"])  # it was lowered to fit
        fitting = min(wanted, _room_for_clusters(chosen))
        fresh = {"doc_clusters": fitting, "word_clusters": None, OVERRIDE_CUT: False}
        values = asdict(TextSettings()) | fresh | values
    change(**values)


def _room_for_clusters(corpus: Corpus) -> int:
    return min(max(2, len(corpus.table) // 4), len(corpus.table))


def use_run(run: Run) -> None:
    """Make `run` the one that every page shows."""
    use_corpus(run.corpus)
    use_settings(run.settings)
    visitor().latest_runs[run.settings.method] = run


def recut(run: Run, doc_clusters: int, word_clusters: int) -> None:
    """Show `run` with its merge tree cut elsewhere."""
    cut = run.cut(doc_clusters, word_clusters)
    visitor().save_run(cut, run)
    use_run(cut)


def sample_key() -> str | None:
    """The current corpus's key, if it is a bundled sample just as it comes."""
    current = corpus()
    key = sample_key_of(current.source)
    if not key or SAMPLES[key].needs_download:
        return None
    return key if load_sample(key).fingerprint == current.fingerprint else None
