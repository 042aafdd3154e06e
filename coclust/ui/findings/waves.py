"""The latest wave against those before it, and a way to add the next."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from coclust.analysis.documents.excerpts import text_of
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.members import members
from coclust.analysis.findings.waves import (
    WavePair,
    change_table,
    find_wave,
    rising_words,
    wave_names,
)
from coclust.analysis.names import cluster_titles
from coclust.figures import findings_html
from coclust.figures.theme import HIGHLIGHT
from coclust.messages import counted, percentage, shortened
from coclust.run import Run
from coclust.store.spreadsheets import csv_bytes
from coclust.ui import forms, session, text
from coclust.ui.explore import markup
from coclust.ui.explore.panel import panel
from coclust.ui.export.files import download
from coclust.ui.findings.adding import add_wave

_CHOSEN = "findings-wave"
_RISING_WORDS, _NAME_WORDS, _QUOTED = 12, 3, 200
_IS_A_THEME = 0.8  # of the subject is in one theme, and as much of that theme's wave is the subject


def waves_view(run: Run) -> None:
    column = session.study().wave_column
    names = wave_names(run, column)
    if len(names) > 1:
        _comparison(run, column, names[1:])
    elif len(wave_names(run.unfiltered, column)) > 1:
        text.notice("The filter leaves only one wave, so there is nothing to compare.")
    text.heading(
        "Add a wave",
        "Next month’s file joins this study under the same themes. You then see how each theme "
        "changed, which words rose, and which subjects are new.",
    )
    add_wave(run.unfiltered)


def _comparison(run: Run, column: str, later: list[str]) -> None:
    chosen = st.session_state.get(_CHOSEN)
    wave = find_wave(run, column, chosen if chosen in later else "")
    if len(later) > 1:
        tied = forms.synced(
            "wave", wave.name, lambda name: st.session_state.update({_CHOSEN: name})
        )
        forms.selectbox("Wave", later, label_visibility="collapsed", width=260, **tied)
    _subjects(run, wave)
    left, right = st.columns((3, 2), gap="large")
    with left, st.container(gap="xsmall"):
        _changes(run, column, wave)
    with right, st.container(gap="xsmall"):
        _rising(run, wave)


def _subjects(run: Run, wave: WavePair) -> None:
    found, unit = new_subjects(run, wave), markup.unit(run)
    said = f"{unit.capitalize()}s that are alike, with hardly any like them in earlier waves."
    text.heading(
        f"{counted(len(found), 'new subject')} in {wave.name}",
        said if len(found) else f"No group of {unit}s is unlike all the earlier ones.",
    )
    cards = [_subject_card(run, wave, each) for each in found.to_dict("records")]
    panel(markup.cards(cards), "subjects")


def _subject_card(run: Run, wave: WavePair, subject: dict[str, Any]) -> str:
    rows, theme, words = subject["rows"], subject["cluster"], subject["words"].split(", ")
    quoted = shortened(text_of(run, int(np.searchsorted(run.matrix.rows, rows[0]))), _QUOTED)
    name = ", ".join(words[:_NAME_WORDS])
    size = f"{percentage(subject['share'])} of the wave; {subject['documents_before']:,} before."
    read = f"Read {counted(len(rows), markup.unit(run))}"
    links = [markup.link(read, dialog=["subject", subject["words"], rows])]
    where, is_theme = "", False
    if theme is not None:
        link = markup.doc_cluster_link(theme, cluster_titles(run, "doc")[theme])
        where = markup.line(markup.muted(f"{subject['in_cluster']:,} are in"), link)
        in_theme = int(wave.now.count(run.clustering.doc_labels == theme))
        is_theme = subject["in_cluster"] >= _IS_A_THEME * max(len(rows), in_theme)
    if not is_theme:
        made = ["edit", "add_theme", {"name": name, "documents": rows}]
        links.append(markup.link("Make it a theme", do=made))
    return (
        f'<article class="cc-card" style="--tint:{HIGHLIGHT}"><h4>{escape(subject["words"])}</h4>'
        f'{markup.line(markup.muted(size))}<blockquote dir="auto"><q>{escape(quoted)}</q>'
        f"</blockquote><footer>{where}{markup.line(*links)}</footer></article>"
    )


def _changes(run: Run, column: str, wave: WavePair) -> None:
    changes = change_table(members(run), wave)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading("How the themes changed", "▲ and ▼ mark a change beyond chance.")
        download("CSV", lambda: csv_bytes(changes), "changes.csv", type="tertiary", size="small")

    def opens(cluster: int, level: str) -> str:
        return markup.action(go=markup.to_line(cluster, column=column, level=level))

    panel(findings_html.styled(findings_html.change_html(changes, wave, opens)), "changes")
    if key := findings_html.base_key(wave.with_now(wave.previous), markup.unit(run)):
        text.caption(key)


def _rising(run: Run, wave: WavePair) -> None:
    rising = rising_words(run, wave).head(_RISING_WORDS)
    said = f"The share of {markup.unit(run)}s that use each, in earlier waves and now."
    text.heading("Rising words", said if len(rising) else "No word rose beyond chance.")
    rows = [
        (
            markup.link(escape(each.word), "cc-quiet", go=markup.to_word(each.word)),
            each.share / rising["share"].max(),
            f"{percentage(each.share_before)} → {percentage(each.share)}",
        )
        for each in rising.itertuples()
    ]
    panel(markup.bars(rows), "rising")
