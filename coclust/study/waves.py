"""A study's waves as one table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import pandas as pd

from coclust.corpus.joined_files import spelt_alike, spelt_as, with_declarations
from coclust.corpus.model import DETECTED_LANGUAGE, Layout, Source
from coclust.corpus.read.header import unique_names
from coclust.corpus.read.unpacking import check_shape
from coclust.errors import InputError
from coclust.messages import listed
from coclust.workspace.records import Wave


def followed_by(waves: Sequence[Wave], new: Wave) -> tuple[Wave, ...]:
    """Beside a wave called "October", a first one called "September.xlsx" loses its suffix."""
    first, short = waves[0], PurePath(waves[0].name).stem
    if len(waves) == 1 and first.files and not PurePath(new.name).suffix and short != new.name:
        first = replace(first, name=short)
    return first, *waves[1:], new


def names_of_waves(waves: Sequence[Wave]) -> tuple[tuple[str, bool], ...]:
    """Each name, and whether it is a file's. The first wave's is never one that the user gave."""
    return tuple(
        (wave.name, bool(wave.files) and (place == 0 or wave.name == wave.source.get().name))
        for place, wave in enumerate(waves)
    )


def joined_waves(waves: Sequence[Wave]) -> tuple[Source, str]:
    """The waves one below the other, and the added column that says which each row came in."""
    sources = [wave.source.get() for wave in waves]
    if any(source.counts is not None for source in sources):
        raise InputError("Waves are for texts. A count table cannot take or be one.")
    first = sources[0]
    sources = spelt_alike([replace(wave.source.get(), table=_aligned(wave)) for wave in waves])
    table = pd.concat([each.table for each in sources], ignore_index=True).fillna("").astype("str")
    check_shape(first.name, len(table), table.size)
    column = unique_names([*table.columns, "wave"])[-1]
    table[column] = [wave.name for wave in waves for _ in range(len(wave.source.get().table))]
    source = replace(
        first,
        name=f"{len(waves)} files",
        table=table,
        header=(*first.header, *table.columns[len(first.header) :]),
        notes=tuple(f"{wave.name}: {note}" for wave in waves for note in wave.source.get().notes),
        lines=None,
    )
    return with_declarations(source, sources), column


def checked_wave(wave: Wave, layout: Layout) -> Wave:
    """`wave`, as one more of a study that has this layout."""
    table = wave.source.get().table
    texts = wave.text_columns or layout.text_columns
    needed = {
        layout.keep.column if layout.keep else "": "chooses the rows to use",
        layout.weight_column: "holds the weights",
    }
    held = {"", DETECTED_LANGUAGE, *spelt_as([*texts, *needed], list(table)).values()}
    if missing := [each for each in texts if each not in held]:
        raise InputError(
            f"{wave.name} has no column “{missing[0]}”. Say which holds its text: "
            f"{listed(list(table.columns), 50)}."
        )
    for name, purpose in needed.items():
        if name not in held:
            raise InputError(f"{wave.name} has no column “{name}”, which {purpose}.")
    return replace(wave, read_as=wave.read_as or layout.text_columns) if wave.text_columns else wave


def _aligned(wave: Wave) -> pd.DataFrame:
    """A wave's table, with its text under the study's own text columns."""
    table, theirs, ours = wave.source.get().table, wave.text_columns, wave.read_as
    if theirs == ours:
        return table
    cells = zip(*(table[each] for each in theirs), strict=True)
    texts = dict.fromkeys(ours, "") | {ours[0]: ["\n\n".join(filter(None, row)) for row in cells]}
    return table.drop(columns=list(theirs)).assign(**texts)
