"""The document clusters at a glance: a card each, with its words and a quotation."""

from collections import defaultdict
from html import escape

from coclust.analysis.excerpts import quotations
from coclust.analysis.groupings import main_groupings
from coclust.analysis.metadata import cross_table, standouts
from coclust.analysis.names import cluster_titles
from coclust.analysis.words import top_columns
from coclust.features.weights import group_sizes
from coclust.figures.theme import cluster_colour
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.ui import text
from coclust.ui.explore import markup, place
from coclust.ui.explore.panel import panel
from coclust.ui.explore.reading import DocumentWriter

_WORDS, _MOST_COLUMNS = 8, 3


def themes_view(run: Run) -> None:
    titles, sizes = cluster_titles(run, "doc"), group_sizes(run.clustering.doc_labels)
    unit, words, quoted = markup.unit(run), top_columns(run, "doc", _WORDS), quotations(run)
    text.heading(
        f"{counted(len(run.clustering.ids('doc')), 'theme')} in {run.corpus.title}",
        f"Each is a cluster of {unit}s that use the same words. Click a title or a word.",
    )
    leanings, reader = _leanings(run), DocumentWriter(run)

    def card(cluster: int) -> str:
        quote, opened = quoted[cluster], markup.to_documents(cluster)
        share = markup.percent(sizes[cluster] / sizes.sum())
        size = markup.link(f"Read {counted(sizes[cluster], unit)} ({share})", go=opened)
        said = escape(quote.text + "…" * quote.cut_after)
        source = markup.muted(shortened(run.corpus.ids[run.matrix.rows[quote.doc]], 30))
        if run.corpus.texts is not None:
            said = f"<q>{said}</q>"
            source = source if run.corpus.layout.id_column else ""
        body = (
            markup.word_chips(run, words.get(cluster, []), tint=cluster_colour("doc", cluster))
            + f'<blockquote dir="auto" title="{escape(reader.source(quote.doc))}">{said} {source}'
            + f"</blockquote><footer>{leanings[cluster]}{markup.line(size)}</footer>"
        )
        title = markup.link(escape(titles[cluster]), "cc-quiet", go=opened)
        return markup.card(run, "doc", cluster, title, body)

    panel(
        markup.cards(map(card, sorted(titles, key=lambda each: (each < 0, -sizes[each])))), "themes"
    )


def _leanings(run: Run) -> dict[int, str]:
    """For each cluster, a line for each column that has a value where it is clearly commoner."""
    lines: dict[int, str] = defaultdict(str)
    for groups in main_groupings(run, _MOST_COLUMNS):
        target = {"view": place.METADATA, "column": groups.column}
        for found in standouts(cross_table(run, groups)).itertuples():
            lines[found.cluster] += markup.line(
                markup.muted(f"Stands out by {shortened(groups.column, 20)}:"),
                markup.link(escape(shortened(found.level, 24)), go=target),
            )
    return lines
