"""The user's own themes: editing them, continuing them, and going back."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from inspect import signature
from pkgutil import iter_modules
from typing import Any, Self

import pandas as pd

from coclust.algorithms.model import Side
from coclust.analysis.describe_settings import describe_changes
from coclust.errors import InputError
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.study import edits, history
from coclust.study.continuing import continued, unthemed
from coclust.study.controls import COUNTS, basis_of, differences
from coclust.study.core import Core
from coclust.study.edits.registry import EDITS
from coclust.study.inputs import inputs_of
from coclust.study.matching import with_matched_names
from coclust.themes.model import Edit
from coclust.workspace.parts import json_bytes, parse_json
from coclust.workspace.records import FOLLOW, StudyRecord, ThemeSet

for _module in iter_modules(edits.__path__):
    import_module(f"{edits.__name__}.{_module.name}")

_NEED_NO_FIT = ("add_theme", "import_codebook")


class Overtaken(Exception):
    """Another tab changed the themes while this change was being worked out."""


class Keeping(Core):
    @property
    def has_themes(self) -> bool:
        """Whether the user has named or edited any. Until then, themes follow the controls."""
        record = self.record
        return record.find_set(record.main) is not None

    @property
    def run(self) -> Run:
        """The user's themes or, until they have any, the fit that the controls ask for."""
        return self.catch_up() if self.has_themes else self.with_names(self.fitted())

    def edit(self, verb: str, /, **arguments: Any) -> Edit:
        """Apply one edit by name, and return its record. The other verbs are short for this."""
        if verb not in EDITS:
            raise InputError(f"There is no edit called {verb}. Choose from {', '.join(EDITS)}.")
        try:
            plain = parse_json(json_bytes(arguments))
            signature(EDITS[verb]).bind(None, **plain)
        except TypeError as error:
            raise InputError(f"{verb}: {error}.") from error

        def attempt() -> Edit:
            themes, is_new = self._aimed_at(verb)
            before = themes.run.get()
            after, said = EDITS[verb](before, **plain)
            run = history.logged(before, after, verb, plain, said)
            self._commit(
                themes, is_new, lambda record: history.with_edit(record, themes, run, verb, said)
            )
            return run.themes.edits[-1]

        return until_settled(attempt)

    def rename(
        self, theme: int, name: str | None = None, note: str | None = None, side: Side = "doc"
    ) -> Self:
        """Name a theme, or write a note on it. From then on the themes are kept.

        Parameters
        ----------
        theme : its number, the `cluster` of `themes()`.
        name, note : None leaves it as it is, and "" removes it.
        side : "word" for a word cluster.

        Examples
        --------
        >>> study.rename(3, "Baggage", note="Lost and late bags")  # doctest: +SKIP
        """
        given = {
            field: text for field, text in (("name", name), ("note", note)) if text is not None
        }
        self.edit("rename", theme=theme, side=side, **given)
        return self

    def current_themes(self) -> Run | None:
        """The user's themes, if no control or column has changed since they were last continued."""
        record = self.record
        main = record.find_set(record.main)
        return main.run.get() if main and history.is_current(record, main) else None

    def catch_up(self, on_step: OnStep = ignore_step) -> Run:
        """The user's themes, continued to the controls and the corpus as they are now."""
        while not (run := self.current_themes()):
            until_settled(lambda: self._continue(on_step))
        return run

    def show_themes(self) -> None:
        self._update(lambda record: replace(record, shows_main=bool(record.main)))

    def start_afresh(self, match_names: bool = False) -> Self:
        """Replace the themes with a plain fit of the current settings. `undo` takes it back, and
        `earlier_themes` keeps the old ones.

        Parameters
        ----------
        match_names : give each old name and note to the new cluster that is most like its theme.
        """
        record, run = self.record, self.fitted()
        themes = history.new_set(run, record.inputs, record.controls)
        fresh, said = themes.run.get(), "Started afresh."
        if match_names and (old := record.find_set(record.main)):
            fresh, matched = with_matched_names(old.run.get(), fresh)
            said = f"{said} {matched}"
        self._update(
            lambda latest: history.with_edit(latest, themes, fresh, "afresh", said, as_main=True)
        )
        return self

    def earlier_themes(self) -> pd.DataFrame:
        """The sets of themes that were put aside, latest first: `key`, `names` and `changed`."""
        record = self.record
        rows = [
            (each.key, ", ".join(each.names), each.changed)
            for each in record.sets
            if each.key != record.main
        ]
        table = pd.DataFrame(rows, columns=["key", "names", "changed"])
        return table.sort_values("changed", ascending=False, ignore_index=True)

    def restore(self, key: str) -> Self:
        """Bring back one of `earlier_themes`, with the file, columns and settings that it had."""

        def update(record: StudyRecord) -> StudyRecord:
            if not (themes := record.find_set(key)):
                raise InputError(f"There are no earlier themes with the key {key}.")
            return history.with_main(record, themes, "restore", "Brought back earlier themes.")

        self._update(update)
        return self

    def history(self) -> pd.DataFrame:
        """What `undo` can take back, oldest first: `when`, `verb` and what happened, `said`."""
        rows = [(each.when, each.verb, each.said) for each in self.record.undo]
        return pd.DataFrame(rows, columns=["when", "verb", "said"])

    @property
    def can_undo(self) -> bool:
        return bool(self.record.undo)

    def undo(self) -> Self:
        """Take back the last edit or continuation, with the setting that brought it about."""
        self._update(lambda record: history.undone(record) if record.undo else _nothing_to("undo"))
        return self

    def redo(self) -> Self:
        """Make again what `undo` took back."""
        self._update(lambda record: history.redone(record) if record.redo else _nothing_to("redo"))
        return self

    def _aimed_at(self, verb: str) -> tuple[ThemeSet, bool]:
        """The themes that an edit is meant for, and whether they are only now being kept."""
        seen = self._seen
        if seen is None:
            if verb in _NEED_NO_FIT and not self.has_themes and not self.record.left:
                seen = replace(unthemed(self.corpus, self.settings()), saved_id="no fit")
            else:
                seen = self.run
        record = self.record
        if themes := record.find_set(seen.themes.key) or record.set_from(
            seen.themes.origin or seen.id
        ):
            return themes, False
        if seen.themes.key:  # what the tab showed has since been undone
            seen = self.load_run(seen.themes.origin)
        # A tab may show a run that the controls have left behind. Its themes then catch up.
        fitted = record.find_run(seen.id)
        asked = (fitted and fitted.asked_settings) or seen.settings
        basis = record.controls
        if asked != self.settings(asked.method):
            basis = {**record.controls, **asked.flat()}
        inputs = record.inputs
        if seen.corpus.fingerprint != inputs.fingerprint:
            is_same_file = seen.corpus.source is self.corpus.source
            inputs = inputs_of(seen.corpus, inputs.waves if is_same_file else ())
        return history.new_set(seen, inputs, basis), True

    def _commit(
        self, themes: ThemeSet, is_new: bool, update: Callable[[StudyRecord], StudyRecord]
    ) -> None:
        def unless_overtaken(record: StudyRecord) -> StudyRecord:
            if is_new:
                is_unchanged = record.set_from(themes.origin) is None
            else:
                latest = record.find_set(themes.key)
                is_unchanged = latest is not None and latest.run.is_same(themes.run)
            if not is_unchanged:
                raise Overtaken
            return update(record)

        self._update(unless_overtaken)

    def _continue(self, on_step: OnStep) -> None:
        record = self.record
        if not (themes := record.find_set(record.main)):
            raise InputError("This study has no themes of your own yet.")
        if history.is_current(record, themes):
            return
        if history.retraced(record):
            self._update(lambda latest: history.retraced(latest) or latest)
            return
        basis, before, corpus = (
            basis_of(record.controls),
            themes.run.get(),
            record.inputs.corpus.get(),
        )
        changed = differences(basis_of(themes.basis), basis)
        self.recall_vectors()
        after, said = continued(before, corpus, before.settings.changed(**changed), on_step)
        # A changed count already says which themes it split or merged.
        unsaid = {name: value for name, value in changed.items() if name not in COUNTS}
        said = " ".join([*describe_changes(basis_of(themes.basis), unsaid), said])
        arguments = {
            "settings": changed,
            "is_new_corpus": corpus.fingerprint != themes.inputs.fingerprint,
        }
        run = history.logged(before, after, FOLLOW, arguments, said)

        def update(latest: StudyRecord) -> StudyRecord:
            if (
                latest.inputs.fingerprint != record.inputs.fingerprint
                or basis_of(latest.controls) != basis
                or latest.main != themes.key
            ):
                raise Overtaken
            return history.with_continuation(latest, themes, run, record.inputs, basis, said)

        self._commit(themes, False, update)


def until_settled(attempt: Callable[[], Any]) -> Any:
    while True:
        try:
            return attempt()
        except Overtaken:
            continue


def _nothing_to(verb: str) -> StudyRecord:
    raise InputError(f"There is nothing to {verb}.")
