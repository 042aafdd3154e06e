"""INPUT and the options that say how to read it, shared by every command that takes a corpus."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coclust.errors import InputError
from coclust.progress import OnStep

if TYPE_CHECKING:  # pandas is too slow to import for --help
    from coclust.corpus.model import Corpus, Layout, Source

Command = Callable[..., None]

_READ_OPTIONS = {
    "sheet": ("NAME", "The workbook's sheet, or the MATLAB file's matrix."),
    "kind": ("[text|counts|triples]", "What a table holds."),
    "encoding": ("NAME", "The text encoding, such as cp1252."),
    "header": ("[yes|no|ROW]", "Whether a table has column names, or their row: 4, or 1-2."),
    "unit": ("[file|paragraph|line|turn]", "What part of a text file is one document."),
    "separator": ("[comma|semicolon|tab|bar|space|none]", "What parts a row's cells."),
}
# Options, and the fields of the layout that they set.
_ROLES = {"text_column": "text_columns", "metadata_column": "metadata_columns"}
_ROLES |= {
    name: name
    for name in (
        "label_column",
        "id_column",
        "weight_column",
        "passage_words",
        "date_order",
        "bring_in",
    )
}
# What can be said of one column: the option's values after its NAME, and the option's help.
_COLUMN_CHOICES = {
    "kind": ("KIND", "number, ordered, category, several or date."),
    "missing": ("VALUE", "A value that means no answer."),
    "order": ("VALUE", "The column's values, first to last."),
    "merged": ("VALUE INTO", "Count one value as another."),
    "numbers": ("LABEL NUMBER", "The number behind a label."),
}
# An empty NAME means none, where otherwise a column would be guessed.
_OPTIONS: dict[str, dict[str, Any]] = {
    "text_column": {"multiple": True, "help": "The column of text. Repeat it to join several."},
    "label_column": {"help": 'Known classes, used only for scores; "" for none.'},
    "id_column": {"help": 'What identifies a row; "" for row numbers.'},
    "metadata_column": {"multiple": True, "help": 'A column to explore by; repeatable, or "".'},
    "weight_column": {"help": "Survey weights, for every share and mean."},
    **{
        f"column_{field}": {
            "multiple": True,
            "nargs": 1 + len(values.split()),
            "metavar": f"NAME {values}",
            "help": f"{text} Repeatable.",
        }
        for field, (values, text) in _COLUMN_CHOICES.items()
    },
    "bring_in": {
        "multiple": True,
        "metavar": "WHAT",
        "help": "Use what is set aside: repeats, hidden-rows, previews, footers or hidden-columns.",
    },
    "passage_words": {
        "type": click.IntRange(0),
        "metavar": "N",
        "help": "Cut texts into passages of about N words; 0 keeps them whole.",
    },
    "date_order": {
        "metavar": "[dmy|mdy]",
        "help": "Whether the day or the month comes first, in dates that could be either.",
    },
    "keep_column": {"help": "Use only the rows that have a --keep-value in this column."},
    "keep_value": {"multiple": True, "metavar": "VALUE", "help": "Repeatable."},
    **{name: {"metavar": shape, "help": text} for name, (shape, text) in _READ_OPTIONS.items()},
}
_ADDITIONAL_OPTIONS: dict[str, dict[str, Any]] = {
    "additional": {"metavar": "FILE", "help": "Related documents for --top-k."},
    "additional_column": {"help": "Rows with an --additional-value here are related documents."},
    "additional_value": {"multiple": True, "metavar": "VALUE", "help": "Repeatable."},
    **{
        f"additional_{name}": {"metavar": shape, "help": f"As --{name}, for --additional."}
        for name, (shape, _) in _READ_OPTIONS.items()
    },
}


def input_options(additional: bool = True) -> Callable[[Command], Command]:
    """Add INPUT and its options to a command, which gets them all as `inputs: Inputs`."""
    options = _OPTIONS | (_ADDITIONAL_OPTIONS if additional else {})

    def decorate(function: Command) -> Command:
        @wraps(function)
        def gathered(input: str, **values: Any) -> None:
            typed = {name: values.pop(name) for name in options}
            given = {name: value for name, value in typed.items() if value not in (None, ())}
            function(inputs=Inputs(input, given), **values)

        for name, details in reversed(options.items()):
            arguments: dict[str, Any] = {"metavar": "NAME", **details}
            click.option("--" + name.replace("_", "-"), **arguments)(gathered)
        return click.argument("input")(gathered)

    return decorate


@dataclass(frozen=True)
class Inputs:
    """`name` is a file, a folder, sample:KEY or a workspace file. `given` has the typed options."""

    name: str
    given: Mapping[str, Any]

    @property
    def paths(self) -> list[Path]:
        return [Path(name) for name in (self.name, self.given.get("additional")) if name]

    def load(
        self, on_step: "OnStep", guess: "Callable[[Source], Layout] | None" = None
    ) -> "Corpus":
        """Options that were not typed follow the sample or the workspace, or else `guess`."""
        from coclust.corpus.ambiguities import open_questions
        from coclust.corpus.build import make_corpus, remade
        from coclust.corpus.layout import chosen_layout

        ready = _ready_made(self.name)
        if ready and (unused := sorted(self.given.keys() & _READ_OPTIONS.keys())):
            raise InputError(f"--{unused[0]} is for files, and {self.name} has been read already.")
        source = ready.source if ready else self._read(self.name, "", on_step)
        layout = guess(source) if guess else ready.layout if ready else None
        additional = ready.additional_source if ready and not guess else None
        if name := self.given.get("additional"):
            related = _ready_made(name)
            additional = related.source if related else self._read(name, "additional_", on_step)
        elif name == "":
            additional = None
        chosen = self._chosen()
        layout = chosen_layout(source, layout, **chosen)
        if not ready:
            corpus = make_corpus(source, layout, additional)
            asked = open_questions(corpus, ("text_columns", "weight_column") if guess else chosen)
            return replace(corpus, notes=(*corpus.notes, *asked))
        is_unchanged = layout == ready.layout and additional is ready.additional_source
        return ready if is_unchanged else remade(ready, layout, additional)

    def _read(self, name: str, prefix: str, on_step: "OnStep") -> "Source":
        from coclust.corpus.model import ReadOptions
        from coclust.corpus.read import read_path

        if not name:  # an unset shell variable must not read the whole current folder
            raise InputError("INPUT is empty. Give a file, a folder or sample:KEY.")
        options = ReadOptions(**{each: self.given.get(prefix + each, "") for each in _READ_OPTIONS})
        if not (prefix or options.kind) and any(self.given.get("text_column", ())):
            options = replace(options, kind="text")
        return read_path(Path(name), options, on_step)

    def _chosen(self) -> dict[str, Any]:
        """The fields of the layout that were typed."""
        from coclust.corpus.model import RowFilter

        chosen = {field: self.given[name] for name, field in _ROLES.items() if name in self.given}
        for role in ("keep", "additional"):
            column, values = self.given.get(f"{role}_column"), self.given.get(f"{role}_value")
            if bool(column) != bool(values):
                raise InputError(f"--{role}-column and --{role}-value go together.")
            if column is not None:
                chosen[role] = RowFilter(column, values) if values else None
        return chosen | {"column_types": self._column_types()}

    def _column_types(self) -> dict[str, dict[str, Any]]:
        types: dict[str, dict[str, Any]] = {}
        for field in _COLUMN_CHOICES:
            for name, value, *more in self.given.get(f"column_{field}", ()):
                choices = types.setdefault(name, {})
                if more:
                    choices.setdefault(field, {})[value] = more[0]
                elif field == "kind":
                    choices[field] = value
                else:
                    choices.setdefault(field, []).append(value)
        return types


def _ready_made(name: str) -> "Corpus | None":
    if name.startswith("sample:"):
        from coclust.corpus.samples import load_sample

        return load_sample(name.removeprefix("sample:"))
    if name.endswith(".coclust"):
        from coclust.study.opening import loaded

        return loaded(name).corpus
    return None
