"""One question of one study in a workspace: its state, its controls and its plain fits.

The dashboard and `Study` both work through this.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from coclust import pipeline
from coclust.analysis.describe_settings import describe_changes
from coclust.analysis.scores import run_scores
from coclust.corpus.model import Corpus
from coclust.corpus.samples import SAMPLES, load_sample
from coclust.errors import InputError
from coclust.methods import DEFAULT_METHOD, find_method
from coclust.progress import OnStep, ignore_step
from coclust.release import __version__
from coclust.run import Run
from coclust.settings import Settings
from coclust.store.left_out import with_members_in
from coclust.store.report_plan import ReportPlan, plan_change
from coclust.study import history, questions
from coclust.study.controls import (
    COUNTS,
    MERGING_METHOD,
    checked,
    differences,
    followed,
    settings_for,
    unfollowed,
    usable,
)
from coclust.study.waves import names_of_waves
from coclust.themes.model import SIDES, Theme, Themes, both_texts
from coclust.workspace.parts import Ref, Unreadable, json_bytes, parse_json
from coclust.workspace.records import (
    Data,
    Index,
    Question,
    RunRecord,
    State,
    StudyRecord,
    Work,
    now,
)
from coclust.workspace.saved_runs import SavedRun
from coclust.workspace.workspace import Workspace

T = TypeVar("T")
Update = Callable[[StudyRecord], StudyRecord]

_MOST_RUNS_IN_MEMORY = 12


class _Overtaken(Exception):
    """Another tab changed the study while this change was being worked out."""


@dataclass(frozen=True)
class OpenStudy:
    """It holds no state of its own, so any number of these on one study agree."""

    workspace: Workspace
    id: str
    asked_question: str = ""  # by default, the one that was opened last
    seen: Run | None = None  # edits name themes and documents as this run showed them

    @property
    def record(self) -> StudyRecord:
        return self._record_in(self.workspace.index())

    @property
    def key(self) -> str:
        """Of the question. If an undo has taken its column away, another stands in."""
        record = self.record
        readable = questions.readable(record)
        return next(key for key in (self.asked_question, record.open, *readable) if key in readable)

    @property
    def question(self) -> Question:
        return self.record.questions[self.key]

    @property
    def data(self) -> Data:
        return self.record.data

    @property
    def state(self) -> State:
        """With the question's documents as the data now has them."""
        key = self.key

        def attempt() -> State:
            state = self.record.state(key)
            documents = questions.up_to_date(state.work.documents, state.data)
            if documents is state.work.documents:
                return state
            work = replace(state.work, documents=documents)
            self.commit(
                key, state, lambda record: history.with_work(record, key, work), by_user=False
            )
            return attempt()

        return until_settled(attempt)

    @property
    def work(self) -> Work:
        return self.state.work

    @property
    def corpus(self) -> Corpus:
        return self.work.documents.corpus.get()

    @property
    def title(self) -> str:
        return self.data.title

    @property
    def wave_column(self) -> str:
        """The column that says which wave a row came in; "" with only one."""
        return self.data.wave_column

    @property
    def has_themes(self) -> bool:
        """Whether the user has edited any. Until then, the themes are a draft."""
        return self.question.work.themes is not None

    @property
    def bundled_sample(self) -> str | None:
        """The key of its corpus, if that is a bundled sample just as it comes."""
        sample = self.data.sample
        if sample not in SAMPLES or SAMPLES[sample].needs_download:
            return None
        return (
            sample if load_sample(sample).fingerprint == self.work.documents.fingerprint else None
        )

    def update(self, update: Update, **how: bool) -> None:
        """One transaction on the latest record, so that it overwrites nothing that it never saw."""
        self.workspace.change(lambda index: self._updated(index, update), **how)

    def commit(self, key: str, before: State, update: Update, **how: bool) -> None:
        """`update`, which was worked out from `before`. Call it within `until_settled`."""

        def unless_overtaken(record: StudyRecord) -> StudyRecord:
            latest = record.state(key)
            if (latest.work.revision, latest.data.revision) != (
                before.work.revision,
                before.data.revision,
            ):
                raise _Overtaken
            return update(record)

        self.update(unless_overtaken, **how)

    @property
    def controls(self) -> dict[str, Any]:
        """Every setting of every method, by name."""
        question = self.question
        return usable({**question.view, **question.work.controls})

    def settings(self, method: str | None = None) -> Settings:
        """What the controls ask of `method`, or of the chosen method.

        With no count typed, the papers' methods make as many clusters as the user has themes.
        """
        controls, question = self.controls, self.question
        name, themes = find_method(method or controls["method"]).name, question.work.themes
        if themes and name != DEFAULT_METHOD and not controls["doc_clusters"]:
            controls["doc_clusters"] = len(themes.run.get().clustering.ids("doc")) or None
        return settings_for(controls, name, question.cut)

    def change(self, *, by_user: bool = True, **settings: Any) -> None:
        """Change some controls, and fit nothing yet. A bad one changes none of them."""
        values, key = checked(settings), self.key
        self.update(lambda record: with_controls(record, key, values, by_user), by_user=by_user)

    def cut_tree(self, *counts: int, shown: bool = True, by_user: bool = True) -> None:
        """Cut aIBCC's tree at these counts, until a count or a setting of aIBCC's changes."""
        key = self.key

        def update(record: StudyRecord) -> StudyRecord:
            record = with_controls(record, key, {"method": MERGING_METHOD}) if shown else record
            return history.with_question(record, key, cut=counts)

        self.update(update, by_user=by_user)

    def show_themes(self) -> None:
        key, shown = self.key, self.has_themes
        self.update(lambda record: history.with_question(record, key, shows_themes=shown))

    def choice(self, name: str, default: Any = None) -> Any:
        """A small lasting choice of what to look at, which is no step."""
        choices = self.record.choices
        return plain(choices[name]) if name in choices else default

    def choose(self, name: str, value: Any, by_user: bool = True) -> None:
        self.update(
            lambda record: replace(record, choices={**record.choices, name: plain(value)}),
            by_user=by_user,
        )

    @property
    def report_plan(self) -> ReportPlan:
        """The choices as they are stored. To make a report, take `report_plan_for` its run."""
        return ReportPlan.from_json(self.question.work.report)

    def report_plan_for(self, run: Run) -> ReportPlan:
        """With the study's waves, and with all that the themes left out of it last held."""
        plan, question = self.report_plan, self.question
        chosen_in = question.themes_from(plan.themes_of) or question.find_run(plan.themes_of)
        if chosen_in and plan.leave_out_themes and plan.themes_of != run.themes.origin:
            with suppress(Unreadable):
                plan = with_members_in(chosen_in.run.get(), plan)
        waves = names_of_waves(self.data.waves)
        return replace(plan, wave_column=self.wave_column, wave_names=waves).suited_to(run)

    def keep_report_plan(self, plan: ReportPlan, seen: ReportPlan | None = None) -> None:
        """Store what `plan` changes in the plan that was `seen`. Another tab's changes stay."""
        key, was = self.key, plain((seen or self.report_plan).as_json())
        changed = differences(was, plain(plan.as_json()))

        def update(record: StudyRecord) -> StudyRecord:
            state = record.state(key)
            report = {**state.work.report, **changed}
            if (
                "summary" in changed
                and (held := state.work.report.get("summary", "")) != was["summary"]
            ):
                report["summary"] = both_texts(held, changed["summary"], was["summary"])
            after = State(state.data, replace(state.work, report=report))
            return history.with_step(record, key, after, "report", plan_change(changed), calls=())

        if changed:
            self.update(update)

    def opened(self, run: Ref[SavedRun]) -> Run:
        return self.workspace.runs.opened(run)

    def saved(self, run: Run) -> Ref[SavedRun]:
        question = self.question
        latest = [each.run for each in question.runs[::-1][:2]]
        themes = question.work.themes
        return self.workspace.runs.saved(run, [themes.run, *latest] if themes else latest)

    def runs(self) -> list[RunRecord]:
        """Every saved run that this release can make sense of, newest first."""
        return [each for each in self.question.runs[::-1] if each.settings]

    def load_run(self, run_id: str) -> Run:
        """A saved run, with the user's names for its clusters."""
        if not (found := self.question.find_run(run_id)):
            raise InputError("That run is no longer in the study.")
        return self.with_names(self.opened(found.run))

    def held_run(self, settings: Settings, as_left: bool = True) -> Run | None:
        """The saved run for `settings`. An earlier release's counts only `as_left` on show."""
        fingerprint, question = self.work.documents.fingerprint, self.question
        left = question.left.get(settings.method) if as_left else None
        for each in sorted(question.runs, key=lambda each: each.id != left):
            is_new = each.release == __version__ and each.settings == settings
            is_left = each.id == left and each.asked_settings == settings
            if each.fingerprint == fingerprint and (is_new or is_left):
                with suppress(Unreadable):
                    return self.opened(each.run)
        return None

    def fit_of(
        self, settings: Settings, on_step: OnStep = ignore_step, as_left: bool = True
    ) -> Run:
        """The plain fit for `settings`, which is not saved yet if it is new."""
        if run := self.held_run(settings, as_left):
            return run
        self.recall_vectors()
        return pipeline.fit(self.corpus, settings, on_step)

    def fitted(self, method: str | None = None, on_step: OnStep = ignore_step) -> Run:
        """The plain fit that the controls ask of `method`, whatever the user has made of it."""
        settings = self.settings(method)
        self.save_run(run := self.fit_of(settings, on_step), settings)
        return run

    def recall_vectors(self) -> None:
        """Let the next fit use the saved sentence vectors, so that no text is encoded twice."""
        if self.record.has_uploaded_runs and self.workspace.folder:
            return
        if latest := self.question.work.themes or next(iter(self.runs()), None):
            with suppress(Unreadable):
                pipeline.remember(self.opened(latest.run))

    def save_run(self, run: Run, asked: Settings, shown: bool = True) -> None:
        """Keep a plain fit, and note that it is the one on show for its method."""
        key, question = self.key, self.question
        held = question.find_run(run.id)
        if held is None or not self._is_readable(held):
            held = _described(run, self.saved(run))
        elif not shown or (
            question.left.get(asked.method) == run.id and held.asked_settings == asked
        ):
            return
        added = replace(held, asked=asked.flat())

        def update(record: StudyRecord) -> StudyRecord:
            latest = record.questions[key]
            left = {**latest.left, asked.method: run.id} if shown else latest.left
            runs = {each.id: each for each in (*latest.runs, added)}
            spare = [
                name
                for name, each in runs.items()
                if not each.run.origin and name not in left.values()
            ]
            for name in spare[:-_MOST_RUNS_IN_MEMORY]:  # they can be fitted again
                del runs[name]
            return history.with_question(record, key, runs=tuple(runs.values()), left=left)

        self.update(update, by_user=False, needs_room=True)

    def delete_runs(self, *run_ids: str) -> None:
        """Themes that started as one of them stay."""
        key = self.key

        def update(record: StudyRecord) -> StudyRecord:
            runs = tuple(each for each in record.questions[key].runs if each.id not in run_ids)
            return history.with_question(record, key, runs=runs)

        self.workspace.remove(
            lambda index: self._updated(index, update) if self.id in index.studies else index
        )

    def with_names(self, run: Run) -> Run:
        """A plain fit as the user knows it, if they have made themes of it."""
        question = self.question
        if not (themes := question.themes_from(run.id)):
            return run
        theirs = self.opened(themes.run)
        is_unchanged = all(
            np.array_equal(run.clustering.labels(side), theirs.clustering.labels(side))  # type: ignore[arg-type]
            for side in SIDES
        )
        if themes is not question.work.themes or is_unchanged:
            return theirs
        records = {
            (side, number): Theme(record.key, record.name, record.note)
            for side in SIDES
            for number in run.clustering.ids(side)
            for record in [theirs.themes.of(side, number)]
        }
        return replace(run, themes=Themes(records=records))

    def _is_readable(self, record: RunRecord) -> bool:
        with suppress(Unreadable):
            return bool(self.opened(record.run))
        return False

    def _record_in(self, index: Index) -> StudyRecord:
        if self.id not in index.studies:
            raise InputError("That study has been deleted.")
        return index.studies[self.id].get()

    def _updated(self, index: Index, update: Update) -> Index:
        before = self._record_in(index)
        after = update(before)
        if after is before:
            return index
        return replace(index, studies={**index.studies, self.id: Ref.to(after)})


def until_settled(attempt: Callable[[], T]) -> T:
    """Work a change out again for as long as another tab gets in first."""
    while True:
        with suppress(_Overtaken):
            return attempt()


def with_controls(
    record: StudyRecord, key: str, values: dict[str, Any], by_user: bool = True
) -> StudyRecord:
    """A control that themes follow makes a step, once there is a fit or a step to go back to."""
    question, state = record.questions[key], record.state(key)
    held = usable({**question.view, **state.work.controls})
    changed = differences(held, values)
    keeps_cut = changed.keys() <= {"method", "seed", "alpha"} and not values.keys() & COUNTS
    record = history.with_question(
        record,
        key,
        view={**question.view, **unfollowed(values)},
        cut=question.cut if keeps_cut else (),
        shows_themes=question.shows_themes and "method" not in values and "seed" not in changed,
    )
    if not (
        stepped := {
            name: value for name, value in changed.items() if name not in unfollowed(changed)
        }
    ):
        return record
    work = replace(state.work, controls=followed(held | values))
    if not (work.themes or record.steps(key) or (by_user and question.left)):
        return history.with_work(record, key, work)
    # With themes, a changed count is told by the themes that it splits or merges.
    told = {name: value for name, value in stepped.items() if not (work.themes and name in COUNTS)}
    said = " ".join(describe_changes(held, told))
    return history.with_step(record, key, State(state.data, work), "settings", said, calls=())


def plain(value: Any) -> Any:
    """As it comes back from a file."""
    return parse_json(json_bytes(value))


def _described(run: Run, saved: Ref[SavedRun]) -> RunRecord:
    values, clustering = run.settings.flat(), run.clustering
    return RunRecord(
        run.id,
        saved,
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
