"""The page's address as a link: whoever opens it sees the same, or is told why not.

On a bundled corpus the address holds the settings. A user's own data and themes cannot travel in
it, so it then holds only the study's random id, which means nothing in another workspace. An
address may be an old tab's, so following one never takes away what the user has typed.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from coclust.corpus.samples import DEFAULT_SAMPLE, SAMPLES
from coclust.errors import InputError
from coclust.messages import listed
from coclust.settings import PARAMETERS
from coclust.study import opening
from coclust.study.controls import DEFAULT_CONTROLS, differences
from coclust.ui import session, text

_CORPUS, _CUT, _PRIVATE = "corpus", "cut", "private"
_SETTINGS = [name for name in PARAMETERS if name != "model"]  # which is the host's choice
_WORD_LISTS = [name for name in _SETTINGS if PARAMETERS[name].kind is tuple]
# What an address means by the settings that it leaves out: those of the first screen.
_UNSAID = {**DEFAULT_CONTROLS, "doc_clusters": SAMPLES[DEFAULT_SAMPLE].doc_clusters}
_AUTOMATIC = "auto"
NAMES = (_CORPUS, _CUT, _PRIVATE, *_SETTINGS)
_NOTE, _SEEN = "link-note", "links-seen"
_FROM_LINKS = "words from links"  # the study's choice that tells them from those that were typed
_ASK_FOR_A_FILE = "Ask the sender for a workspace file, and open it on the Export page."


@dataclass(frozen=True)
class _Note:
    """Why a study does not show what the address asked for, and the settings that would."""

    study: str
    said: str
    settings: dict[str, Any] = field(default_factory=dict)
    cut: tuple[int, ...] = ()
    is_error: bool = False


def follow() -> None:
    """Take the study and the controls from the address that opened this tab."""
    asked, workspace = st.query_params.to_dict(), session.workspace()
    private = asked.pop(_PRIVATE, "")
    if is_own := private in workspace.index().studies:
        opening.open_study(workspace, private)
        session.switch_to(private)
    if asked.keys() & NAMES:
        try:
            _open_sample(asked.get(_CORPUS, DEFAULT_SAMPLE), private if is_own else "")
            _take_settings(means_themes=is_own)
        except InputError as error:
            _tell(f"{error} Its settings are not used.", is_error=True)
        st.session_state[_SEEN] = session.visitor().links_followed
    if private and not is_own:
        _tell(
            "The sender had edited these themes, and a link cannot carry edits, so your clusters "
            f"may differ. {_ASK_FOR_A_FILE}"
            if _CORPUS in asked
            else "This link is to someone's own data, which a link cannot carry. You are seeing "
            f"“{session.study().title}” instead. {_ASK_FOR_A_FILE}"
        )


def _open_sample(key: str, preferred: str) -> None:
    if key not in SAMPLES or SAMPLES[key].needs_download:
        raise InputError(f"This link asks for {key}, which is not one of the bundled corpora.")
    if preferred and session.sample_key() == key:
        return
    held = opening.records(session.workspace().index())
    session.switch_to(study := opening.open_sample(session.workspace(), key))
    if study not in held and any(record.data.sample == key for record in held.values()):
        _tell(
            "This link opened the corpus as it comes, in a new study. The copy that you changed "
            "is still in the Dashboard’s list."
        )


def _take_settings(means_themes: bool) -> None:
    study = session.study()
    wanted, cut = _asked_for()
    held = study.controls
    if study.has_themes:
        if changed := differences(held, wanted):
            _tell(
                "This address has other settings. Your themes are as you left them.", changed, cut
            )
        elif study.question.shows_themes and not means_themes:
            said = "These are your own themes. This address is of the clusters before any edit."
            _tell(said, {"method": held["method"]}, cut)
        return
    earlier = study.choice(_FROM_LINKS, {})
    typed = {
        name: [word for word in held[name] if word not in earlier.get(name, ())]
        for name in _WORD_LISTS
    }
    extra = {name: [w for w in typed[name] if w not in wanted[name]] for name in _WORD_LISTS}
    with_typed = wanted | {name: (*wanted[name], *extra[name]) for name in _WORD_LISTS}
    _accept(differences(held, with_typed), cut, by_user=False)
    brought = {name: [w for w in wanted[name] if w not in typed[name]] for name in _WORD_LISTS}
    study.choose(_FROM_LINKS, brought, by_user=False)
    session.visitor().links_followed += 1
    if words := [word for each in extra.values() for word in each]:
        said = f"The words that you listed ({listed(words, 5)}) are kept, though this address "
        _tell(
            said + "lacks them, so your clusters may differ.", differences(with_typed, wanted), cut
        )


def notice_other_tabs() -> None:
    """Tabs share a study, so a link in one takes away the settings that another shows."""
    followed = session.visitor().links_followed
    is_behind = st.session_state.get(_SEEN, followed) != followed
    if is_behind and st.query_params.get(_CORPUS, "") == session.sample_key():
        with suppress(InputError):
            wanted, cut = _asked_for()
            if changed := differences(session.controls(), wanted):
                _tell("A link in another tab replaced the settings of this address.", changed, cut)
    st.session_state[_SEEN] = followed


def show_note() -> None:
    """It stays until it is dismissed, as the address that caused it is gone at once."""
    note: _Note | None = st.session_state.get(_NOTE)
    if not note or note.study != session.study().id:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text.notice(note.said, "error" if note.is_error else "info")
        if note.settings:
            st.button(
                "Use its settings", on_click=_accept, args=(note.settings, note.cut), size="small"
            )
        st.button("Dismiss", key="dismiss-link", on_click=_dismiss, size="small")


def publish() -> str:
    """Bring the address up to date, in one step of the browser's history.

    Returns a warning for the sender, if the address cannot carry what is on show.
    """
    held, study, warning = st.query_params.to_dict(), session.study(), ""
    own = {}
    if key := session.sample_key():
        own = {_CORPUS: key, **written_settings(study.controls)}
        if cut := study.question.cut:
            own[_CUT] = "x".join(map(str, cut))
    if not key or study.question.shows_themes:
        own[_PRIVATE] = study.id
        warning = f"Others who open this address will not see your {'edits' if key else 'data'}"
    wanted = own | {name: each for name, each in held.items() if name not in NAMES}
    if wanted != held:
        st.query_params.from_dict(wanted)
    return warning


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
    """The address's settings, and its cut of the merge tree."""
    return read_settings(st.query_params.to_dict()), _parse_cut(st.query_params.get(_CUT, ""))


def _tell(
    said: str,
    settings: dict[str, Any] | None = None,
    cut: tuple[int, ...] = (),
    is_error: bool = False,
) -> None:
    """One address may give several reasons, which then make one note."""
    study = session.study().id
    if (first := st.session_state.get(_NOTE)) and first.study == study and said not in first.said:
        said, is_error = f"{first.said} {said}", is_error or first.is_error
        settings, cut = settings or first.settings, cut or first.cut
    st.session_state[_NOTE] = _Note(study, said, settings or {}, cut, is_error)


def _accept(values: dict[str, Any], cut: tuple[int, ...], by_user: bool = True) -> None:
    study = session.study()
    study.change(by_user=by_user, **values)
    if cut != study.question.cut:
        study.cut_tree(*cut, shown=False, by_user=by_user)
    if by_user:
        _dismiss()


def _dismiss() -> None:
    st.session_state.pop(_NOTE, None)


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
