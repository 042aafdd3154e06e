"""Writing a study's files without writing over anybody's work."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from coclust.errors import InputError
from coclust.store.files import write_whole
from coclust.study.inputs import uploads_of
from coclust.study.open_study import OpenStudy
from coclust.workspace.file import read_archive
from coclust.workspace.index import NewerFormat
from coclust.workspace.records import Index


def check_suffix(file: str | PathLike, *written: str) -> None:
    """Word could not open a web page called report.docx. A name with no suffix misleads nobody."""
    if (suffix := Path(file).suffix.lower()) not in ("", *written):
        raise InputError(
            f"This is written as {written[0]}, not as {suffix}. Change the name {file}."
        )


def write(
    study: OpenStudy,
    file: str | PathLike,
    data: bytes,
    inputs: Collection[Path],
    overwrite: bool,
    holds_all: bool = False,
) -> None:
    """`inputs` are the paths that the study has read. `holds_all` is for the whole study."""

    def check(target: Path) -> None:
        if not overwrite and (why := _why_not(study, target, inputs, holds_all)):
            raise InputError(f"{file} {why} Choose another name, or pass overwrite=True.")

    write_whole(file, data, check)


def _why_not(study: OpenStudy, target: Path, inputs: Collection[Path], holds_all: bool) -> str:
    held = [
        each
        for each in (study.data.additional_files, *(wave.files for wave in study.data.waves))
        if each
    ]
    names = {name for files in held for name, _ in uploads_of(files)}
    if target.name in names or any(each.exists() and target.samefile(each) for each in inputs):
        return "is one of this study's inputs."
    if not (index := _workspace_in(target)):
        return ""
    if len(index.studies) > 1:
        return "holds several studies, and would keep only this one."
    for study_id, ref in index.studies.items():
        saved, own = ref.get(), study.record.questions
        if not saved.data.is_excerpt and (not holds_all or study.data.is_excerpt):
            return "holds a whole study, which would be lost."
        if study_id == study.id and any(
            key not in own or question.work.revision not in own[key].known_revisions
            for key, question in saved.questions.items()
            if question.work.themes or question.work.report or key in own
        ):
            return "holds work that this study lacks. Take that in first, with join()."
    return ""


def _workspace_in(file: Path) -> Index | None:
    try:
        return read_archive(file.read_bytes())
    except NewerFormat as error:
        raise InputError(
            f"{file} was saved by a later release, and is not written over."
        ) from error
    except InputError:
        return None
