from dataclasses import replace

from coclust import Study
from coclust.ui import run_notes
from tests.corpus.answers import ANSWERS


def test_only_related_documents_are_blamed_for_going_by_words(monkeypatch):
    monkeypatch.setattr(run_notes.session, "sample_key", lambda: None)
    run = (
        Study(ANSWERS, doc_clusters=2, min_df=1)
        .use_additional([f"{each} again" for each in ANSWERS])
        .run
    )
    chosen = replace(run, settings=run.settings.changed(similarity="words"))
    assert run_notes._lost_meaning(run) and not run_notes._lost_meaning(chosen)
