import os
import stat
import subprocess
import sys

import pytest

from coclust import InputError, Study
from coclust.paths import APP_FOLDER
from coclust.workspace.workspace import Workspace
from tests.store.runs import teaching_table
from tests.study.studies import QUICK, uploaded, written


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    teaching_table().to_csv("survey.csv", index=False)
    return Study("survey.csv", **QUICK).rename(0, "Mine")


@pytest.mark.parametrize("verb", ["codebook", "dictionary"])
def test_an_input_is_written_over_only_on_request(study, tmp_path, verb):
    study.save("work.coclust")
    before = (tmp_path / "survey.csv").read_bytes()
    for handle in (study, Study.load("work.coclust")):
        with pytest.raises(InputError, match="one of this study's inputs"):
            getattr(handle, verb)("survey.csv")
    assert (tmp_path / "survey.csv").read_bytes() == before
    getattr(study, verb)("survey.csv", overwrite=True)
    assert (tmp_path / "survey.csv").read_bytes() != before


def test_a_copy_to_share_replaces_neither_the_study_nor_a_colleague_s_work(study):
    study.save("work.coclust")
    with pytest.raises(InputError, match="whole study"):
        study.share("work.coclust")
    study.share("copy.coclust")
    study.rename(1, "Later").share("copy.coclust")
    Study.load("copy.coclust").rename(2, "Theirs").save("copy.coclust")
    with pytest.raises(InputError, match="join"):
        study.share("copy.coclust")
    study.join("copy.coclust").share("copy.coclust")


def test_two_programs_that_save_one_file_lose_nothing(study):
    study.save("work.coclust")
    first, second = Study.load("work.coclust"), Study.load("work.coclust")
    first.rename(1, "First").save("work.coclust")
    first.undo().rename(1, "First again").save("work.coclust")
    with pytest.raises(InputError, match="holds work that this study lacks"):
        second.rename(2, "Second").save("work.coclust")
    second.join("work.coclust").save("work.coclust")
    assert len(written(Study.load("work.coclust"))) == 3


def test_a_script_can_be_run_again_but_drops_no_other_study(study, tmp_path):
    for _ in range(2):
        Study("survey.csv", **QUICK).save("work.coclust")
    workspace = Workspace()
    for start in (0, 1):
        uploaded(workspace, teaching_table()[start::2])
    (tmp_path / "all.coclust").write_bytes(workspace.to_bytes())
    with pytest.raises(InputError, match="several studies"):
        Study.load("all.coclust").save("all.coclust")


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_a_file_gets_the_usual_permissions_or_keeps_its_own(study, tmp_path):
    def mode(name):
        return stat.S_IMODE((tmp_path / name).stat().st_mode)

    study.codebook("codes.csv")
    assert mode("codes.csv") == mode("survey.csv")
    (tmp_path / "codes.csv").chmod(0o600)
    study.codebook("codes.csv")
    assert mode("codes.csv") == 0o600


def test_the_next_file_clears_what_a_kill_left(study, tmp_path):
    killed = (
        "import os; from coclust.store.files import write_whole; "
        "os.replace = lambda *_: os._exit(9); write_whole('first.csv', b'private')"
    )
    subprocess.run([sys.executable, "-c", killed], env=os.environ | {"PYTHONPATH": str(APP_FOLDER)})
    assert any(each.read_bytes() == b"private" for each in tmp_path.iterdir() if each.is_file())
    study.codebook("codes.csv")
    assert {each.name for each in tmp_path.iterdir()} == {"survey.csv", "codes.csv"}
