"""Starring the documents that the report should quote."""

from coclust.messages import counted
from coclust.run import Run
from coclust.study.edits.registry import edit, with_themes
from coclust.study.regrouping import chosen


@edit
def star(run: Run, documents: list[int]) -> tuple[Run, str]:
    rows = set(chosen(run, documents))
    starred = tuple(sorted(rows.union(run.themes.starred)))
    return with_themes(run, starred=starred), f"Starred {counted(len(rows), 'document')}"


@edit
def unstar(run: Run, documents: list[int]) -> tuple[Run, str]:
    rows = set(documents)
    starred = tuple(row for row in run.themes.starred if row not in rows)
    return with_themes(run, starred=starred), f"Took the star off {counted(len(rows), 'document')}"
