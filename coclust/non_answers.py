"""Which texts give no answer, and which have nothing to say, judged by their meaning.

The lists in corpus/text/no_answer.py catch the usual wordings. A sentence encoder catches others,
in any language that it knows.
"""

import threading
from collections.abc import Iterable, Mapping

import numpy as np
from cachetools import LRUCache

from coclust.corpus.model import NO_ANSWER, NOTHING_TO_SAY
from coclust.corpus.text.markup import prose
from coclust.features.meaning.vectors import sentence_vectors
from coclust.progress import OnStep, ignore_step

_LONGEST = 45  # characters; a longer text has something to say
_LEAST_COSINE = 0.7
_REMEMBERED = 500_000  # texts

# A text goes with the example that it is nearest to. The last kind are real answers that look
# like the others. All are model-written.
_EXAMPLES = {
    NO_ANSWER: """did not answer; no answer given; question skipped; refused to answer; left blank;
        not applicable; declined to respond; the respondent skipped this""",
    NOTHING_TO_SAY: """nothing; none; no comment; no suggestions; nothing to add; nothing else;
        nothing really; nothing at all; nothing in particular; nothing I can think of; no ideas;
        I can't think of anything; nothing comes to mind; I don't know; not sure; no opinion;
        nothing to say; not really; nothing to improve; no changes needed; no further feedback;
        no recommendations; I have no idea; I couldn't say; nothing to report""",
    "": """nothing was cleaned; nothing was done; nothing works; nothing was good; nothing changed;
        nothing was explained; nothing to do here; nothing to eat; nothing arrived; everything;
        nobody answered the phone; no one answered; no reply to my email; no reply from support;
        they never respond; my question was not answered; no help; no information; no parking;
        no service; no choice; no communication; not good; not enough; not happy; not recommended;
        I don't know how to use it; I don't understand it; I don't like it; all good; very good;
        no problems; never again; change; improve it; more feedback; it is empty; cancelled;
        they refused; I was ignored; useless; boring; nothing special; yes; okay""",
}


_kinds: LRUCache[tuple[str, str], str] = LRUCache(_REMEMBERED)  # by model and text
_lock = threading.Lock()


def judged(texts: Iterable[str], model: str, on_step: OnStep = ignore_step) -> dict[str, str]:
    """The texts that mean NO_ANSWER or NOTHING_TO_SAY, each with its kind. Raises NoModel."""
    short = _short(texts)
    with _lock:
        known = {text: _kinds[model, text] for text in short if (model, text) in _kinds}
    if new := [text for text in short if text not in known]:
        known |= zip(new, _nearest_kinds(new, model, on_step), strict=True)
        remember_kinds(known, model)
    return {text: kind for text, kind in known.items() if kind}


def remember_kinds(kinds: Mapping[str, str], model: str) -> None:
    """So that the texts of a stored run need no model again."""
    with _lock:
        _kinds.update({(model, text): kinds[text] for text in _short(kinds)})


def forget_kinds() -> None:
    with _lock:
        _kinds.clear()


def _short(texts: Iterable[str]) -> list[str]:
    return list({text: None for text in texts if 0 < len(text.strip()) <= _LONGEST})


def _nearest_kinds(texts: list[str], model: str, on_step: OnStep) -> list[str]:
    listed = [(kind, each.strip()) for kind, own in _EXAMPLES.items() for each in own.split(";")]
    # A short text's vector moves with its full stop, so the examples come with and without one.
    kinds, examples = zip(
        *((kind, each + end) for kind, each in listed for end in ("", ".")), strict=True
    )
    vectors = sentence_vectors([*examples, *map(prose, texts)], model, on_step)
    cosines = vectors[len(examples) :] @ vectors[: len(examples)].T
    nearest = np.array(kinds)[cosines.argmax(axis=1)]
    return np.where(cosines.max(axis=1) >= _LEAST_COSINE, nearest, "").tolist()
