"""How many people's names the report's masking finds, and how much else it hides.

The reference is model-labelled: the persons that dslim/bert-base-NER finds in the same texts.
"""

import re
from pathlib import Path

import pandas as pd

from coclust.store.person_names import WORD, finder_for

SETS = {
    "Airline complaints (tuned on)": (["complaints/airline"], 500),
    "Reviews and patients' comments (tuned on)": (
        ["reviews/restaurants", "coded/hotels", "coded/ambulance"],
        400,
    ),
    "Open survey answers on politics (tuned on)": (["coded/parties", "coded/problem"], 150),
    "News sentences": (["bbc_news"], 150),
}


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    rows = []
    for name, (files, size) in SETS.items():
        texts, sample = drawn(data, files, size)
        rows.append({"Texts": name} | scores(texts, sample, persons(sample)))
    return {"masking": pd.DataFrame(rows)}


def drawn(data: Path, files: list[str], size: int) -> tuple[list[str], list[str]]:
    """All the texts, and a sample of those with a capital inside: few others have a name."""
    texts = pd.concat(pd.read_json(data / f"{each}.jsonl.gz", lines=True)["text"] for each in files)
    if files == ["bbc_news"]:
        texts = texts[::5].str.split(r"(?<=\.)\s+|\n+", regex=True).explode()
    capitalised = texts[texts.str.contains(r"[a-z,] [A-Z][a-z]") & (texts.str.len() < 400)]
    return texts.tolist(), capitalised.sample(frac=1, random_state=0).head(size).tolist()


def persons(texts: list[str]) -> list[list[tuple[int, int]]]:
    from transformers import pipeline

    tagger = pipeline("token-classification", "dslim/bert-base-NER", aggregation_strategy="first")
    return [
        [(int(each["start"]), int(each["end"])) for each in found if each["entity_group"] == "PER"]
        for found in tagger(texts)
    ]


def scores(texts: list[str], sample: list[str], named: list[list[tuple[int, int]]]) -> dict:
    finder, names, found, others, hidden = finder_for(texts), 0, 0, 0, 0
    for text, people in zip(sample, named, strict=True):
        masked = {place for span in finder.spans(text) for place in range(*span)}
        for start, end in people:
            parts = [each for each in re.finditer(r"\w{2,}", text[:end]) if each.start() >= start]
            names += bool(parts)
            found += bool(parts) and all(each.start() in masked for each in parts)
        for word in WORD.finditer(text):
            if not any(start <= word.start() < end for start, end in people):
                others += 1
                hidden += word.start() in masked
    return {
        "Names": names,
        "Wholly masked": f"{found / max(names, 1):.0%}",
        "Other words masked": f"{hidden / others:.2%}",
    }
