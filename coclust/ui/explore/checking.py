"""Review by keyboard: a random sample of one theme, or the documents that would teach most."""

from html import escape

import streamlit as st

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.checked_fit import checked_fit, random_draws
from coclust.analysis.documents.excerpts import text_of
from coclust.analysis.documents.ranking import doc_at
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.themes.learning.queue import questions
from coclust.ui import forms, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.document_tools import destinations, target
from coclust.ui.explore.editing import is_beside
from coclust.ui.explore.history import undoing
from coclust.ui.explore.learning import learn_button
from coclust.ui.explore.panel import action, panel
from coclust.ui.explore.reading import plain, source_of
from coclust.ui.explore.theme_cards import ThemeCards

_QUEUES = {False: "Random sample", True: "Teaches most"}
_ENOUGH, _WORDS, _LONGEST = 20, 16, 20_000
_SKIPPED = "explore-skipped"


def check_view(run: Run) -> None:
    if is_beside():
        text.notice("Only your own themes can be checked.")
        return
    left, right = st.columns((3, 7), gap="large")
    with left:
        teaching = forms.segmented_control(
            "Queue",
            _QUEUES,
            format_func=_QUEUES.__getitem__,
            required=True,
            label_visibility="collapsed",
            width="stretch",
            **place.tied("teaching"),
        )
        html = _teaching_queue(run) if teaching else _random_queue(run)
    with right:
        panel(html, "question")


def _random_queue(run: Run) -> str:
    """Draws the side of the page, and returns the question."""
    cards, themes, unit = ThemeCards(run, words=_WORDS), run.clustering.ids("doc"), markup.unit(run)
    if not themes:
        return markup.line("There is no theme to check.")
    theme = place.here().cluster if place.here().cluster in themes else themes[0]
    forms.selectbox(
        "Theme",
        themes,
        format_func=cards.titles.__getitem__,
        label_visibility="collapsed",
        **place.tied("cluster", theme),
    )
    panel(cards.card(theme, cards.chips(theme) + f"<div>{cards.size(theme)}</div>"), "cluster")
    text.caption(
        f"The {unit}s come at random and unmarked, and none can be skipped, so that your answers "
        f"speak for the whole theme. {_ENOUGH} give a rough figure."
    )
    following = themes[(themes.index(theme) + 1) % len(themes)]
    onwards = markup.button("Next theme", "n", go={"cluster": following}) * (following != theme)
    drawn = random_draws(run, theme, 1)
    if not len(drawn):
        done = markup.line(f"You have been through every {unit} of this theme.")
        return _progress(run, theme) + done + markup.row(onwards, _undo(), kind="cc-buttons")
    row = int(drawn[0])

    def answer(fits: bool, to: int | None = None) -> list:
        return markup.edit("check", documents=[row], theme=theme, fits=fits, to=to, random=True)

    buttons = markup.row(
        markup.button("Fits", "f", primary=True, do=answer(True)),
        markup.button("Doesn’t fit", "d", hint="It goes to Other", do=answer(False)),
        _undo(),
        onwards,
        learn_button(run, "l") * bool(run.themes.verdicts),
        kind="cc-buttons",
    )
    elsewhere = {
        each: answer(False, each) for each in destinations(run) if each not in (theme, OTHER)
    }
    return (
        _progress(run, theme)
        + _question(run, row, f"Does this fit {_chip(run, theme)}?")
        + buttons
        + _choices(run, "Or it belongs elsewhere", elsewhere)
    )


def _progress(run: Run, theme: int) -> str:
    fit = checked_fit(run, theme)
    yes, checked = (fit.fit, fit.checked) if fit else (0, 0)
    steps = ["cc-yes"] * yes + ["cc-no"] * (checked - yes) + [""] * (_ENOUGH - checked)
    bar = "".join(f'<i class="{kind}"></i>' for kind in steps)
    said = f"<b>{escape(fit.said)}</b>" if fit else markup.muted("None checked yet")
    return f'<div class="cc-steps">{bar}</div>{markup.line(said)}'


def _teaching_queue(run: Run) -> str:
    """Draws the side of the page, and returns the question."""
    unit, skipped = markup.unit(run), st.session_state.setdefault(_SKIPPED, set())
    text.caption(
        f"These are the {unit}s whose answers would change most, Other included. Answer a few "
        "dozen, then press Learn. They are hard cases, so they do not count in a theme’s checked "
        f"fit. You have placed {counted(len(run.themes.placed), unit)}."
    )
    with st.spinner("Finding each one’s neighbours…"):
        waiting = questions(run, len(skipped) + 1)
    waiting = waiting[~waiting["document"].isin(skipped)]
    tools = _undo() + learn_button(run, "l")
    if waiting.empty:
        return markup.line("There is nothing left to ask.") + markup.row(tools, kind="cc-buttons")
    row, guess = (int(waiting[name].iloc[0]) for name in ("document", "guess"))
    moves = {
        theme: markup.edit("move", documents=[row], to=target(theme)) for theme in destinations(run)
    }
    buttons = markup.row(
        markup.button("Fits", "f", primary=True, do=moves[guess]),
        markup.button("No theme", "o", hint="It goes to Other", do=moves.pop(OTHER)),
        markup.button("A new theme…", "n", do=["define_by", [row]]),
        markup.button("Skip", "s", do=["skip", row]),
        tools,
        kind="cc-buttons",
    )
    return (
        _question(run, row, f"Does this fit {_chip(run, guess)}?")
        + buttons
        + _choices(run, "Or it belongs elsewhere", moves)
    )


@action
def skip(row: int) -> None:
    st.session_state.setdefault(_SKIPPED, set()).add(row)


def _undo() -> str:
    return markup.button("Undo", "u", do=undoing())


def _chip(run: Run, theme: int) -> str:
    return text.cluster_chip("doc", theme, destinations(run)[theme])


def _question(run: Run, row: int, asked: str) -> str:
    doc = doc_at(run, row) or 0
    written = plain(shortened(text_of(run, doc), _LONGEST))
    return (
        f'<article class="cc-question"><h4>{asked}</h4>'
        f'<p class="cc-text" dir="auto" tabindex="0">{written}</p>'
        f"{markup.line(markup.muted(source_of(run, doc)))}</article>"
    )


def _choices(run: Run, heading: str, edits: dict[int, list]) -> str:
    """A button for each theme. Its key is its number, which never changes."""
    titles = destinations(run)
    buttons = "".join(
        markup.button(text.cluster_chip("doc", theme, titles[theme]), str(theme), do=edit)
        for theme, edit in edits.items()
    )
    said = markup.line(f"<b>{heading}</b>", markup.muted("Click it, or type its number."))
    return buttons and f'<section>{said}<div class="cc-choices">{buttons}</div></section>'
