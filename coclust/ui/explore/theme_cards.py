"""A theme's card: its words, a quotation, its size, and what can be done with it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from html import escape

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.analysis.base import base_of
from coclust.analysis.coding.estimates import estimates
from coclust.analysis.documents.checked_fit import checked_fit
from coclust.analysis.documents.excerpts import Excerpt, excerpt, quotations
from coclust.analysis.documents.ranking import best_first, doc_at, typicality
from coclust.analysis.documents.tone import has_tone
from coclust.analysis.findings.crosstabs import Crosstab, standouts
from coclust.analysis.findings.groupings import main_groupings
from coclust.analysis.findings.members import members
from coclust.analysis.names import cluster_id, theme_titles
from coclust.analysis.naming import subject_names
from coclust.analysis.words.tables import apart_columns, top_columns
from coclust.figures.theme import cluster_colour
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.themes.likeness import suggested_merges
from coclust.ui.explore import markup, place, shelves
from coclust.ui.explore.reading import source_of
from coclust.ui.explore.tone import balance_line
from coclust.ui.text import cluster_chip

_MOST_COLUMNS, _NEAREST, _QUOTED = 3, 2, 170


class ThemeCards:
    """Writes the cards of one run. Only an `editable` one's have a menu."""

    def __init__(self, run: Run, editable: bool = True, words: int = 8) -> None:
        self.run, self.editable, self.words = run, editable, words
        self.titles = theme_titles(run) | {OTHER: cluster_id("doc", OTHER)}
        self.base = base_of(run)
        self.parents = set(run.themes.parents.values())

    def card(self, theme: int, body: str = "") -> str:
        opened, may_edit = markup.to_documents(theme), self.editable and theme != OTHER
        return markup.card(
            self.run,
            "doc",
            theme,
            markup.link(escape(self.titles[theme]), "cc-quiet", go=opened),
            body,
            tools=self._menu(theme) if may_edit else "",
            drop="merge_into" if may_edit and theme not in self.parents else "",
        )

    def whole_card(self, theme: int) -> str:
        footer = f"<footer>{self._leanings[theme]}{self.size(theme)}</footer>"
        body = self.chips(theme) + self._two_subjects(theme) + self.quotation(theme)
        return self.card(theme, body + footer)

    def glance(self, themes: Iterable[int]) -> str:
        """A bar for each theme's mentions, so that many themes fit on one screen."""
        found = self._estimates.loc[list(themes)].sort_values("share", ascending=False)
        widest = found["share"].max() or 1
        rows = (
            f"<div>{markup.doc_cluster_link(theme, self.titles[theme])}"
            f'<span class="cc-bar"><i style="width:{share / widest:.1%};'
            f'background:{cluster_colour("doc", theme)}"></i></span>'
            f"{markup.muted(markup.percent(share))}</div>"
            for theme, share in found["share"].items()
        )
        is_estimate = found["low"].notna()
        source = "your random sample" if is_estimate.any() else "the machine’s count"
        source += " where it can tell" * (is_estimate.nunique() > 1)
        said = markup.line(markup.muted(f"Mentioned by, of {self._base_said}, by {source}"))
        return f'{said}<div class="cc-glance">{"".join(rows)}</div>'

    def _two_subjects(self, theme: int) -> str:
        if theme == OTHER or not (names := subject_names(self.run.unfiltered, theme)):
            return ""
        said = "Holds two subjects: <b>{}</b> and <b>{}</b>.".format(*map(escape, names))
        split = markup.link("Split them", do=markup.edit("split", theme=theme))
        return markup.line(said, split * self.editable)

    @cached_property
    def _base_said(self) -> str:
        return f"{self.base.size:,}" + ", weighted" * self.base.is_weighted

    def chips(self, theme: int) -> str:
        """Its words or, in their place, its sub-themes."""
        if theme in self.parents:
            return self._parts(theme)
        run, tint = self.run, cluster_colour("doc", theme)
        if theme == OTHER:
            said = markup.line(markup.muted(f"These {markup.unit(run)}s fit no theme."))
            return said + markup.word_chips(run, apart_columns(run, "doc", self.words), tint=tint)
        columns = top_columns(run, "doc", self.words).get(theme, np.zeros(0, int))
        chips = markup.word_chips(run, columns, self.editable, tint)
        if (parent := run.themes.parents.get(theme)) is None:
            return chips
        above = markup.doc_cluster_link(parent, self.titles[parent])
        return markup.line(markup.muted("Part of"), above) + chips

    def _parts(self, parent: int) -> str:
        parts = self.run.themes.sub_themes(parent)
        sizes = [int(self.base.count(shelves.members(self.run, each))) for each in parts]
        rows = [
            (markup.doc_cluster_link(each, self.titles[each]), size / max(*sizes, 1), f"{size:,}")
            for each, size in zip(parts, sizes, strict=True)
        ]
        colours = [cluster_colour("doc", each) for each in parts]
        return markup.line(markup.muted("The sum of its sub-themes")) + markup.bars(rows, colours)

    def quotation(self, theme: int) -> str:
        run, quote = self.run, self._quoted(theme)
        if quote is None:
            return ""
        row, said = run.matrix.rows[quote.doc], escape(quote.text + "…" * quote.cut_after)
        source = markup.muted(shortened(run.corpus.ids[row], 30))
        if run.corpus.texts is not None:
            said = f"{'★ ' * (row in run.themes.starred)}<q>{said}</q>"
            source = source if run.corpus.layout.id_column else ""
        whose = escape(source_of(run, quote.doc))
        return f'<blockquote dir="auto" title="{whose}">{said} {source}</blockquote>'

    def _quoted(self, theme: int) -> Excerpt | None:
        """The last that the user starred, or else a typical one."""
        run, inside = self.run, shelves.members(self.run, theme) & (theme not in self.parents)
        for doc in self._starred[::-1]:
            if inside[doc]:
                return excerpt(run, doc, _QUOTED)
        if theme == OTHER and inside.any():
            return excerpt(run, int(best_first(inside, typicality(run))[0]), _QUOTED)
        return quotations(run).get(theme)

    def size(self, theme: int) -> str:
        """Its shares with their base, and the ways to its documents."""
        run, base, own = self.run, self.base, shelves.members(self.run, theme)
        spoken = own if theme == OTHER else shelves.mentioning(run, theme)
        shares = f"{'' if theme == OTHER else 'Main theme of '}{markup.percent(base.share(own))}"
        if spoken.sum() > own.sum():
            shares += ", " + markup.link(
                f"mentioned by {markup.percent(base.share(spoken))}",
                "cc-quiet cc-within",
                f"Read the {counted(spoken.sum(), markup.unit(run))} that mention it",
                go=markup.to_documents(theme, among=shelves.MENTIONS),
            )
        bars = (
            f'<i style="width:{base.share(each) / self._widest:.1%}"></i>' for each in (spoken, own)
        )
        read = f"Read {counted(own.sum(), markup.unit(run))}"
        return (
            f'<div class="cc-share">{"".join(bars)}</div>'
            + self._estimate(theme)
            + markup.line(shares, markup.muted(f"of {self._base_said}"))
            + self._errors(theme)
            + balance_line(run, theme)
            + markup.line(markup.link(read, go=markup.to_documents(theme)), self._standing(theme))
        )

    @cached_property
    def _estimates(self) -> pd.DataFrame:
        return estimates(self.run).set_index("cluster")

    def _estimate(self, theme: int) -> str:
        if theme == OTHER or np.isnan((found := self._estimates.loc[theme])["low"]):
            return ""
        share, low, high = (markup.percent(found[each]) for each in ("share", "low", "high"))
        hint = f"A 95% interval, from the {found['coded']:,} that you coded at random"
        return markup.line(f'<b title="{hint}">Estimate: {share} speak of it ({low} to {high})</b>')

    def _errors(self, theme: int) -> str:
        """How far the count agrees with the random sample."""
        if theme == OTHER or np.isnan((found := self._estimates.loc[theme])["recall"]):
            return ""
        if np.isnan(found["precision"]):  # the machine gives this theme to none of them
            return markup.line(markup.muted("Learn would count the uncoded ones too"))
        takes, misses = (markup.percent(1 - found[each]) for each in ("precision", "recall"))
        return markup.line(markup.muted(f"That count wrongly takes {takes} and misses {misses}"))

    def _standing(self, theme: int) -> str:
        """What the count is worth, if no estimate says so."""
        if theme == OTHER or not np.isnan(self._estimates.loc[theme, "low"]):
            return ""
        fit = checked_fit(self.run, theme)
        said = f"Only the machine’s count{f'; {fit.said}' if fit else ''}"
        if not self.editable:
            return markup.muted(said)
        hint = "Code a random sample, to get a corrected share with its interval"
        return markup.link(escape(said), hint=hint, go={"view": place.CODE, "queue": ""})

    def _menu(self, theme: int) -> str:
        dissolve = markup.link(
            "Dissolve",
            hint=f"Its {markup.unit(self.run)}s go where they fit, or to Other",
            do=markup.edit("dissolve", theme=theme),
        )
        if theme in self.parents:
            fold = markup.edit("merge", theme=theme, others=[])
            return markup.menu(
                "Edit", [markup.link("Join its sub-themes again", do=fold), dissolve]
            )
        nearest = [
            markup.link(
                ("Take in " if pair[0] == theme else "Merge into ")
                + cluster_chip("doc", other, self.titles[other]),
                do=["merge_into", *pair],
            )
            for other, pair in self._nearest[theme][:_NEAREST]
        ]
        items = [
            markup.link("Split…", dialog=["split", theme]),
            markup.link("Split by tone", do=markup.edit("split_by_tone", theme=theme))
            * (has_tone(self.run) and theme not in self.run.themes.parents),
            markup.link("Define by words…", dialog=["define", {"theme": theme}]),
            "<hr>",
            *nearest,
            markup.link("Take in others…", dialog=["merge", theme]),
            "<hr>",
            dissolve,
        ]
        return markup.menu("Edit", items)

    @cached_property
    def _nearest(self) -> dict[int, list[tuple[int, tuple[int, int]]]]:
        """For each theme, the others from the likest down, each with the pair to merge."""
        found = defaultdict(list)
        pairs = suggested_merges(self.run, len(self.titles) ** 2)
        for pair in zip(pairs["theme"].tolist(), pairs["other"].tolist(), strict=True):
            found[pair[0]].append((pair[1], pair))
            found[pair[1]].append((pair[0], pair))
        return found

    @cached_property
    def _starred(self) -> list[int]:
        docs = (doc_at(self.run, row) for row in self.run.themes.starred)
        return [doc for doc in docs if doc is not None]

    @cached_property
    def _widest(self) -> float:
        shares = [self.base.share(shelves.mentioning(self.run, each)) for each in self.titles]
        return max(*shares, self.base.share(shelves.members(self.run, OTHER)))

    @cached_property
    def _leanings(self) -> dict[int, str]:
        """For each theme, a line for each column that has a value where it is clearly commoner."""
        lines: dict[int, str] = defaultdict(str)
        for groups in main_groupings(self.run, _MOST_COLUMNS):
            target = {"view": place.METADATA, "column": groups.column}
            for found in standouts(Crosstab(members(self.run), groups).cells()).itertuples():
                if found.level == self.run.themes.of("doc", found.cluster).name:
                    continue  # the column that its codes came from
                lines[found.cluster] += markup.line(
                    markup.muted(f"Stands out by {shortened(groups.column, 20)}:"),
                    markup.link(escape(shortened(found.level, 24)), go=target),
                )
        return lines
