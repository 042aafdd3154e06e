"""Information Bottleneck co-clustering of documents and words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coclust.errors import InputError

if TYPE_CHECKING:
    from coclust.estimators import AIBCC, IBCC, ITCC, SIBCC

__all__ = ["AIBCC", "IBCC", "ITCC", "SIBCC", "InputError"]


def __getattr__(name: str) -> Any:
    # scikit-learn takes a second to import, and only the estimators need it.
    if name in __all__:
        return getattr(import_module("coclust.estimators"), name)
    raise AttributeError(f"module 'coclust' has no attribute {name!r}")
