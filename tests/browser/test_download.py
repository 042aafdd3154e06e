"""The first corpus that is not English, on a machine that lacks the multilingual model."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from coclust.features.meaning import download
from coclust.progress import ignore_step
from tests.browser.driver import Server
from tests.features.hub import serving

MODEL = download.MULTILINGUAL_MODEL
ANSWERS = [
    f"{subject} ist {judgement} und das finden wir nicht gut"
    for subject in ("Der Bus zum Bahnhof", "Der Park am Fluss", "Die Praxis beim Markt")
    for judgement in ("schmutzig", "teuer", "laut", "klein", "voll", "alt", "kalt", "dunkel")
]


@contextmanager
def german_upload(new_visit, tmp_path, **conduct):
    """The stand-in for Hugging Face has only the multilingual model, and the cache the English."""
    english = download.cached_folder(download.ENGLISH_MODEL) or download.download(
        download.ENGLISH_MODEL, ignore_step
    )
    (cache := tmp_path / "cache").mkdir()
    (cache / english.parents[1].name).symlink_to(english.parents[1])
    files = dict.fromkeys(download.DEFAULTS[MODEL].files, b"{}")
    with serving(files | {"model.safetensors": bytes(300_000_000)}) as hub:
        vars(hub).update(conduct)
        with Server(
            tmp_path / "server", HF_ENDPOINT=hub.address, HF_HUB_CACHE=str(cache)
        ) as server:
            visit = new_visit(server).open()
            visit.settle()
            visit.upload("antworten.csv", "\n".join(["Antwort", *ANSWERS]).encode())
            yield visit
            visit.page.close()


def test_the_download_shows_its_size_and_progress_and_can_be_passed_by(new_visit, tmp_path):
    with german_upload(new_visit, tmp_path, pause=4) as visit:
        page = visit.page
        expect(page.get_by_text(re.compile(r"once: [1-9]\d* of 480 MB")).first).to_be_in_viewport()
        page.get_by_role("button", name="Go on by words instead").first.click()
        expect(page.locator(".cc-card").first).to_contain_text("Read")
        expect(page.get_by_text("Downloading")).to_have_count(0)


def test_a_failed_download_is_told_on_the_first_screen(new_visit, tmp_path):
    with german_upload(new_visit, tmp_path, status=403) as visit:
        notice = visit.page.get_by_text(re.compile("HTTP status 403.*words alone"))
        expect(notice).to_be_in_viewport()
