"""A study's files and columns. Each verb changes one thing, and keeps the other choices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from coclust.corpus.model import GUESS_ALL, OnProgress, ReadOptions, ignore_progress
from coclust.errors import InputError
from coclust.store.records import Inputs, StudyRecord
from coclust.study import inputs as making
from coclust.study.inputs import Data
from coclust.study.keeping import Keeping, Overtaken, until_settled


class Reading(Keeping):
    @property
    def wave_column(self) -> str:
        """The column that says which wave a row came in; "" with only one."""
        return self.record.inputs.wave_column

    def use_columns(self, **columns: Any) -> Self:
        """Change what some columns are for, or which rows take part.

        Parameters
        ----------
        columns : `text`, `label`, `id`, `metadata`, `passage_words` or `keep`, as for `Study`.

        Examples
        --------
        >>> study.use_columns(keep={"trip": ["leisure"]})  # doctest: +SKIP
        """
        _check_names(columns, making.LAYOUT_OPTIONS)

        def change(inputs: Inputs) -> Inputs:
            corpus = inputs.corpus.get()
            layout = making.changed_layout(corpus.layout, **columns)
            return making.remade(inputs, layout, corpus.additional_source)

        return self._change_inputs(change)

    def use_additional(
        self,
        data: Data | None,
        options: ReadOptions = GUESS_ALL,
        on_progress: OnProgress = ignore_progress,
    ) -> Self:
        """Give the related documents for top-k similarity, or None to remove them."""
        source = None if data is None else making.read_wave(data, options, on_progress).source.get()
        return self._change_inputs(
            lambda inputs: making.remade(inputs, inputs.corpus.get().layout, source)
        )

    def read(self, *, on_progress: OnProgress = ignore_progress, **options: str) -> Self:
        """Read the study's file again another way, as in `study.read(sheet="March")`."""
        _check_names(options, making.READ_OPTIONS)

        def change(inputs: Inputs) -> Inputs:
            first, *later = inputs.waves
            again = making.read_again(first, replace(first.options, **options), on_progress)
            return making.with_waves(inputs, (again, *later))

        return self._change_inputs(change)

    def replace_data(
        self, data: Data, *, on_progress: OnProgress = ignore_progress, **options: str
    ) -> Self:
        """Put a corrected file in place of the first one. Columns, settings and themes stay."""
        _check_names(options, making.READ_OPTIONS)
        asked = replace(self.record.inputs.waves[0].options, **options)
        wave = making.read_wave(data, asked, on_progress)
        self._change_inputs(lambda inputs: making.with_waves(inputs, (wave, *inputs.waves[1:])))
        self._update(
            lambda record: replace(
                record, title=wave.name, sample="", digest=making.digest_of(wave)
            )
        )
        return self

    def add(
        self,
        data: Data,
        name: str = "",
        text: str | Sequence[str] | None = None,
        *,
        on_progress: OnProgress = ignore_progress,
        **options: str,
    ) -> Self:
        """Add a wave: its rows join the study under the same themes, which are kept from then on.

        Parameters
        ----------
        data : a path, a DataFrame or a list of texts.
        name : what the `wave` column calls it. By default, its file's name.
        text : its text column, if that is not called as the study's is.

        Examples
        --------
        >>> study.add("march.csv", name="March").emerging()  # doctest: +SKIP
        """
        _check_names(options, making.READ_OPTIONS)
        wave = making.read_wave(data, ReadOptions(**options), on_progress)
        table = wave.source.get().table
        columns = (text,) if isinstance(text, str) else tuple(text or ())
        taken = [each.name for each in self.record.inputs.waves]
        if name in taken:
            raise InputError(f"There is a wave called {name} already. Give this one another name.")
        name = name or (
            f"Wave {len(taken) + 1}" if wave.name in taken or not wave.files else wave.name
        )
        only = tuple(table.columns) if table.shape[1] == 1 else ()
        wave = replace(wave, name=name, text_columns=columns or only)
        earlier = self.record.inputs
        joined = making.with_waves(earlier, (*earlier.waves, wave))
        if not self.has_themes:
            self.edit("keep")
        self._change_inputs(
            lambda inputs: (
                joined
                if inputs.fingerprint == earlier.fingerprint
                else making.with_waves(inputs, (*inputs.waves, wave))
            )
        )
        self.show_themes()
        self.catch_up(lambda step: on_progress(step.stage, step.progress))
        return self

    def return_to(self, run_id: str) -> None:
        """Set the columns and the controls as they were for a saved run, and show that run."""
        if not (saved := self.record.find_run(run_id)) or not saved.asked_settings:
            raise InputError("That run is no longer in the study.")
        corpus, asked = saved.run.get().corpus, saved.asked_settings
        if not corpus.source.table.equals(self.corpus.source.table):
            raise InputError("That run was made of an earlier version of this study's file.")

        def update(record: StudyRecord) -> StudyRecord:
            return replace(
                record,
                inputs=making.inputs_of(corpus, record.inputs.waves, record.inputs.wave_column),
                controls={**record.controls, **asked.flat()},
                left={**record.left, asked.method: run_id},
                cut=(),
                shows_main=False,
            )

        self._update(update)

    def _change_inputs(self, change: Callable[[Inputs], Inputs]) -> Self:
        def attempt() -> None:
            before = self.record.inputs
            after = change(before)

            def update(record: StudyRecord) -> StudyRecord:
                if not record.inputs.corpus.is_same(before.corpus):
                    raise Overtaken
                return replace(record, inputs=after)

            self._update(update)

        until_settled(attempt)
        return self


def _check_names(given: dict[str, Any], known: tuple[str, ...]) -> None:
    if unknown := given.keys() - set(known):
        raise InputError(
            f"There is no option called {min(unknown)}. Choose from {', '.join(known)}."
        )
