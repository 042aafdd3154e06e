"""20 Newsgroups, and the six subsets in Table 1 of the IBCC paper."""

import re
from pathlib import Path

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

_SUBJECT = re.compile(r"^Subject: *(.*)", re.MULTILINE)


def read_newsgroups(groups: tuple[str, ...] | None) -> Source:
    """The posts to `groups`, or to all twenty. The first call downloads them."""
    from sklearn.datasets import fetch_20newsgroups

    try:
        posts = fetch_20newsgroups(subset="all", categories=groups, shuffle=False, n_retries=1)
    except OSError as error:
        raise InputError(
            "20 Newsgroups could not be downloaded. It needs an internet connection the first "
            "time; the other samples work offline."
        ) from error
    labels = [posts.target_names[target] for target in posts.target]
    ids = [
        f"{group}/{Path(path).name}" for group, path in zip(labels, posts.filenames, strict=True)
    ]
    texts = [_subject_and_body(post) for post in posts.data]
    columns = [("id", ids), ("newsgroup", labels), ("text", texts)]
    return table_source("20 Newsgroups", columns, ReadOptions())


def _subject_and_body(post: str) -> str:
    headers, _, body = post.partition("\n\n")
    return "\n".join([*_SUBJECT.findall(headers)[:1], body])
