"""On a bundled corpus the URL holds the settings, so that it can be handed to a class.

It names samples and settings only: never an upload or a visitor. An address may be an old
tab's, so following one never takes away what the user has typed.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from coclust.corpus.samples import DEFAULT_SAMPLE, SAMPLES
from coclust.errors import InputError
from coclust.settings import PARAMETERS
from coclust.study import opening
from coclust.study.controls import DEFAULT_CONTROLS, differences
from coclust.ui import session, text

_CORPUS, _CUT = "corpus", "cut"
_SETTINGS = [name for name in PARAMETERS if name != "model"]  # which is the host's choice
# What an address means by the settings that it leaves out: those of the first screen.
_UNSAID = {**DEFAULT_CONTROLS, "doc_clusters": SAMPLES[DEFAULT_SAMPLE].doc_clusters}
_AUTOMATIC = "auto"
NAMES = (_CORPUS, _CUT, *_SETTINGS)
_PROBLEM, _OFFERED, _SEEN = "link-problem", "link-settings", "links-seen"


def follow() -> None:
    """Take the corpus and the controls from the URL that opened this tab."""
    if not any(name in st.query_params for name in NAMES):
        return
    try:
        key = st.query_params.get(_CORPUS, DEFAULT_SAMPLE)
        if key not in SAMPLES or SAMPLES[key].needs_download:
            raise InputError(f"This link asks for {key}, which is not one of the bundled corpora.")
        session.switch_to(opening.open_sample(session.workspace(), key))
        changed, cut = _asked_for()
        if session.study().has_themes:
            _offer(
                "This address has other settings. Your themes are as you left them.", changed, cut
            )
        else:
            _accept(changed, cut, by_user=False)
            session.visitor().links_followed += 1
    except InputError as error:
        st.session_state[_PROBLEM] = f"{error} Its settings are not used."
    st.session_state[_SEEN] = session.visitor().links_followed


def notice_other_tabs() -> None:
    """Tabs share a study, so a link in one takes away the settings that another shows."""
    followed = session.visitor().links_followed
    if st.session_state.get(_SEEN, followed) != followed:
        with suppress(InputError):
            if st.query_params.get(_CORPUS, "") == session.sample_key():
                _offer(
                    "A link in another tab replaced the settings of this address.", *_asked_for()
                )
    st.session_state[_SEEN] = followed


def show_notes() -> None:
    """They stay until they are dismissed, as the address that caused them is gone at once."""
    problem, offered = st.session_state.get(_PROBLEM), st.session_state.get(_OFFERED)
    if offered and offered[0] != session.study().id:
        offered = None
    if not problem and not offered:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if problem:
            text.notice(problem, "error")
        elif offered:
            text.notice(offered[1])
            st.button("Use its settings", on_click=_accept, args=offered[2:], size="small")
        st.button("Dismiss", key="dismiss-link", on_click=_dismiss, size="small")


def publish() -> None:
    """Bring the URL up to date with the controls, in one step of the browser's history."""
    held = st.query_params.to_dict()
    wanted = {name: each for name, each in held.items() if name not in NAMES}
    if key := session.sample_key():
        study = session.study()
        own = written_settings(study.controls)
        if cut := study.question.cut:
            own[_CUT] = "x".join(map(str, cut))
        wanted = {_CORPUS: key, **own, **wanted}
    if wanted != held:
        st.query_params.from_dict(wanted)


def written_settings(values: Mapping[str, Any]) -> dict[str, str]:
    """Those that are not at their defaults."""
    unusual = differences(_UNSAID, values)
    return {name: _format(unusual[name]) for name in _SETTINGS if name in unusual}


def read_settings(written: Mapping[str, str]) -> dict[str, Any]:
    """Every setting: as written, or else as on the first screen."""
    return {
        name: _parse(name, written[name]) if name in written else _UNSAID[name]
        for name in _SETTINGS
    }


def _asked_for() -> tuple[dict[str, Any], tuple[int, ...]]:
    """The address's settings that the study lacks, and its cut of the merge tree."""
    controls = session.controls()
    values = read_settings(st.query_params.to_dict())
    for name in _SETTINGS:
        if PARAMETERS[name].kind is tuple:
            values[name] = tuple(dict.fromkeys((*controls[name], *values[name])))
    return differences(controls, values), _parse_cut(st.query_params.get(_CUT, ""))


def _offer(why: str, changed: dict[str, Any], cut: tuple[int, ...]) -> None:
    if changed:
        st.session_state[_OFFERED] = session.study().id, why, changed, cut


def _accept(values: dict[str, Any], cut: tuple[int, ...], by_user: bool = True) -> None:
    study = session.study()
    study.change(by_user=by_user, **values)
    if cut != study.question.cut:
        study.cut_tree(*cut, shown=False, by_user=by_user)
    _dismiss()


def _dismiss() -> None:
    for name in (_PROBLEM, _OFFERED):
        st.session_state.pop(name, None)


def _format(value: Any) -> str:
    if value is None:
        return _AUTOMATIC
    return "|".join(value) if isinstance(value, tuple) else str(value)


def _parse(name: str, written: str) -> Any:
    kind = PARAMETERS[name].kind
    try:
        if written == _AUTOMATIC and PARAMETERS[name].default is None:
            return None
        if kind is bool:
            return {"true": True, "false": False}[written.lower()]
        return PARAMETERS[name].check(written.split("|") if kind is tuple else kind(written))
    except (KeyError, ValueError) as error:
        raise InputError(f"This link has an impossible setting: {name} = {written}.") from error


def _parse_cut(written: str) -> tuple[int, ...]:
    docs, _, words = written.partition("x")
    cut = (_parse("doc_clusters", docs), _parse("word_clusters", words)) if written else ()
    return cut if all(cut) else ()
