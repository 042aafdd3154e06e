"""Format 2 to format 3, from JSON to JSON, so that no later change to a dataclass can break it.

Format 2 named a document by its row, and had one set of themes a study, whatever the text column.
Each text column that the study or its history has read becomes a question. Ids come from the
content, so that two copies of one workspace are known for the same.
"""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from coclust.themes.document_ids import new_ids
from coclust.workspace.packing import Packer
from coclust.workspace.parts import DAMAGE, json_bytes
from coclust.workspace.unpacking import Reader

Node = dict[str, Any]

_STAR = -2
# The controls that themes followed. The others only chose a plain fit to look at.
_FOLLOWED = {
    *("doc_clusters", "word_clusters", "other", "weighting", "top_k", "expansion", "similarity"),
    *("model", "language", "min_df", "max_df", "stem", "variants", "phrases", "keep_handles"),
    *("stop_words", "keep_words", "join_words", "separate_words"),
}


def migrated(contents: Node, reader: Reader) -> Node:
    parts = _Parts(reader)
    studies = {
        key: _unless_damaged(
            lambda name: reader.added(_Study(reader.node(name), parts).node()), ref
        )
        for key, ref in contents.get("studies", {}).items()
    }
    return contents | {"studies": studies}


def _unless_damaged(convert: Callable[[str], Node], ref: Node) -> Node:
    """What is damaged stays as it is, and fails alone when it is opened."""
    with suppress(*DAMAGE):
        return convert(ref["part"])
    return ref


def _id(*content: Any) -> str:
    return hashlib.sha256(json_bytes(content)).hexdigest()[:16]


def _followed(controls: Node) -> Node:
    return {name: value for name, value in controls.items() if name in _FOLLOWED}


class _Parts:
    """Converts each part once, however many steps of a history hold it."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.encode = reader, Packer(reader).encode
        self.node, self.ids, self._run = (
            cache(reader.node),
            cache(self._ids),
            cache(self._converted_run),
        )

    def run(self, ref: Node) -> Node:
        return _unless_damaged(self._run, ref)

    def array(self, ref: Node) -> np.ndarray:
        return np.load(io.BytesIO(self.reader.fetch(ref["part"])), allow_pickle=False)

    def text_columns(self, corpus: Node) -> tuple[str, ...]:
        written = self.node(corpus["part"])["layout"].get("text_columns", [])
        return self.reader.decode(tuple[str, ...], written)

    def themes(self, run: Node) -> Node:
        with suppress(*DAMAGE):
            return self.node(self.node(run["part"])["themes"]["part"])
        return {}

    def _ids(self, corpus_name: str) -> np.ndarray:
        """The same rows get the same ids under any filter."""
        corpus = self.node(corpus_name)
        rows = len(self.array(corpus["table"]["index"]))
        return new_ids(_id(corpus["source"], corpus["texts"]), rows)

    def _converted_run(self, name: str) -> Node:
        run = dict(self.node(name))
        old = self.node(run.pop("themes")["part"]) if "themes" in run else {}
        if old.get("key"):
            run["themes"] = self.reader.added(self._converted_themes(old, run))
        return self.reader.added(run)

    def _converted_themes(self, old: Node, run: Node) -> Node:
        ids, edits = self.ids(run["corpus"]["part"]), old.get("edits", [])
        absent = {int(ids[row]): theme for row, theme in _pairs(old, "set_aside")}
        return {
            "origin": old["origin"],
            "revision": edits[-1]["id"] if edits else old["key"],
            "edits": len(edits),
            "records": self._records(old, self.node(run["clustering"]["part"])),
            "documents": self.encode(ids),
            "verdicts": self._verdicts(old, ids),
            "absent": self.reader.added({"documents": self.encode(absent)}),
            "hidden_words": old.get("hidden_words", []),
        }

    def _records(self, old: Node, clustering: Node) -> list[list[Any]]:
        records: dict[tuple[str, int], Node] = {}

        def record(side: str, number: int) -> Node:
            key = f"{old['origin']} {side[0].upper()}{number}"
            return records.setdefault((side, number), {"key": key}) if number >= 0 else {}

        for side in ("doc", "word"):
            labels = clustering.get(f"{side}_labels")
            for number in np.unique(self.array(labels)).tolist() if labels else ():
                record(side, number)
            for edit in old.get("edits", []):
                for place, number in enumerate(
                    edit.get("made" if side == "doc" else "made_words", [])
                ):
                    record(side, number)["key"] = _id(edit["id"], side, place)
        for _, number in (
            *_pairs(old, "placed"),
            *_pairs(old, "set_aside"),
            *_pairs(old, "parents"),
        ):
            record("doc", number)
        for cluster, written in _pairs(old, "annotations"):
            record(*cluster).update(written)
        for cluster, heir in _pairs(old, "retired"):
            record(*cluster)["heir"] = heir
        for field, stored in (("definition", "definitions"), ("parent", "parents")):
            for number, value in _pairs(old, stored):
                record("doc", number)[field] = value
        return [[list(cluster), each] for cluster, each in records.items()]

    def _verdicts(self, old: Node, ids: np.ndarray) -> Any:
        said: dict[tuple[int, int], tuple[bool, bool]] = {}  # whether it speaks, and as its main
        drawn = [each for each in old.get("checks", []) if each.get("random")]
        said |= {(each["document"], each["theme"]): (each["fits"], False) for each in drawn}
        for stored, speaks in (("added_mentions", True), ("removed_mentions", False)):
            said |= {
                (row, n): (speaks, False) for row, themes in _pairs(old, stored) for n in themes
            }
        said |= dict.fromkeys(map(tuple, _pairs(old, "placed")), (True, True))
        said |= dict.fromkeys([(row, _STAR) for row in old.get("starred", [])], (True, False))
        if not said:
            return []
        random = {(each["document"], each["theme"]) for each in drawn}
        columns = {
            "document": ids[[row for row, _ in said]],
            "theme": np.array([theme for _, theme in said], np.int64),
            "speaks": np.array([speaks for speaks, _ in said.values()], bool),
            "main": np.array([main for _, main in said.values()], bool),
            "random": np.array([each in random for each in said], bool),
        }
        return self.encode(columns)


def _pairs(node: Node, name: str) -> list[list[Any]]:
    return node.get(name) or []


class _Study:
    """A moment is the old record's `inputs`, `controls`, `sets` and `main` at one point in time."""

    def __init__(self, old: Node, parts: _Parts) -> None:
        self.old, self.parts = old, parts
        self.works: dict[str, Node] = {}  # by question, as of the moment last read
        self.revisions: dict[str, dict[str, None]] = {}

    def node(self) -> Node:
        old = self.old
        moments = [{"sets": [], "main": ""} | old]
        for change in old.get("undo", [])[::-1]:
            moments.insert(0, _after(change, moments[0]))
        self._read(moments[0], "")
        undo = [
            self._step(*each)
            for each in zip(old.get("undo", []), moments, moments[1:], strict=False)
        ]
        open_key, works = self._key(old["inputs"]), dict(self.works)
        redo: list[Node] = []
        moment = moments[-1]
        for change in old.get("redo", [])[::-1]:
            earlier, moment = moment, _after(change, moment)
            redo.insert(0, self._step(change, earlier, moment, is_undone=True))
        for key, work in self.works.items():  # a question that only a redo would reach
            works.setdefault(key, work | {"themes": None, "earlier": []})
        for run in old.get("runs", []):
            if (inputs := self._inputs_of(run)) and self._key(inputs) not in works:
                works[self._key(inputs)] = self._blank(inputs, run["asked"])
        return {
            "data": self._data(old["inputs"]),
            "questions": {
                key: self._question(key, work, key == open_key) for key, work in works.items()
            },
            "open": open_key,
            "undo": undo,
            "redo": redo,
            "choices": {
                name: each for name, each in old.get("choices", {}).items() if name != "report"
            },
            "has_uploaded_runs": old.get("has_uploaded_runs", False),
        }

    def _key(self, inputs: Node) -> str:
        return _id(*self.parts.text_columns(inputs["corpus"]))

    def _inputs_of(self, run: Node) -> Node | None:
        with suppress(*DAMAGE):
            inputs = {
                "corpus": self.parts.node(run["run"]["part"])["corpus"],
                "fingerprint": run["fingerprint"],
            }
            self._documents(inputs)
            return inputs
        return None

    def _question(self, key: str, work: Node, is_open: bool) -> Node:
        old = self.old
        runs = [
            run | {"run": self.parts.run(run["run"])}
            for run in old.get("runs", [])
            if self._key(self._inputs_of(run) or old["inputs"]) == key
        ]
        return {
            "work": work,
            "view": {
                name: value for name, value in old["controls"].items() if name not in _FOLLOWED
            },
            "cut": old.get("cut", []) if is_open else [],
            "runs": runs,
            "left": {
                method: run
                for method, run in old.get("left", {}).items()
                if run in {each["id"] for each in runs}
            },
            "shows_themes": bool(work["themes"]) and (old.get("shows_main", False) or not is_open),
            "revisions": list(self.revisions.get(key, {})),
        }

    def _step(self, change: Node, before: Node, after: Node, is_undone: bool = False) -> Node:
        key = self._key(after["inputs"])
        work = self.works.get(key) or self._blank(after["inputs"], before["controls"])
        self._read(after, change["when"])
        is_shared = (
            self._key(before["inputs"]) == key
            and before["inputs"]["fingerprint"] != after["inputs"]["fingerprint"]
        )
        state = {"data": self._data(before["inputs"]), "work": work}
        if is_undone:
            state = {"data": self._data(after["inputs"]), "work": self.works[key]}
        step = {name: change[name] for name in ("verb", "said", "when")}
        step |= {"id": _id(step), "question": key, "is_shared": is_shared}
        return self.parts.reader.added(step | {"state": self.parts.reader.added(state)})

    def _read(self, moment: Node, when: str) -> None:
        """Bring every question's work up to this moment. Themes stay with their text column."""
        open_key = self._key(moment["inputs"])
        by_question: dict[str, list[Node]] = {}
        for each in sorted(moment["sets"], key=lambda each: each["changed"]):
            by_question.setdefault(self._key(each["inputs"]), []).append(each)
        for key in {open_key: None, **by_question}:
            sets = by_question.get(key, [])
            main = next((each for each in sets if each["key"] == moment["main"]), None)
            if key != open_key and not main:
                if self.works.get(key, {}).get("themes"):
                    self.works[key] = self.works[key] | {
                        "earlier": [self._set(each) for each in sets]
                    }
                    continue
                main = sets[-1]
            controls = moment["controls"] if key == open_key or not main else main["basis"]
            work = self._blank(main["inputs"] if main else moment["inputs"], controls)
            work |= {
                "earlier": [self._set(each) for each in sets if each is not main],
                "changed": when,
            }
            if main:
                edits = [each["id"] for each in self.parts.themes(main["run"]).get("edits", [])]
                self.revisions.setdefault(key, {}).update(dict.fromkeys(edits))
                work |= {"themes": self._set(main), "revision": "".join(edits[-1:]) or main["key"]}
            self.works[key] = work

    def _blank(self, inputs: Node, controls: Node) -> Node:
        return {
            "revision": _id(inputs["fingerprint"], controls),
            "changed": "",
            "documents": self._documents(inputs),
            "controls": _followed(controls),
            "themes": None,
            "report": self.old.get("choices", {}).get("report", {}),
        }

    def _documents(self, inputs: Node) -> Node:
        ids = {"present": self.parts.encode(self.parts.ids(inputs["corpus"]["part"]))}
        return {
            "text_columns": self.parts.encode(self.parts.text_columns(inputs["corpus"])),
            "corpus": inputs["corpus"],
            "fingerprint": inputs["fingerprint"],
            "ids": self.parts.reader.added(ids),
            "data_revision": inputs["fingerprint"],
        }

    def _set(self, old: Node) -> Node:
        themes = self.parts.themes(old["run"])
        made = {
            side: [n for each in themes.get("edits", []) for n in each.get(name, [])]
            for side, name in (("doc", "made"), ("word", "made_words"))
        }
        return {
            **{name: old[name] for name in ("key", "origin", "names", "changed")},
            "run": self.parts.run(old["run"]),
            "fingerprint": old["inputs"]["fingerprint"],
            "controls": _followed(old["basis"]),
            "next_numbers": {side: max(numbers) + 1 for side, numbers in made.items() if numbers},
        }

    def _data(self, inputs: Node) -> Node:
        columns = self.parts.encode(self.parts.text_columns(inputs["corpus"]))
        return {
            **{
                name: self.old[name]
                for name in ("title", "sample", "digest", "is_excerpt")
                if name in self.old
            },
            **{
                name: inputs[name]
                for name in ("corpus", "wave_column", "additional_files")
                if name in inputs
            },
            "waves": [
                wave | {"read_as": columns if wave.get("text_columns") else []}
                for wave in inputs["waves"]
            ],
            "revision": inputs["fingerprint"],
        }


def _after(change: Node, moment: Node) -> Node:
    """The moment that undoing, or redoing, `change` led to."""
    return {
        "inputs": change.get("inputs") or moment["inputs"],
        "controls": moment["controls"] | change.get("controls", {}),
        "sets": change["sets"],
        "main": change["main"],
    }
