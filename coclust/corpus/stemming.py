"""NLTK's Snowball stemmers, loaded without the rest of NLTK.

`import nltk` imports every part of it, and with them scikit-learn and scipy.stats: seconds that
the first screen would wait for. The stemmers need none of that, so their few modules are run
privately here. `sys.modules` is left alone, and a later `import nltk` works as ever.
"""

import builtins
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.machinery import SourceFileLoader
from importlib.metadata import distribution
from types import ModuleType, SimpleNamespace
from typing import Any

from coclust.corpus.languages import stemmer_name

_REMEMBERED_STEMS = 200_000


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a lower-case word to its stem. Without a stemmer, words stay as they are."""
    name = stemmer_name(language)
    if not name:
        return str
    stemmer_class = getattr(_nltk_module("nltk.stem.snowball"), f"{name}Stemmer")

    @lru_cache(_REMEMBERED_STEMS)
    def stem(word: str) -> str:
        # A new stemmer each time, since the Arabic one carries state from word to word.
        return stemmer_class().stem(word) or word

    return stem


@cache
def _nltk_module(name: str) -> ModuleType:
    module = ModuleType(name)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    path = distribution("nltk").locate_file(name.replace(".", "/") + ".py")
    SourceFileLoader(name, str(path)).exec_module(module)
    return module


def _import(
    name: str, scope: Any = None, local: Any = None, parts: Any = (), level: int = 0
) -> Any:
    if name == "nltk.corpus":  # its stop words need a download, and we have our own
        return SimpleNamespace(stopwords=None)
    if name in ("nltk", "nltk.stem"):
        return SimpleNamespace(**{part: _nltk_module(f"{name}.{part}") for part in parts})
    if name.startswith("nltk."):
        return _nltk_module(name)
    return __import__(name, scope, local, parts, level)
