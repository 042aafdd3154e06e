"""The map of the words as a network, for VOSviewer and for Gephi.

The formats are described at app.vosviewer.com/docs/file-types/json-file-type and
docs.gephi.org/desktop/User_Manual/Import/GraphML_Format.
"""

import json
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import pandas as pd

from coclust.analysis.findings.columns import read_column
from coclust.analysis.findings.groupings import main_groupings
from coclust.analysis.words.leanings import word_leaning
from coclust.analysis.words.ranks import distinct_counts
from coclust.figures.word_map import word_map
from coclust.figures.word_svg import NOT_XML
from coclust.run import Run

_GRAPHML_TYPES = {"i": "int", "f": "double"}
_DAYS_A_YEAR = 365.2425


@dataclass(frozen=True, eq=False)
class _Network:
    nodes: pd.DataFrame  # by id, from 1; `y` runs upwards, and `cluster` is a title
    scores: pd.DataFrame  # by id: each word's mean date or number
    links: pd.DataFrame  # source, target, weight (the texts that have both words), correlation


def _network(run: Run) -> _Network:
    run = run.unfiltered
    drawn = word_map(run)
    labels, links, (width, height) = drawn.labels, drawn.links, drawn.size
    ids, columns = pd.RangeIndex(1, len(labels) + 1), labels["column"].to_numpy()
    present = distinct_counts(run)[:, columns] != 0
    both = present[:, links["first"].to_numpy()].multiply(present[:, links["second"].to_numpy()])
    nodes = {
        "label": labels["word"],
        "x": (labels["x"] - width / 2).round(2),
        "y": (height / 2 - labels["y"]).round(2),
        "size": labels["size"] / 2,
        "color": labels["colour"],
        "cluster": labels["note"],
        "documents": labels["documents"],
    }
    edges = {
        "source": links["first"] + 1,
        "target": links["second"] + 1,
        "weight": both.sum(axis=0).astype(float),
        "correlation": links["correlation"].astype(float).round(4),
    }
    scores = {}
    for name in (each.column for each in main_groupings(run)):
        if read_column(run, name).kind != "category":
            leaning = word_leaning(run, name)
            means = leaning.means[columns]
            scores[leaning.title] = 1970 + means / _DAYS_A_YEAR if leaning.kind == "date" else means
    return _Network(
        pd.DataFrame(nodes).set_axis(ids),
        pd.DataFrame(scores, ids).round(3),
        pd.DataFrame(edges).query("weight > 0"),
    )


def vosviewer_json(run: Run) -> bytes:
    network = _network(run)
    numbers, titles = pd.factorize(network.nodes["cluster"])
    # Every item must have every score, so a word with none is given the others' mean.
    scores = network.scores.fillna(network.scores.mean()).dropna(axis=1)
    items = [
        {
            "id": node.Index,
            "label": node.label,
            "x": node.x,
            "y": node.y,
            "cluster": number + 1,
            "weights": {"Documents": node.documents},
            **({"scores": scores.loc[node.Index].to_dict()} if scores.size else {}),
        }
        for node, number in zip(network.nodes.itertuples(), numbers.tolist(), strict=True)
    ]
    links = [
        {"source_id": link.source, "target_id": link.target, "strength": link.weight}
        for link in network.links.itertuples()
    ]
    clusters = [{"cluster": number, "label": title} for number, title in enumerate(titles, 1)]
    whole = {"network": {"items": items, "links": links, "clusters": clusters}}
    return json.dumps(whole, allow_nan=False).encode()


def graphml(run: Run) -> bytes:
    """Gephi takes label, x, y, size, color and weight as its own, and the rest as columns."""
    network = _network(run)
    nodes, ends = network.nodes.join(network.scores), network.links[["source", "target"]]
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    graph = Element("graph", id="words", edgedefault="undirected")
    for tag, table, identities in (
        ("node", nodes, [{"id": str(each)} for each in nodes.index]),
        ("edge", network.links[["weight", "correlation"]], ends.map(str).to_dict("records")),
    ):
        # A score is named after the user's column, whose name need not be a valid id.
        keys = [f"score{n}" if name in network.scores else name for n, name in enumerate(table)]
        for key, (name, kind) in zip(keys, table.dtypes.items(), strict=True):
            described = {"id": key, "for": tag, "attr.name": NOT_XML.sub("", name)}
            SubElement(
                root, "key", described | {"attr.type": _GRAPHML_TYPES.get(kind.kind, "string")}
            )
        for identity, row in zip(identities, table.itertuples(index=False), strict=True):
            element = SubElement(graph, tag, identity)
            for key, value in zip(keys, row, strict=True):
                if not pd.isna(value):
                    SubElement(element, "data", key=key).text = NOT_XML.sub("", str(value))
    root.append(graph)
    indent(root)
    return tostring(root, "utf-8", xml_declaration=True)
