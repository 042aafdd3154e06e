"""The card of the answers with nothing to say, and the dialog that corrects their wordings."""

from html import escape

import streamlit as st

from coclust.algorithms.model import OTHER
from coclust.analysis.base import base_of
from coclust.analysis.nothing import commonest_wordings, says_nothing
from coclust.corpus.text_settings import WORDINGS
from coclust.figures.theme import cluster_colour
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.settings import PARAMETERS
from coclust.ui import session, text
from coclust.ui.explore import markup, place, shelves

_SHOWN = 6


def nothing_card(run: Run, editable: bool) -> str:
    base = base_of(run)
    own = base.inside & says_nothing(run)
    if not own.any():
        return ""
    chips = "".join(
        f'<span class="cc-word" dir="auto">{escape(shortened(said, 30))} '
        f"{markup.muted(f'{count:,}')}</span>"
        for said, count in commonest_wordings(run, own)[:_SHOWN]
    )
    opened = markup.to_documents(place.ALL, among=shelves.NOTHING)
    share = markup.line(markup.percent(base.share(own)), markup.muted(f"of {base.size:,}"))
    read = markup.line(markup.link(f"Read {counted(own.sum(), markup.unit(run))}", go=opened))
    return (
        f'<article class="cc-card" style="--tint:{cluster_colour("doc", OTHER)}"><header><h4>'
        f"{markup.link('Nothing to say', 'cc-quiet', go=opened)}</h4>"
        f"{markup.link('Wordings', dialog=['wordings']) * editable}</header>"
        f'<div class="cc-words">{chips}</div><footer>{share}{read}</footer></article>'
    )


@st.dialog("Answers that are no answer")
def wordings_dialog(run: Run) -> None:
    text.caption("A wording is a whole answer. Capitals and punctuation do not matter.")
    controls = session.controls()
    found = [said for said, _ in commonest_wordings(run, says_nothing(run))]
    with st.form("wordings", border=False):
        chosen = {
            name: st.multiselect(
                PARAMETERS[name].label,
                list(
                    dict.fromkeys([*controls[name], *(found if name != "nothing_to_say" else ())])
                ),
                list(controls[name]),
                help=PARAMETERS[name].help,
                placeholder="Type a wording",
                accept_new_options=True,
            )
            for name in WORDINGS
        }
        saved = st.form_submit_button("Save", type="primary")
    if saved:
        with text.showing_input_errors():
            session.change(**chosen)
            st.rerun()
