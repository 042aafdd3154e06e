"""Why a document is in its theme: the words that decide it, and its neighbours."""

from html import escape

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.ranking import deciding_words
from coclust.analysis.documents.related import pulled_by
from coclust.analysis.documents.strength import document_strengths
from coclust.analysis.names import cluster_id
from coclust.analysis.nothing import says_nothing
from coclust.figures.theme import cluster_colour
from coclust.messages import shortened
from coclust.run import Run
from coclust.ui.explore import markup

_WORDS_FOR, _WORDS_AGAINST = 6, 3


def why_here(run: Run, doc: int, titles: dict[int, str]) -> str:
    """A fold. `titles` has every label of the whole run."""
    placed, theme = document_strengths(run).iloc[doc], int(run.clustering.doc_labels[doc])
    rival = int(placed["runner_up"])
    if says_nothing(run)[doc]:
        said = markup.line("It has nothing to say. It counts in the base, and in no theme.")
    elif rival in (theme, OTHER) or rival not in titles:
        said = ""
    elif theme == OTHER:
        nearest = markup.doc_cluster_link(rival, titles[rival])
        said = markup.line("It fits no theme well. The nearest is", nearest)
    else:
        verdict = f"Strength {placed['strength']:.2f}, where 0 is a toss-up. The runner-up is"
        if placed["lead"] <= 0:
            verdict = "A borderline case. It fits at least as well in"
        elif placed["lead_by_words"] <= 0:
            verdict = "Its meaning decides. By its words alone it fits at least as well in"
        said = markup.line(verdict, markup.doc_cluster_link(rival, titles[rival]))
        said += _words(run, doc, theme, rival)
    if run.matrix.rows[doc] in run.themes.placed:
        said = markup.line("You put it here, so nothing else will move it.") + said
    said += _neighbours(run, doc, titles)
    question = f"Why is this {markup.unit(run)} here?"
    return said and f'<details class="cc-why"><summary>{question}</summary>{said}</details>'


def _words(run: Run, doc: int, theme: int, rival: int) -> str:
    words = deciding_words(run, doc)
    scale, sides = words["pull"].abs().max() or 1, []
    for towards, pulls in (
        (theme, words[words["pull"] > 0].head(_WORDS_FOR)),
        (rival, words[words["pull"] < 0].tail(_WORDS_AGAINST)[::-1]),
    ):
        rows = [
            (escape(word), abs(pull) / scale, f"{pull:+.2f}")
            for word, pull in zip(pulls["word"], pulls["pull"], strict=True)
        ]
        drawn = markup.bars(rows, [cluster_colour("doc", towards)] * len(rows))
        heading = markup.line(f"<b>Words for {cluster_id('doc', towards)}</b>")
        sides.append(f"<div>{heading}{drawn if rows else markup.muted('None')}</div>")
    return f'<div class="cc-sides">{"".join(sides)}</div>'


def _neighbours(run: Run, doc: int, titles: dict[int, str]) -> str:
    if run.features.similarities is None:
        return ""
    heading = "Additional documents that pulled it"
    if run.matrix.additional is None:
        heading = f"Its neighbours, by {'words' if run.features.meaning is None else 'meaning'}"
    lines = [
        markup.line(
            markup.muted(f"{each.similarity:.2f}"),
            f"<q>{escape(shortened(each.text, 220))}</q>",
            markup.doc_cluster_link(each.cluster, titles[each.cluster])
            if each.cluster >= 0
            else "",
        )
        for each in pulled_by(run, doc).itertuples()
    ]
    return markup.line(f"<b>{heading}</b>") + ("".join(lines) or markup.muted("None is like it."))
