"""Bringing files in, and reading them again another way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import GUESS_ALL, Corpus, OnProgress, ReadOptions, Source
from coclust.corpus.read import FORMATS, read_files, read_pasted
from coclust.ui import loading, text

Files = list[tuple[str, bytes]]

_HELD = "held-upload"
_GUESS = {"": "Work it out"}
_KINDS = {
    "text": "Texts, one to a row",
    "counts": "Counts, a column for each word",
    "triples": "Counts as (row, column, count)",
}
_HEADERS = {"yes": "Names the columns", "no": "Is data"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


@dataclass
class Upload:
    """Files kept for as long as the tab is open, so that they can be read again."""

    files: Files
    options: ReadOptions = GUESS_ALL
    source: Source | None = None  # None until they have been read

    def read(self, on_progress: OnProgress) -> Source:
        self.source = read_files(self.files, self.options, on_progress)
        return self.source


def load_files(files: Files) -> None:
    """Make a corpus of `files` in the background, with its columns guessed."""
    _load(Upload(files))


def _load(upload: Upload) -> None:
    st.session_state[_HELD] = upload
    loading.start(lambda job: _guessed(upload.read(job.on_progress)))


def _guessed(source: Source) -> loading.Loaded:
    return make_corpus(source, guess_layout(source)), {}


def uploader(label: str, name: str, take: Callable[[Files], None], help: str | None = None) -> None:
    """A file box that empties itself, so that the next files replace the last ones."""
    key = f"{name}-{st.session_state.get(name, 0)}"

    def taken() -> None:
        if files := [(file.name, file.getvalue()) for file in st.session_state[key]]:
            st.session_state[name] = st.session_state.get(name, 0) + 1
            take(files)

    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=taken, help=help)


def upload_panel(corpus: Corpus) -> None:
    uploader("Your own files", "corpus-files", load_files, help=f"{FORMATS}.")
    text.caption("A spreadsheet, a count table, or documents. In a zip, folders become labels.")
    with st.expander("Paste text instead"), st.form("paste", border=False):
        st.text_area("A document on each line or in each paragraph", key="pasted", height=160)
        st.form_submit_button("Use this text", on_click=_paste)
    if not read_options(_HELD, corpus.source, _load) and len(corpus.source.sheets) > 1:
        text.caption("To read another sheet, upload the file here again.")


def _paste() -> None:
    pasted = st.session_state["pasted"]
    st.session_state.pop(_HELD, None)
    loading.start(lambda _: _guessed(read_pasted(pasted)))


def read_options(held: str, in_use: Source | None, load: Callable[[Upload], None]) -> bool:
    """Choices for the upload under `held`, if it is in use or could not be read."""
    upload: Upload | None = st.session_state.get(held)
    if upload is None or (upload.source and upload.source.name != (in_use and in_use.name)):
        return False

    def changed(option: str, key: str) -> None:
        load(replace(upload, options=replace(upload.options, **{option: st.session_state[key]})))

    def choice(label: str, option: str, titles: dict[str, str], value: str) -> None:
        key = f"{held}-{option}-{id(upload)}-{value}"
        index = list(titles).index(value)
        on_change = partial(changed, option, key)
        st.selectbox(label, titles, index, titles.__getitem__, key, on_change=on_change)

    text.heading("How to read it")
    if (source := upload.source) and len(source.sheets) > 1:
        sheet = upload.options.sheet or source.options.sheet
        choice("Sheet", "sheet", {name: name for name in source.sheets}, sheet)
    choice("The table holds", "kind", _GUESS | _KINDS, upload.options.kind)
    choice("Its first row", "header", _GUESS | _HEADERS, upload.options.header)
    choice("Encoding", "encoding", _GUESS | _ENCODINGS, upload.options.encoding)
    return True
