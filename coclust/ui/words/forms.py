"""Joining a word with another, or parting its forms."""

import streamlit as st

from coclust.corpus.matrix import forms_of
from coclust.corpus.text.word_lists import joined, parted
from coclust.run import Run
from coclust.study.editing import recount_words
from coclust.ui import session, text
from coclust.ui.explore import place


@st.dialog("Join or part words")
def forms_dialog(run: Run, term: str) -> None:
    if (column := run.matrix.column_of_term.get(term)) is None:
        text.notice("This word is no longer counted.")
        return
    word, settings = run.matrix.words[column], session.settings().text
    forms = forms_of(run.corpus, run.matrix, run.settings.text, column)
    text.caption(f"Counted as “{word}”: {', '.join(forms)}. The themes and word clusters are kept.")
    with st.form(f"forms-{term}", border=False):
        other = st.text_input("Count another word or phrase as this one", placeholder="A synonym")
        leaving = []
        if len(forms) > 1 or " " in word:
            leaving = st.multiselect(
                "Or count these forms apart",
                list(forms),
                format_func=lambda form: f"{form} ({forms[form]:,})",
                help="A phrase goes back to being its words.",
            )
        if not st.form_submit_button("Count again", type="primary"):
            return
    with text.showing_input_errors():
        if bool(other.strip()) == bool(leaving):
            text.notice("Either type a word to join, or choose forms to part.", "warning")
            return
        recount_words(
            session.study(),
            parted(settings, leaving) if leaving else joined(settings, [word, other]),
        )
        place.stay_in_view()
        st.rerun()
