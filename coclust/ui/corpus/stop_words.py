"""The stop lists, to read and to edit."""

import streamlit as st

from coclust.corpus.text.languages import LANGUAGES, stop_list
from coclust.corpus.text.word_lists import parse_word_list, read_word_list, written_word_list
from coclust.corpus.text.words import fold
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from coclust.ui import session, text
from coclust.ui.corpus.uploads import Files, uploader
from coclust.ui.forms import synced

_LIST_PROBLEM = "stop-list-problem"


def stop_words_panel(languages: tuple[str, ...]) -> None:
    settings = session.settings().text

    def set_own(typed: str) -> None:
        session.change(stop_words=parse_word_list(typed, settings.phrases))

    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        st.text_area(
            "Your own stop words",
            height=200,
            placeholder="One to a line, or with commas between them",
            help="Each is dropped in all its forms: 'tax' also drops 'taxes'. "
            "Two words with a space between them are a phrase; put a longer one in quotes.",
            **synced("own-stop-words", written_word_list(settings.stop_words), set_own),
        )
        uploader("Add a list from a file", "stop-list-files", _add_lists)
        if problem := st.session_state.pop(_LIST_PROBLEM, ""):
            text.notice(problem, "error")
    with right, st.container(gap="xsmall"):
        for language in languages:
            _built_in_list(settings, language, height=340 if len(languages) == 1 else 170)
        if settings.keep_words:
            text.caption(f"Kept: {', '.join(sorted(settings.keep_words))}")
            st.button("Restore the list", on_click=lambda: session.change(keep_words=()))


def _built_in_list(settings: TextSettings, language: str, height: int) -> None:
    built_in = dict.fromkeys(map(fold, stop_list(language)))
    kept = set(map(fold, settings.keep_words))

    def edited(typed: str) -> None:
        words = dict.fromkeys(parse_word_list(typed, settings.phrases))
        added = (word for word in words if word not in built_in)
        session.change(
            stop_words=tuple(dict.fromkeys((*settings.stop_words, *added))),
            keep_words=tuple(sorted((kept | built_in.keys()) - words.keys())),
        )

    st.text_area(
        f"Built-in stop words: {LANGUAGES[language]}. Delete one to keep it.",
        height=height,
        **synced(
            f"built-in-stop-words-{language}",
            ", ".join(w for w in built_in if w not in kept),
            edited,
        ),
    )


def _add_lists(files: Files) -> None:
    settings = session.settings().text
    try:
        words = [word for file in files for word in read_word_list(*file, settings.phrases)]
    except InputError as error:
        st.session_state[_LIST_PROBLEM] = str(error)
    else:
        session.change(stop_words=tuple(dict.fromkeys((*settings.stop_words, *words))))
