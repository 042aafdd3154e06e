"""Format 1 to format 2, from JSON to JSON, so that no later change to a dataclass can break it.

Format 1 had corpora, runs that carried names, and one set of controls. Corpora that were made of
one table become one study, and each run with names becomes a set of themes. Ids come from the
content, so that two copies of one workspace are known for the same.
"""

import hashlib
from collections import defaultdict
from typing import Any

from coclust.workspace.parts import json_bytes
from coclust.workspace.unpacking import Reader

Node = dict[str, Any]

_RELEASE = "0.1.0"
# The values with which the settings that came later do as that release did.
_AS_IT_WAS = {
    "similarity": "words",
    "other": False,
    "equal_sizes": True,
    "variants": False,
    "keep_handles": True,
}
_DEFAULTS = {
    "method": "sibcc",
    "seed": 0,
    "doc_clusters": 8,
    "word_clusters": None,
    "weighting": "log",
    "top_k": 0,
    "expansion": "balanced",
    "svd_dims": 0,
    "language": "auto",
    "min_df": 3,
    "max_df": 1.0,
    "stem": True,
    "phrases": False,
    "stop_words": [],
    "keep_words": [],
}


def migrated(contents: Node, reader: Reader) -> Node:
    return _Migration(contents, reader).index()


class _Migration:
    def __init__(self, contents: Node, reader: Reader) -> None:
        self._old, self._reader = contents, reader
        self._inputs: dict[str, Node] = {}  # by fingerprint
        self._of_source: dict[str, list[str]] = defaultdict(list)
        for fingerprint, entry in contents["corpora"].items():
            corpus = self._reader.node(entry["content"])
            corpus |= {"title": entry["title"], "fingerprint": fingerprint}
            self._of_source[corpus["source"]["part"]].append(fingerprint)
            source = self._reader.node(corpus["source"]["part"])
            wave = {"name": source["name"], "source": corpus["source"]}
            inputs = {
                "waves": [wave],
                "corpus": self._reader.added(corpus),
                "fingerprint": fingerprint,
            }
            self._inputs[fingerprint] = inputs

    def index(self) -> Node:
        current = self._old["current"]
        ids = {each: _id(source) for source, group in self._of_source.items() for each in group}
        studies = {_id(source): self._study(group) for source, group in self._of_source.items()}
        return {"studies": studies, "open": ids[current] if current else ""}

    def _study(self, fingerprints: list[str]) -> Node:
        runs = {key: run for key, run in self._old["runs"].items() if run["corpus"] in fingerprints}
        if self._old["current"] in fingerprints:
            fingerprint = self._old["current"]
            controls = _DEFAULTS | self._old["controls"]
        else:
            latest = max(runs.values(), key=_last_worked_on, default=None)
            fingerprint = latest["corpus"] if latest else fingerprints[-1]
            controls = _DEFAULTS | (latest["settings"] if latest else {})
            controls["override_cut"] = controls["method"] == "aibcc"
        # Without the override, aIBCC chose its own number of word clusters.
        if not controls.pop("override_cut", False) and controls["method"] == "aibcc":
            controls["word_clusters"] = None
        left = {
            run["settings"]["method"]: key
            for key, run in runs.items()
            if run["corpus"] == fingerprint and _is_asked_for(run["settings"], controls)
        }
        if (saved_on := self._old.get("main_run")) in runs:
            left[runs[saved_on]["settings"]["method"]] = saved_on
        sets = {key: self._themes(key, run) for key, run in runs.items() if run["annotations"]}
        main = sets.get(left.get(controls["method"], ""))
        if main:
            main["basis"] = _AS_IT_WAS | controls
        name = self._inputs[fingerprint]["waves"][0]["name"]
        study = {
            "title": self._old["corpora"][fingerprint]["title"],
            "inputs": self._inputs[fingerprint],
            "controls": _AS_IT_WAS | controls,
            "sample": name.removeprefix("sample:") if name.startswith("sample:") else "",
            "runs": [self._record(key, run) for key, run in runs.items()],
            "left": left,
            "sets": list(sets.values()),
            "main": main["key"] if main else "",
            "shows_main": bool(main),
        }
        return self._reader.added(study)

    def _run(self, key: str, run: Node) -> Node:
        return {
            "corpus": self._inputs[run["corpus"]]["corpus"],
            **{name: {"part": run[name]} for name in ("matrix", "features", "clustering")},
            "settings": _AS_IT_WAS | run["settings"],
            "seconds": run["seconds"],
            "release": _RELEASE,
            "id": key,
        }

    def _record(self, key: str, run: Node) -> Node:
        copied = ("scores", "seconds", "doc_clusters", "word_clusters", "created")
        return {
            "id": key,
            "run": self._reader.added(self._run(key, run)),
            "fingerprint": run["corpus"],
            "settings": _AS_IT_WAS | run["settings"],
            "asked": _AS_IT_WAS | run["settings"],
            "release": _RELEASE,
            **{name: run[name] for name in copied},
        }

    def _themes(self, run_id: str, run: Node) -> Node:
        key, written = _id(run["matrix"], run["clustering"], run["settings"]), run["annotations"]
        themes = {
            "key": key,
            "origin": run_id,
            "annotations": [
                [[each["side"], each["cluster"]], {"name": each["name"], "note": each["note"]}]
                for each in written
            ],
            "edits": [_as_edit(key, each) for each in written],
        }
        return {
            "key": key,
            "origin": run_id,
            "run": self._reader.added(
                self._run(run_id, run) | {"themes": self._reader.added(themes)}
            ),
            "inputs": self._inputs[run["corpus"]],
            "basis": _DEFAULTS | _AS_IT_WAS | run["settings"],
            "names": [each["name"] for each in written if each["name"]][:5],
            "changed": run["created"],
        }


def _id(*content: Any) -> str:
    return hashlib.sha256(json_bytes(content)).hexdigest()[:16]


def _last_worked_on(run: Node) -> tuple[bool, bool, str]:
    """The Dashboard fitted the two curves' runs unasked, so they count last."""
    is_for_a_curve = run["settings"]["method"] in ("ibcc", "aibcc")
    return bool(run["annotations"]), not is_for_a_curve, run["created"]


def _is_asked_for(settings: Node, controls: Node) -> bool:
    own = {"method"} if settings["method"] == "bisection" else {"method", "svd_dims"}
    return all(
        controls.get(name, value) == value for name, value in settings.items() if name not in own
    )


def _as_edit(key: str, written: Node) -> Node:
    arguments = {"theme": written["cluster"], "side": written["side"]}
    arguments |= {name: written[name] for name in ("name", "note") if written[name]}
    said = f"Named {written['side'][0].upper()}{written['cluster']}."
    return {"id": _id(key, arguments), "verb": "rename", "arguments": arguments, "said": said}
