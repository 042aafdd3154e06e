"""Coding by keyboard: one document at a time, with its suggested themes ticked."""

from collections.abc import Callable, Iterable
from string import ascii_lowercase

import streamlit as st

from coclust.analysis.coding.asking import questions
from coclust.analysis.coding.estimates import FEWEST, margins
from coclust.analysis.coding.judged import judged
from coclust.analysis.coding.learner import suggested_themes
from coclust.analysis.coding.sample import left_out, next_at_random, random_sample, to_look_at_again
from coclust.analysis.documents.excerpts import text_of
from coclust.analysis.documents.ranking import doc_at
from coclust.analysis.names import theme_titles
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.study.editing import with_ids
from coclust.ui import forms, session, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import edit, is_beside
from coclust.ui.explore.history import undoing
from coclust.ui.explore.learning import learn_button
from coclust.ui.explore.panel import action, panel
from coclust.ui.explore.reading import plain, source_of

_RANDOM, _TEACHING, _AGAIN, _LEFT_OUT = "", "teaching", "again", "left out"
_ABOUT = {
    _RANDOM: (
        "At random",
        "Random ones are the evidence that corrects each theme’s share. None can be skipped.",
    ),
    _TEACHING: (
        "Teaches most",
        "These are the doubtful ones. They improve the suggestions fastest, but give no estimate.",
    ),
    _AGAIN: (
        "Look again",
        "You coded these before a theme was added or split. Its estimate waits for them.",
    ),
    _LEFT_OUT: (
        "Left out",
        "These were taken for no answer, or have no word that counts. Their codes are exported, "
        "but are in no share.",
    ),
}
_MORE, _LONGEST = 50, 20_000
_HINT = "A key ticks or unticks. Tick all that apply, or none."
_SKIPPED = "explore-skipped"
_LETTERS = [each for each in ascii_lowercase if each not in "lnsu"]  # those have other work
_KEYS = [*_LETTERS, *(f"shift+{each}" for each in ascii_lowercase)]


def code_view(run: Run) -> None:
    if is_beside():
        text.notice("Only your own themes can be coded.")
        return
    run = with_ids(session.study(), run)
    skipped = st.session_state.setdefault(_SKIPPED, set())
    waiting = {_AGAIN: to_look_at_again(run), _LEFT_OUT: left_out(run)}
    queues: dict[str, Callable[[], Iterable[int]]] = {
        _RANDOM: lambda: next_at_random(run, 1),
        _TEACHING: lambda: questions(run, len(skipped) + 1)["document"],
        **{name: rows.tolist for name, rows in waiting.items() if len(rows)},
    }
    queue = place.here().queue if place.here().queue in queues else _RANDOM
    may_skip = queue in (_TEACHING, _LEFT_OUT)
    row = next((int(each) for each in queues[queue]() if not (may_skip and each in skipped)), None)
    left, right = st.columns((3, 8), gap="large")
    with left:
        forms.radio(
            "Which come next",
            queues,
            format_func=lambda name: (
                _ABOUT[name][0] + (f" ({len(waiting[name]):,})" if name in waiting else "")
            ),
            **place.tied("queue", queue),
        )
        text.caption(_ABOUT[queue][1])
        panel(_progress(run), "progress")
    with right:
        panel(_question(run, row, may_skip), "question")


@action
def code_ticked(row: int, likeliest_first: list[int], ticked: list[int]) -> None:
    themes = [each for each in likeliest_first if each in ticked]
    edit("code", {"documents": [row], "themes": [themes]})


@action
def skip(row: int) -> None:
    st.session_state.setdefault(_SKIPPED, set()).add(row)


def _progress(run: Run) -> str:
    coded, drawn = int(judged(run).coded.sum()), len(random_sample(run))
    said = f"<b>{counted(coded, markup.unit(run))} coded</b>, {drawn:,} of them at random."
    if not (found := margins(run, _MORE)):
        gain = f"From {FEWEST} at random, each theme gets a corrected share."
    elif not found[0]:
        gain = "Every share is exact."
    else:
        now, then = (f"±{100 * each:.1f} points" for each in found)
        gain = f"The least sure share is good to {now}. {_MORE} more would make that {then}."
    own = markup.link("Take codes from your own columns…", dialog=["own_codes"])
    return markup.line(said) + markup.line(gain) + markup.line(own)


def _question(run: Run, row: int | None, may_skip: bool) -> str:
    tools = [markup.button("Undo", "u", do=undoing()), learn_button(run, "l")]
    if row is None:
        return markup.line("There is nothing left here.") + markup.row(*tools, kind="cc-buttons")
    doc, suggested = doc_at(run, row), suggested_themes(run, row)
    written = text_of(run, doc) if doc is not None else (run.corpus.texts or ())[row]
    source = source_of(run, doc) if doc is not None else run.matrix.status[row]
    accept = ["code_ticked", row, list(suggested)]
    buttons = markup.row(
        markup.button("Accept the ticked", "enter", primary=True, do=accept, with_ticked=True),
        markup.button("New theme…", "n", dialog=["define", {}]),
        markup.button("Skip", "s", do=["skip", row]) * may_skip,
        *tools,
        kind="cc-buttons",
    )
    return (
        '<article class="cc-question"><h4>What does this speak of?</h4>'
        f'<p class="cc-text" dir="auto" tabindex="0">{plain(shortened(written, _LONGEST))}</p>'
        f"{markup.line(markup.muted(source))}</article>{buttons}"
        f"<section>{markup.line(markup.muted(_HINT))}"
        f'<div class="cc-choices">{_choices(run, suggested)}</div></section>'
    )


def _choices(run: Run, suggested: dict[int, bool]) -> str:
    """One key for each theme, so that none has to wait for a second: its digit, or a letter."""
    titles, letters, boxes = theme_titles(run), iter(_KEYS), []
    for theme in sorted(suggested):
        key = str(theme) if theme < 10 else next(letters, "")
        boxes.append(
            f'<label><input type="checkbox" data-theme data-row="{theme}" data-key="{key}"'
            f"{' checked' * suggested[theme]}>"
            + f"<kbd>{key.upper().replace('SHIFT+', '⇧')}</kbd>" * bool(key)
            + f"{text.cluster_chip('doc', theme, titles[theme])}</label>"
        )
    return "".join(boxes)
