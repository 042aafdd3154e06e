from pathlib import Path

import pytest

from coclust.cli.output import Output
from coclust.errors import InputError

FILES = ("a.csv", "b.csv", "c.csv")


def write(folder, text, files=FILES):
    output = Output(folder, "record.json", FILES, (), overwrite=False)
    output.check()
    with output.staging({}) as staged:
        for name in files:
            (staged / name).write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("name", [*FILES, "record.json"])
def test_a_locked_file_leaves_the_folder_as_it_was_for_another_try(tmp_path, monkeypatch, name):
    write(tmp_path, "old")
    before, replace = contents(tmp_path), Path.replace

    def as_on_windows(source, target):
        if tmp_path / name in (source, target):
            raise PermissionError(13, "It is being used by another process", name)
        return replace(source, target)

    with monkeypatch.context() as locked, pytest.raises(InputError, match="close it"):
        locked.setattr(Path, "replace", as_on_windows)
        write(tmp_path, "new")
    assert contents(tmp_path) == before

    write(tmp_path, "new", FILES[:2])
    assert contents(tmp_path).keys() == {"a.csv", "b.csv", "record.json"}
    assert contents(tmp_path)["b.csv"] == "new"


def test_what_a_kill_leaves_is_in_sight_and_the_next_run_removes_it(tmp_path):
    with Output(tmp_path, "record.json", FILES, (), overwrite=False).staging({}) as staged:
        assert not staged.name.startswith(".")
    staged.mkdir()
    (staged / "a.csv").write_text("a respondent's words")
    write(tmp_path, "new")
    assert contents(tmp_path).keys() == {*FILES, "record.json"}
