import pandas as pd
import pytest

from coclust import Study
from coclust.study.sharing import contents_of_copy
from coclust.workspace.workspace import Workspace
from tests.store.runs import teaching_table
from tests.study.studies import QUICK, labels, members, opened, uploaded, written

SECRETS = ("Secret title", "Secret sheet", "secretname", "secretanswer", "consent", "Secret draft")


@pytest.fixture(scope="module")
def confidential(tmp_path_factory):
    table = teaching_table().assign(name=lambda own: "secretname " + own["id"], consent="yes")
    table.loc[::4, "consent"] = "no"
    table.loc[::4, "text"] += " secretanswer"
    file = tmp_path_factory.mktemp("confidential") / "answers.xlsx"
    with pd.ExcelWriter(file, engine="openpyxl") as book:
        table.drop(columns="id").to_excel(book, sheet_name="Answers", index=False, startrow=2)
        book.sheets["Answers"]["A1"] = "Secret title"
        book.book.create_sheet("Secret sheet").sheet_state = "hidden"
    study = Study(file, id="name", **QUICK).fit().rename(0, "Secret draft").rename(0, "Final")
    return study.use_columns(keep={"consent": "yes"}).fit()


def test_a_copy_to_share_holds_only_the_rows_in_use_and_the_ticked_columns(confidential):
    data = confidential.shared_bytes(["topic"])
    everything = b"".join(members(data).values())
    assert [each for each in SECRETS if each.encode() in everything] == []
    assert not any(name.endswith(".bytes") for name in members(data))
    copy, own = opened(data), confidential.documents().query("consent == 'yes'")
    assert list(copy.corpus.table) == ["topic", "text"]
    assert labels(copy) == own["cluster"].fillna(-1).tolist()
    assert written(copy) == {0: ("Final", "")}
    assert "180 of 240 rows" in contents_of_copy(confidential.run, ["topic"])[1]


def test_the_full_file_holds_everything(confidential):
    everything = b"".join(members(confidential.workspace.to_bytes()).values())
    assert all(each.encode() in everything for each in ("secretname", "secretanswer"))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Study("sample:teaching", top_k=5, passage_words=20, **QUICK),
        lambda: Study("sample:survey"),
        lambda: Study([("counts.csv", b"site,a,b,c\nw,5,0,1\nx,3,0,1\ny,0,4,1\nz,0,6,1\n")]),
    ],
    ids=["passages and additional documents", "meaning", "counts"],
)
def test_any_copy_opens_on_the_same_themes_and_can_be_worked_on(make):
    study = make()
    copy = opened(study.shared_bytes())
    assert copy.themes()["documents"].tolist() == study.themes()["documents"].tolist()
    assert len(copy.fit(doc_clusters=3).themes()) == 3


@pytest.mark.parametrize("is_excerpt", [False, True])
@pytest.mark.parametrize("was_named", [False, True])
def test_a_study_that_comes_back_is_one_study_with_the_work_of_both(saved, is_excerpt, was_named):
    saved.use_columns(keep={"topic": ["money", "health", "space", "cooking"]}).fit(doc_clusters=4)
    if was_named:
        saved.rename(3, "Old name")
    colleague = opened(saved.shared_bytes() if is_excerpt else saved.workspace.to_bytes())
    moved = int(colleague.run.matrix.rows[colleague.run.clustering.doc_labels == 0][-1])
    colleague.rename(0, "Typo").rename(0, "Their zero", "Their note").rename(1, "Their one")
    colleague.rename(3, "Their three").edit("move", documents=[moved], to=2)
    colleague.fit(stop_words=["orbit"])
    saved.rename(0, "My zero").rename(2, "My two").fit(stop_words=["bank"])
    for _ in range(2):
        study = opened(colleague.workspace.to_bytes(), saved.workspace)
        assert list(saved.workspace.index().studies) == [study.id] == [saved.id]
        assert written(saved) == {
            0: ("My zero", "Also named: Their zero\nTheir note"),
            1: ("Their one", ""),
            2: ("My two", ""),
            3: ("Their three", ""),
        }
        table = saved.documents()
        assert table[table["text"] == colleague.corpus.texts[moved]]["cluster"].tolist() == [2]
        assert (len(table), set(saved.controls["stop_words"])) == (240, {"orbit", "bank"})


def test_themes_that_both_of_us_added_keep_their_own_names():
    ours = uploaded(Workspace()).rename(0, "Start")
    theirs = opened(ours.workspace.to_bytes())
    for study, theme in ((ours, 1), (theirs, 2)):
        study.rename(study.edit("split", theme=theme).made[-1], f"Part of {theme}")
    opened(theirs.workspace.to_bytes(), ours.workspace)
    assert {"Part of 1", "Part of 2"} <= set(ours.themes()["name"])
    assert ours.controls["doc_clusters"] == len(ours.themes()) == 8


def test_their_work_that_cannot_be_made_again_is_kept_beside_ours():
    ours = uploaded(Workspace()).rename(0, "Start")
    theirs = opened(ours.workspace.to_bytes()).rename(1, "On a theme that we dissolved")
    ours.edit("dissolve", theme=1)
    opened(theirs.workspace.to_bytes(), ours.workspace)
    assert "On a theme that we dissolved" in ours.earlier_themes()["names"][0]
    assert "did not fit" in ours.history()["said"].iloc[-1]
