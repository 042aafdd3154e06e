"""What can be done with a document, or with those that are ticked."""

from collections.abc import Callable, Iterable
from typing import Any

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.strength import document_strengths
from coclust.analysis.names import cluster_id, theme_titles
from coclust.messages import shortened
from coclust.run import Run
from coclust.ui.explore import markup, place
from coclust.ui.explore.panel import action, open_dialog
from coclust.ui.explore.shelves import also_mentioned
from coclust.ui.text import cluster_chip


def destinations(run: Run) -> dict[int, str]:
    """The title of everywhere that a document can go, with Other last."""
    parents = set(run.themes.parents.values())
    titles = {theme: title for theme, title in theme_titles(run).items() if theme not in parents}
    return titles | {OTHER: cluster_id("doc", OTHER)}


def target(theme: int) -> int | None:
    """As edits take it."""
    return None if theme == OTHER else theme


@action
def define_by(examples: list[int]) -> None:
    open_dialog("define", {"examples": examples})


class DocumentTools:
    def __init__(self, run: Run) -> None:
        self.run, self.titles = run, destinations(run)

    def choices(self, themes: Iterable[int], what: Callable[[int], dict[str, Any]]) -> list[str]:
        return [
            markup.link(cluster_chip("doc", theme, self.titles[theme]), "", **what(theme))
            for theme in themes
        ]

    def tick_box(self, doc: int) -> str:
        return f'<input type="checkbox" aria-label="Tick" data-row="{self.run.matrix.rows[doc]}">'

    def for_one(self, doc: int) -> str:
        run, row = self.run, int(self.run.matrix.rows[doc])
        own, rival = run.clustering.doc_labels[doc], document_strengths(run)["runner_up"].iloc[doc]
        others = sorted(set(self.titles) - {own}, key=lambda each: (each < 0, each != rival, each))
        moves = self.choices(
            others, lambda theme: {"do": markup.edit("move", documents=[row], to=target(theme))}
        )
        unsaid = set(others) - {OTHER, *also_mentioned(run, doc)}
        mentions = self.choices(
            [each for each in others if each in unsaid],
            lambda theme: {"do": markup.edit("mention", documents=[row], theme=theme)},
        )
        new = markup.link("A new theme…", "", do=["define_by", [row]])
        alike = markup.to_documents(place.ALL, like=row)
        return (
            markup.menu("Move", [*moves, "<hr>", new], "Move it to another theme")
            + (markup.menu("Mention", mentions, "It also speaks of…") if mentions else "")
            + markup.link("More like this", go=alike)
            + self._star(row)
        )

    def _star(self, row: int) -> str:
        starred = row in self.run.themes.starred
        toggle = markup.action(do=markup.edit("unstar" if starred else "star", documents=[row]))
        return (
            f'<button class="cc-star" aria-label="Star" aria-pressed="{str(starred).lower()}" '
            f'title="Quote it in the report" {toggle}>{"★" if starred else "☆"}</button>'
        )

    def mention_tags(self, doc: int) -> str:
        row = int(self.run.matrix.rows[doc])
        return "".join(
            '<span class="cc-tag">also '
            + markup.doc_cluster_link(theme, shortened(self.titles[theme], 28))
            + markup.link(
                "×",
                "",
                "Remove this mention",
                do=markup.edit("mention", documents=[row], theme=theme, present=False),
            )
            + "</span>"
            for theme in also_mentioned(self.run, doc)
            if theme in self.titles
        )

    def for_ticked(self) -> str:
        def on_ticked(verb: str, **arguments: Any) -> dict[str, Any]:
            return {"do": ["edit_ticked", verb, arguments], "with_ticked": True}

        moves = self.choices(self.titles, lambda theme: on_ticked("move", to=target(theme)))
        mentions = self.choices(
            [each for each in self.titles if each != OTHER],
            lambda theme: on_ticked("mention", theme=theme),
        )
        tools = markup.row(
            "<b><span data-ticked></span> ticked</b>",
            markup.menu("Move to", moves),
            markup.menu("Add a mention", mentions),
            markup.link("Make a theme of them", do=["define_by"], with_ticked=True),
            markup.link("Star", **on_ticked("star")),
            kind="cc-row cc-if-ticked",
        )
        return markup.row(
            '<input type="checkbox" aria-label="Tick the whole page" data-all>',
            '<span class="cc-muted cc-unless-ticked">Tick several to move them together</span>',
            tools,
            kind="cc-row cc-bulk",
        )
