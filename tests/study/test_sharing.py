import pandas as pd
import pytest

from coclust import Study
from coclust.study.sharing import contents_of_copy
from tests.store.runs import teaching_table
from tests.study.studies import (
    QUICK,
    as_bytes,
    labels,
    members,
    opened,
    shared,
    written,
)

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
    study.hide_words("orbit").star([0, 1]).plan_report(crosstabs="consent")
    return study.use_columns(keep={"consent": "yes"}).fit()


def test_a_copy_to_share_holds_only_the_rows_in_use_and_the_ticked_columns(confidential):
    data = shared(confidential, ["topic"])
    everything = b"".join(members(data).values())
    assert [each for each in SECRETS if each.encode() in everything] == []
    assert not any(name.endswith(".bytes") for name in members(data))
    copy, own = opened(data), confidential.documents().query("consent == 'yes'")
    assert list(copy.corpus.table) == ["topic", "text"]
    assert labels(copy) == own["cluster"].fillna(-1).tolist()
    assert written(copy) == {0: ("Final", "")}
    assert "180 of 240 rows" in contents_of_copy(confidential.run, ["topic"])[1]


def test_the_full_file_holds_everything(confidential):
    everything = b"".join(members(as_bytes(confidential)).values())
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
    copy = opened(shared(study))
    assert copy.themes()["documents"].tolist() == study.themes()["documents"].tolist()
    assert len(copy.fit(doc_clusters=3).themes()) == 3
