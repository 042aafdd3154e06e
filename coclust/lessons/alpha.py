"""What α does, on generated texts whose themes hold topics, so that splits come one by one."""

from functools import cache

import numpy as np

from coclust.cache import cached
from coclust.lessons.material import Material, written
from coclust.run import Run

# Each theme: its own words, how much of a text is about the topic, and its two topics' words.
_THEMES = (
    (
        "recipe kitchen taste salt dish cook",
        0.55,
        ("oven flour dough sugar beat", "soup onion broth simmer serve"),
    ),
    (
        "match coach win player fans final",
        0.45,
        ("goal striker penalty kick pitch", "racket net court volley serve"),
    ),
    (
        "song concert stage tune album play",
        0.37,
        ("violin opera choir cello pitch", "guitar drums band riff beat"),
    ),
)
# How far each of a theme's texts leans to its first topic. A few are torn between the two.
_BLENDS = (*[0.0] * 10, 0.3, 0.45, 0.55, 0.7, *[1.0] * 10)
_WORDS_A_TEXT = 80
_STRAY = 0.2  # of a text's words come from anywhere
TORN_WORD = "serve"  # soup, or tennis
TOPICS = sum(len(topics) for *_, topics in _THEMES)


@cache
def _themed_texts() -> Material:
    rng = np.random.default_rng(0)
    everything = " ".join(f"{theme} {' '.join(topics)}" for theme, _, topics in _THEMES)
    texts = []
    for theme, focus, topics in _THEMES:
        for blend in _BLENDS:
            shares = [focus * blend, focus * (1 - blend), 1 - focus - _STRAY, _STRAY]
            counts = rng.multinomial(_WORDS_A_TEXT, shares)
            pools = zip((*topics, theme, everything), counts, strict=True)
            texts.append(" ".join(" ".join(rng.choice(pool.split(), n)) for pool, n in pools))
    return written({str(number): text for number, text in enumerate(texts, 1)})


@cached(size=8)
def annealed(seed: int) -> Run:
    return _themed_texts().fit(method="ibcc", doc_clusters=TOPICS, word_clusters=9, seed=seed)
