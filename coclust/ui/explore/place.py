"""Where the reader is on the Explore page. Numbers go in the address, and their words never."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from coclust.analysis.findings.columns import groupable_columns
from coclust.cache import Cache
from coclust.run import Run
from coclust.ui import address, session
from coclust.ui.forms import segmented_control, synced

THEMES, WORD_CLUSTERS, WORD, DOCUMENTS = "Overview", "Word clusters", "Word search", "Documents"
BLOCKS, METADATA, HIERARCHY, HOW_MANY = "Blocks", "Who and when", "Hierarchy", "How many?"
CODE = "Code"
_VIEW, _WORD = "view", "word"
_NUMBERS = {"cluster": "theme", "word_cluster": "word_cluster"}  # the fields that the address holds
_TEXTS = ("column", "level", "query", "among")  # and these, like the word, as numbers

ALL = -2  # in place of a document cluster
_PLACE, _SUBJECT = "explore-place", "explore-subject"
_PASSING = ("query", "among", "like", "level", "word_cluster")
_OPEN_VIEW, _NEXT_VIEW = "explore-open-view", "explore-next-view"
_MOVED = "explore-place-changed"
_texts = Cache(size=1000)  # what was typed or chosen, by its number in the address


@dataclass(frozen=True)
class Place:
    word: str = ""  # as typed in the word search
    cluster: int = 0  # the document cluster being read, or ALL
    word_cluster: int | None = None  # the one whose page is open
    query: str = ""  # narrows the documents
    among: str = ""  # and so does the name of one of the `shelves`
    like: int | None = None  # orders them by their likeness to this row of the corpus
    queue: str = ""  # the one that Code takes its documents from, if not the random one
    column: str = ""  # the column that clusters and words are crossed with
    level: str = ""  # narrows the documents to this value of `column`


def here() -> Place:
    return st.session_state.get(_PLACE, Place())


def open_view() -> str:
    return st.session_state.get(_OPEN_VIEW, THEMES)


def go(view: str = "", **changes: Any) -> None:
    """Move to another place. A new view opens at the next rerun, unfiltered."""
    fresh = {name: getattr(Place(), name) for name in _PASSING} if view else {}
    if view == WORD and open_view() != WORD:
        fresh["column"] = ""  # a word opens on its use over time, whatever was crossed before
    st.session_state[_PLACE] = replace(here(), **fresh | changes)
    st.session_state[_MOVED] = True
    if view:
        st.session_state[_NEXT_VIEW] = view


def tied(name: str, shown: Any = None, **also: Any) -> dict[str, Any]:
    """Arguments that tie a widget to a field of the place. `shown` overrides its value."""
    value = getattr(here(), name) if shown is None else shown
    return synced(f"explore-{name}", value, lambda chosen: go(**{name: chosen}, **also))


def choice_in_url(label: str, options: tuple[str, ...], key: str) -> str:
    """A row of buttons, the first chosen at first. The options must not be users' text."""
    return segmented_control(
        label,
        options,
        required=True,
        label_visibility="collapsed",
        **address.linked(key, options[0], options, quietly=True),
    )


def is_leaving() -> bool:
    return _NEXT_VIEW in st.session_state


def stay_in_view() -> None:
    """Carry the open view across a page switch, unless another was asked for."""
    st.session_state.setdefault(_NEXT_VIEW, open_view())
    st.session_state[_MOVED] = True


def arrive(views: Sequence[str]) -> str:
    """The view to draw: where `go` led, or else where the address points."""
    state = st.session_state
    if not state.get(_MOVED):
        fields: dict[str, Any] = {field: _number(field) for field in _NUMBERS}
        fields |= {field: _recalled(field) for field in _TEXTS}
        state[_PLACE] = replace(here(), **fields)
        if st.query_params.get(_VIEW) == WORD:
            state[_PLACE] = replace(here(), word=_recalled(_WORD))
    view = state.get(_NEXT_VIEW) or st.query_params.get(_VIEW, THEMES)
    view = state[_OPEN_VIEW] = view if view in views else THEMES
    at, start = vars(here()), vars(Place())
    texts = {field: _remembered(at[field]) if at[field] else None for field in (_WORD, *_TEXTS)}
    if not state.get(_MOVED):  # after a restart, `stay_in` finds whose a number is
        texts = {field: number or st.query_params.get(field) for field, number in texts.items()}
    address.write(
        texts
        | {_VIEW: None if view == THEMES else view, _WORD: texts[_WORD] if view == WORD else None}
        | {name: None if at[each] == start[each] else at[each] for each, name in _NUMBERS.items()}
    )
    for done in (_NEXT_VIEW, _MOVED):
        state.pop(done, None)
    return view


def _word_numbers(words: Sequence[str]) -> list[str]:
    """On a user's data they differ from study to study, so that a link gives no word away."""
    salt = session.study().data.sample or session.study().id
    salted = (f"{salt} {word}".encode(errors="replace") for word in words)
    return [str(int.from_bytes(hashlib.sha256(each).digest()[:5])) for each in salted]


def _remembered(text: str) -> str:
    [number] = _word_numbers([text])
    _texts.get((session.study().id, number), lambda: text)
    return number


def _recalled(field: str) -> str:
    return _texts.peek((session.study().id, st.query_params.get(field, ""))) or ""


def _number(field: str) -> Any:
    try:
        return int(st.query_params[_NUMBERS[field]])
    except (KeyError, ValueError):
        return getattr(Place(), field)


def stay_in(run: Run) -> None:
    """Forget a place that belongs to another corpus."""
    if st.session_state.get(_SUBJECT, run.corpus.fingerprint) != run.corpus.fingerprint:
        st.session_state[_PLACE] = Place()
        address.write(dict.fromkeys(_TEXTS))
    st.session_state[_SUBJECT] = run.corpus.fingerprint
    unknown = [
        field for field in (_WORD, "column") if field in st.query_params and not _recalled(field)
    ]
    if unknown:
        offered = [*run.matrix.words, *groupable_columns(run)]
        known = dict(zip(_word_numbers(offered), offered, strict=True))
        if found := {f: known[st.query_params[f]] for f in unknown if st.query_params[f] in known}:
            go(**found)
            st.rerun()
