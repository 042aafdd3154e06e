import json
from xml.etree import ElementTree

import pytest

from coclust import InputError, Study
from coclust.store.word_network import graphml
from tests.analysis.runs import MARKUP, count_table_run
from tests.store.runs import teaching_table

GRAPHML = {"": "http://graphml.graphdrawing.org/xmlns"}


@pytest.fixture(scope="module")
def study():
    table = teaching_table()
    table["year"] = [2020 if "planet" in text.lower() else 2000 for text in table["text"]]
    return Study(table, text="text", metadata=["year"]).fit(doc_clusters=6, top_k=0)


def test_vosviewer_gets_the_fields_and_ranges_of_its_format(study, tmp_path):
    network = json.loads(study.word_network(tmp_path / "words.json").read_bytes())["network"]
    items = {item["id"]: item for item in network["items"]}
    assert len(items) == len(network["items"]) > 100
    fields = {"id", "label", "x", "y", "cluster", "weights", "scores"}
    assert all(item.keys() == fields for item in items.values())
    numbers = [cluster["cluster"] for cluster in network["clusters"]]
    assert numbers == list(range(1, len({item["cluster"] for item in items.values()}) + 1))
    assert [i["scores"] for i in items.values() if i["label"] == "planets"] == [{"Mean year": 2020}]

    matrix = study.run.matrix
    has = {
        word: column > 0
        for word, column in zip(matrix.words, matrix.counts.toarray().T, strict=True)
    }
    ends = [(link["source_id"], link["target_id"]) for link in network["links"]]
    assert len(set(map(frozenset, ends))) == len(ends) > len(items)
    together = [(has[items[a]["label"]] & has[items[b]["label"]]).sum() for a, b in ends]
    assert [link["strength"] for link in network["links"]] == together


def test_gephi_gets_declared_keys_of_the_right_types(study, tmp_path):
    root = ElementTree.parse(study.word_network(tmp_path / "words.GraphML")).getroot()
    *declared, graph = root
    keys = {key.get("id"): key.attrib for key in declared}
    assert {"label", "x", "y", "size", "color", "weight", "Mean year"} < {
        key["attr.name"] for key in keys.values()
    }
    assert graph.get("edgedefault") == "undirected"
    for element in graph:
        for data in element:
            key = keys[data.get("key")]
            assert element.tag.endswith(key["for"])
            {"int": int, "double": float, "string": str}[key["attr.type"]](data.text)
    ids = {node.get("id") for node in graph.findall("node", GRAPHML)}
    ends = {end for edge in graph.findall("edge", GRAPHML) for end in edge.attrib.values()}
    assert len(ends) > 100
    assert ends <= ids


def test_words_stay_text_and_another_suffix_is_refused(study, tmp_path):
    assert MARKUP in ElementTree.fromstring(graphml(count_table_run(word_clusters=3))).itertext()
    with pytest.raises(InputError, match="graphml"):
        study.word_network(tmp_path / "words.net")
    assert not list(tmp_path.iterdir())
