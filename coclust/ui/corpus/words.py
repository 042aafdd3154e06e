"""How text becomes words: the settings and their effect."""

from html import escape
from pathlib import Path

import streamlit as st

from coclust.corpus.account import word_totals
from coclust.corpus.model import CLUSTERED, Corpus, TermMatrix
from coclust.corpus.text.languages import AUTO, LANGUAGES, negations
from coclust.corpus.text.reading import commonest_first, languages_of, row_languages
from coclust.corpus.text.spans import word_spans
from coclust.corpus.text_settings import TextSettings
from coclust.messages import counted, shortened
from coclust.settings import PARAMETERS
from coclust.ui import forms, session, text

_STYLE = Path(__file__).with_name("corpus.css")
_SHOWN_CHARACTERS = 3000
_SHOWN_WORDS = 2000


def languages_in_use(corpus: Corpus, matrix: TermMatrix | None) -> tuple[str, ...]:
    """Known even when the counting has failed, since a stop list may be the cure."""
    if corpus.texts is None:
        return ()
    if matrix:
        return languages_of(matrix)
    return commonest_first(row_languages(corpus, session.settings().text.language))


def words_panel(corpus: Corpus, matrix: TermMatrix | None) -> None:
    if corpus.texts is None:
        text.caption("A count table's columns are its words, and are used as they are.")
        _vocabulary(matrix)
        return
    settings, languages = session.settings().text, languages_in_use(corpus, matrix)
    left, middle, right = st.columns([3, 5, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        found = (
            f" ({', '.join(map(LANGUAGES.__getitem__, languages))})"
            if settings.language == AUTO
            else ""
        )
        titles = {AUTO: f"From the text{found}"} | LANGUAGES
        help = PARAMETERS["language"].help
        forms.selectbox(
            "Language", titles, format_func=titles.__getitem__, help=help, **forms.bound("language")
        )
        for name in (
            "min_df",
            "max_df",
            "stem",
            "variants",
            "phrases",
            "keyword_list",
            "keep_handles",
        ):
            forms.control(name)
        _negations_toggle(settings, languages)
    with middle, st.container(gap="xsmall"):
        if matrix:
            _before_and_after(corpus, corpus.texts, matrix, settings)
    with right, st.container(gap="xsmall"):
        _vocabulary(matrix)


def _negations_toggle(settings: TextSettings, languages: tuple[str, ...]) -> None:
    words = tuple(dict.fromkeys(word for each in languages for word in negations(each)))
    others = tuple(word for word in settings.keep_words if word not in words)
    is_on = bool(words) and set(words) <= set(settings.keep_words)
    st.toggle(
        "Keep negations",
        help="Counts words such as 'not' and 'no', which matter in short answers.",
        disabled=not words,
        **forms.synced(
            "negations", is_on, lambda on: session.change(keep_words=others + words * on)
        ),
    )


def _before_and_after(
    corpus: Corpus, texts: tuple[str, ...], matrix: TermMatrix, settings: TextSettings
) -> None:
    st.html(_STYLE)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading("Before", "The marked words count.")
        number = st.number_input(
            "Document",
            1,
            len(texts),
            int(matrix.rows[0]) + 1,
            key=f"shown-document-{corpus.fingerprint}",
            label_visibility="collapsed",
            width=150,
        )
    written = shortened(texts[number - 1], _SHOWN_CHARACTERS)
    spans = word_spans(written, matrix, settings, number - 1)
    parts, reached = [], 0
    for start, end, _ in spans:
        parts += [escape(written[reached:start]), f"<mark>{escape(written[start:end])}</mark>"]
        reached = end
    st.html(f'<div class="cc-before">{"".join(parts)}{escape(written[reached:])}</div>')
    status = matrix.status[number - 1]
    text.heading(
        "After", "What the methods see." if status == CLUSTERED else f"Left out: {status}."
    )
    words = " ".join(f"<span>{escape(matrix.words[column])}</span>" for _, _, column in spans)
    st.html(f'<div class="cc-after">{words}</div>')


def _vocabulary(matrix: TermMatrix | None) -> None:
    if matrix:
        text.heading(counted(len(matrix.words), "word"), "Commonest first.")
        st.dataframe(word_totals(matrix).head(_SHOWN_WORDS), hide_index=True, height=420)
