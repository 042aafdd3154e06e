"""20 Newsgroups, and the six subsets in Table 1 of the IBCC paper."""

import hashlib
import re
from functools import partial
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.header import table_source
from coclust.errors import InputError

SUBSETS: dict[str, tuple[str, ...]] = {
    "rec vs talk vs sci": (
        "rec.sport.baseball",
        "rec.sport.hockey",
        "talk.politics.mideast",
        "talk.religion.misc",
        "sci.crypt",
        "sci.electronics",
    ),
    "sci vs talk vs comp": (
        "sci.space",
        "sci.med",
        "talk.politics.misc",
        "talk.politics.guns",
        "comp.os.ms-windows.misc",
        "comp.sys.ibm.pc.hardware",
    ),
    "comp vs sci": (
        "comp.sys.ibm.pc.hardware",
        "comp.sys.mac.hardware",
        "comp.windows.x",
        "sci.med",
        "sci.space",
    ),
    "rec vs talk": (
        "rec.sport.baseball",
        "rec.sport.hockey",
        "talk.politics.mideast",
        "talk.religion.misc",
    ),
    "rec vs sci": ("rec.motorcycles", "rec.sport.hockey", "sci.crypt", "sci.electronics"),
    "sci vs talk": ("sci.crypt", "sci.space", "talk.politics.guns", "talk.politics.mideast"),
}

PATIENCE_SECONDS = 20  # with a server that has gone silent
_SUBJECT = re.compile(r"^Subject: *(.*)", re.MULTILINE)


def read_newsgroups(groups: tuple[str, ...] | None) -> Source:
    """The posts to `groups`, or to all twenty. The first call downloads them."""
    from sklearn.datasets import fetch_20newsgroups

    fetch = partial(fetch_20newsgroups, subset="all", categories=groups, shuffle=False)
    try:
        posts = fetch(download_if_missing=False)
    except OSError:
        _download()
        posts = fetch()
    labels = [posts.target_names[target] for target in posts.target]
    ids = [
        f"{group}/{Path(path).name}" for group, path in zip(labels, posts.filenames, strict=True)
    ]
    texts = [_subject_and_body(post) for post in posts.data]
    columns = [("id", ids), ("newsgroup", labels), ("text", texts)]
    return table_source("20 Newsgroups", columns, ReadOptions())


def _download() -> None:
    """Put the archive where scikit-learn looks for it. Its own download would wait for ever."""
    from sklearn.datasets import get_data_home
    from sklearn.datasets._twenty_newsgroups import ARCHIVE

    try:
        with urlopen(ARCHIVE.url, timeout=PATIENCE_SECONDS) as response:
            content = response.read()
        if hashlib.sha256(content).hexdigest() != ARCHIVE.checksum:
            raise OSError("something else came in its place")
        folder = Path(get_data_home(), "20news_home")
        folder.mkdir(exist_ok=True)
        (folder / ARCHIVE.filename).write_bytes(content)
    except (OSError, HTTPException) as error:
        raise InputError(
            f"20 Newsgroups could not be downloaded ({error}). It needs an internet connection "
            "the first time; the other samples work offline."
        ) from error


def _subject_and_body(post: str) -> str:
    headers, _, body = post.partition("\n\n")
    return "\n".join([*_SUBJECT.findall(headers)[:1], body])
