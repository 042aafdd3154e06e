"""A run as the report may show it: without filtered rows, themes left out, and their words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.findings.filters import filtered
from coclust.analysis.findings.members import MENTIONS, Members, members
from coclust.run import Run
from coclust.store.left_out import themes_left_out, withheld_documents
from coclust.store.masking import masked_words
from coclust.store.report_plan import ReportPlan
from coclust.themes.edits.labels import labels_of, with_fields, with_themes


@dataclass(frozen=True, eq=False)
class ReportView:
    run: Run  # filtered, and with every private word hidden from its names and lists
    hidden: dict[str, frozenset[int]]  # by side: the clusters that get no line
    showing: np.ndarray  # for each document: in the base, and not withheld
    quotable: np.ndarray  # and it does not even mention a theme that is left out

    @classmethod
    def of(cls, run: Run, plan: ReportPlan) -> "ReportView":
        themes, withheld = themes_left_out(run, plan), withheld_documents(run, plan)
        run = filtered(run, plan.where)
        showing = base_of(run).inside & ~withheld & ~np.isin(run.clustering.doc_labels, [*themes])
        found = members(run, MENTIONS)
        touching = found.table @ found.lines["cluster"].isin(themes).to_numpy(int) > 0
        private, clusters = _private_words(run, withheld)
        for cluster in clusters:
            run = with_fields(run, "word", cluster, name="", note="")
        terms = [run.matrix.terms[column] for column in np.flatnonzero(private)]
        hidden_words = (*run.themes.hidden_words, *terms, *sorted(masked_words(run, plan)))
        return cls(
            with_themes(run, hidden_words=hidden_words),
            {"doc": themes, "word": clusters},
            showing,
            showing & ~touching,
        )

    def ranked(self, found: Members, corrected: Mapping[int, float] | None = None) -> Members:
        """Its lines as a client reads them: by name and not by code, and the largest first.

        An unnamed theme with no document in the base goes, as only other rows could name it.
        The lines gain their `share`: the `corrected` one, for a theme that has one.
        """
        whole, themes, numbers = found, self.run.themes, found.lines["cluster"]
        is_named = np.array([bool(themes.of(found.side, each).name) for each in numbers], bool)
        found = found.only(is_named | (found.sizes > 0)).without(self.hidden[found.side])
        shares = found.lines["cluster"].map(corrected or {}).fillna(pd.Series(found.shares))
        lines = found.lines.assign(share=shares.astype(float))
        heads = lines["parent"].fillna(lines["cluster"]).to_numpy(int)
        head_shares = lines.set_index("cluster")["share"][heads].to_numpy()
        order = np.lexsort(
            (-lines["share"], lines["parent"].notna(), heads, -head_shares, heads < 0)
        )
        names = lines["name"].mask(lines["name"] == "", "Unnamed")
        lines = lines.assign(name=names, title=names).iloc[order].reset_index(drop=True)
        return replace(found, lines=lines, table=found.table[:, order], whole=whole)


def _private_words(run: Run, withheld: np.ndarray) -> tuple[np.ndarray, frozenset[int]]:
    """Whether each word is used only outside the filter, or mostly by withheld documents.

    A word cluster whose words are mostly such goes whole. The second result lists those.
    """
    counts, everyone, labels = run.matrix.counts, base_of(run.unfiltered), labels_of(run, "word")
    held, free = (everyone.where(each).users(counts) for each in (withheld, ~withheld))
    private = (held >= free) | (base_of(run).where(~withheld).users(counts) == 0)
    clusters = frozenset(
        each
        for each in run.clustering.ids("word")
        for own in [labels == each]
        if private[own].all() or held[own].sum() >= free[own].sum()
    )
    return private | np.isin(labels, [*clusters]), clusters
