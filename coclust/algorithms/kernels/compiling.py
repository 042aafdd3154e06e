"""How a kernel is compiled and kept on disk, and why the first fit after an install is slow."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from numba import njit

from coclust.patches.numba_cache import keep_on_disk
from coclust.progress import OnStep, Step

COMPILING = "Preparing the fast code (slow only the first time after an install)"

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_Function = TypeVar("_Function", bound=Callable[..., Any])
_KERNEL_IMPORT = re.compile(rb"^from coclust\.algorithms\.kernels\.(\w+) import", re.MULTILINE)


def kernel(function: _Function) -> _Function:
    """Compile `function` on first use, or load it from an earlier compilation.

    There is no `fastmath`: it rounds differently from CPU to CPU, and one different bit can move
    a document. `lanes.plus_product` is as fast, and the same everywhere.
    """
    compiled: Any = njit(**_OPTIONS)(function)
    keep_on_disk(compiled, function, _stamp(Path(function.__code__.co_filename)))
    return compiled


def announce_compiling(kernel: Any, on_step: OnStep) -> None:
    """Call this before a fit reports any progress, with a numba kernel that it will use."""
    if not kernel.signatures:
        on_step(Step(COMPILING, 0.0))


def _stamp(file: Path) -> bytes:
    """A digest of `file` and of every kernel file whose code is compiled into it."""
    source = file.read_bytes()
    inlined = [
        Path(__file__).with_name(f"{name.decode()}.py") for name in _KERNEL_IMPORT.findall(source)
    ]
    return hashlib.sha256(b"".join([source, *map(_stamp, inlined)])).digest()
