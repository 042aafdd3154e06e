"""The menus that edit word clusters and words."""

from coclust.algorithms.model import LOOSE
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.clusters import nearest_clusters
from coclust.analysis.words.tables import top_words
from coclust.run import Run
from coclust.ui.explore import markup
from coclust.ui.explore.editing import edit, is_beside
from coclust.ui.explore.panel import action
from coclust.ui.text import cluster_chip

_MOST_OFFERED, _DEFINING_WORDS = 24, 10


@action
def merge_word_cluster_into(cluster: int, other: int) -> None:
    edit("merge_word_clusters", {"cluster": cluster, "other_clusters": [other]})


class ClusterTools:
    """For a run without a filter. Beside the user's themes, a fit has no tools."""

    def __init__(self, run: Run) -> None:
        self.run, self.offered = run, not is_beside()
        self.titles, self.words = (
            cluster_titles(run, "word"),
            top_words(run, "word", _DEFINING_WORDS),
        )

    def menu(self, cluster: int) -> str:
        if not self.offered:
            return ""
        likest = nearest_clusters(self.run)[cluster].drop(cluster).nlargest(_MOST_OFFERED).index
        merges = [
            markup.link(self._chip(other), do=["merge_word_cluster_into", other, cluster])
            for other in likest
        ]
        items = [
            markup.link("Split in two", do=markup.edit("split_word_cluster", cluster=cluster)),
            markup.link(
                "Dissolve",
                hint="Its words go where they fit, or become loose",
                do=markup.edit("dissolve_word_cluster", cluster=cluster),
            ),
            markup.link(
                "Make a theme of it",
                dialog=["define", {"words": self.words[cluster], "cluster": cluster}],
            ),
        ]
        if merges:
            items += ["<hr>", markup.muted("Merge into (the likest first)"), *merges]
        return markup.menu("Edit", items)

    def word_menu(self, column: int) -> str:
        """Moves one word."""
        if not self.offered:
            return ""
        words, labels = [self.run.matrix.terms[column]], self.run.clustering.word_labels
        homes = [*self.run.clustering.ids("word"), LOOSE]
        items = [
            markup.link(
                self._chip(each), do=markup.edit("move_words", words=words, to_cluster=each)
            )
            for each in homes
            if labels is not None and each != labels[column]
        ]
        alone = markup.link("A new word cluster", do=markup.edit("add_word_cluster", words=words))
        return markup.menu("Move to", [*items, "<hr>", alone])

    def _chip(self, cluster: int) -> str:
        return cluster_chip("word", cluster, self.titles.get(cluster, "Loose words"))
