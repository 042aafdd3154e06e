"""The command and the Python that repeat a run, from the folder that holds its input."""

import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from coclust.corpus.column_choices import FIELDS
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import ColumnType, Corpus, Layout, ReadOptions, RowFilter, Source
from coclust.corpus.samples import SAMPLES, load_sample, sample_key_of
from coclust.release import __version__
from coclust.run import Run
from coclust.settings import PARAMETERS, Settings
from coclust.workspace.file import FILE_NAME
from coclust.workspace.records import Call, Change

_NOT_ONE_FILE = re.compile(r"Pasted text|Table|Texts|[\d,]+ files")
_ALWAYS_SHOWN = ("method", "doc_clusters", "seed")
_REPEATABLE = ("fit", "edit", "start_afresh")  # an opened file could name anything
_IMPORTS = {
    "pathlib": ["Path"],
    "coclust": ["Study"],
    "coclust.corpus.build": ["make_corpus"],
    "coclust.corpus.model": ["ColumnType", "Layout", "ReadOptions", "RowFilter"],
    "coclust.corpus.read": ["read_path"],
    "coclust.corpus.samples": ["load_sample"],
}


def replay_needs(corpus: Corpus) -> list[str]:
    """The files that the replay reads. Pasted text and joined uploads come from the workspace."""
    names = [] if sample_key_of(corpus.source) else [corpus.source.name]
    if corpus.additional_source and not _has_usual_additional(corpus):
        names.append(corpus.additional_source.name)
    return [FILE_NAME] if any(map(_NOT_ONE_FILE.fullmatch, names)) else names


def program() -> list[str]:
    """What starts this very installation. After `python start.py` it is not on the PATH."""
    found = shutil.which("coclust")
    is_ours = found and Path(found).parent == Path(sysconfig.get_path("scripts"))
    return ["coclust"] if is_ours else [sys.executable, "-m", "coclust"]


def replay_command(run: Run, start: Sequence[str] = ("coclust",)) -> str:
    """Quoted for a POSIX shell."""
    words = [FILE_NAME, "--my-themes"]
    if not run.themes.origin:
        words = input_arguments(run.corpus) + setting_arguments(_telling_settings(run.settings))
    return shlex.join([*start, "run", *words, "--out", "results"])


def input_arguments(corpus: Corpus) -> list[str]:
    """INPUT, and the options that make the command line read it as `corpus`."""
    return [FILE_NAME] if replay_needs(corpus) == [FILE_NAME] else list(_input_words(corpus))


def setting_arguments(values: Mapping[str, Any]) -> list[str]:
    """The options that give these settings."""
    words = []
    for name, value in values.items():
        option = PARAMETERS[name].option
        if isinstance(value, bool):
            words.append(option if value else f"--no-{option[2:]}")
        elif value not in (None, ()):
            words += _option(option, value)
    return words


def replay_python(run: Run, steps: Sequence[Change] = ()) -> str:
    """It leaves `study`, its `run`, and `documents`, a DataFrame with each row's cluster.

    `steps` are the history of the user's themes.
    """
    body = "\n".join([*_study_lines(run, steps), "run, documents = study.run, study.documents()"])
    imports = [
        f"from {module} import {', '.join(used)}"
        for module, names in _IMPORTS.items()
        if (used := [name for name in names if re.search(rf"\b{name}[(.]", body)])
    ]
    return "\n".join([*imports, "", body, ""])


def _study_lines(run: Run, steps: Sequence[Change]) -> Iterator[str]:
    """The user's themes are made again edit by edit, unless only the saved study holds a step."""
    if not run.themes.origin:
        yield from _corpus_lines(run.corpus)
        yield f"study = Study(corpus).fit({_keywords(_telling_settings(run.settings))})"
        return
    calls = _calls(steps)
    if not calls or run.release != __version__ or replay_needs(run.corpus) == [FILE_NAME]:
        yield f"study = Study.load({FILE_NAME!r})"
        return
    yield from _corpus_lines(run.corpus)
    first = _telling_settings(Settings.of(**calls[0].arguments))
    yield f"study = Study(corpus, {_keywords(first)})"
    for call in calls[1:]:
        arguments = dict(call.arguments)
        given = [repr(arguments.pop("verb"))] if call.verb == "edit" else []
        yield f"study.{call.verb}({', '.join(filter(None, [*given, _keywords(arguments)]))})"


def _calls(steps: Sequence[Change]) -> list[Call]:
    """From the making of the study on; none if a step since then cannot be repeated."""
    calls: list[Call] = []
    for step in reversed(steps):
        if step.calls is None:
            break
        calls[:0] = step.calls
        if calls and calls[0].verb == "Study":
            return calls if all(each.verb in _REPEATABLE for each in calls[1:]) else []
    return []


def _keywords(values: Mapping[str, Any]) -> str:
    """An opened file could hold anything as a name, and this is code that the user will run."""
    if all(name.isidentifier() for name in values):
        return ", ".join(f"{name}={value!r}" for name, value in values.items())
    return f"**{dict(values)!r}"


def _telling_settings(settings: Settings) -> dict[str, Any]:
    return {
        name: value
        for name, value in settings.flat().items()
        if name in _ALWAYS_SHOWN or value != PARAMETERS[name].default
    }


def _usual(corpus: Corpus) -> tuple[Layout, Source | None]:
    """The layout and the additional documents that the input gets when nothing is said."""
    key = sample_key_of(corpus.source)
    if key and not SAMPLES[key].needs_download:  # showing a command must never start a download
        return load_sample(key).layout, load_sample(key).additional_source
    return guess_layout(corpus.source), None


def _has_usual_additional(corpus: Corpus) -> bool:
    own, usual = corpus.additional_source, _usual(corpus)[1]
    if own is None or usual is None:
        return own is usual
    return own.name == usual.name and own.table.equals(usual.table)


def _option(flag: str, value: Any) -> Iterator[str]:
    for each in (value or ("",)) if isinstance(value, tuple) else (value,):
        yield from (flag, str(each))


def _path(source: Source) -> str:
    """The name, such that the command line takes it for nothing but a file."""
    mistakable = source.name.startswith(("-", "sample:")) and not sample_key_of(source)
    return f"./{source.name}" if mistakable else source.name


def _read_words(source: Source, prefix: str) -> Iterator[str]:
    yield _path(source)
    for name, value in asdict(source.options).items():
        if value and not sample_key_of(source):
            yield from _option(prefix + name, value)


def _input_words(corpus: Corpus) -> Iterator[str]:
    yield from _read_words(corpus.source, "--")
    layout, usual = corpus.layout, _usual(corpus)[0]
    if not sample_key_of(corpus.source):
        usual = replace(usual, text_columns=())  # too important to leave to a guess
    for name, value in vars(layout).items():
        if value == getattr(usual, name):
            continue
        if isinstance(value, RowFilter):
            yield from _option(f"--{name}-column", value.column)
            yield from _option(f"--{name}-value", value.values)
        elif name == "column_types":
            yield from (word for each in value for word in _column_words(each))
        else:
            yield from _option("--" + name.replace("_", "-").replace("columns", "column"), value)
    if not _has_usual_additional(corpus):
        yield "--additional"
        additional = corpus.additional_source
        yield from _read_words(additional, "--additional-") if additional else [""]


def _column_words(chosen: ColumnType) -> Iterator[str]:
    for field in FIELDS:
        values = getattr(chosen, field)
        for each in (values,) if values and isinstance(values, str) else values:
            words = each if isinstance(each, tuple) else (each,)
            yield from (f"--column-{field}", chosen.column, *map(str, words))


def _corpus_lines(corpus: Corpus) -> Iterator[str]:
    key = sample_key_of(corpus.source)
    usual_additional = _has_usual_additional(corpus)
    if replay_needs(corpus) == [FILE_NAME]:
        yield f"corpus = Study.load({FILE_NAME!r}).corpus"
    elif key and usual_additional and corpus.layout == _usual(corpus)[0]:
        yield f"corpus = load_sample({key!r})"
    else:
        yield f"source = {_source_code(corpus.source)}"
        yield f"layout = {_construction(corpus.layout)}"
        if corpus.additional_source is None:
            yield "corpus = make_corpus(source, layout)"
            return
        if usual_additional:
            yield f"additional = load_sample({key!r}).additional_source"
        else:
            yield f"additional = {_source_code(corpus.additional_source)}"
        yield "corpus = make_corpus(source, layout, additional)"


def _source_code(source: Source) -> str:
    if key := sample_key_of(source):
        return f"load_sample({key!r}).source"
    options = "" if source.options == ReadOptions() else f", {_construction(source.options)}"
    return f"read_path(Path({source.name!r}){options})"


def _construction(value: Layout | ReadOptions) -> str:
    arguments = [f"{name}={each!r}" for name, each in vars(value).items() if each]
    return f"{type(value).__name__}({', '.join(arguments)})"
