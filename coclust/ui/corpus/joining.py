"""Words that the user joins into one, or parts from their stem or phrase."""

import streamlit as st

from coclust.corpus.account import word_totals
from coclust.corpus.matrix import forms_of
from coclust.corpus.model import Corpus, TermMatrix
from coclust.corpus.text.word_lists import joined, parted
from coclust.corpus.text_settings import members
from coclust.errors import InputError
from coclust.messages import counted
from coclust.study.editing import recount_words
from coclust.ui import session, text

_OFFERED_WORDS = 5000
_JOINED, _WORD, _PROBLEM = "words-to-join", "word-to-part", "join-problem"


def joining_panel(corpus: Corpus, matrix: TermMatrix | None) -> None:
    if corpus.texts is None:
        text.caption("A count table's columns are its words, and are used as they are.")
        return
    left, middle, right = st.columns(3, gap="medium")
    if matrix:
        totals = word_totals(matrix)
        offered = totals["word"].head(_OFFERED_WORDS).tolist()
        with left, st.container(gap="xsmall"):
            _join(offered)
            _changes()
        with middle, st.container(gap="xsmall"):
            _part(corpus, matrix, offered)
        with right, st.container(gap="xsmall"):
            pairs = zip(matrix.words, matrix.terms, strict=True)
            phrases = totals[totals["word"].isin([word for word, term in pairs if " " in term])]
            text.heading(counted(len(phrases), "phrase"), "Each counts in place of its words.")
            if len(phrases):
                st.dataframe(phrases.rename(columns={"word": "phrase"}), hide_index=True)
    else:
        with left:  # a change may be why the counting failed
            _changes()


def _join(offered: list[str]) -> None:
    def join() -> None:
        try:
            recount_words(
                session.study(), joined(session.settings().text, st.session_state[_JOINED])
            )
        except InputError as error:
            st.session_state[_PROBLEM] = str(error)
        else:
            st.session_state[_JOINED] = []

    text.heading("Join", "Several words as one, or a typed phrase.")
    words = st.multiselect(
        "Words to join",
        offered,
        key=_JOINED,
        accept_new_options=True,
        select_all=False,
        placeholder="Choose or type words",
        label_visibility="collapsed",
    )
    is_enough = len(" ".join(words).replace("=", " ").split()) > 1
    st.button("Join them", on_click=join, disabled=not is_enough)
    if problem := st.session_state.pop(_PROBLEM, ""):
        text.notice(problem, "error")


def _part(corpus: Corpus, matrix: TermMatrix, offered: list[str]) -> None:
    def part(forms: list[str]) -> None:
        recount_words(session.study(), parted(session.settings().text, forms))
        st.session_state[_WORD] = None

    text.heading("Part", "Take forms out of a word.")
    word = st.selectbox(
        "Word to part",
        offered,
        index=None,
        key=_WORD,
        placeholder="Choose a word or a phrase",
        label_visibility="collapsed",
    )
    if word is None:
        return
    column = matrix.words.index(word)
    forms = forms_of(corpus, matrix, session.settings().text, column)
    text.caption(", ".join(f"{form} ({uses:,})" for form, uses in forms.items()))
    if " " in matrix.terms[column]:
        st.button("Count its words apart", on_click=part, args=[[word]])
    elif len(forms) > 1:
        chosen = st.multiselect(
            "Forms that are another word", forms, key=f"forms-{word}", select_all=False
        )
        st.button(
            "Part them", on_click=part, args=[chosen], disabled=len(chosen) in (0, len(forms))
        )


def _changes() -> None:
    def undo(name: str, entry: str) -> None:
        entries = getattr(session.settings().text, name)
        session.change(**{name: tuple(each for each in entries if each != entry)})

    settings = session.settings().text
    for name, verb in {"join_words": "Joined", "separate_words": "Parted"}.items():
        for entry in dict.fromkeys(getattr(settings, name)):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.caption(f"{verb}: {', '.join(members(entry))}")
                st.button("Undo", key=f"undo-{name}-{entry}", on_click=undo, args=[name, entry])
