"""A study's files and columns. Each verb changes one thing, and keeps the other choices."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any, Self

import pandas as pd

from coclust.corpus.layout import column_named
from coclust.corpus.model import GUESS_ALL, ReadOptions
from coclust.errors import InputError
from coclust.messages import listed
from coclust.progress import OnStep, ignore_step
from coclust.study import inputs as making
from coclust.study.inputs import Data
from coclust.study.keeping import Keeping, Overtaken, until_settled
from coclust.study.waves import followed_by
from coclust.workspace.parts import Ref
from coclust.workspace.records import Inputs, StudyRecord, Wave


class Reading(Keeping):
    @property
    def wave_column(self) -> str:
        """The column that says which wave a row came in; "" with only one."""
        return self.record.inputs.wave_column

    def use_columns(self, **columns: Any) -> Self:
        """Change what some columns are for, or which rows take part.

        Parameters
        ----------
        columns : `text`, `label`, `id`, `metadata`, `passage_words`, `keep` or `date_order`, as
            for `Study`.

        Examples
        --------
        >>> study.use_columns(keep={"trip": ["leisure"]})  # doctest: +SKIP
        """
        _check_names(columns, making.LAYOUT_OPTIONS)

        def change(inputs: Inputs) -> Inputs:
            corpus = inputs.corpus.get()
            layout = making.changed_layout(corpus.source, corpus.layout, **columns)
            return making.remade(inputs, layout, corpus.additional_source)

        return self._change_inputs(change)

    def use_additional(
        self,
        data: Data | None,
        options: ReadOptions = GUESS_ALL,
        on_step: OnStep = ignore_step,
    ) -> Self:
        """Give the related documents for top-k similarity, or None to remove them."""
        wave = None if data is None else making.read_wave(data, options, on_step)
        source, files = (wave.source.get(), wave.files) if wave else (None, None)

        def change(inputs: Inputs) -> Inputs:
            made = making.remade(inputs, inputs.corpus.get().layout, source)
            return replace(made, additional_files=files)

        return self._change_inputs(change)

    def read_additional(self, *, on_step: OnStep = ignore_step, **options: Any) -> Self:
        """Read the file of related documents again another way, with the options of `read`."""
        _check_names(options, making.READ_OPTIONS)

        def change(inputs: Inputs) -> Inputs:
            corpus = inputs.corpus.get()
            if not (source := corpus.additional_source):
                raise InputError("The study has no file of additional documents.")
            wave = Wave(source.name, Ref.to(source), inputs.additional_files)
            asked = making.changed_options(source.options, **options)
            again = making.read_again(wave, asked, on_step)
            return making.remade(inputs, corpus.layout, again.source.get())

        return self._change_inputs(change)

    def read(self, *, wave: str = "", on_step: OnStep = ignore_step, **options: Any) -> Self:
        """Read the study's file again another way. The other choices stay.

        Parameters
        ----------
        options : `sheet`, `kind`, `header`, `separator`, `unit` or `encoding`. None or "" leaves
            one to be worked out.
        wave : the name of the wave to read again, if not the first.

        Examples
        --------
        >>> study.read(sheet="March", header=4)  # doctest: +SKIP
        """
        _check_names(options, making.READ_OPTIONS)

        def change(inputs: Inputs) -> Inputs:
            waves, place = list(inputs.waves), _place_of(inputs, wave)
            asked = making.changed_options(waves[place].options, **options)
            waves[place] = making.read_again(waves[place], asked, on_step)
            return making.with_waves(inputs, tuple(waves))

        return self._change_inputs(change)

    def how_read(self, wave: str = "") -> pd.DataFrame:
        """A row for each option of `read` that applies: its `value`, and whether it was `guessed`.

        Examples
        --------
        >>> study.how_read().loc["header", "value"]  # doctest: +SKIP
        '4'
        """
        inputs = self.record.inputs
        source = inputs.waves[_place_of(inputs, wave)].source.get()
        used = {name: value for name, value in asdict(source.used).items() if value}
        guessed = [not getattr(source.options, name) for name in used]
        return pd.DataFrame({"value": list(used.values()), "guessed": guessed}, list(used))

    def replace_data(
        self,
        data: Data,
        *,
        wave: str = "",
        on_step: OnStep = ignore_step,
        **options: Any,
    ) -> Self:
        """Put a corrected file in place of the old one. Columns, settings and themes stay.

        Parameters
        ----------
        data : a path, a DataFrame or a list of texts.
        wave : the name of the wave to replace, if not the first.
        options : as for `read`. Those that were chosen for the old file stay too.

        Examples
        --------
        >>> study.replace_data("survey_corrected.xlsx")  # doctest: +SKIP
        """
        _check_names(options, making.READ_OPTIONS)
        inputs = self.record.inputs
        place = _place_of(inputs, wave)
        old = inputs.waves[place]
        new = making.read_wave(data, making.changed_options(old.options, **options), on_step)
        # A wave's name is a value of the wave column, which filters and crossings go by.
        named = (
            replace(new, name=old.name, text_columns=old.text_columns) if inputs.waves[1:] else new
        )
        self._change_inputs(
            lambda inputs: making.with_waves(
                inputs, (*inputs.waves[:place], named, *inputs.waves[place + 1 :])
            )
        )
        if not place:
            digest = making.digest_of(new)
            self._update(lambda record: replace(record, title=new.name, sample="", digest=digest))
        return self

    def add(
        self,
        data: Data,
        name: str = "",
        text: str | Sequence[str] | None = None,
        *,
        on_step: OnStep = ignore_step,
        **options: Any,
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
        wave = making.read_wave(data, making.changed_options(GUESS_ALL, **options), on_step)
        source = wave.source.get()
        table = source.table
        names = (text,) if isinstance(text, str) else text or ()
        columns = tuple(column_named(source, each) for each in names)
        taken = [each.name for each in self.record.inputs.waves]
        if name in taken:
            raise InputError(f"There is a wave called {name} already. Give this one another name.")
        name = name or (
            f"Wave {len(taken) + 1}" if wave.name in taken or not wave.files else wave.name
        )
        only = tuple(table.columns) if table.shape[1] == 1 else ()
        wave = replace(wave, name=name, text_columns=columns or only)
        earlier = self.record.inputs
        joined = making.with_waves(earlier, followed_by(earlier.waves, wave))
        if not self.has_themes:
            self.edit("keep")
        self._change_inputs(
            lambda inputs: (
                joined
                if inputs.fingerprint == earlier.fingerprint
                else making.with_waves(inputs, followed_by(inputs.waves, wave))
            )
        )
        self.show_themes()
        self.catch_up(on_step)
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


def _place_of(inputs: Inputs, wave: str) -> int:
    names = [each.name for each in inputs.waves]
    if wave and wave not in names:
        raise InputError(f"There is no wave called {wave}. The waves are: {listed(names)}.")
    return names.index(wave) if wave else 0


def _check_names(given: dict[str, Any], known: tuple[str, ...]) -> None:
    if unknown := given.keys() - set(known):
        raise InputError(
            f"There is no option called {min(unknown)}. Choose from {', '.join(known)}."
        )
