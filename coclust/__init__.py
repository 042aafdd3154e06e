"""Information Bottleneck co-clustering of documents and words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coclust.errors import InputError
from coclust.release import __version__

if TYPE_CHECKING:
    from coclust.estimators import AIBCC, IBCC, ITCC, SIBCC
    from coclust.study.study import Study

__all__ = ["AIBCC", "IBCC", "ITCC", "SIBCC", "InputError", "Study", "__version__"]


def __getattr__(name: str) -> Any:
    # Each takes a second to import, which the command line's --help should not pay.
    if name in __all__:
        module = "coclust.study.study" if name == "Study" else "coclust.estimators"
        return getattr(import_module(module), name)
    raise AttributeError(f"module 'coclust' has no attribute {name!r}")
