"""A study as a handle on its record: its controls, its runs and its small choices."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np

from coclust import pipeline
from coclust.analysis.scores import run_scores
from coclust.corpus.model import Corpus
from coclust.errors import InputError
from coclust.methods import find_method
from coclust.progress import OnStep, ignore_step
from coclust.release import __version__
from coclust.run import Run
from coclust.settings import Settings
from coclust.study.controls import (
    COUNTS,
    MERGING_METHOD,
    checked,
    differences,
    settings_for,
    usable,
)
from coclust.themes.model import Themes
from coclust.workspace.parts import Ref, json_bytes, parse_json
from coclust.workspace.records import Index, RunRecord, StudyRecord, now
from coclust.workspace.unpacking import Unreadable
from coclust.workspace.workspace import Workspace

_MOST_RUNS_IN_MEMORY = 12


class Core:
    """It holds no state of its own, so any number of handles on one study agree."""

    workspace: Workspace
    id: str
    _seen: Run | None = None

    @classmethod
    def at(cls, workspace: Workspace, study_id: str) -> Self:
        study = cls.__new__(cls)
        study.workspace, study.id = workspace, study_id
        return study

    def seeing(self, run: Run | None) -> Self:
        """A handle whose edits name themes as `run` showed them, whatever has changed since."""
        study = copy(self)
        study._seen = run
        return study

    @property
    def record(self) -> StudyRecord:
        return self._record_in(self.workspace.index())

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def corpus(self) -> Corpus:
        return self.record.inputs.corpus.get()

    @property
    def controls(self) -> dict[str, Any]:
        """Every setting of every method, by name."""
        return usable(self.record.controls)

    def settings(self, method: str | None = None) -> Settings:
        """What the controls ask of `method`, or of the chosen method."""
        record = self.record
        controls = usable(record.controls)
        return settings_for(controls, find_method(method or controls["method"]).name, record.cut)

    def change(self, *, by_user: bool = True, **settings: Any) -> None:
        """Change some controls, and fit nothing yet. A bad one changes none of them."""
        values = checked(settings)

        def update(record: StudyRecord) -> StudyRecord:
            changed = differences(usable(record.controls), values)
            return replace(
                record,
                controls={**record.controls, **values},
                cut=record.cut
                if changed.keys() <= {"method", "seed", "alpha"} and not values.keys() & COUNTS
                else (),
                shows_main=record.shows_main and "method" not in values and "seed" not in changed,
            )

        self._update(update, by_user=by_user)

    def cut_tree(self, *counts: int, shown: bool = True, by_user: bool = True) -> None:
        """Cut aIBCC's tree at these counts, until a count or a setting of aIBCC's changes."""

        def update(record: StudyRecord) -> StudyRecord:
            if not shown:
                return replace(record, cut=counts)
            controls = {**record.controls, "method": MERGING_METHOD}
            return replace(record, cut=counts, controls=controls, shows_main=False)

        self._update(update, by_user=by_user)

    def choice(self, name: str, default: Any = None) -> Any:
        """A small lasting choice that is no edit, such as the report's sections."""
        choices = self.record.choices
        return parse_json(json_bytes(choices[name])) if name in choices else default

    def choose(self, name: str, value: Any) -> None:
        plain = parse_json(json_bytes(value))
        self._update(lambda record: replace(record, choices={**record.choices, name: plain}))

    def runs(self) -> list[RunRecord]:
        """Every saved run that this release can make sense of, newest first."""
        return [each for each in self.record.runs[::-1] if each.settings]

    def load_run(self, run_id: str) -> Run:
        """A saved run, with the user's names for its clusters."""
        if not (found := self.record.find_run(run_id)):
            raise InputError("That run is no longer in the study.")
        return self.with_names(found.run.get())

    def held_run(self, settings: Settings, as_left: bool = True) -> Run | None:
        """The saved run for `settings`. An earlier release's counts only `as_left` on show."""
        record = self.record
        left = record.left.get(settings.method) if as_left else None
        for each in sorted(record.runs, key=lambda each: each.id != left):
            is_new = each.release == __version__ and each.settings == settings
            is_left = each.id == left and each.asked_settings == settings
            if each.fingerprint == record.inputs.fingerprint and (is_new or is_left):
                try:
                    return each.run.get()
                except Unreadable:
                    continue
        return None

    def fitted(
        self, method: str | None = None, on_step: OnStep = ignore_step, as_left: bool = True
    ) -> Run:
        """The plain fit that the controls ask of `method`, whatever the user has made of it."""
        settings = self.settings(method)
        if not (run := self.held_run(settings, as_left)):
            self.recall_vectors()
            run = pipeline.fit(self.corpus, settings, on_step)
        self.save_run(run, settings)
        return run

    def recall_vectors(self) -> None:
        """Let the next fit use the saved sentence vectors, so that no text is encoded twice."""
        record = self.record
        if record.has_uploaded_runs and self.workspace.folder:
            return
        latest = record.find_set(record.main) or next(iter(self.runs()), None)
        if latest:
            with suppress(Unreadable):
                pipeline.remember(latest.run.get())

    def save_run(self, run: Run, asked: Settings, shown: bool = True) -> None:
        """Keep a plain fit, and note that it is the one on show for its method."""
        record = self.record
        held = record.find_run(run.id)
        if held is None or not _is_readable(held):
            held = _described(run)
        elif not shown or (
            record.left.get(asked.method) == run.id and held.asked_settings == asked
        ):
            return
        added = replace(held, asked=asked.flat())

        def update(record: StudyRecord) -> StudyRecord:
            left = {**record.left, asked.method: run.id} if shown else record.left
            runs = {each.id: each for each in (*record.runs, added)}
            spare = [
                key
                for key, each in runs.items()
                if not each.run.origin and key not in left.values()
            ]
            for key in spare[:-_MOST_RUNS_IN_MEMORY]:  # they can be fitted again
                del runs[key]
            return replace(record, runs=tuple(runs.values()), left=left)

        self._update(update, by_user=False, needs_room=True)

    def delete_runs(self, *run_ids: str) -> None:
        """Themes that started as one of them stay."""

        def update(record: StudyRecord) -> StudyRecord:
            return replace(
                record, runs=tuple(each for each in record.runs if each.id not in run_ids)
            )

        self.workspace.remove(
            lambda index: self._updated(index, update) if self.id in index.studies else index
        )

    def with_names(self, run: Run) -> Run:
        """A plain fit as the user knows it, if they have made themes of it."""
        record = self.record
        if not (themes := record.set_from(run.id)):
            return run
        theirs = themes.run.get()
        sides = [
            (run.clustering.labels(side), theirs.clustering.labels(side))
            for side in ("doc", "word")
        ]
        if themes.key != record.main or all(np.array_equal(*pair) for pair in sides):  # type: ignore[arg-type]
            return theirs
        return replace(run, themes=Themes(themes.key, themes.origin, theirs.annotations))

    def _record_in(self, index: Index) -> StudyRecord:
        if self.id not in index.studies:
            raise InputError("That study has been deleted.")
        return index.studies[self.id].get()

    def _updated(self, index: Index, update: Callable[[StudyRecord], StudyRecord]) -> Index:
        before = self._record_in(index)
        after = update(before)
        return (
            index
            if after is before
            else replace(index, studies={**index.studies, self.id: Ref.to(after)})
        )

    def _update(self, update: Callable[[StudyRecord], StudyRecord], **how: bool) -> None:
        """One transaction on the latest record, so that it overwrites nothing that it never saw."""
        self.workspace.change(lambda index: self._updated(index, update), **how)


def _is_readable(record: RunRecord) -> bool:
    try:
        record.run.get()
    except Unreadable:
        return False
    return True


def _described(run: Run) -> RunRecord:
    values, clustering = run.settings.flat(), run.clustering
    return RunRecord(
        run.id,
        Ref.to(run),
        run.corpus.fingerprint,
        values,
        values,
        run.release,
        run_scores(run),
        run.seconds,
        len(clustering.ids("doc")),
        len(clustering.ids("word")) or None,
        now(),
    )
