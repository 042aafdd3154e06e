"""Tell the user why the first fit after an install is slow to start."""

from typing import Any

from coclust.algorithms.model import OnStep, Step

COMPILING = "Preparing the fast code (slow only the first time after an install)"


def announce_compiling(kernel: Any, on_step: OnStep) -> None:
    """Call this before a fit reports any progress, with a numba kernel that it will use."""
    if not kernel.signatures:
        on_step(Step(COMPILING, 0.0))
