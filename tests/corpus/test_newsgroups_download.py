"""The download of 20 Newsgroups, against a stand-in on loopback."""

import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from sklearn.datasets import _twenty_newsgroups

from coclust.corpus import newsgroups
from coclust.errors import InputError


def archive():
    packed, post = io.BytesIO(), b"From: a\nSubject: The final\n\nA late goal"
    with tarfile.open(fileobj=packed, mode="w:gz") as files:
        for number, part in enumerate(("train", "test")):
            about = tarfile.TarInfo(f"20news-bydate-{part}/rec.sport.hockey/{number}")
            about.size = len(post)
            files.addfile(about, io.BytesIO(post))
    return packed.getvalue()


ARCHIVE = archive()


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = self.server.fault
        if fault == "refuses":
            return self.send_error(503)
        if fault != "is silent":
            self.send_response(200)
            self.send_header("Content-Length", str(len(ARCHIVE)))
            self.end_headers()
            body = ARCHIVE[::-1] if fault == "sends another file" else ARCHIVE
            self.wfile.write(body[:50] if fault in ("breaks off", "stalls") else body)
        return fault in ("is silent", "stalls") and self.server.ended.wait(60)


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.ended = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        remote = _twenty_newsgroups.ARCHIVE._replace(
            url=f"http://127.0.0.1:{server.server_port}/",
            checksum=hashlib.sha256(ARCHIVE).hexdigest(),
        )
        monkeypatch.setattr(_twenty_newsgroups, "ARCHIVE", remote)
        monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.ended.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("refuses", "503"),
        ("is silent", "timed out"),
        ("stalls", "timed out"),
        ("breaks off", "Incomplete"),
        ("sends another file", "something else"),
    ],
)
def test_a_failed_download_says_why_and_the_next_is_kept(stand_in, monkeypatch, fault, cause):
    stand_in.fault = fault
    with monkeypatch.context() as hasty, pytest.raises(InputError, match=cause):
        hasty.setattr(newsgroups, "PATIENCE_SECONDS", 0.5 if cause == "timed out" else 20)
        newsgroups.read_newsgroups(None)
    for stand_in.fault in ("", "refuses"):
        posts = newsgroups.read_newsgroups(None).table
        assert posts["text"].tolist() == ["The final\nA late goal"] * 2
